import type { ChunkSample } from "../mesh/chunk-sample.ts";
import type { Vertices } from "../mesh/vertices.ts";
import { CHUNKS_PER_BATCH, type MeshQueue } from "./mesh-queue.ts";

/** Shares one worker, which calls `runMeshWorker`, among the queues of the terrain and the hulls. */
export class MeshDispatcher {
  /** In the order of their turns. A queue that is deleted gets no more results. */
  readonly queues = new Set<MeshQueue>();
  private readonly worker: Worker;
  private sent: { queue: MeshQueue; count: number }[] = [];

  constructor(worker: Worker) {
    this.worker = worker;
    worker.addEventListener("message", ({ data }: MessageEvent<Vertices[]>) => {
      for (const { queue, count } of this.sent.splice(0)) {
        const results = data.splice(0, count);
        if (this.queues.has(queue)) queue.finish(results);
      }
      this.dispatch();
    });
  }

  dispatch(): void {
    if (this.sent.length > 0) return;
    const nowMs = performance.now();
    const samples: ChunkSample[] = [];
    for (const queue of this.queues) {
      const batch = queue.takeBatch(nowMs);
      if (batch.length > 0) this.sent.push({ queue, count: batch.length });
      if (samples.push(...batch) >= CHUNKS_PER_BATCH) break;
    }
    for (const { queue } of this.sent) {
      this.queues.delete(queue);
      this.queues.add(queue);
    }
    if (samples.length > 0) this.worker.postMessage(samples);
  }
}
