import type { ChunkSample } from "../mesh/chunk-sample.ts";
import { meshChunk } from "../mesh/mesher.ts";
import { toVertices } from "../mesh/vertices.ts";

/** Answers each list of samples that is posted to this worker with a list of their vertices. */
export function runMeshWorker(): void {
  addEventListener("message", ({ data }: MessageEvent<ChunkSample[]>) => {
    const results = data.map((sample) => toVertices(meshChunk(sample), sample.looks));
    const arrays = results.flatMap(({ positions, colors, indices }) => [positions, colors, indices]);
    postMessage(results, { transfer: arrays.map(({ buffer }) => buffer) });
  });
}
