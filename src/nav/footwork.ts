import { SHAPE_STEPS_PER_BLOCK } from "../math/lattice.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { PLAIN } from "../physics/obstacles.ts";
import { HIGH, NONE, Sweep, X, Y, Z } from "../physics/sweep.ts";
import type { BlockType } from "../voxel/block-type.ts";
import { cellIndex, isChunkInWorld } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import type { Gait } from "./search.ts";
import type { Walker } from "./walker.ts";

/** The highest wall that is climbed in one move, and the deepest water that a body is planned up from. */
export const MAX_CLIMB_BLOCKS = 32;
/** A body that fell on a livelier block would not come to rest in time. */
const MAX_BOUNCE = 0.5;
const SLIVER = 1 / SHAPE_STEPS_PER_BLOCK;

/** What keeps a body at its height. */
export const enum HOLD {
  floor = 0,
  water = 1,
  ladder = 2,
}

const sweep = new Sweep();
const { box, obstacles } = sweep;
/** For each obstacle, the shares of a move between which the body's base overlaps its own. */
const enters: number[] = [];
const leaves: number[] = [];

/**
 * Works out one move of a body among the very boxes that the mover collides with. Each method returns whether the move
 * can be made, and leaves how it ends in `y`, `hold` and `gait`.
 */
export class Footwork {
  y = 0;
  hold = HOLD.floor;
  gait: Gait = "walk";
  /** How often it has read the grid. */
  gathers = 0;
  /** Set when ground that is not loaded rules a move out, and left for the caller to clear. */
  metUnknown = false;
  private readonly grid: Grid;
  private readonly walker: Walker;
  /** Set when the answer lies above or below what was gathered. */
  private isCut = false;
  /** Of the fluid that `floatLevel` last found. */
  private surface = 0;

  constructor(grid: Grid, walker: Walker) {
    this.grid = grid;
    this.walker = walker;
  }

  /** Where a body put at a point comes to rest, after rising out of blocks by up to `lift` or falling up to `depth`. */
  place(at: ReadonlyVec3, lift: number, depth: number): boolean {
    const [x, y, z] = at;
    for (const below of [SLIVER, Math.min(depth, 4) + this.walker.height, depth + this.walker.height]) {
      if (!this.gather(at, x, z, below, lift)) return false;
      let feet = y;
      for (this.stand(x, feet, z); sweep.overlaps(); this.stand(x, feet, z)) {
        for (let face = 0; face < obstacles.end; face += 6)
          if (sweep.overlapsAt(face)) feet = Math.max(feet, obstacles.faces[face + Y + HIGH]);
        if (feet > y + lift) return false;
      }
      if (this.settle(x, feet, z, feet, depth)) return true;
      if (!this.isCut) break;
    }
    return false;
  }

  /** A straight move of at most a block on each axis, up or down whatever is in the way. */
  move(from: ReadonlyVec3, hold: HOLD, toX: number, toZ: number): boolean {
    const { step, jump, drop, height, climbsWalls } = this.walker;
    if (!this.gather(from, toX, toZ, step + SLIVER, step)) return false;
    if (this.trace(from, hold, toX, toZ)) return true;
    const above =
      climbsWalls || obstacles.ladders.length > 0 ? MAX_CLIMB_BLOCKS : Math.min(jump, MAX_CLIMB_BLOCKS) + height;
    return this.isCut && this.gather(from, toX, toZ, drop + height, above + step) && this.trace(from, hold, toX, toZ);
  }

  /** Up a ladder to the next whole height. */
  climbUp(from: ReadonlyVec3): boolean {
    const [x, y, z] = from;
    this.y = Math.floor(y) + 1;
    this.hold = HOLD.ladder;
    this.gait = "climb";
    if (!this.gather(from, x, z, 0, this.y - y)) return false;
    this.stand(x, y, z);
    const isHeld = this.ladderTop(y, SLIVER) > y;
    box[Y + HIGH] += this.y - y;
    return isHeld && !sweep.overlaps();
  }

  /** Down a ladder to the next whole height, or off its end. */
  climbDown(from: ReadonlyVec3): boolean {
    const [x, y, z] = from;
    const { drop, height } = this.walker;
    this.gait = "climb";
    return this.gather(from, x, z, drop + height, 0) && this.settle(x, y, z, Math.ceil(y) - 1, Math.max(drop, 1));
  }

  /** Whether the box around a level move, and `above` more, has no solid block and no ladder in it. */
  isClear(from: ReadonlyVec3, toX: number, toZ: number, above: number): boolean {
    if (!this.gather(from, toX, toZ, 0, above)) return false;
    box.set(obstacles.region);
    box[Y] = from[Y];
    return !sweep.overlaps() && !sweep.touchesLadder();
  }

  /** A jump over a gap, onto a dry floor at the same height. */
  leap(from: ReadonlyVec3, toX: number, toZ: number): boolean {
    const [x, y, z] = from;
    // The far side has to begin at the edge of its cell, where a short jump comes down.
    const edge: ReadonlyVec3 = [toX + (x - toX) / 4, y, toZ + (z - toZ) / 4];
    const isFooting = (at: ReadonlyVec3): boolean =>
      this.place(at, 0, 0) && this.hold === HOLD.floor && !this.isBouncy() && !this.fluidAt(at[X], y, at[Z]);
    this.gait = "jump";
    if (this.fluidAt(x, y, z) || !isFooting(edge) || !isFooting([toX, y, toZ])) return false;
    return this.isClear(from, toX, toZ, Math.min(this.walker.jump + 0.1, MAX_CLIMB_BLOCKS));
  }

  private gather(from: ReadonlyVec3, toX: number, toZ: number, below: number, above: number): boolean {
    const { half, height } = this.walker;
    const { region } = obstacles;
    region[X] = Math.min(from[X], toX) - half;
    region[Z] = Math.min(from[Z], toZ) - half;
    region[X + HIGH] = Math.max(from[X], toX) + half;
    region[Z + HIGH] = Math.max(from[Z], toZ) + half;
    region[Y + HIGH] = from[Y] + height + above;
    // Always one cell lower for fences, so that what is read does not depend on when the palette first had one.
    region[Y] = from[Y] - below - 1 + this.grid.palette.overhangCells;
    obstacles.unknown = false;
    obstacles.gather(this.grid);
    region[Y] = from[Y] - below;
    this.gathers++;
    this.isCut = false;
    this.metUnknown ||= obstacles.unknown;
    return !obstacles.unknown;
  }

  private stand(x: number, y: number, z: number): void {
    const { half, height } = this.walker;
    box[X] = x - half;
    box[Y] = y;
    box[Z] = z - half;
    box[X + HIGH] = x + half;
    box[Y + HIGH] = y + height;
    box[Z + HIGH] = z + half;
  }

  /** Follows the body's height from each place where its base meets or leaves a box to the next. */
  private trace(from: ReadonlyVec3, hold: HOLD, toX: number, toZ: number): boolean {
    const { height, step, drop } = this.walker;
    const { faces } = obstacles;
    const count = this.timeObstacles(from, toX, toZ);
    let y = from[Y];
    let fellFrom = -Infinity;
    let effort: Gait | undefined;
    for (let share = 0, next = 1; share < 1; share = next, next = 1) {
      const top = this.ledgeAt(share, y, count);
      let floor = hold === HOLD.floor ? -Infinity : from[Y];
      for (let index = 0; index < count; index++) {
        const enter = enters[index];
        const leave = leaves[index];
        const low = faces[6 * index + Y];
        const high = faces[6 * index + Y + HIGH];
        const isInTheWayUp = enter < share && leave >= share && low < top + height && high > y;
        // A falling body could be at any height when it meets this one.
        const isInTheWayDown = enter === share && low < fellFrom + height && high > y;
        if (isInTheWayUp || isInTheWayDown) return false;
        if (enter <= share && leave > share && high <= top) floor = Math.max(floor, high);
        if (leave > share) next = Math.min(next, enter > share ? enter : leave);
      }
      const isAfoot = hold === HOLD.floor || y > from[Y];
      if (top - y > (isAfoot ? step : 0)) {
        this.stand(from[X] + (toX - from[X]) * share, y, from[Z] + (toZ - from[Z]) * share);
        effort = this.wayUp(top, isAfoot);
        // At a slant, the body would slide along the wall and off its ladder.
        if (effort === undefined || (effort === "climb" && toX !== from[X] && toZ !== from[Z])) return false;
      }
      this.isCut = top + height > obstacles.region[Y + HIGH];
      if (this.isCut) return false;
      if (top - floor > step) fellFrom = Math.max(fellFrom, top);
      y = floor;
    }
    const last = Math.max(y, fellFrom);
    if (!this.settle(toX, last, toZ, last, drop)) return false;
    const fall = last - (this.hold === HOLD.water ? this.surface : this.y);
    const isWet = hold === HOLD.water || this.hold === HOLD.water;
    const isOnLadder = this.hold === HOLD.ladder || (hold === HOLD.ladder && fall <= step);
    this.gait = effort ?? (isOnLadder ? "climb" : fall > step ? "drop" : isWet ? "swim" : "walk");
    return this.gait === "walk" || this.hold !== HOLD.floor || !this.isBouncy();
  }

  /** Fills `enters` and `leaves`, and returns the number of obstacles. */
  private timeObstacles(from: ReadonlyVec3, toX: number, toZ: number): number {
    const { faces, end } = obstacles;
    const { half } = this.walker;
    for (let face = 0, index = 0; face < end; face += 6, index++) {
      let enter = -Infinity;
      let leave = Infinity;
      for (let axis = X; axis <= Z; axis += 2) {
        const travel = (axis === X ? toX : toZ) - from[axis];
        const near = faces[face + axis] - half - from[axis];
        const far = faces[face + axis + HIGH] + half - from[axis];
        if (travel !== 0) {
          enter = Math.max(enter, (travel > 0 ? near : far) / travel);
          leave = Math.min(leave, (travel > 0 ? far : near) / travel);
        } else if (near >= 0 || far <= 0) leave = -Infinity;
      }
      enters[index] = enter < leave ? enter : Infinity;
      leaves[index] = enter < leave ? leave : -Infinity;
    }
    return end / 6;
  }

  /** The lowest height from `y` up at which the body fits, just after this share of the move. */
  private ledgeAt(share: number, y: number, count: number): number {
    const { faces } = obstacles;
    let top = y;
    for (let index = 0; index < count; index++) {
      const high = faces[6 * index + Y + HIGH];
      const isMet = enters[index] <= share && leaves[index] > share;
      if (!isMet || high <= top || faces[6 * index + Y] >= top + this.walker.height) continue;
      top = high;
      index = -1;
    }
    return top;
  }

  /** How the body, which stands against a ledge, gets up it. */
  private wayUp(top: number, isAfoot: boolean): Gait | undefined {
    const { jump, climbsWalls, swims } = this.walker;
    const y = box[Y];
    const ladderTop = this.ladderTop(y, 0);
    // A body that touches a ladder climbs when it would jump.
    if (ladderTop > y && !climbsWalls) {
      this.isCut = ladderTop >= obstacles.region[Y + HIGH];
      return ladderTop >= top ? "climb" : undefined;
    }
    if (isAfoot && top - y <= jump) return "jump";
    if (climbsWalls) return "climb";
    // A swimmer that presses against a bank goes up it, and leaves the surface at the speed of a jump.
    const level =
      swims && jump > 0 ? this.floatLevel((box[X] + box[X + HIGH]) / 2, y, (box[Z] + box[Z + HIGH]) / 2, y) : -Infinity;
    return level > -Infinity && top <= this.surface + jump ? "swim" : undefined;
  }

  /** Whether the box is at least `depth` into a climbable cell's column. With 0, flush will do. */
  private isAtLadder(at: number, depth: number): boolean {
    const cells = obstacles.ladders;
    const depthX = Math.min(box[X + HIGH] - cells[at], cells[at] + 1 - box[X]);
    const depthZ = Math.min(box[Z + HIGH] - cells[at + 2], cells[at + 2] + 1 - box[Z]);
    return this.walker.climbsLadders && depthX >= depth && depthZ >= depth && depthX + depthZ > 0;
  }

  /** How high the ladders at the box take it from `y`. */
  private ladderTop(y: number, depth: number): number {
    const cells = obstacles.ladders;
    let top = y;
    for (let at = 0; at < cells.length; at += 3) {
      if (cells[at + 1] + 1 <= top || cells[at + 1] >= top + this.walker.height || !this.isAtLadder(at, depth))
        continue;
      top = cells[at + 1] + 1;
      at = -3;
    }
    return top;
  }

  /** Lets a body that is free at `y` fall by up to `depth`, or float up. A ladder stops it from `gripY` down. */
  private settle(x: number, y: number, z: number, gripY: number, depth: number): boolean {
    const { height, swims } = this.walker;
    const cells = obstacles.ladders;
    this.stand(x, y, z);
    const face = sweep.findFloor();
    const floor = face === NONE ? -Infinity : obstacles.faces[face + Y + HIGH];
    let grip = -Infinity;
    for (let at = 0; at < cells.length; at += 3) {
      if (cells[at + 1] < gripY + height && this.isAtLadder(at, SLIVER))
        grip = Math.max(grip, Math.min(gripY, cells[at + 1] + 1));
    }
    const level = this.floatLevel(x, y, z, Math.max(floor, y - depth - 1));
    this.y = Math.max(floor, grip, level);
    this.hold = this.y === floor ? HOLD.floor : this.y === level ? HOLD.water : HOLD.ladder;
    this.isCut = this.y <= obstacles.region[Y];
    if (this.hold !== HOLD.water) return !this.isCut && y - this.y <= depth;
    if (this.isCut || !swims || y - this.surface > depth) return false;
    if (level <= y) return true;
    if (!this.gather([x, y, z], x, z, 0, level - y)) return false;
    box[Y + HIGH] = level + height;
    return !sweep.overlaps();
  }

  /** Where its feet would be if it swam in the fluid that it is in at `y`, or falls into above `lowest`. */
  private floatLevel(x: number, y: number, z: number, lowest: number): number {
    if (!this.grid.palette.hasFluids) return -Infinity;
    let cell = Math.floor(y + this.walker.height / 2);
    while (cell > lowest && !this.fluidAt(x, cell, z)) cell--;
    const fluid = this.fluidAt(x, cell, z);
    if (fluid === undefined) return -Infinity;
    while (cell < y + MAX_CLIMB_BLOCKS && this.fluidAt(x, cell + 1, z)) cell++;
    this.surface = cell + 1;
    return this.surface - this.walker.draughtIn(fluid);
  }

  private fluidAt(x: number, y: number, z: number): BlockType | undefined {
    const [cellX, cellY, cellZ] = [Math.floor(x), Math.floor(y), Math.floor(z)];
    const chunk = this.grid.find(cellX >> 5, cellY >> 5, cellZ >> 5);
    this.metUnknown ||= chunk === undefined && isChunkInWorld(cellX >> 5, cellY >> 5, cellZ >> 5);
    if (chunk === undefined || chunk.plain) return undefined;
    const { type } = this.grid.palette.entries[chunk.stateAt(cellIndex(cellX, cellY, cellZ))];
    return type.fluid ? type : undefined;
  }

  /** For the floor that `settle` has just found. */
  private isBouncy(): boolean {
    const state = obstacles.states[sweep.findFloor() / 6];
    return state !== PLAIN && this.grid.palette.entries[state].type.bounce > MAX_BOUNCE;
  }
}
