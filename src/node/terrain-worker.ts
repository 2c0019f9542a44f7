import { parentPort, workerData } from "node:worker_threads";
import { type TerrainRequest, terrainGenerator } from "../world/terrain-jobs.ts";
import { sharedNowMs } from "./busy-span.ts";
import { giveWayToTicks } from "./tuning.ts";

const generate = terrainGenerator((await import(workerData)).default);
giveWayToTicks();

parentPort?.on("message", (request: TerrainRequest) => {
  const startMs = sharedNowMs();
  const result = generate(request);
  const cells = "chunk" in result ? result.chunk.cells : undefined;
  parentPort?.postMessage([result, [startMs, sharedNowMs()]], cells ? [cells.buffer as ArrayBuffer] : []);
});
