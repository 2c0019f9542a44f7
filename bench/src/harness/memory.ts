import { setImmediate } from "node:timers/promises";
import { GCProfiler, getHeapStatistics } from "node:v8";
import type { Side } from "./benchmark.ts";

const COLLECTIONS = 4;
/** Holds what is being weighed, which the collector could otherwise take once its last use has passed. */
const weighed = new Set<unknown>();

/** How much the heap and array buffers, with no garbage in them, grow when `grow` adds to `subject`. */
export async function retainedBytes<Subject>(subject: Subject, grow: (subject: Subject) => void): Promise<number> {
  weighed.add(subject);
  const before = await liveBytes();
  grow(subject);
  const after = await liveBytes();
  weighed.delete(subject);
  return after - before;
}

/** The mean bytes that one run allocates, garbage included, less what the measuring itself allocates. */
export function allocatedBytes(side: Side, runs: number): number {
  let total = 0;
  for (let run = 0; run < runs; run++) {
    side.before?.();
    total += bytesAllocatedBy(() => side.run()) - bytesAllocatedBy(() => {});
    side.after?.();
  }
  return Math.max(0, total / runs);
}

/** The growth of the heap and of the memory outside it, plus whatever was collected meanwhile. */
function bytesAllocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics();
  work();
  const after = getHeapStatistics();
  let bytes =
    after.used_heap_size - before.used_heap_size + Math.max(0, after.external_memory - before.external_memory);
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

/** The heap and array buffers, with no garbage in them. */
export async function liveBytes(): Promise<number> {
  if (globalThis.gc === undefined) throw new Error("Measuring memory needs node --expose-gc.");
  // Array buffers are freed some time after the collection that finds them dead.
  for (let collection = 0; collection < COLLECTIONS; collection++) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
