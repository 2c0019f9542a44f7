export { backUp } from "./back-up.ts";
export { LmdbStore } from "./lmdb-store.ts";
export { readVolumeFile } from "./read-volume-file.ts";
export { type RunBotsOptions, runBots } from "./run-bots.ts";
export { type ServeOptions, type Serving, serve } from "./serve.ts";
export { dial } from "./sockets.ts";
export { TerrainWorkers } from "./terrain-workers.ts";
