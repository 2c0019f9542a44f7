import type { Placement } from "../math/placement.ts";
import { wrapAngle } from "../math/trigonometry.ts";
import { clamp, length3, type Vec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";

export const HANDOVER_TICKS = 15;
/** A wider gap is shown as a jump. */
const MAX_GAP_BLOCKS = 24;

/** One place and facing, as one frame has it. */
export interface Footing {
  readonly frame: Frame;
  readonly position: Vec3;
  readonly yaw: number;
}

/**
 * Another entity's change of home. Hulls are drawn ahead of the entities around them, so one place is drawn at two
 * points according to its frame. This closes the gap between those, starting and ending at no speed.
 */
export class Handover {
  /** The last tick in the old home. From here on the entity is drawn in the new one. */
  readonly tick: number;
  readonly to: Footing;
  private readonly from: Footing;
  /** x, y, z and yaw, fixed when it is first drawn. */
  private gap: number[] | undefined;

  constructor(tick: number, from: Footing, to: Footing) {
    this.tick = tick;
    this.from = from;
    this.to = to;
  }

  /** Adds what is left of the gap at `tick` to a pose in the world. */
  apply(pose: { position: Vec3; yaw: number }, tick: number, placementOf: (frame: Frame) => Placement): void {
    if (tick < this.tick) return;
    this.gap ??= this.measure(tick - this.tick, placementOf);
    const done = clamp((tick - this.tick) / HANDOVER_TICKS, 0, 1);
    const left = 1 - done * done * (3 - 2 * done);
    for (let axis = 0; axis < 3; axis++) pose.position[axis] += left * this.gap[axis];
    pose.yaw = wrapAngle(pose.yaw + left * this.gap[3]);
  }

  /** The frames have moved on for `ticksLate` since the change, which is taken off. */
  private measure(ticksLate: number, placementOf: (frame: Frame) => Placement): number[] {
    const [from, to] = [this.from, this.to].map(({ frame, position, yaw }) => {
      const placement = placementOf(frame);
      const step = Float64Array.from(position);
      frame.toSurfaceStep(step);
      const turn = wrapAngle(frame.now.yaw - frame.before.yaw);
      const drawn = placement.worldPoint(position).map((part, axis) => part - ticksLate * step[axis]);
      return [...drawn, yaw + placement.yaw - ticksLate * turn];
    });
    const [x, y, z, yaw] = from.map((part, index) => part - to[index]);
    return length3(x, y, z) > MAX_GAP_BLOCKS ? [0, 0, 0, 0] : [x, y, z, wrapAngle(yaw)];
  }
}
