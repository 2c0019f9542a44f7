import { TICKS_PER_SECOND } from "../../math/lattice.ts";
import { Placement } from "../../math/placement.ts";
import { clamp, length3 } from "../../math/vector.ts";
import type { Frame } from "../../space/frame.ts";
import type { HullIndex } from "../../space/hull-index.ts";
import { HULL_LIMIT_BLOCKS } from "./course.ts";
import { float } from "./floating.ts";
import { GridOverlap, TOUCH_BLOCKS } from "./grid-overlap.ts";
import { steer } from "./steering.ts";
import { VESSEL, type Vessel } from "./vessel.ts";

/** Between two tests no point of a hull moves further than its thinnest box is thick, within these limits. */
const PIECE_BLOCKS = { least: 1 / 32, most: 0.5 } as const;
const HALVINGS = 6;
/** When the whole motion is blocked, these parts of it are tried one after another: y, x, z, yaw, and tilt. */
const PARTS: readonly (readonly number[])[] = [[1], [0], [2], [4], [3, 5]];
/** A floating hull that rests on something loses this share of its sideways speed in each tick. */
const GROUND_FRICTION = 0.2;

/** Moves hulls. One that meets terrain or another hull stops on that axis, and keeps the rest of its motion. */
export class HullMover {
  private readonly terrain: Frame;
  private readonly index: HullIndex;
  /** A client lacks distant ground that the server has, so it lets a hull keep its course where a server waits. */
  private readonly waitsForGround: boolean;
  private readonly overlap: GridOverlap;
  private readonly trial = new Placement();
  private readonly motion = new Float64Array(6);
  private readonly planned = new Float64Array(VESSEL.length);
  private readonly region = new Float64Array(6);
  private readonly others: Frame[] = [];
  private otherCount = 0;

  constructor(terrain: Frame, index: HullIndex, waitsForGround: boolean) {
    this.terrain = terrain;
    this.index = index;
    this.waitsForGround = waitsForGround;
    this.overlap = new GridOverlap(waitsForGround);
  }

  /** Advances one hull by one tick. */
  step(vessel: Vessel): void {
    const { frame, state } = vessel;
    vessel.wasMoving = !frame.before.equals(frame.now);
    frame.before.copy(frame.now);
    frame.bounds.set(vessel.mass.faces);
    this.planned.set(state);
    const isSteered = steer(vessel);
    const isAfloat = !vessel.course.floats || float(vessel, this.terrain.grid, isSteered);
    this.overlap.reset();
    if (isAfloat || !this.waitsForGround) this.travel(vessel);
    if (this.waitsForGround && (!isAfloat || this.overlap.unknown)) {
      state.set(this.planned);
      frame.now.copy(frame.before);
    }
    this.index.update(frame);
  }

  private travel(vessel: Vessel): void {
    const { frame, state } = vessel;
    const { bounds } = frame;
    const radius =
      length3(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]) +
      length3(bounds[0], bounds[1], bounds[2]);
    const speed = length3(state[0], state[1], state[2]) + radius * length3(state[3], state[4], state[5]);
    state[VESSEL.blocked] = 0;
    if (speed === 0) return;
    const blocks = speed / TICKS_PER_SECOND;
    const pieces = Math.ceil(
      blocks / clamp(vessel.mass.thinnestBlocks - 2 * TOUCH_BLOCKS, PIECE_BLOCKS.least, PIECE_BLOCKS.most),
    );
    this.findOthers(frame, blocks);
    this.motion.set(state.subarray(0, 6));
    if (this.isPathClear(vessel, pieces)) {
      frame.now.copy(this.trial);
      return;
    }
    for (let piece = 0; piece < pieces && !this.overlap.unknown; piece++) {
      this.motion.set(state.subarray(0, 6));
      if (!this.tryMove(vessel, 1 / pieces)) for (const part of PARTS) this.movePart(vessel, part, 1 / pieces);
    }
  }

  /** Leaves the end of the path in `trial`. */
  private isPathClear(vessel: Vessel, pieces: number): boolean {
    for (let piece = 1; piece <= pieces; piece++) if (!this.isFreeAfter(vessel, piece / pieces)) return false;
    return true;
  }

  private movePart(vessel: Vessel, part: readonly number[], ticks: number): void {
    const { state } = vessel;
    if (part.every((index) => state[index] === 0)) return;
    this.motion.fill(0);
    for (const index of part) this.motion[index] = state[index];
    if (this.tryMove(vessel, ticks)) return;
    if (this.isFreeAfter(vessel, ticks / (1 << HALVINGS))) {
      for (let halving = 1; halving <= HALVINGS; halving++) this.tryMove(vessel, ticks / (1 << halving));
    }
    const isGrounded = part[0] === 1 && state[1] < 0 && vessel.course.floats;
    for (const index of part) state[index] = 0;
    if (isGrounded) for (const index of [0, 2, 4]) state[index] *= 1 - GROUND_FRICTION;
    state[VESSEL.blocked] = 1;
  }

  private tryMove(vessel: Vessel, ticks: number): boolean {
    const isFree = this.isFreeAfter(vessel, ticks);
    if (isFree) vessel.frame.now.copy(this.trial);
    return isFree;
  }

  private isFreeAfter(vessel: Vessel, ticks: number): boolean {
    const { trial } = this;
    trial.copy(vessel.frame.now);
    vessel.advance(trial, this.motion, ticks);
    if (Math.max(Math.abs(trial.origin[0]), Math.abs(trial.origin[1]), Math.abs(trial.origin[2])) > HULL_LIMIT_BLOCKS)
      return false;
    for (let index = 0; index < this.otherCount; index++) {
      if (this.overlap.test(vessel.frame, trial, this.others[index])) return false;
    }
    return true;
  }

  private findOthers(frame: Frame, blocks: number): void {
    const { region, others } = this;
    for (let side = 0; side < 6; side++) region[side] = frame.reach[side] + (side < 3 ? -blocks : blocks);
    this.otherCount = this.index.near(region, others);
    others[others.indexOf(frame)] = this.terrain;
  }
}
