import { constants, getPriority, setPriority } from "node:os";
import { setFlagsFromString } from "node:v8";

/**
 * V8 lets a heap whose collections are cheap grow by as little as a tenth between them. A busy server then marks its whole
 * heap every few seconds, and each time a tick is late.
 */
export function collectSeldom(): void {
  setFlagsFromString("--heap-growing-percent=200");
}

/** Has a worker that shares a core with the tick run in the gaps between ticks. Only Linux has priorities for threads. */
export function giveWayToTicks(): void {
  if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
