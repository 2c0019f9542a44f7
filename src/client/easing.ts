import { exp } from "../math/powers.ts";
import { clamp, distance, type Vec3 } from "../math/vector.ts";

/** What is left of an offset falls to about a third in this many ticks. */
const EASE_TICKS = 2.5;
/** A larger correction is shown at once. */
const SNAP_BLOCKS = 4;
const MAX_STEP_LAG_BLOCKS = 1.25;

/** Where to draw the player's own body. The simulation takes corrections and ledges at once, and only this eases. */
export class Easing {
  private from: Vec3 = [0, 0, 0];
  private to: Vec3 = [0, 0, 0];
  private offset: Vec3 = [0, 0, 0];

  /** The body was stepped to `position`. `wasStride` says that it was on the ground before and after. */
  stepped(position: Vec3, wasStride: boolean): void {
    this.from = this.to;
    this.to = position;
    if (!wasStride) return;
    this.offset[1] = clamp(this.offset[1] - (position[1] - this.from[1]), -MAX_STEP_LAG_BLOCKS, MAX_STEP_LAG_BLOCKS);
    this.from[1] = position[1];
  }

  /** The body turned out to be at `position`, with no step between. Returns how far off it was. */
  corrected(position: Vec3): number {
    const blocks = distance(position, this.to);
    for (let axis = 0; axis < 3; axis++) {
      const shift = position[axis] - this.to[axis];
      this.from[axis] = blocks > SNAP_BLOCKS ? position[axis] : this.from[axis] + shift;
      this.offset[axis] = blocks > SNAP_BLOCKS ? 0 : this.offset[axis] - shift;
    }
    this.to = position;
    return blocks;
  }

  jumpTo(position: Vec3): void {
    this.from = [...position];
    this.to = position;
  }

  advance(ticks: number): void {
    const kept = exp(-ticks / EASE_TICKS);
    for (let axis = 0; axis < 3; axis++) this.offset[axis] *= kept;
  }

  /** `share` is how much of the present tick has passed. */
  position(share: number): Vec3 {
    return this.from.map((from, axis) => from + share * (this.to[axis] - from) + this.offset[axis]) as Vec3;
  }
}
