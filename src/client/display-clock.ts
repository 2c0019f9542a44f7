import { clamp } from "../math/vector.ts";

const MIN_DELAY_TICKS = 2;
const MAX_DELAY_TICKS = 10;
/** An error this large is a stall and not jitter, and the clock jumps. */
const JUMP_TICKS = 12;
/** Otherwise it runs at most this much fast or slow, which the eye does not catch. */
const MAX_DRIFT = 0.1;

/** The moment in the past at which others are drawn: far enough back that the next frame has nearly always come. */
export class DisplayClock {
  tick = 0;
  /** The tick of the frame that should be arriving about now. */
  private expected = -Infinity;
  /** How late frames have recently been, in ticks. */
  private lateness = 0;

  frameArrived(tick: number): void {
    const early = tick - this.expected;
    if (Math.abs(early) > JUMP_TICKS) {
      this.expected = tick;
      this.tick = this.target;
      return;
    }
    this.expected += 0.05 * early;
    this.lateness = Math.max(-early, 0.995 * this.lateness);
  }

  advance(ticks: number): void {
    this.expected += ticks;
    this.tick += ticks;
    this.tick += clamp(this.target - this.tick, -MAX_DRIFT * ticks, MAX_DRIFT * ticks);
  }

  private get target(): number {
    return this.expected - Math.min(MIN_DELAY_TICKS + this.lateness, MAX_DELAY_TICKS);
  }
}
