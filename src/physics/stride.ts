import type { Grid } from "../voxel/grid.ts";
import { HIGH, NONE, type Sweep, X, Y, Z } from "./sweep.ts";

const CORNER_BLOCKS = 0.1;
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
    const start = sweep.box[axis];
    let blocker = sweep.slide(axis);
    if (blocker !== NONE && sweep.rest[axis] * this.wish[axis] > 0) {
      if (this.roundCorner(axis, grid)) blocker = sweep.slide(axis);
      if (blocker !== NONE && this.climbLeft > 0) blocker = this.stepUp(axis, blocker);
      if (blocker !== NONE) this.metWall = true;
    }
    if (this.keepsToEdges && !this.hasFooting()) {
      sweep.shift(axis, start - sweep.box[axis]);
      return true;
    }
    return blocker !== NONE;
  }

  private hasFooting(): boolean {
    const { box, obstacles } = this.sweep;
    const floor = this.sweep.findFloor();
    return (
      floor !== NONE && box[Y] - obstacles.faces[floor + Y + HIGH] <= Math.min(CROUCH_DROP_BLOCKS, this.sweep.slack[Y])
    );
  }

  /** Moves aside if everything ahead catches the body by a sliver. Returns whether it gathered obstacles anew. */
  private roundCorner(axis: number, grid: Grid): boolean {
    const { sweep, wish } = this;
    const { box, rest } = sweep;
    const { faces, end } = sweep.obstacles;
    const side = X + Z - axis;
    const leading = box[rest[axis] > 0 ? axis + HIGH : axis];
    const facing = rest[axis] > 0 ? axis : axis + HIGH;
    let up = 0;
    let down = 0;
    for (let at = 0; at < end; at += 6) {
      if (faces[at + facing] !== leading || !sweep.spans(at, Y) || !sweep.spans(at, side)) continue;
      up = Math.max(up, faces[at + side + HIGH] - box[side]);
      down = Math.max(down, box[side + HIGH] - faces[at + side]);
    }
    const offset = up <= down ? up : -down;
    const isAgainstWish = offset * wish[side] < 0 && Math.abs(wish[side]) > Math.abs(wish[axis]);
    if (Math.abs(offset) >= CORNER_BLOCKS || isAgainstWish) return false;

    sweep.slack[side] = CORNER_BLOCKS;
    sweep.gather(grid);
    sweep.slack[side] = 0;
    const start = box[side];
    const sideRest = rest[side];
    rest[side] = offset;
    if (sweep.slide(side) !== NONE || (this.keepsToEdges && !this.hasFooting())) sweep.shift(side, start - box[side]);
    rest[side] = sideRest;
    return true;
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
