import { SHAPE_STEPS_PER_BLOCK, truncate, WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { BlockType } from "../voxel/block-type.ts";
import type { Grid } from "../voxel/grid.ts";
import { nudge } from "./nudge.ts";
import { PLAIN } from "./obstacles.ts";
import { Stride } from "./stride.ts";
import { HIGH, NONE, Sweep, X, Y, Z } from "./sweep.ts";

/** A step up to this long is made whole or not at all. A longer one goes as far as the ground is known. */
const WHOLE_STEP_BLOCKS = 16;
const UNBURY_BLOCKS = 1;
/** A buried body rises at most this far in one step. */
const MAX_RISE_BLOCKS = 64;

/** One box's way through one grid in one tick. The caller sets the box and the fields above `run`. */
export class Passage {
  readonly sweep = new Sweep();
  readonly stride = new Stride(this.sweep);
  readonly travel = new Float64Array(3);
  /** How far it may step up while it is supported, and how far it follows the floor down. */
  stepHeight = 0;
  dropHeight = 0;
  /** Whether it counts as supported before it has landed on anything here. */
  isSupported = false;
  keepsToEdges = false;
  /** With `bounces`, its vertical velocity when the tick began and half of gravity give the speed of an impact. */
  bounces = false;
  startFall = 0;
  halfGravity = 0;

  /** A bit for each axis that it was stopped on. */
  stopped = 0;
  /** The obstacle that it ends on, or `NONE`. */
  floor = NONE;
  /** The velocity that it bounced up with, or 0. */
  rebound = 0;
  private startY = 0;

  /**
   * Sweeps in pieces of at most a block, so that the path stays straight and the work grows with its length alone.
   * Returns false if the body has to wait for ground.
   */
  run(grid: Grid): boolean {
    const { sweep, travel } = this;
    const pieces = Math.ceil(Math.max(Math.abs(travel[X]), Math.abs(travel[Y]), Math.abs(travel[Z]), 1)) | 0;
    this.stopped = 0;
    this.rebound = 0;
    this.startY = sweep.box[Y];
    this.stride.metWall = false;
    sweep.obstacles.unknown = false;
    sweep.slack[Y] = Math.max(this.stepHeight, 1 / SHAPE_STEPS_PER_BLOCK);
    for (let left = pieces; left > 0; left--) {
      for (let axis = 0; axis < 3; axis++) {
        sweep.rest[axis] = left === 1 ? travel[axis] : truncate(travel[axis] / left);
        travel[axis] -= sweep.rest[axis];
      }
      sweep.gather(grid);
      this.floor = NONE;
      if (sweep.obstacles.unknown) return pieces - left > WHOLE_STEP_BLOCKS;
      if (left === pieces && sweep.overlaps()) return this.unbury(grid);
      this.movePiece(grid);
      if (sweep.obstacles.unknown) return false;
      if (travel[X] === 0 && travel[Y] === 0 && travel[Z] === 0) break;
    }
    return true;
  }

  /** Frees the box if it overlaps the grid and a way out is within reach. Returns whether it is free. */
  makeRoom(grid: Grid, reachBlocks: number): boolean {
    const sweep = this.sweep;
    sweep.rest.fill(0);
    sweep.slack.fill(reachBlocks);
    sweep.obstacles.unknown = false;
    sweep.gather(grid);
    sweep.slack.fill(0);
    return !sweep.overlaps() || nudge(sweep, reachBlocks);
  }

  /** Undefined for a plain cube. */
  blockTypeOf(grid: Grid, obstacle: number): BlockType | undefined {
    const state = this.sweep.obstacles.states[(obstacle / 6) | 0];
    return state === PLAIN ? undefined : grid.palette.entries[state].type;
  }

  /**
   * Only game code, or a change to the game, can put a body inside blocks. It leaves by the shortest way if that is
   * near, and else upwards. Returns false if it needs ground that is not loaded.
   */
  unbury(grid: Grid): boolean {
    const sweep = this.sweep;
    this.stopped = 7;
    if (this.returnToWorld()) return true;
    for (let risen = 0; risen < MAX_RISE_BLOCKS; risen++) {
      const isFree = this.makeRoom(grid, UNBURY_BLOCKS);
      if (sweep.obstacles.unknown) return false;
      if (isFree || sweep.box[Y + HIGH] + 1 > WORLD_LIMIT_BLOCKS) break;
      sweep.shift(Y, Math.floor(sweep.box[Y]) + 1 - sweep.box[Y]);
    }
    return true;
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

  private movePiece(grid: Grid): void {
    const { sweep, stride } = this;
    const isDescending = sweep.rest[Y] < 0;
    if (sweep.slide(Y) !== NONE) {
      this.stop(Y);
      this.isSupported = isDescending && (sweep.obstacles.allPlain || !this.bounce(grid));
    }
    stride.climbLeft = this.isSupported ? this.stepHeight : 0;
    stride.keepsToEdges = this.isSupported && this.keepsToEdges;
    if (stride.along(X, grid)) this.stop(X);
    if (stride.along(Z, grid)) this.stop(Z);

    const floor = this.isSupported ? sweep.findFloor() : NONE;
    const drop = floor === NONE ? Infinity : sweep.box[Y] - sweep.obstacles.faces[floor + Y + HIGH];
    this.isSupported = drop <= this.dropHeight;
    if (!this.isSupported) return;
    this.floor = floor;
    sweep.shift(Y, -drop);
  }

  private stop(axis: number): void {
    this.stopped |= 1 << axis;
    this.travel[axis] = 0;
    this.sweep.rest[axis] = 0;
  }

  /** Takes the speed at the moment of impact from the height fallen, and rounds down, so no bounce gains energy. */
  private bounce(grid: Grid): boolean {
    if (!this.bounces) return false;
    const share = this.blockTypeOf(grid, this.sweep.findFloor())?.bounce ?? 0;
    const squared = this.startFall * this.startFall + 4 * this.halfGravity * (this.startY - this.sweep.box[Y]);
    const speed = truncate(share * Math.sqrt(Math.max(0, squared)));
    if (speed > 4 * this.halfGravity) this.rebound = speed;
    return this.rebound > 0;
  }
}
