import { TICKS_PER_SECOND } from "../../math/lattice.ts";
import type { Placement } from "../../math/placement.ts";
import { length3 } from "../../math/vector.ts";
import type { Frame } from "../../space/frame.ts";
import type { Chunk } from "../../voxel/chunk.ts";
import { Buoyancy } from "./buoyancy.ts";
import { COURSE_FIELD, type Course } from "./course.ts";
import { Hold } from "./hold.ts";
import { Mass } from "./mass.ts";

/**
 * What changes from tick to tick beside a hull's placement, in blocks, seconds and radians. `velocity` is its
 * pivot's, `spin` is about world axes, and `held` is the velocity and spin that `drive` asked for. `helm` is the
 * pilot's input ahead, to the left and up, each from -1 to 1.
 */
export const VESSEL = {
  velocity: 0,
  spin: 3,
  held: 6,
  helm: 12,
  stop: 15,
  waited: 16,
  blocked: 17,
  length: 18,
} as const;

const ORIGIN = new Float64Array(3);
const pivot = new Float64Array(3);

/** A hull as physics sees it. */
export class Vessel {
  readonly frame: Frame;
  readonly state = new Float64Array(VESSEL.length);
  course: Course = COURSE_FIELD.initial;
  /** Whether it moved in the tick before the last, so that its riders still have to feel it stop. */
  wasMoving = false;
  private readonly sums: Mass;
  private isMassStale = false;
  /** Valid until a block changes. */
  private knownHold: Hold | undefined;
  private knownBuoyancy: Buoyancy | undefined;

  constructor(frame: Frame) {
    this.frame = frame;
    this.sums = new Mass(frame.grid);
  }

  get mass(): Mass {
    if (this.isMassStale) this.sums.refresh();
    this.isMassStale = false;
    return this.sums;
  }

  get hold(): Hold {
    this.knownHold ??= new Hold(this.frame.grid, this.mass.faces);
    return this.knownHold;
  }

  get buoyancy(): Buoyancy {
    this.knownBuoyancy ??= new Buoyancy(this.frame.grid, this.hold);
    return this.knownBuoyancy;
  }

  /** The point that it turns about: its centre of mass if it floats, and otherwise its origin, as a door's hinge. */
  get pivot(): Float64Array {
    return this.course.floats ? this.mass.centre : ORIGIN;
  }

  /** Whether a pilot, a drive or a route has somewhere for it to go. */
  get isUnderOrders(): boolean {
    const { course, state } = this;
    if (course.pilot !== 0) return true;
    if (course.isDriven) return state.subarray(VESSEL.held, VESSEL.helm).some((part) => part !== 0);
    const last = course.route.at(-1);
    if (last === undefined) return false;
    const [x, y, z] = last.at.map((part, axis) => part - this.frame.now.origin[axis]);
    const isAtEnd = state[VESSEL.stop] === course.route.length - 1 && length3(x, course.floats ? 0 : y, z) < 1;
    return course.loops || !isAtEnd;
  }

  blocksChanged(chunk: Chunk): void {
    this.sums.forget(chunk);
    this.isMassStale = true;
    this.knownHold = undefined;
    this.knownBuoyancy = undefined;
  }

  /** Takes the velocity and spin that `drive` asked for. The odd parts are height and tilt. */
  takeHeldMotion(): void {
    for (let part = 0; part < 6; part += this.course.floats ? 2 : 1) this.state[part] = this.state[VESSEL.held + part];
  }

  /** Moves a placement of this hull by `ticks` of a velocity and spin, which are laid out as in `state`. */
  advance(placement: Placement, motion: Float64Array, ticks: number): void {
    const seconds = ticks / TICKS_PER_SECOND;
    const isTurning = motion[VESSEL.spin] !== 0 || motion[VESSEL.spin + 1] !== 0 || motion[VESSEL.spin + 2] !== 0;
    if (isTurning) {
      this.shiftByPivot(placement, 1);
      placement.turn(
        motion[VESSEL.spin] * seconds,
        motion[VESSEL.spin + 1] * seconds,
        motion[VESSEL.spin + 2] * seconds,
      );
      this.shiftByPivot(placement, -1);
    }
    for (let axis = 0; axis < 3; axis++) placement.origin[axis] += motion[VESSEL.velocity + axis] * seconds;
  }

  private shiftByPivot(placement: Placement, sign: number): void {
    pivot.set(this.pivot);
    placement.rotate(pivot);
    for (let axis = 0; axis < 3; axis++) placement.origin[axis] += sign * pivot[axis];
  }
}
