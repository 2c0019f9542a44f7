import type { Grid } from "../voxel/grid.ts";
import { HIGH, NONE, type Sweep, X, Y, Z } from "./sweep.ts";

export const CORNER_BLOCKS = 0.1;
/** A crouching body goes down a slab or a stair, and stays on anything higher. */
const CROUCH_DROP_BLOCKS = 0.5;

/** The horizontal part of a step: round corners, up ledges, and not over an edge while crouching. */
export class Stride {
  /** Where the body is trying to go. Only its own effort takes it round a corner or up a ledge, never a push. */
  readonly wish = new Float64Array(3);
  /** How much higher the body may still step. Zero in the air. */
  climbLeft = 0;
  keepsToEdges = false;
  /** Set when the body walks into something that it cannot pass, and left for the caller to clear. */
  metWall = false;
  private readonly sweep: Sweep;

  constructor(sweep: Sweep) {
    this.sweep = sweep;
  }

  /** Makes the sweep's remaining motion on a horizontal axis, and returns whether it was stopped. */
  along(axis: number, grid: Grid): boolean {
    const sweep = this.sweep;
    const box = sweep.box;
    const startX = box[X];
    const startY = box[Y];
    const startZ = box[Z];
    let blocker = sweep.slide(axis);
    let hasGathered = false;
    if (blocker !== NONE && sweep.rest[axis] * this.wish[axis] > 0) {
      hasGathered = this.roundCorner(axis, grid);
      if (hasGathered) blocker = sweep.slide(axis);
      if (blocker !== NONE && this.climbLeft > 0) blocker = this.stepUp(axis, blocker);
      if (blocker !== NONE) this.metWall = true;
    }
    if (this.keepsToEdges && !this.hasFooting()) {
      // It may have risen or moved aside on the way, and only the place where it began is known to be free.
      sweep.shift(X, startX - box[X]);
      sweep.shift(Y, startY - box[Y]);
      sweep.shift(Z, startZ - box[Z]);
      // Obstacles that were gathered at the corner leave out those back here.
      if (hasGathered) sweep.gather(grid);
      return true;
    }
    return blocker !== NONE;
  }

  private hasFooting(): boolean {
    return this.sweep.floorWithin(Math.min(CROUCH_DROP_BLOCKS, this.sweep.slack[Y])) !== NONE;
  }

  /** Moves aside if everything ahead catches the body by a sliver. Returns whether it gathered obstacles anew. */
  private roundCorner(axis: number, grid: Grid): boolean {
    const { sweep, wish } = this;
    const { box, rest } = sweep;
    const { faces, end } = sweep.obstacles;
    const side = X + Z - axis;
    let up = 0;
    let down = 0;
    for (let at = 0; at < end; at += 6) {
      if (!this.isInTheWay(at, axis)) continue;
      up = Math.max(up, faces[at + side + HIGH] - box[side]);
      down = Math.max(down, box[side + HIGH] - faces[at + side]);
    }
    const offset = up <= down ? up : -down;
    const isAgainstWish = offset * wish[side] < 0 && Math.abs(wish[side]) > Math.abs(wish[axis]);
    if (Math.abs(offset) >= CORNER_BLOCKS || isAgainstWish) return false;

    const slack = sweep.slack[side];
    sweep.slack[side] = CORNER_BLOCKS;
    sweep.gather(grid);
    sweep.slack[side] = slack;
    const start = box[side];
    const sideRest = rest[side];
    rest[side] = offset;
    // A move that only trades one obstacle for the next would be made back again in the next tick.
    let helps = sweep.slide(side) === NONE && (!this.keepsToEdges || this.hasFooting());
    for (let at = 0; helps && at < sweep.obstacles.end; at += 6) helps = !this.isInTheWay(at, axis);
    if (!helps) sweep.shift(side, start - box[side]);
    rest[side] = sideRest;
    return true;
  }

  /** Whether an obstacle is flush against the face that leads the remaining motion on an axis. */
  private isInTheWay(at: number, axis: number): boolean {
    const sweep = this.sweep;
    const { box, obstacles } = sweep;
    const isFlush =
      sweep.rest[axis] > 0
        ? obstacles.faces[at + axis] === box[axis + HIGH]
        : obstacles.faces[at + axis + HIGH] === box[axis];
    return isFlush && sweep.spans(at, Y) && sweep.spans(at, X + Z - axis);
  }

  /** Rises onto one blocker after another, and keeps only the height that got the body further. */
  private stepUp(axis: number, firstBlocker: number): number {
    const sweep = this.sweep;
    const { box, rest } = sweep;
    const start = box[Y];
    let useful = start;
    let blocker = firstBlocker;
    while (blocker !== NONE) {
      const top = sweep.obstacles.faces[blocker + Y + HIGH];
      if (top - start > this.climbLeft) break;
      rest[Y] = top - box[Y];
      if (sweep.slide(Y) !== NONE) break;
      const before = box[axis];
      blocker = sweep.slide(axis);
      if (box[axis] !== before) useful = top;
    }
    rest[Y] = 0;
    sweep.shift(Y, useful - box[Y]);
    this.climbLeft -= useful - start;
    return blocker;
  }
}
