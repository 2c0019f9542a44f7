export type { Line, Pipe } from "./network.ts";
export { createRig, type JoinOptions, type Rig, type RigOptions } from "./rig.ts";
