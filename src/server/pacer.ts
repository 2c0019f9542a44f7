import { TICK_MS } from "../math/lattice.ts";

/** After a stall, at most this many ticks are made up. The rest of the time is lost, so the server never spirals. */
export const MAX_CATCH_UP_TICKS = 8;

/** Says when ticks are due, for any host with a clock. A tick is the same length however late it runs. */
export class Pacer {
  private dueMs: number;

  constructor(nowMs: number) {
    this.dueMs = nowMs;
  }

  /** Runs the next tick if it is due, and returns the time when the one after is. */
  run(nowMs: number, tick: () => void): number {
    this.dueMs = Math.max(this.dueMs, nowMs - MAX_CATCH_UP_TICKS * TICK_MS);
    if (nowMs >= this.dueMs) {
      this.dueMs += TICK_MS;
      tick();
    }
    return this.dueMs;
  }
}
