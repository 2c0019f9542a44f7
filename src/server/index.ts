export type { Endpoint, Link } from "../protocol/link.ts";
export { overPort, type Port } from "../protocol/port.ts";
export type { ErrorReporter } from "../world/simulation.ts";
export { type TerrainJobs, type TerrainRequest, type TerrainResult, terrainGenerator } from "../world/terrain-jobs.ts";
export type { ConnectOptions } from "./connection.ts";
export { Pacer } from "./pacer.ts";
export { Server, type ServerOptions } from "./server.ts";
