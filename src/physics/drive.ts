import { snap, TICKS_PER_SECOND, truncate } from "../math/lattice.ts";
import { cos, sin } from "../math/trigonometry.ts";
import { BODY, type Bodies, FLAG } from "./bodies.ts";
import { FluidColumn } from "./fluid-column.ts";
import type { Movement } from "./movement.ts";
import { X, Y, Z } from "./sweep.ts";

/** The share of its speed that a body loses in a tick: at the surface of a fluid, and the more when right under. */
const FLUID_DRAG = { surface: 0.08, depth: 0.12 } as const;
/** Deeper in than this it swims. Shallower, and against a bank, it leaps out. */
const SWIM_SHARE = 0.4;
/** A body that has footing walks as on land up to this depth. */
const WADE_SHARE = 0.7;
/** A floating body this slow, and this near its level, is at rest. */
const REST_STEP = 1 / 16_384;
const MAX_LIFT = 4;
const GLIDE_SINK_STEP = snap(2.5 / TICKS_PER_SECOND);
const GLIDE_TURN_SHARE = 0.15;

/** What a body's own effort, its weight and what it moves through do in one tick, all in its home's frame. */
export class Drive {
  /** The caller sets these three. The velocity becomes that at the end of the tick. */
  readonly velocity = new Float64Array(3);
  /** The velocity of the air or fluid around it. */
  readonly medium = new Float64Array(3);
  /** Against gravity. */
  readonly up = Float64Array.of(0, 1, 0);
  readonly fluid = new FluidColumn();
  /** The displacement during the tick. */
  readonly travel = new Float64Array(3);
  private grip = 0;
  private pace = 1;

  plan(bodies: Bodies, slot: number): void {
    const { velocity, travel, medium } = this;
    const rows = bodies.rows;
    const row = slot * BODY.stride;
    const flags = bodies.flags[slot];
    const movement = bodies.movements[slot];
    const { flies, climbs } = movement.settings;
    const holds = climbs === "walls" ? FLAG.onLadder | FLAG.atWall : FLAG.onLadder;
    for (let axis = 0; axis < 3; axis++) velocity[axis] -= medium[axis];
    this.grip = movement.grip;
    this.pace = 1;

    if (flies || ((flags & holds) !== 0 && climbs !== "nothing")) {
      this.steer(rows, row, flies);
      if (!flies && flags & (FLAG.wantsJump | FLAG.atWall)) velocity[Y] = movement.climbStep;
      else if (!flies) velocity[Y] = flags & FLAG.wantsCrouch && !(flags & FLAG.grounded) ? 0 : 0 - movement.climbStep;
      for (let axis = 0; axis < 3; axis++) travel[axis] = velocity[axis];
    } else if (this.fluid.share > 0 && !(flags & FLAG.grounded && this.canWade(movement)))
      this.swim(rows, row, flags, movement);
    else if (flags & FLAG.grounded) this.walk(rows, row, flags, movement);
    else this.fall(rows, row, flags, movement);

    travel[X] += rows[row + BODY.pushX];
    travel[Z] += rows[row + BODY.pushZ];
    for (let axis = 0; axis < 3; axis++) {
      velocity[axis] += medium[axis];
      travel[axis] += medium[axis];
    }
  }

  /**
   * The velocity of a body that stays on its floor. Grip is capped friction and not a lock: on a steep or icy deck,
   * gravity and the deck's own motion win.
   */
  gripFloor(rows: Float64Array, row: number, movement: Movement): void {
    const { velocity, up } = this;
    velocity[X] -= snap(2 * movement.halfGravity * up[X]);
    velocity[Z] -= snap(2 * movement.halfGravity * up[Z]);
    this.grip = movement.grip * rows[row + BODY.friction];
    this.pace = 1;
    this.steer(rows, row, false);
    velocity[Y] = 0;
  }

  private canWade({ settings }: Movement): boolean {
    return this.fluid.share < WADE_SHARE && this.fluid.density < settings.density;
  }

  private walk(rows: Float64Array, row: number, flags: number, movement: Movement): void {
    const { velocity, travel, up } = this;
    this.gripFloor(rows, row, movement);
    travel[X] = velocity[X];
    travel[Z] = velocity[Z];
    if (flags & FLAG.wantsJump) {
      for (let axis = 0; axis < 3; axis++) velocity[axis] += snap(movement.jumpStep * up[axis]);
      this.addGravity(movement);
    } else {
      // Even a weightless body presses on its floor, or it would not stay on it.
      travel[Y] = 0 - Math.max(movement.halfGravity, REST_STEP);
      velocity[Y] = 0 - 2 * movement.halfGravity;
    }
  }

  private fall(rows: Float64Array, row: number, flags: number, movement: Movement): void {
    const { velocity } = this;
    const { drag, glideRatio } = movement.settings;
    const wantsGlide = flags & FLAG.commanded ? flags & FLAG.wantsJump : flags & FLAG.wantsGlide;
    if (glideRatio > 0 && wantsGlide && velocity[Y] < 0) {
      this.glide(rows, row, movement);
      return;
    }
    if (rows[row + BODY.wish + X] !== 0 || rows[row + BODY.wish + Z] !== 0) {
      this.grip = movement.airGrip;
      this.steer(rows, row, false);
    }
    for (let axis = 0; drag > 0 && axis < 3; axis++)
      velocity[axis] = truncate(velocity[axis] / (1 + drag / TICKS_PER_SECOND));
    this.addGravity(movement);
  }

  /** The mean of the first and last velocity follows the true parabola, so a fall keeps its energy exactly. */
  private addGravity({ halfGravity, fallStep }: Movement): void {
    const { velocity, travel, up } = this;
    const slowest = Math.min(velocity[Y], 0 - fallStep);
    for (let axis = 0; axis < 3; axis++) {
      const half = snap(halfGravity * up[axis]);
      travel[axis] = velocity[axis] - half;
      velocity[axis] -= 2 * half;
    }
    travel[Y] = Math.max(travel[Y], slowest);
    velocity[Y] = Math.max(velocity[Y], slowest);
  }

  /** The wing turns falling speed into speed the way that the body faces, and never makes any. */
  private glide(rows: Float64Array, row: number, movement: Movement): void {
    const { velocity, travel } = this;
    const gravity = 2 * movement.halfGravity;
    const falling = velocity[Y] - gravity;
    const sinking = Math.max(falling, Math.min(falling + 3 * gravity, 0 - GLIDE_SINK_STEP));
    const speed = Math.sqrt(velocity[X] * velocity[X] + velocity[Z] * velocity[Z]);
    const gained = Math.sqrt(
      Math.max(0, speed * speed + velocity[Y] * velocity[Y] - sinking * sinking - 2 * gravity * sinking),
    );
    const next = Math.min(gained, Math.max(movement.settings.glideRatio * GLIDE_SINK_STEP, 0.97 * speed));
    const kept = (1 - GLIDE_TURN_SHARE) * (next < speed ? next / speed : 1);
    const ahead = next - kept * speed;
    velocity[X] = truncate(kept * velocity[X] - ahead * sin(rows[row + BODY.yaw]));
    velocity[Z] = truncate(kept * velocity[Z] - ahead * cos(rows[row + BODY.yaw]));
    velocity[Y] = sinking;
    for (let axis = 0; axis < 3; axis++) travel[axis] = velocity[axis];
  }

  private swim(rows: Float64Array, row: number, flags: number, movement: Movement): void {
    const { velocity, travel, fluid } = this;
    const { density, swimFactor } = movement.settings;
    const gravity = 2 * movement.halfGravity;
    const isSteering = rows[row + BODY.wish + X] !== 0 || rows[row + BODY.wish + Z] !== 0;
    const drag = 1 + FLUID_DRAG.surface + FLUID_DRAG.depth * fluid.share;
    this.grip = flags & FLAG.grounded ? movement.grip * rows[row + BODY.friction] : movement.airGrip;
    this.pace = swimFactor;
    if (isSteering || flags & FLAG.grounded) this.steer(rows, row, false);
    else for (let axis = X; axis <= Z; axis += 2) velocity[axis] = truncate(velocity[axis] / drag);

    // At the surface buoyancy is a spring, which a small body would overshoot unless its stiffness damped it.
    const stiffness = fluid.share < 1 ? gravity / (fluid.height * density) : 0;
    const lift = gravity * (Math.min(fluid.density / density, MAX_LIFT) - 1);
    const rise = (velocity[Y] + lift) / (drag + stiffness);
    const isDeep = fluid.share > SWIM_SHARE;
    if (flags & FLAG.atWall && fluid.share < 1) velocity[Y] = isDeep ? movement.climbStep : movement.jumpStep;
    else if (flags & FLAG.wantsJump && isDeep) velocity[Y] = Math.max(truncate(rise), movement.climbStep);
    else if (flags & FLAG.wantsCrouch) velocity[Y] = Math.min(truncate(rise), 0 - movement.climbStep);
    else velocity[Y] = Math.abs(rise) < REST_STEP && Math.abs(lift) < REST_STEP / 4 ? 0 : truncate(rise);
    for (let axis = 0; axis < 3; axis++) travel[axis] = velocity[axis];
  }

  /** Moves the velocity towards the wish by at most the grip, and lands on the wish exactly when within reach. */
  private steer(rows: Float64Array, row: number, vertically: boolean): void {
    const velocity = this.velocity;
    let changeX = snap(rows[row + BODY.wish + X] * this.pace) - velocity[X];
    let changeY = vertically ? rows[row + BODY.wish + Y] - velocity[Y] : 0;
    let changeZ = snap(rows[row + BODY.wish + Z] * this.pace) - velocity[Z];
    const squared = changeX * changeX + changeY * changeY + changeZ * changeZ;
    if (squared > this.grip * this.grip) {
      const share = this.grip / Math.sqrt(squared);
      changeX = truncate(changeX * share);
      changeY = truncate(changeY * share);
      changeZ = truncate(changeZ * share);
    }
    velocity[X] += changeX;
    velocity[Y] += changeY;
    velocity[Z] += changeZ;
  }
}
