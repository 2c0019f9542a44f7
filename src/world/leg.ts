import { LATTICE_STEP, perTick, snap } from "../math/lattice.ts";
import { atan2 } from "../math/trigonometry.ts";
import { length3 } from "../math/vector.ts";
import type { Gait } from "../nav/search.ts";
import { BODY, type Bodies, FLAG } from "../physics/bodies.ts";
import { GAITS, type Journey, POINT } from "./journey.ts";

/** A body that is off its line makes for the point this far along it. Nearer than `ON_LINE_BLOCKS`, it does not bother. */
const AHEAD_BLOCKS = 0.75;
const ON_LINE_BLOCKS = 0.06;
/** How near a waypoint counts as there, and how far to the side a body may pass one that it need not stop at. */
const NEAR_BLOCKS = 0.15;
const PASS_BLOCKS = 0.4;
/** Those two are this many times as far for a body that is being pushed. */
const JOSTLED_FACTOR = 2.5;
/** The share of its grip that it counts on for braking. */
const BRAKING_SHARE = 0.6;
/** It has stalled if it falls behind this share of its pace, from a start this late. */
const LEAST_PACE_SHARE = 0.3;
const GRACE_TICKS = 45;
const STRAY_BLOCKS = 3;

export const enum STEERED {
  on = 0,
  reached = 1,
  stalled = 2,
}

/** The body's feet in the route's frame, which the caller sets, and then the wish that `steer` gives it there. */
export const feet = new Float64Array(3);
export const wish = new Float64Array(3);

/**
 * The way from one waypoint to the next, and how to steer along it. All of it follows from the journey, and what it
 * does in a tick from that and the body, so nothing here needs saving.
 */
export class Leg {
  gait: Gait = "walk";
  private x = 0.5;
  private y = 0.5;
  private z = 0.5;
  private startY = 0.5;
  /** Its direction and length, which are level unless it is flown. */
  private alongX = 0.5;
  private alongY = 0.5;
  private alongZ = 0.5;
  private length = 0.5;
  private fullLength = 0.5;
  /** The change of direction at its end, from 0 to 2, or Infinity if the body has to stop there. */
  private turn = 0.5;
  private step = 0.5;
  private since = 0;

  load({ points, next, since, speed }: Journey): void {
    const at = next * POINT.stride;
    const from = at - POINT.stride;
    const after = at + POINT.stride;
    this.gait = GAITS[points[at + POINT.gait]];
    this.x = points[at];
    this.y = points[at + 1];
    this.z = points[at + 2];
    this.startY = points[from + 1];
    this.step = perTick(speed);
    this.since = since;
    const flies = +(this.gait === "fly");
    const [x, y, z] = [this.x - points[from], this.y - this.startY, this.z - points[from + 2]];
    this.fullLength = length3(x, y, z);
    this.length = length3(x, flies * y, z);
    this.alongX = x / (this.length || 1);
    this.alongY = (flies * y) / (this.length || 1);
    this.alongZ = z / (this.length || 1);
    this.turn = Infinity;
    const isFluent = this.gait === "walk" || this.gait === "fly" || (this.gait === "swim" && y === 0);
    if (!isFluent || after === points.length) return;
    const [onX, onY, onZ] = [points[after] - this.x, flies * (points[after + 1] - this.y), points[after + 2] - this.z];
    const on = length3(onX, onY, onZ);
    if (on > 0) this.turn = length3(onX / on - this.alongX, onY / on - this.alongY, onZ / on - this.alongZ);
  }

  /** Leaves the velocity to want in `wish`, and jumps if need be. */
  steer(bodies: Bodies, slot: number, tick: number): STEERED {
    const { gait } = this;
    const flags = bodies.flags[slot];
    const movement = bodies.movements[slot];
    const x = this.x - feet[0];
    const up = this.y - feet[1];
    const y = gait === "fly" ? up : 0;
    const z = this.z - feet[2];
    const away = Math.sqrt(x * x + y * y + z * z);
    const left = x * this.alongX + y * this.alongY + z * this.alongZ;
    const aside = Math.sqrt(Math.max(0, away * away - left * left));
    const slack = flags & FLAG.jostled ? JOSTLED_FACTOR : 1;
    const isOver =
      this.turn === Infinity ? away < NEAR_BLOCKS * slack : left < NEAR_BLOCKS && aside < PASS_BLOCKS * slack;
    if (isOver && this.isAtHeight(bodies, slot)) return STEERED.reached;

    const isAfoot = (flags & FLAG.grounded) !== 0;
    const isSwimming = (flags & FLAG.inFluid) !== 0 && !(isAfoot && gait === "walk");
    const pace = isSwimming ? movement.settings.swimFactor || 1 : 1;
    const least = LEAST_PACE_SHARE * Math.min(this.step * pace, gait === "climb" ? movement.climbStep : Infinity);
    const late = tick - this.since - GRACE_TICKS;
    const allowed = this.fullLength + (late < 0 ? STRAY_BLOCKS + movement.settings.jumpHeight : -late * least);
    if (Math.sqrt(x * x + up * up + z * z) > allowed || (late > 0 && least === 0)) return STEERED.stalled;

    const isLeap = gait === "jump" && this.length > 1.5;
    let grip = gait === "fly" || flags & FLAG.onLadder ? movement.grip : movement.airGrip;
    if (isAfoot && gait !== "fly") {
      const onFloor = movement.grip * bodies.rows[slot * BODY.stride + BODY.friction];
      grip = gait === "walk" ? onFloor : Math.min(grip, onFloor);
    }
    // Turning at this speed takes it about `NEAR_BLOCKS` past the waypoint.
    const corner = (6 * NEAR_BLOCKS * grip) / (this.turn * this.turn + 1e-9);
    const braked = Math.sqrt(corner + 2 * BRAKING_SHARE * grip * away);
    const fastest = isLeap ? Math.max(this.step, perTick(movement.settings.speed)) : this.step;
    const speed = Math.min(fastest, (this.turn === Infinity ? Math.min(braked, away) : braked) / pace);
    const skipped = aside > ON_LINE_BLOCKS && left > AHEAD_BLOCKS ? left - AHEAD_BLOCKS : 0;
    const aimX = x - skipped * this.alongX;
    const aimY = y - skipped * this.alongY;
    const aimZ = z - skipped * this.alongZ;
    const scale = away === 0 ? 0 : speed / Math.sqrt(aimX * aimX + aimY * aimY + aimZ * aimZ);
    wish[0] = aimX * scale;
    wish[1] = aimY * scale;
    wish[2] = aimZ * scale;
    // In the air, a body that wants nothing keeps its velocity.
    if (away === 0 && !isAfoot && gait !== "fly") wish[0] = LATTICE_STEP;

    let jumps = false;
    if (flags & FLAG.onLadder && movement.settings.climbs !== "nothing")
      jumps = feet[1] < (away > 2 * NEAR_BLOCKS && this.length > 0 ? Math.max(this.y, this.startY) : this.y);
    else if (isAfoot && gait !== "walk" && gait !== "drop") {
      const isTime = isLeap ? left > 1 && left < this.length - 0.1 : up > movement.stepHeight && left < 0.9;
      jumps = isTime || (flags & FLAG.atWall) !== 0;
    }
    if (isSwimming && feet[1] < (this.length > 0 ? Math.min(this.y, this.startY) : this.y) - 0.25) jumps = true;
    if (jumps && gait !== "fly") bodies.setWant(slot, FLAG.wantsJump, true);
    return STEERED.on;
  }

  private isAtHeight(bodies: Bodies, slot: number): boolean {
    const { gait } = this;
    if (gait === "fly") return true;
    const flags = bodies.flags[slot];
    const movement = bodies.movements[slot];
    const off = Math.abs(this.y - feet[1]);
    if (gait === "climb") return off <= movement.climbStep;
    if (flags & FLAG.grounded) return off <= (this.turn < Infinity ? Math.max(movement.stepHeight, 0.3) : 0.3);
    return (flags & (FLAG.inFluid | FLAG.onLadder)) !== 0 && off < 0.6;
  }
}

/** Gives a body `wish`, unless it has nearly that already. A step that repeats the last is cheap to make and to send. */
export function applyWish(bodies: Bodies, slot: number): void {
  const { rows } = bodies;
  const row = slot * BODY.stride;
  const x = wish[0] - rows[row + BODY.wish];
  const y = wish[1] - rows[row + BODY.wish + 1];
  const z = wish[2] - rows[row + BODY.wish + 2];
  const level = wish[0] * wish[0] + wish[2] * wish[2];
  if (x * x + y * y + z * z <= 1e-4 * (level + wish[1] * wish[1])) return;
  for (let axis = 0; axis < 3; axis++) rows[row + BODY.wish + axis] = snap(wish[axis]);
  bodies.flags[slot] &= ~FLAG.asleep;
  // The last small corrections go any way, and should not spin it round.
  if (level > 1e-4) rows[row + BODY.yaw] = atan2(-wish[0], -wish[2]);
}
