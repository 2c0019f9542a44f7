import { snap } from "../math/lattice.ts";
import type { Placement } from "../math/placement.ts";
import { facesMeet } from "../math/turned-boxes.ts";
import type { Frame } from "../space/frame.ts";
import type { HullIndex } from "../space/hull-index.ts";
import { ForeignContacts, isUpright } from "./foreign-contacts.ts";
import { Passage } from "./passage.ts";
import { HIGH, NONE, X, Y, Z } from "./sweep.ts";

/** A body that overlaps another grid is moved out if it can be within this, and is otherwise crushed. */
export const NUDGE_BLOCKS = 0.3;
/** The most that a body may overlap a grid other than its home, unless it is squeezed. */
export const SETTLED_BLOCKS = 1 / 65_536;
const ROUNDS = 5;

const point = new Float64Array(3);
const earlier = new Float64Array(3);
const surface = new Float64Array(3);

/** Takes a box from one frame to another. It keeps its shape and its centre, and lines up with the new frame. */
export function convertBox(box: Float64Array, from: Placement, to: Placement, converted: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) point[axis] = (box[axis] + box[axis + HIGH]) / 2;
  from.toWorld(point);
  to.toLocal(point);
  for (let axis = 0; axis < 3; axis++) {
    const size = box[axis + HIGH] - box[axis];
    converted[axis] = snap(point[axis]) - size / 2;
    converted[axis + HIGH] = converted[axis] + size;
  }
}

/**
 * A step that has to suit the body's home and every other grid near it. The home is swept, then each other grid is
 * swept to the same target, and whatever one of them cuts off moves the target. The home always has the last word.
 */
export class Crossing {
  /** How many other grids the last `findOthers` found. They are at the start of `others`. */
  count = 0;
  readonly others: Frame[] = [];
  /** No position suited every grid. */
  isSqueezed = false;
  /** The step began too deep in another grid. */
  isCrushed = false;
  readonly contacts: ForeignContacts;
  private readonly terrain: Frame;
  private readonly index: HullIndex;
  private readonly home: Passage;
  private readonly foreign = new Passage();
  private frame: Frame;
  /** The body's box when the step began: in its home, and in each other grid. */
  private readonly start = new Float64Array(6);
  private readonly starts: Float64Array[] = [];
  private readonly wanted = new Float64Array(3);
  private readonly target = new Float64Array(6);
  private readonly region = new Float64Array(6);
  private isUnknown = false;

  constructor(terrain: Frame, index: HullIndex, home: Passage) {
    this.terrain = terrain;
    this.index = index;
    this.home = home;
    this.frame = terrain;
    this.contacts = new ForeignContacts(home, this.foreign);
  }

  /** Finds the grids that the home passage, as it is set up, could come near. */
  findOthers(frame: Frame): number {
    const { region, target, others } = this;
    const { sweep, travel, stepHeight } = this.home;
    // The box lines up with each grid in turn, so in any of them it may reach as far as its diagonal.
    const size = Math.max(sweep.box[X + HIGH] - sweep.box[X], sweep.box[Y + HIGH] - sweep.box[Y]);
    const reach = size + stepHeight + NUDGE_BLOCKS + Math.abs(travel[X]) + Math.abs(travel[Y]) + Math.abs(travel[Z]);
    for (let axis = 0; axis < 3; axis++) point[axis] = (sweep.box[axis] + sweep.box[axis + HIGH]) / 2;
    surface.set(point);
    frame.toSurfaceStep(surface);
    frame.now.toWorld(point);
    for (let side = 0; side < 6; side++)
      region[side] = point[side % 3] + (side < 3 ? -1 : 1) * (reach + Math.abs(surface[side % 3]));

    const found = this.index.near(region, others);
    this.frame = frame;
    this.count = 0;
    for (let index = 0; index < found; index++) {
      const other = others[index];
      if (other === frame) continue;
      for (let axis = 0; axis < 3; axis++) point[axis] = (region[axis] + region[axis + HIGH]) / 2;
      earlier.set(point);
      other.now.toLocal(point);
      other.before.toLocal(earlier);
      const spare = reach + 1 + Math.abs(surface[X]) + Math.abs(surface[Y]) + Math.abs(surface[Z]);
      for (let axis = 0; axis < 3; axis++) {
        target[axis] = Math.min(point[axis], earlier[axis]) - spare;
        target[axis + HIGH] = Math.max(point[axis], earlier[axis]) + spare;
      }
      if (facesMeet(target, other.bounds)) others[this.count++] = other;
    }
    if (frame.isHull && region[Y] <= this.terrain.grid.ceiling + 1) others[this.count++] = this.terrain;
    return this.count;
  }

  /**
   * Runs the home passage among the other grids, and takes what they stop out of `velocity`. `gridsMove` is false
   * for a player's second step in one tick, when the hulls have made their move. Returns false to wait for ground.
   */
  solve(velocity: Float64Array, gridsMove: boolean, isGrounded: boolean): boolean {
    const { home, wanted } = this;
    this.start.set(home.sweep.box);
    wanted.set(home.travel);
    this.isUnknown = false;
    this.isSqueezed = false;
    this.isCrushed = !this.enterOthers(gridsMove);
    if (this.isUnknown) return false;
    if (this.isCrushed) return this.hold(isGrounded);
    home.keepsToEdges &&= !this.hasOtherFloorAhead();
    for (let attempt = 0; attempt < 3; attempt++) {
      // A wedge may let the vertical motion through alone, or none.
      for (let axis = 0; axis < 3; axis++)
        home.travel[axis] = attempt === 0 || (attempt === 1 && axis === Y) ? wanted[axis] : 0;
      if (attempt > 0) home.isSupported = isGrounded && attempt === 2;
      const isSettled = this.settle(velocity, isGrounded);
      // Motion that was given up must not build up as velocity, to be let go all at once when the wedge opens.
      if (attempt > 0) home.stopped |= attempt === 1 ? (1 << X) | (1 << Z) : 7;
      if (!isSettled) continue;
      this.contacts.isPropped ||= this.hasFailedToFall();
      return !this.isUnknown;
    }
    this.isSqueezed = true;
    return true;
  }

  /** Whether the home passage's box, where it is, is all but out of the other grids. */
  isClearOfOthers(frame: Frame, gridsMove: boolean): boolean {
    const { foreign, others } = this;
    for (let index = 0, count = this.findOthers(frame); index < count; index++) {
      const to = gridsMove ? others[index].before : others[index].now;
      convertBox(this.home.sweep.box, gridsMove ? frame.before : frame.now, to, foreign.sweep.box);
      if (!foreign.makeRoom(others[index].grid, NUDGE_BLOCKS / 4)) return false;
    }
    return true;
  }

  /** Finds the body's place in each other grid at the start of the tick. Returns false if it is crushed in one. */
  private enterOthers(gridsMove: boolean): boolean {
    const { foreign, frame } = this;
    this.contacts.forget();
    for (let index = 0; index < this.count; index++) {
      const other = this.others[index];
      convertBox(
        this.start,
        gridsMove ? frame.before : frame.now,
        gridsMove ? other.before : other.now,
        foreign.sweep.box,
      );
      const isFree = foreign.makeRoom(other.grid, NUDGE_BLOCKS);
      this.isUnknown ||= foreign.sweep.obstacles.unknown;
      if (!isFree) return false;
      this.starts[index] ??= new Float64Array(6);
      this.starts[index].set(foreign.sweep.box);
    }
    return true;
  }

  /** A body that has just walked off an edge has not fallen yet either, but it has moved. */
  private hasFailedToFall(): boolean {
    const { sweep, rebound } = this.home;
    for (let axis = 0; axis < 3; axis++)
      if (Math.abs(sweep.box[axis] - this.start[axis]) > SETTLED_BLOCKS) return false;
    return this.wanted[Y] < -2 * SETTLED_BLOCKS && rebound === 0 && !this.contacts.hasBounced;
  }

  /** The edge of the home is no edge to a crouching body if another grid's floor goes on from it. */
  private hasOtherFloorAhead(): boolean {
    const { foreign, target, start, wanted } = this;
    const { sweep } = foreign;
    for (let side = 0; side < 6; side++) target[side] = start[side] + (side % 3 === Y ? 0 : wanted[side % 3]);
    for (let index = 0; index < this.count; index++) {
      const other = this.others[index];
      convertBox(target, this.frame.now, other.now, sweep.box);
      if (!isUpright(other) || !foreign.makeRoom(other.grid, NUDGE_BLOCKS)) continue;
      if (sweep.floorWithin(NUDGE_BLOCKS) !== NONE) return true;
    }
    return false;
  }

  /** A crushed body stays where it is in its home, except that it may walk out along its floor. */
  private hold(isGrounded: boolean): boolean {
    const { home } = this;
    if (!isGrounded) home.travel.fill(0);
    home.travel[Y] = Math.min(home.travel[Y], 0);
    home.isSupported = isGrounded;
    home.keepsToEdges = true;
    home.stepHeight = 0;
    home.dropHeight = 0;
    const isKnown = home.run(this.frame.grid);
    home.stopped |= isGrounded ? 1 << Y : 7;
    return isKnown;
  }

  /** Returns whether the step is over: it suits every grid, or has met unknown ground. */
  private settle(velocity: Float64Array, isGrounded: boolean): boolean {
    const { home, foreign, target, start } = this;
    foreign.stepHeight = home.stepHeight;
    for (let round = 0; round < ROUNDS; round++) {
      const { stopped, rebound } = home;
      const { metWall } = home.stride;
      home.sweep.box.set(start);
      this.isUnknown ||= !home.run(this.frame.grid);
      if (round > 0) {
        home.stopped |= stopped;
        home.rebound ||= rebound;
        home.stride.metWall ||= metWall;
      } else this.contacts.forget();
      target.set(home.sweep.box);
      let isSettled = true;
      this.contacts.support = undefined;
      for (let index = 0; index < this.count; index++) {
        if (this.passThrough(index, velocity, isGrounded && round === 0)) isSettled = false;
      }
      if (isSettled || this.isUnknown) return true;
      // Stepping up, following the floor down and rounding corners were the first round's to decide.
      for (let axis = 0; axis < 3; axis++) home.travel[axis] = target[axis] - start[axis];
      home.stepHeight = 0;
      home.dropHeight = 0;
      home.keepsToEdges = false;
      home.stride.wish.fill(0);
      foreign.stepHeight = 0;
    }
    return false;
  }

  /** Sweeps one other grid to the target. Returns whether that moved the target. */
  private passThrough(index: number, velocity: Float64Array, isGrounded: boolean): boolean {
    const { foreign, target, region: aim, frame } = this;
    const other = this.others[index];
    const box = foreign.sweep.box;
    convertBox(target, frame.now, other.now, aim);
    box.set(this.starts[index]);
    for (let axis = 0; axis < 3; axis++) foreign.travel[axis] = aim[axis] - box[axis];
    foreign.stride.wish.set(this.home.stride.wish);
    frame.now.rotate(foreign.stride.wish);
    other.now.unrotate(foreign.stride.wish);
    foreign.isSupported = isGrounded;
    this.isUnknown ||= !foreign.run(other.grid);
    this.contacts.note(other);

    let miss = 0;
    for (let axis = 0; axis < 3; axis++) {
      miss = Math.max(miss, Math.abs(box[axis] - aim[axis]));
      if (foreign.stopped & (1 << axis))
        this.contacts.stopAgainst(frame, other, axis, aim[axis] > this.starts[index][axis] ? -1 : 1, velocity);
    }
    if (miss <= SETTLED_BLOCKS) return false;
    convertBox(box, other.now, frame.now, target);
    return true;
  }
}
