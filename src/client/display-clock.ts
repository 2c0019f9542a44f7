import { clamp } from "../math/vector.ts";

const MIN_DELAY_TICKS = 2;
const MAX_DELAY_TICKS = 10;
/** An error this large is a stall and not jitter, and the clock jumps. */
const JUMP_TICKS = 12;
/** A frame cannot come before it is sent, so one earlier than this shows that the clock is behind. */
const MAX_EARLY_TICKS = 2;
/** The picture jumps forward when it is this far behind, as after a backlog, since drifting would take seconds. */
const MAX_LAG_TICKS = 3;
/** Otherwise it runs at most this much fast or slow, which the eye does not catch. */
const MAX_DRIFT = 0.1;

/** The moment in the past at which others are drawn: far enough back that the next frame has nearly always come. */
export class DisplayClock {
  tick = 0;
  /** The tick of the frame that should be arriving about now. */
  private expected = -Infinity;
  /** How late frames have recently been, in ticks. */
  private lateness = 0;
  private staleTicks = 0;

  /** What the frame says of others may be up to `staleTicks` older than itself. */
  frameArrived(tick: number, staleTicks: number): void {
    this.staleTicks = staleTicks;
    const early = tick - this.expected;
    if (Math.abs(early) > JUMP_TICKS) {
      this.expected = tick;
      this.tick = this.target;
      return;
    }
    this.expected = Math.max(this.expected + 0.05 * early, tick - MAX_EARLY_TICKS);
    this.lateness = Math.max(-early, 0.995 * this.lateness);
    this.tick = Math.max(this.tick, this.target - MAX_LAG_TICKS);
  }

  advance(ticks: number): void {
    if (this.expected === -Infinity) return;
    this.expected += ticks;
    this.tick += ticks;
    this.tick += clamp(this.target - this.tick, -MAX_DRIFT * ticks, MAX_DRIFT * ticks);
  }

  private get target(): number {
    return this.expected - Math.min(MIN_DELAY_TICKS + this.staleTicks + this.lateness, MAX_DELAY_TICKS);
  }
}
