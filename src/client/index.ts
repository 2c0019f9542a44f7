export type { Endpoint, Link } from "../protocol/link.ts";
export { overPort, type Port } from "../protocol/port.ts";
export type { Aim } from "./aim.ts";
export { Client, type ClientOptions } from "./client.ts";
export type { ClientEvents } from "./client-events.ts";
export type { Redial } from "./dialer.ts";
export type { Attempt } from "./prediction.ts";
export type { HullPose, Pose } from "./trail.ts";
