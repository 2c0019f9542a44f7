import { POSITION_STEPS_PER_BLOCK, SHAPE_STEPS_PER_BLOCK, truncate, WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import { PLACE, type Space } from "../space/space.ts";
import type { BlockType } from "../voxel/block-type.ts";
import type { Grid } from "../voxel/grid.ts";
import { BODY, type Bodies, FLAG, MOTION_FLAGS } from "./bodies.ts";
import { Drive } from "./drive.ts";
import { MAX_STEP_BLOCKS } from "./movement.ts";
import { nudge } from "./nudge.ts";
import { PLAIN } from "./obstacles.ts";
import { Stride } from "./stride.ts";
import { HIGH, NONE, Sweep, X, Y, Z } from "./sweep.ts";

/** A step up to this long is made whole or not at all. A longer one goes as far as the ground is known. */
const WHOLE_STEP_BLOCKS = 16;
/** On each axis, how far from its box a sleeping body can depend on the ground. */
export const SLEEP_REACH_BLOCKS = [2, MAX_STEP_BLOCKS + 2, 2] as const;
const UNBURY_BLOCKS = 1;
const LATTICE_STEP = 1 / POSITION_STEPS_PER_BLOCK;
/** The flags that each full step works out afresh. */
const OUTCOME_FLAGS = FLAG.grounded | FLAG.onLadder | FLAG.atWall | FLAG.cruising | FLAG.waiting;

/** A player steps before pushes are worked out, and a body that wants to stand depends on a roof at any height. */
function maySleep(flags: number): boolean {
  const wantsToStand = (flags & (FLAG.crouching | FLAG.wantsCrouch)) === FLAG.crouching;
  return (flags & (FLAG.jostled | FLAG.commanded)) === 0 && !wantsToStand;
}

/** Moves bodies through one grid. The server and the predicting client both move every body with `stepBody`. */
export class Mover {
  private readonly grid: Grid;
  private readonly space: Space;
  private readonly bodies: Bodies;
  private readonly sweep = new Sweep();
  private readonly stride = new Stride(this.sweep);
  private readonly drive = new Drive();
  /** The obstacle that the body being stepped stands on, or `NONE`. */
  private floor = NONE;

  constructor(grid: Grid, space: Space, bodies: Bodies) {
    this.grid = grid;
    this.space = space;
    this.bodies = bodies;
  }

  /** Advances one body by one tick. */
  stepBody(slot: number): void {
    if ((this.bodies.flags[slot] & FLAG.cruising) === 0 || !this.cruise(slot)) this.stepInFull(slot);
  }

  /** Most steps are at a steady pace over ground already seen. This gives what a full step would, without the grid. */
  private cruise(slot: number): boolean {
    const rows = this.bodies.rows;
    const places = this.space.places;
    const row = slot * BODY.stride;
    const place = slot * PLACE.stride;
    const stepX = rows[row + BODY.wish + X];
    const stepZ = rows[row + BODY.wish + Z];
    const x = places[place + X] + stepX + rows[row + BODY.pushX];
    const z = places[place + Z] + stepZ + rows[row + BODY.pushZ];
    const clear = row + BODY.clear;
    const isSteady = +(stepX === rows[row + BODY.velocity + X]) & +(stepZ === rows[row + BODY.velocity + Z]);
    const isClear = +(x >= rows[clear]) & +(z >= rows[clear + 1]) & +(x <= rows[clear + 2]) & +(z <= rows[clear + 3]);
    if ((isSteady & isClear) === 0 || (x === places[place + X] && z === places[place + Z])) return false;
    rows[row + BODY.pushX] = 0;
    rows[row + BODY.pushZ] = 0;
    this.space.move(slot, x, places[place + Y], z);
    return true;
  }

  private stepInFull(slot: number): void {
    const { bodies, sweep, stride } = this;
    const row = slot * BODY.stride;
    const before = bodies.flags[slot];
    sweep.obstacles.unknown = false;
    if (((before & FLAG.wantsCrouch) === 0) !== ((before & FLAG.crouching) === 0)) this.changeStance(slot);
    this.drive.plan(bodies, slot);
    bodies.rows[row + BODY.pushX] = 0;
    bodies.rows[row + BODY.pushZ] = 0;
    this.space.copyFaces(slot, sweep.box);
    // A solid ladder is only flush with the body that holds it, and so is gathered only by looking past the box.
    sweep.slack[X] = before & FLAG.onLadder ? LATTICE_STEP : 0;
    sweep.slack[Z] = sweep.slack[X];
    sweep.slack[Y] = Math.max(bodies.movements[slot].stepHeight, 1 / SHAPE_STEPS_PER_BLOCK);
    stride.wish[X] = bodies.rows[row + BODY.wish + X];
    stride.wish[Z] = bodies.rows[row + BODY.wish + Z];
    stride.metWall = false;
    this.floor = NONE;
    if (this.travel(slot)) this.commit(slot, before);
    else this.wait(slot);
  }

  /** A body whose step reached further than a change of ground would wake it from tries again in every tick. */
  private wait(slot: number): void {
    const { box, obstacles } = this.sweep;
    const flags = this.bodies.flags;
    let sleeps = maySleep(flags[slot]);
    this.space.copyFaces(slot, box);
    for (let axis = 0; axis < 3; axis++) {
      const reach = Math.max(box[axis] - obstacles.region[axis], obstacles.region[axis + HIGH] - box[axis + HIGH]);
      sleeps &&= reach <= SLEEP_REACH_BLOCKS[axis];
    }
    flags[slot] = (flags[slot] & ~(FLAG.cruising | FLAG.asleep)) | FLAG.waiting | (sleeps ? FLAG.asleep : 0);
  }

  /** Crouches at once, and stands up only where there is room. */
  private changeStance(slot: number): void {
    const { bodies, sweep } = this;
    if (bodies.has(slot, FLAG.crouching)) {
      this.space.copyFaces(slot, sweep.box);
      sweep.box[Y + HIGH] = sweep.box[Y] + bodies.rows[slot * BODY.stride + BODY.standingHeight];
      sweep.rest.fill(0);
      sweep.slack.fill(0);
      sweep.gather(this.grid);
      if (sweep.obstacles.unknown || sweep.overlaps()) return;
    }
    bodies.setCrouching(slot, bodies.has(slot, FLAG.wantsCrouch));
  }

  /**
   * Sweeps the planned travel in pieces of at most a block, so that the path stays straight and the work grows with
   * its length alone. Returns false if the body has to wait for ground.
   */
  private travel(slot: number): boolean {
    const { sweep } = this;
    const travel = this.drive.travel;
    const pieces = Math.ceil(Math.max(Math.abs(travel[X]), Math.abs(travel[Y]), Math.abs(travel[Z]), 1)) | 0;
    for (let left = pieces; left > 0; left--) {
      for (let axis = 0; axis < 3; axis++) {
        sweep.rest[axis] = left === 1 ? travel[axis] : truncate(travel[axis] / left);
        travel[axis] -= sweep.rest[axis];
      }
      sweep.gather(this.grid);
      if (sweep.obstacles.unknown) {
        this.floor = NONE;
        return pieces - left > WHOLE_STEP_BLOCKS;
      }
      if (left === pieces && sweep.overlaps()) return this.unbury();
      this.movePiece(slot);
      if (sweep.obstacles.unknown) return false;
      if (travel[X] === 0 && travel[Y] === 0 && travel[Z] === 0) break;
    }
    return true;
  }

  /** Only game code can put a body inside blocks. It leaves by the shortest way if that is near, and else upwards. */
  private unbury(): boolean {
    const sweep = this.sweep;
    this.drive.velocity.fill(0);
    this.floor = NONE;
    if (this.returnToWorld()) return true;
    sweep.rest.fill(0);
    sweep.slack.fill(UNBURY_BLOCKS);
    sweep.gather(this.grid);
    if (!nudge(sweep, UNBURY_BLOCKS) && sweep.box[Y + HIGH] + 1 <= WORLD_LIMIT_BLOCKS) {
      sweep.shift(Y, Math.floor(sweep.box[Y]) + 1 - sweep.box[Y]);
    }
    return !sweep.obstacles.unknown;
  }

  /** Moves a box that lies across the edge of the world inside it, and returns whether it had to. */
  private returnToWorld(): boolean {
    const sweep = this.sweep;
    let hasMoved = false;
    for (let axis = 0; axis < 3; axis++) {
      const below = Math.max(-WORLD_LIMIT_BLOCKS - sweep.box[axis], 0);
      const beyond = Math.max(sweep.box[axis + HIGH] - WORLD_LIMIT_BLOCKS, 0);
      sweep.shift(axis, below - beyond);
      hasMoved ||= below !== beyond;
    }
    return hasMoved;
  }

  private movePiece(slot: number): void {
    const { sweep, stride, bodies } = this;
    const movement = bodies.movements[slot];
    const isDescending = sweep.rest[Y] < 0;
    let isSupported = this.floor !== NONE && sweep.rest[Y] === 0;
    if (sweep.slide(Y) !== NONE) {
      this.stop(Y);
      isSupported = isDescending && !this.bounce(slot);
    }
    stride.climbLeft = isSupported ? movement.stepHeight : 0;
    stride.keepsToEdges = isSupported && bodies.has(slot, FLAG.crouching);
    if (stride.along(X, this.grid)) this.stop(X);
    if (stride.along(Z, this.grid)) this.stop(Z);

    // A body that was on the ground follows it down as far as it could step up.
    const floor = isSupported ? sweep.findFloor() : NONE;
    const drop = floor === NONE ? Infinity : sweep.box[Y] - sweep.obstacles.faces[floor + Y + HIGH];
    this.floor = drop <= movement.stepHeight ? floor : NONE;
    if (this.floor !== NONE) sweep.shift(Y, -drop);
  }

  private stop(axis: number): void {
    this.drive.velocity[axis] = 0;
    this.drive.travel[axis] = 0;
    this.sweep.rest[axis] = 0;
  }

  private blockTypeOf(obstacle: number): BlockType | undefined {
    const state = this.sweep.obstacles.states[(obstacle / 6) | 0];
    return state === PLAIN ? undefined : this.grid.palette.entries[state].type;
  }

  /** Takes the speed at the moment of impact from the height fallen, and rounds down, so no bounce gains energy. */
  private bounce(slot: number): boolean {
    const { sweep, bodies } = this;
    if (sweep.obstacles.allPlain || bodies.has(slot, FLAG.crouching)) return false;
    const share = this.blockTypeOf(sweep.findFloor())?.bounce ?? 0;
    const { halfGravity, settings } = bodies.movements[slot];
    const start = bodies.rows[slot * BODY.stride + BODY.velocity + Y];
    const fallen = this.space.places[slot * PLACE.stride + Y] - sweep.box[Y];
    const speed = truncate(share * Math.sqrt(Math.max(0, start * start + 4 * halfGravity * fallen)));
    if (speed <= 4 * halfGravity || settings.flies) return false;
    this.drive.velocity[Y] = speed;
    return true;
  }

  private commit(slot: number, flagsBefore: number): void {
    const { bodies, sweep, floor } = this;
    const { rows } = bodies;
    const { velocity } = this.drive;
    const places = this.space.places;
    const row = slot * BODY.stride;
    const place = slot * PLACE.stride;
    const half = places[place + PLACE.half];
    const x = sweep.box[X] + half;
    const y = sweep.box[Y];
    const z = sweep.box[Z] + half;

    let flags = bodies.flags[slot] & ~(OUTCOME_FLAGS | FLAG.asleep);
    let friction = rows[row + BODY.friction];
    if (this.stride.metWall) flags |= FLAG.atWall;
    if (!sweep.obstacles.allPlain && sweep.touchesLadder()) flags |= FLAG.onLadder;
    if (floor !== NONE) {
      flags |= FLAG.grounded;
      friction = this.blockTypeOf(floor)?.friction ?? 1;
    }
    const hasMoved = x !== places[place + X] || y !== places[place + Y] || z !== places[place + Z];
    let hasChanged = ((flags ^ flagsBefore) & MOTION_FLAGS) !== 0 || friction !== rows[row + BODY.friction];
    for (let axis = 0; axis < 3; axis++) {
      hasChanged ||= velocity[axis] !== rows[row + BODY.velocity + axis];
      rows[row + BODY.velocity + axis] = velocity[axis];
    }
    rows[row + BODY.friction] = friction;
    // A player's command holds a jump for as long as it says. Any other body's jump is a single try.
    if (flags & FLAG.wantsJump && !(flags & FLAG.commanded)) {
      flags &= ~FLAG.wantsJump;
      hasChanged = true;
    }
    if (!hasMoved && !hasChanged && maySleep(flags)) flags |= FLAG.asleep;
    const isWalkingFreely = (flags & (MOTION_FLAGS | FLAG.wantsJump | FLAG.wantsCrouch)) === FLAG.grounded;
    if (isWalkingFreely && sweep.obstacles.allPlain && !bodies.movements[slot].settings.flies) {
      flags |= FLAG.cruising;
      this.rememberClearGround(slot);
    }
    bodies.flags[slot] = flags;
    this.space.move(slot, x, y, z);
  }

  /** Among plain cubes, the cells that a body stands in are empty. It may roam in them while it is over its floor. */
  private rememberClearGround(slot: number): void {
    const { box, obstacles, isFloorWhole } = this.sweep;
    const half = this.space.places[slot * PLACE.stride + PLACE.half];
    const clear = slot * BODY.stride + BODY.clear;
    for (let axis = X; axis <= Z; axis += 2) {
      let min = Math.floor(box[axis]) + half;
      let max = Math.ceil(box[axis + HIGH]) - half;
      if (!isFloorWhole) {
        min = Math.max(min, obstacles.faces[this.floor + axis] - half + LATTICE_STEP);
        max = Math.min(max, obstacles.faces[this.floor + axis + HIGH] + half - LATTICE_STEP);
      }
      this.bodies.rows[clear + (axis >> 1)] = min;
      this.bodies.rows[clear + 2 + (axis >> 1)] = max;
    }
  }
}
