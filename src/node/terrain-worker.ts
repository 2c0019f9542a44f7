import { parentPort, workerData } from "node:worker_threads";
import { type TerrainRequest, terrainGenerator } from "../world/terrain-jobs.ts";

const generate = terrainGenerator((await import(workerData)).default);

parentPort?.on("message", (request: TerrainRequest) => {
  const result = generate(request);
  const cells = "chunk" in result ? result.chunk.cells : undefined;
  parentPort?.postMessage(result, cells ? [cells.buffer as ArrayBuffer] : []);
});
