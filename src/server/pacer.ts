import { TICK_MS, toTicks } from "../math/lattice.ts";
import { MAX_STRAIN } from "../world/simulation.ts";

/** After a stall, at most this many ticks are made up. The rest of the time is lost, so the server never spirals. */
export const MAX_CATCH_UP_TICKS = 8;
/** More late ticks in a row than one stall can cause. */
const OVERLOAD_TICKS = toTicks(1);
/** How long ticks must be on time for the strain to fall. It doubles whenever a fall proves too early. */
const CALM_TICKS = { least: toTicks(5), most: toTicks(80) };

/** Says when ticks are due, for any host with a clock. A tick is the same length however late it runs. */
export class Pacer {
  private dueMs: number;
  private strain = 0;
  private lateTicks = 0;
  private calmTicks = 0;
  private calmTicksNeeded = CALM_TICKS.least;
  private ticksSinceFall = Infinity;

  constructor(nowMs: number) {
    this.dueMs = nowMs;
  }

  /** Runs the next tick if it is due, and returns the time when the one after is. Pass `strain` on to the server. */
  run(nowMs: number, tick: (strain: number) => void): number {
    this.dueMs = Math.max(this.dueMs, nowMs - MAX_CATCH_UP_TICKS * TICK_MS);
    if (nowMs >= this.dueMs) {
      this.dueMs += TICK_MS;
      this.judge(nowMs >= this.dueMs);
      tick(this.strain);
    }
    return this.dueMs;
  }

  /** Lateness takes in all that holds up the thread: sockets, the collector and other programs as well as ticks. */
  private judge(isLate: boolean): void {
    this.lateTicks = isLate ? this.lateTicks + 1 : 0;
    this.calmTicks = isLate ? Math.max(0, this.calmTicks - 1) : this.calmTicks + 1;
    this.ticksSinceFall++;
    if (this.lateTicks === OVERLOAD_TICKS) {
      if (this.ticksSinceFall < CALM_TICKS.least)
        this.calmTicksNeeded = Math.min(2 * this.calmTicksNeeded, CALM_TICKS.most);
      this.strain = Math.min(this.strain + 1, MAX_STRAIN);
      this.lateTicks = 0;
      this.calmTicks = 0;
      this.ticksSinceFall = Infinity;
    } else if (this.calmTicks >= this.calmTicksNeeded) {
      if (this.strain === 0) this.calmTicksNeeded = CALM_TICKS.least;
      else this.ticksSinceFall = 0;
      this.strain = Math.max(this.strain - 1, 0);
      this.calmTicks = 0;
    }
  }
}
