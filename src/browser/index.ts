export { type Connect, connectToSocket, connectToWorker } from "./connect.ts";
export { type ClientContext, type ClientScript, type PlayOptions, play } from "./play.ts";
