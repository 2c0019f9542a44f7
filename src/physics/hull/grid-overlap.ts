import { Placement } from "../../math/placement.ts";
import { turnedBoxesOverlap } from "../../math/turned-boxes.ts";
import type { Frame } from "../../space/frame.ts";
import type { Grid } from "../../voxel/grid.ts";
import { bitRange, TILES_AT } from "../../voxel/occupancy.ts";
import { Obstacles } from "../obstacles.ts";

/** Hulls may sink this far into each other, so that one which is flush with a wall can slide along it. */
const TOUCH_BLOCKS = 1 / 1024;
/** A part of the hull this small on every side is tested box against box. */
const LEAF_BLOCKS = 2;
/** Halving three axes from 256 cells takes fewer levels than this. */
const MAX_DEPTH = 32;

/**
 * Tests a hull against another grid by their real blocks. The hull is halved again and again, and a part is dropped
 * as soon as it is empty or the other grid is empty around it, so the work follows how much of them is nearly touching.
 */
export class GridOverlap {
  /** Set when the other grid has unknown ground where the hull would be, and left for the caller to clear. */
  unknown = false;
  private readonly relative = new Placement();
  private readonly parts = Array.from({ length: MAX_DEPTH }, () => new Float64Array(6));
  private readonly own = new Obstacles();
  private readonly other = new Obstacles();

  /** Whether `hull`, if it were at `placement`, would overlap `other` where that is now. */
  test(hull: Frame, placement: Placement, other: Frame): boolean {
    this.relative.setRelative(placement, other.now);
    this.parts[0].set(hull.bounds);
    this.parts[0][4] += hull.grid.palette.overhangCells;
    return this.testPart(hull.grid, other.grid, 0);
  }

  private testPart(grid: Grid, other: Grid, depth: number): boolean {
    const part = this.parts[depth];
    const around = this.other.region;
    this.relative.enclose(part, around);
    for (let side = 0; side < 6; side++) around[side] += side < 3 ? TOUCH_BLOCKS / 2 : -TOUCH_BLOCKS / 2;
    if (!mayHoldSolids(other, around) || !mayHoldSolids(grid, part)) return false;
    let axis = 0;
    for (let next = 1; next < 3; next++) if (part[next + 3] - part[next] > part[axis + 3] - part[axis]) axis = next;
    if (part[axis + 3] - part[axis] <= LEAF_BLOCKS) return this.testBoxes(grid, other, part);
    const middle = Math.floor((part[axis] + part[axis + 3]) / 2);
    for (let side = axis; side < 6; side += 3) {
      this.parts[depth + 1].set(part);
      this.parts[depth + 1][side] = middle;
      if (this.testPart(grid, other, depth + 1)) return true;
    }
    return false;
  }

  private testBoxes(grid: Grid, otherGrid: Grid, part: Float64Array): boolean {
    const { own, other } = this;
    own.region.set(part);
    own.gather(grid);
    if (own.end === 0) return false;
    other.unknown = false;
    other.gather(otherGrid);
    this.unknown ||= other.unknown;
    for (let at = 0; at < own.end; at += 6) {
      for (let otherAt = 0; otherAt < other.end; otherAt += 6) {
        if (turnedBoxesOverlap(own.faces, at, other.faces, otherAt, this.relative, TOUCH_BLOCKS)) return true;
      }
    }
    return other.unknown;
  }
}

/** False only if a region surely has no solid block and no unknown ground. A wide one is judged by its tiles. */
function mayHoldSolids(grid: Grid, region: Float64Array): boolean {
  const minX = Math.floor(region[0]) | 0;
  const minY = (Math.floor(region[1]) | 0) - grid.palette.overhangCells;
  const minZ = Math.floor(region[2]) | 0;
  const maxX = (Math.ceil(region[3]) | 0) - 1;
  const maxY = Math.min(Math.ceil(region[4]) | 0, grid.ceiling) - 1;
  const maxZ = (Math.ceil(region[5]) | 0) - 1;
  const shift = maxX - minX + maxZ - minZ > 12 ? 2 : 0;
  for (let bottom = minY & ~31; bottom <= maxY && minY <= maxY; bottom += 32) {
    const heights = bitRange(Math.max(minY - bottom, 0), Math.min(maxY - bottom, 31));
    for (let back = minZ; back <= maxZ; back = (back | 31) + 1) {
      for (let left = minX; left <= maxX; left = (left | 31) + 1) {
        const chunk = grid.find(left >> 5, bottom >> 5, back >> 5);
        if (chunk === undefined) return true;
        const start = grid.solidPage(chunk) + (shift === 0 ? 0 : TILES_AT);
        const words = grid.occupancy.words;
        const right = (Math.min(maxX, left | 31) & 31) >> shift;
        const front = (Math.min(maxZ, back | 31) & 31) >> shift;
        for (let z = (back & 31) >> shift; z <= front; z++) {
          for (let x = (left & 31) >> shift; x <= right; x++)
            if (words[start + (z << (5 - shift)) + x] & heights) return true;
        }
      }
    }
  }
  return false;
}
