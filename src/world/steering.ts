import { LATTICE_STEP, perTick, snap } from "../math/lattice.ts";
import { atan2 } from "../math/trigonometry.ts";
import { BODY, FLAG } from "../physics/bodies.ts";
import { TERRAIN_ID } from "../space/frame.ts";
import { PLACE } from "../space/space.ts";
import { GAITS, NEED } from "./journey.ts";
import { LEG, type Legs } from "./legs.ts";
import type { Tables } from "./tables.ts";

/** A body that is off its line makes for the point this far along it. Nearer than `ON_LINE_BLOCKS`, it does not bother. */
const AHEAD_BLOCKS = 0.75;
const ON_LINE_BLOCKS = 0.06;
/** How near a waypoint counts as there, and how far to the side a body may pass one that it need not stop at. */
const NEAR_BLOCKS = 0.15;
const PASS_BLOCKS = 0.4;
/** Those two are this many times as far for a body that is being pushed. */
const JOSTLED_FACTOR = 2.5;
/** Heights that differ by no more than this count as the same. */
const LEVEL_BLOCKS = 0.3;
/** The share of its grip that it counts on for braking. */
const BRAKING_SHARE = 0.6;
/** It has stalled if it falls behind this share of its pace, from a start this late. */
const LEAST_PACE_SHARE = 0.3;
const GRACE_TICKS = 45;
const STRAY_BLOCKS = 3;
/** A coasting body is still steered once in this many ticks, which must be a power of two. */
const GLANCE_TICKS = 8;
const DISTURBED = FLAG.jostled | FLAG.atWall | FLAG.onLadder | FLAG.inFluid;
/** In the air, a body that wants nothing keeps its velocity. This is something, and the mover rounds it to no step. */
const HOLD_STILL = LATTICE_STEP / 4;
/** A jump that is longer than this is over a gap. */
const LEAP_BLOCKS = 1.5;

/** The body's feet, the way from them to the end of its leg, and the step to want, all in the route's frame. */
const feet = new Float64Array(3);
const toEnd = new Float64Array(3);
const wish = new Float64Array(3);
const motion = new Float64Array(3);

/** Steers bodies along their legs with the inputs that any body has. It keeps nothing from one tick to the next. */
export class Steering {
  private readonly tables: Tables;
  private readonly legs: Legs;
  /** For the body at hand: how far it is from the end of its leg, along the leg, and off its line. */
  private away = 0.5;
  private left = 0.5;
  private aside = 0.5;
  /** What `aim` found that it can change its step by, and would like that to be. */
  private grip = 0.5;
  private step = 0.5;

  constructor(tables: Tables, legs: Legs) {
    this.tables = tables;
    this.legs = legs;
  }

  /** Sees to a body that needs no thought about its target, as most do in most ticks. Returns false for any other. */
  steerSettled(slot: number): boolean {
    const { rows } = this.legs;
    const { tick, physics, space, entities } = this.tables;
    const row = slot * LEG.stride;
    const flags = physics.bodies.flags[slot];
    if (rows[row + LEG.isSettled] === 0 || flags & FLAG.jostled) return false;
    const x = rows[row + LEG.x] - space.places[slot * PLACE.stride + PLACE.x];
    const z = rows[row + LEG.z] - space.places[slot * PLACE.stride + PLACE.z];
    const isCoasting =
      tick >= rows[row + LEG.coastTick] &&
      ((tick + entities.ids[slot]) & (GLANCE_TICKS - 1)) !== 0 &&
      (flags & (DISTURBED | FLAG.grounded)) === FLAG.grounded &&
      x * x + z * z > rows[row + LEG.coastSquared];
    return isCoasting || this.steer(slot) === NEED.nothing;
  }

  /** Changes nothing unless it returns `NEED.nothing`. */
  steer(slot: number): NEED {
    const { rows } = this.legs;
    const { space, physics } = this.tables;
    const row = slot * LEG.stride;
    const home = space.frameOf(slot);
    const { flies } = physics.bodies.movements[slot].settings;
    const isAway = home.id !== rows[row + LEG.frame];
    if (flies !== (GAITS[rows[row + LEG.gait]] === "fly")) return NEED.otherRoute;
    if (isAway && !(flies && rows[row + LEG.frame] === TERRAIN_ID)) return NEED.otherRoute;
    for (let axis = 0; axis < 3; axis++) feet[axis] = space.places[slot * PLACE.stride + axis];
    if (isAway) home.now.toWorld(feet);
    let squared = 0;
    let left = 0;
    for (let axis = 0; axis < 3; axis++) {
      toEnd[axis] = axis === 1 && !flies ? 0 : rows[row + axis] - feet[axis];
      squared += toEnd[axis] * toEnd[axis];
      left += toEnd[axis] * rows[row + LEG.along + axis];
    }
    this.away = Math.sqrt(squared);
    this.left = left;
    this.aside = Math.sqrt(Math.max(0, squared - left * left));
    if (this.isAtEnd(slot)) return NEED.nextWaypoint;
    if (this.hasStalled(slot)) return NEED.stalled;
    this.aim(slot);
    if (this.isExact(slot) && this.aside <= ON_LINE_BLOCKS && left > 0) this.aimOntoLine(slot);
    if (isAway) home.now.unrotate(wish);
    this.applyWish(slot);
    if (!flies && this.wantsToJump(slot)) physics.bodies.setWant(slot, FLAG.wantsJump, true);
    return NEED.nothing;
  }

  private isAtEnd(slot: number): boolean {
    const { rows } = this.legs;
    const { bodies } = this.tables.physics;
    const row = slot * LEG.stride;
    const flags = bodies.flags[slot];
    const slack = flags & FLAG.jostled ? JOSTLED_FACTOR : 1;
    const stops = rows[row + LEG.turn] === Infinity;
    if (stops ? this.away >= NEAR_BLOCKS * slack : this.left >= NEAR_BLOCKS || this.aside >= PASS_BLOCKS * slack)
      return false;
    const gait = GAITS[rows[row + LEG.gait]];
    const { climbStep, stepHeight } = bodies.movements[slot];
    const off = Math.abs(rows[row + LEG.y] - feet[1]);
    if (gait === "fly" || gait === "climb") return gait === "fly" || off <= climbStep;
    if (flags & FLAG.grounded) return off <= Math.max(stops ? 0 : stepHeight, LEVEL_BLOCKS);
    return (flags & (FLAG.inFluid | FLAG.onLadder)) !== 0 && off < 2 * LEVEL_BLOCKS;
  }

  private hasStalled(slot: number): boolean {
    const { rows } = this.legs;
    const { bodies } = this.tables.physics;
    const row = slot * LEG.stride;
    const { settings, climbStep } = bodies.movements[slot];
    const gait = GAITS[rows[row + LEG.gait]];
    const step = rows[row + LEG.step] * (bodies.flags[slot] & FLAG.inFluid ? Math.min(settings.swimFactor || 1, 1) : 1);
    const least = LEAST_PACE_SHARE * (gait === "climb" ? Math.min(step, climbStep) : step);
    const late = this.tables.tick - rows[row + LEG.since] - GRACE_TICKS;
    const allowed = rows[row + LEG.fullLength] + (late < 0 ? STRAY_BLOCKS + settings.jumpHeight : -late * least);
    const up = rows[row + LEG.y] - feet[1];
    return Math.sqrt(toEnd[0] * toEnd[0] + up * up + toEnd[2] * toEnd[2]) > allowed || (late > 0 && least === 0);
  }

  /** Sets `wish`: back onto the line, and as fast as the body can go and still make its turn or its stop. */
  private aim(slot: number): void {
    const { away, left } = this;
    const { rows } = this.legs;
    const { bodies } = this.tables.physics;
    const row = slot * LEG.stride;
    const flags = bodies.flags[slot];
    const movement = bodies.movements[slot];
    const gait = GAITS[rows[row + LEG.gait]];
    const turn = rows[row + LEG.turn];
    const isAfoot = (flags & FLAG.grounded) !== 0 && gait !== "fly";
    let grip = gait === "fly" || flags & FLAG.onLadder ? movement.grip : movement.airGrip;
    if (isAfoot) {
      const onFloor = movement.grip * bodies.rows[slot * BODY.stride + BODY.friction];
      grip = gait === "walk" ? onFloor : Math.min(grip, onFloor);
    }
    // It could brake within this much more, and still not swing wide of its turn or overrun the next leg.
    const beyond = Math.min((5 * NEAR_BLOCKS) / (turn * turn + 1e-9), rows[row + LEG.nextLength] + NEAR_BLOCKS);
    const braked = Math.min(Math.sqrt(2 * BRAKING_SHARE * grip * (away + beyond)), turn === Infinity ? away : Infinity);
    const isLeap = gait === "jump" && rows[row + LEG.length] > LEAP_BLOCKS;
    const fastest = Math.max(rows[row + LEG.step], isLeap ? perTick(movement.settings.speed) : 0);
    const isSwimming = (flags & (FLAG.inFluid | FLAG.grounded)) === FLAG.inFluid && gait !== "fly";
    const step = Math.min(fastest, isSwimming ? braked / (movement.settings.swimFactor || 1) : braked);
    const skipped = this.aside > ON_LINE_BLOCKS && left > AHEAD_BLOCKS ? left - AHEAD_BLOCKS : 0;
    for (let axis = 0; axis < 3; axis++) wish[axis] = toEnd[axis] - skipped * rows[row + LEG.along + axis];
    const scale = away === 0 ? 0 : step / Math.sqrt(wish[0] * wish[0] + wish[1] * wish[1] + wish[2] * wish[2]);
    for (let axis = 0; axis < 3; axis++) wish[axis] *= scale;
    this.grip = grip;
    this.step = Math.min(step, left);
  }

  /** Asks for no more than one tick's grip can give, with the move aside served first, so that it is made exactly. */
  private aimOntoLine(slot: number): void {
    const { grip, left } = this;
    const { rows } = this.legs;
    const { physics, space } = this.tables;
    const along = slot * LEG.stride + LEG.along;
    const body = slot * BODY.stride;
    const home = space.frameOf(slot);
    for (let axis = 0; axis < 3; axis++)
      motion[axis] = physics.bodies.rows[body + BODY.velocity + axis] - physics.bodies.rows[body + BODY.air + axis];
    if (home.isHull && home.id === rows[slot * LEG.stride + LEG.frame]) home.now.unrotate(motion);
    if (!physics.bodies.movements[slot].settings.flies) motion[1] = 0;
    const onward = motion[0] * rows[along] + motion[1] * rows[along + 1] + motion[2] * rows[along + 2];
    const share = this.aside > grip ? Math.sqrt(grip / this.aside) : 1;
    let spare = 0.9 * grip * grip;
    for (let axis = 0; axis < 3; axis++) {
      wish[axis] = (toEnd[axis] - rows[along + axis] * left) * share;
      const change = wish[axis] - (motion[axis] - rows[along + axis] * onward);
      spare -= change * change;
    }
    const most = Math.sqrt(Math.max(0, spare));
    const step = Math.max(onward - most, Math.min(this.step, onward + most));
    for (let axis = 0; axis < 3; axis++) wish[axis] += rows[along + axis] * step;
  }

  /** A leg may be flush with a block, so a flier, or a walker that has caught on one, has to get right onto its line. */
  private isExact(slot: number): boolean {
    const gait = GAITS[this.legs.rows[slot * LEG.stride + LEG.gait]];
    return gait === "fly" || (gait === "walk" && this.tables.physics.bodies.has(slot, FLAG.atWall));
  }

  /** A wish that is nearly right is left alone, because a step that repeats the last is cheap to make and to send. */
  private applyWish(slot: number): void {
    const { rows, flags } = this.tables.physics.bodies;
    const row = slot * BODY.stride;
    const x = wish[0] - rows[row + BODY.wish];
    const y = wish[1] - rows[row + BODY.wish + 1];
    const z = wish[2] - rows[row + BODY.wish + 2];
    const level = wish[0] * wish[0] + wish[2] * wish[2];
    if (!this.isExact(slot) && level > 0 && x * x + y * y + z * z <= 1e-4 * level) return;
    for (let axis = 0; axis < 3; axis++) rows[row + BODY.wish + axis] = snap(wish[axis]);
    if (this.away === 0 && !this.tables.physics.bodies.movements[slot].settings.flies)
      rows[row + BODY.wish] = HOLD_STILL;
    flags[slot] &= ~FLAG.asleep;
    // The last small corrections go any way, and should not spin it round.
    if (level > 0 && this.away > NEAR_BLOCKS && x * x + z * z > 1e-6 * level)
      rows[row + BODY.yaw] = atan2(-wish[0], -wish[2]);
  }

  /** Jumping also takes a body up a ladder, and up through a fluid. */
  private wantsToJump(slot: number): boolean {
    const { rows } = this.legs;
    const { bodies } = this.tables.physics;
    const row = slot * LEG.stride;
    const flags = bodies.flags[slot];
    const { settings, stepHeight } = bodies.movements[slot];
    const gait = GAITS[rows[row + LEG.gait]];
    const length = rows[row + LEG.length];
    const endY = rows[row + LEG.y];
    const startY = length > 0 ? rows[row + LEG.startY] : endY;
    if (flags & FLAG.onLadder && settings.climbs !== "nothing")
      return feet[1] < (this.away > 2 * NEAR_BLOCKS ? Math.max(endY, startY) : endY);
    const isAfoot = (flags & FLAG.grounded) !== 0;
    if (isAfoot && gait === "walk") return false;
    const leastY = flags & FLAG.atWall ? endY : Math.min(endY, startY) - LEVEL_BLOCKS;
    if (flags & FLAG.inFluid && feet[1] < leastY) return true;
    if (!isAfoot || gait === "drop") return false;
    if (flags & FLAG.atWall) return true;
    if (gait === "jump" && length > LEAP_BLOCKS) return this.left > 1 && this.left < length - 0.1;
    return endY - feet[1] > stepHeight && this.left < 0.9;
  }
}
