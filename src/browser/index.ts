export { type Connect, connectToSocket, type Slots } from "./connect.ts";
export { connectToWorker } from "./connect-to-worker.ts";
export { type ClientContext, type ClientScript, type PlayOptions, play } from "./play.ts";
