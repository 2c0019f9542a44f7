export type { Difference, Mismatch, Replay } from "../server/index.ts";
export { MemoryStore } from "../server/index.ts";
export type { Disk } from "./disk.ts";
export type { Line, Pipe } from "./network.ts";
export { openRecording } from "./open-recording.ts";
export { createRig, type JoinOptions, type RestartOptions, type Rig, type RigOptions } from "./rig.ts";
