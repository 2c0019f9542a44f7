import { Placement } from "../math/placement.ts";
import { length3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";

/** A larger correction is shown at once. */
const SNAP_BLOCKS = 16;
const NO_OFFSET = new Placement();

/** Where to draw a hull: between its last two predicted ticks, with corrections eased in. */
export class HullEasing {
  private readonly frame: Frame;
  /** Its origin is added to the hull's, and its rotation applied after the hull's. */
  private readonly offset = new Placement();
  private readonly drawn = new Placement();

  constructor(frame: Frame) {
    this.frame = frame;
  }

  /** Valid until the next call. `share` is how much of the present tick has passed. */
  at(share: number): Placement {
    const { drawn, offset, frame } = this;
    drawn.setBetween(frame.before, frame.now, share);
    for (let axis = 0; axis < 3; axis++) drawn.origin[axis] += offset.origin[axis];
    drawn.compose(offset.rotation[0], offset.rotation[1], offset.rotation[2], offset.rotation[3]);
    return drawn;
  }

  /** Takes up whatever has changed since the last call to `at`, so that the picture does not jump. */
  absorb(share: number): void {
    const { offset, frame } = this;
    const { origin, rotation } = this.drawn;
    offset.setBetween(frame.before, frame.now, share);
    for (let axis = 0; axis < 3; axis++) {
      offset.origin[axis] = origin[axis] - offset.origin[axis];
      offset.rotation[axis] *= -1;
    }
    offset.compose(rotation[0], rotation[1], rotation[2], rotation[3]);
    if (length3(offset.origin[0], offset.origin[1], offset.origin[2]) > SNAP_BLOCKS) offset.copy(NO_OFFSET);
  }

  fade(kept: number): void {
    this.offset.setBetween(NO_OFFSET, this.offset, kept);
  }
}
