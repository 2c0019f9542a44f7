import { Placement } from "../math/placement.ts";
import { exp } from "../math/powers.ts";
import { length3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";

/** A larger correction is shown at once. */
const SNAP_BLOCKS = 16;
/** A correction is taken fastest after this many ticks, and is all but over after five times as many. */
const EASE_TICKS = 4;
const NO_OFFSET = new Placement();

const change = new Placement();
const turned = new Placement();
const jolt = new Float64Array(6);

/** Writes how far a frame's origin moved in its last tick, and then its turn about each world axis. */
function measureStep({ before, now }: Frame, step: Float64Array): void {
  turned.copy(before);
  for (let axis = 0; axis < 3; axis++) turned.rotation[axis] *= -1;
  turned.compose(now.rotation[0], now.rotation[1], now.rotation[2], now.rotation[3]);
  for (let axis = 0; axis < 3; axis++) {
    step[axis] = now.origin[axis] - before.origin[axis];
    step[3 + axis] = 2 * Math.sign(turned.rotation[3]) * turned.rotation[axis];
  }
}

/** An offset's origin is added to a placement's, and its rotation applied after that placement's. */
function addOffset(placement: Placement, { origin, rotation }: Placement): void {
  for (let axis = 0; axis < 3; axis++) placement.origin[axis] += origin[axis];
  placement.compose(rotation[0], rotation[1], rotation[2], rotation[3]);
}

/**
 * Where to draw a hull: between its last two predicted ticks, with corrections eased in. The offset chases a goal that
 * itself fades, so a correction starts gently. The camera rides on hulls, and a jolt would shake the whole view.
 */
export class HullEasing {
  private readonly frame: Frame;
  private readonly offset = new Placement();
  private readonly goal = new Placement();
  private readonly drawn = new Placement();
  /** Where it was drawn at the last `mark`, and its step then. */
  private readonly marked = new Placement();
  private readonly step = new Float64Array(6);
  private isGone = false;

  constructor(frame: Frame) {
    this.frame = frame;
  }

  /** Valid until the next call. `share` is how much of the present tick has passed. */
  at(share: number): Placement {
    const { drawn, frame } = this;
    if (this.isGone) return drawn;
    drawn.setBetween(frame.before, frame.now, share);
    addOffset(drawn, this.offset);
    return drawn;
  }

  /** Notes how it is drawn before a correction. */
  mark(share: number): void {
    if (this.isGone) return;
    this.marked.copy(this.at(share));
    measureStep(this.frame, this.step);
  }

  /** Takes up whatever has changed since `mark`, so that the picture does not jump. */
  absorb(share: number): void {
    const { offset, goal, frame } = this;
    const { origin, rotation } = this.marked;
    change.setBetween(frame.before, frame.now, share);
    addOffset(change, offset);
    for (let axis = 0; axis < 3; axis++) {
      change.origin[axis] = origin[axis] - change.origin[axis];
      change.rotation[axis] *= -1;
    }
    change.compose(rotation[0], rotation[1], rotation[2], rotation[3]);
    addOffset(offset, change);
    addOffset(goal, change);
    // The offset moves in proportion to its distance from the goal, so this takes up a change of speed and spin too.
    measureStep(frame, jolt);
    for (let part = 0; part < 6; part++) jolt[part] = EASE_TICKS * (this.step[part] - jolt[part]);
    for (let axis = 0; axis < 3; axis++) goal.origin[axis] += jolt[axis];
    goal.turn(jolt[3], jolt[4], jolt[5]);
    if (length3(offset.origin[0], offset.origin[1], offset.origin[2]) <= SNAP_BLOCKS) return;
    offset.copy(NO_OFFSET);
    goal.copy(NO_OFFSET);
  }

  /** The hull has left the replica. Its riders are drawn in the past and still on it, so its frame drifts on. */
  abandon(): void {
    this.isGone = true;
    this.drawn.copy(this.marked);
  }

  advance(ticks: number): void {
    const kept = exp(-ticks / EASE_TICKS);
    this.goal.setBetween(NO_OFFSET, this.goal, kept);
    this.offset.setBetween(this.goal, this.offset, kept);
    if (this.isGone) for (let axis = 0; axis < 3; axis++) this.drawn.origin[axis] += ticks * this.step[axis];
  }
}
