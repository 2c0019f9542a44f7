import type { Grid } from "../voxel/grid.ts";
import { Obstacles } from "./obstacles.ts";

export const X = 0;
export const Y = 1;
export const Z = 2;
/** Added to an axis, gives the index of a box's high face on it. */
export const HIGH = 3;
export const NONE = -1;

/**
 * One box moving among obstacles. Every number is on the lattice, so a box that stops is exactly flush.
 *
 * Amounts pass through the typed arrays and not as arguments, because V8 allocates a box for each fraction passed
 * to a function that it does not inline. Obstacles are named by where their faces start in `obstacles.faces`.
 */
export class Sweep {
  readonly obstacles = new Obstacles();
  /** The moving box: min x, y, z, then max x, y, z. */
  readonly box = new Float64Array(6);
  /** The motion still to make on each axis. */
  readonly rest = new Float64Array(3);
  /** How far beyond its path the box may go on each axis, by stepping or sliding aside. */
  readonly slack = new Float64Array(3);

  gather(grid: Grid): void {
    const { box, rest, slack } = this;
    const region = this.obstacles.region;
    for (let axis = 0; axis < 3; axis++) {
      region[axis] = box[axis] + Math.min(rest[axis], 0) - slack[axis];
      region[axis + HIGH] = box[axis + HIGH] + Math.max(rest[axis], 0) + slack[axis];
    }
    this.obstacles.gather(grid);
  }

  shift(axis: number, amount: number): void {
    this.box[axis] += amount;
    this.box[axis + HIGH] += amount;
  }

  /** Moves by `rest[axis]` or until blocked, leaves the remainder there, and returns what blocked it or `NONE`. */
  slide(axis: number): number {
    const { box, rest } = this;
    const wanted = rest[axis];
    if (wanted === 0) return NONE;
    const { faces, end } = this.obstacles;
    const first = axis === X ? Y : X;
    const second = axis === Z ? Y : Z;
    const sign = wanted > 0 ? 1 : -1;
    const leading = box[wanted > 0 ? axis + HIGH : axis];
    const facing = wanted > 0 ? axis : axis + HIGH;
    let room = wanted * sign;
    let blocker = NONE;
    for (let at = 0; at < end; at += 6) {
      const gap = (faces[at + facing] - leading) * sign;
      if (gap >= 0 && gap < room && this.spans(at, first) && this.spans(at, second)) {
        room = gap;
        blocker = at;
      }
    }
    this.shift(axis, room * sign);
    rest[axis] = wanted - room * sign + 0;
    return blocker;
  }

  /** Whether an obstacle and the box overlap when seen along one axis. */
  spans(at: number, axis: number): boolean {
    const faces = this.obstacles.faces;
    return faces[at + axis] < this.box[axis + HIGH] && faces[at + axis + HIGH] > this.box[axis];
  }

  overlapsAt(at: number): boolean {
    return this.spans(at, Y) && this.spans(at, X) && this.spans(at, Z);
  }

  overlaps(): boolean {
    for (let at = 0; at < this.obstacles.end; at += 6) if (this.overlapsAt(at)) return true;
    return false;
  }

  /** Of the highest obstacles under the box, the one that carries most of it, or `NONE`. It may be far below. */
  findFloor(): number {
    const box = this.box;
    const { faces, end } = this.obstacles;
    let floor = NONE;
    let height = -Infinity;
    let most = 0;
    for (let at = 0; at < end; at += 6) {
      const top = faces[at + Y + HIGH];
      if (top > box[Y] || top < height || !this.spans(at, X) || !this.spans(at, Z)) continue;
      const width = Math.min(faces[at + X + HIGH], box[X + HIGH]) - Math.max(faces[at + X], box[X]);
      const area = width * (Math.min(faces[at + Z + HIGH], box[Z + HIGH]) - Math.max(faces[at + Z], box[Z]));
      if (top > height || area > most || (area === most && this.comesBefore(at, floor))) {
        floor = at;
        height = top;
        most = area;
      }
    }
    return floor;
  }

  /** The floor, if it is at most this far under the box, and otherwise `NONE`. */
  floorWithin(blocks: number): number {
    const floor = this.findFloor();
    return floor !== NONE && this.box[Y] - this.obstacles.faces[floor + Y + HIGH] <= blocks ? floor : NONE;
  }

  /** Orders obstacles by where they are, because the order in which they are gathered depends on chunk borders. */
  private comesBefore(at: number, other: number): boolean {
    const faces = this.obstacles.faces;
    return faces[at + Z] === faces[other + Z] ? faces[at + X] < faces[other + X] : faces[at + Z] < faces[other + Z];
  }

  /** Whether the box is in a climbable cell, or flush against the side of one. */
  touchesLadder(): boolean {
    const box = this.box;
    const cells = this.obstacles.ladders;
    for (let at = 0; at < cells.length; at += 3) {
      const depthX = Math.min(box[X + HIGH] - cells[at], cells[at] + 1 - box[X]);
      const depthZ = Math.min(box[Z + HIGH] - cells[at + 2], cells[at + 2] + 1 - box[Z]);
      const isBeside = depthX >= 0 && depthZ >= 0 && depthX + depthZ > 0;
      if (isBeside && cells[at + 1] < box[Y + HIGH] && cells[at + 1] + 1 > box[Y]) return true;
    }
    return false;
  }
}
