import { exp } from "../math/powers.ts";
import { clamp, distance, type Vec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";

/** A larger correction is shown at once. */
export const SNAP_BLOCKS = 4;
const MAX_STEP_LAG_BLOCKS = 1.25;
/** The offset chases a goal that itself fades, so a correction starts gently. Each falls to a third in this long. */
const EASE_TICKS = { offset: 2.5, goal: 1.5 } as const;

/**
 * Where to draw the player's own body, in its home frame. The simulation takes corrections and ledges at once, and
 * only this eases.
 */
export class Easing {
  frame: Frame;
  private from: Vec3;
  private to: Vec3;
  private readonly offset: Vec3 = [0, 0, 0];
  private readonly goal: Vec3 = [0, 0, 0];

  constructor(frame: Frame, position: Vec3) {
    this.frame = frame;
    this.from = [...position];
    this.to = position;
  }

  /** The body was stepped to `position`. `wasStride` says that it was on the ground before and after. */
  stepped(frame: Frame, position: Vec3, wasStride: boolean): void {
    this.from = this.convert(this.to, frame, "before");
    this.to = position;
    this.enter(frame);
    if (!wasStride) return;
    this.offset[1] = clamp(this.offset[1] - (position[1] - this.from[1]), -MAX_STEP_LAG_BLOCKS, MAX_STEP_LAG_BLOCKS);
    this.from[1] = position[1];
  }

  /** The body turned out to be at `position`, with no step between. Returns how far off it was. */
  corrected(frame: Frame, position: Vec3): number {
    const expected = this.convert(this.to, frame, "now");
    const blocks = distance(position, expected);
    this.from = this.convert(this.from, frame, "before");
    this.to = position;
    this.enter(frame);
    for (let axis = 0; axis < 3; axis++) {
      const shift = position[axis] - expected[axis];
      this.from[axis] = blocks > SNAP_BLOCKS ? position[axis] : this.from[axis] + shift;
      this.offset[axis] = blocks > SNAP_BLOCKS ? 0 : this.offset[axis] - shift;
      this.goal[axis] = blocks > SNAP_BLOCKS ? 0 : this.goal[axis] - shift;
    }
    return blocks;
  }

  /** Draws the body this much further along, in its frame, and eases that away. */
  shift(by: Vec3): void {
    for (let axis = 0; axis < 3; axis++) {
      this.offset[axis] += by[axis];
      this.goal[axis] += by[axis];
    }
  }

  advance(ticks: number): void {
    const { offset, goal } = this;
    for (let axis = 0; axis < 3; axis++) {
      goal[axis] *= exp(-ticks / EASE_TICKS.goal);
      offset[axis] = goal[axis] + (offset[axis] - goal[axis]) * exp(-ticks / EASE_TICKS.offset);
    }
  }

  /** `share` is how much of the present tick has passed. */
  position(share: number): Vec3 {
    return this.from.map((from, axis) => from + share * (this.to[axis] - from) + this.offset[axis]) as Vec3;
  }

  private convert(point: Vec3, frame: Frame, when: "before" | "now"): Vec3 {
    return frame === this.frame ? point : frame[when].localPoint(this.frame[when].worldPoint(point));
  }

  private enter(frame: Frame): void {
    if (frame === this.frame) return;
    for (const vector of [this.offset, this.goal]) {
      this.frame.now.rotate(vector);
      frame.now.unrotate(vector);
    }
    this.frame = frame;
  }
}
