import { Placement } from "../../math/placement.ts";
import { turnedBoxesOverlap } from "../../math/turned-boxes.ts";
import type { Frame } from "../../space/frame.ts";
import type { Grid } from "../../voxel/grid.ts";
import { bitRange, TILES_AT } from "../../voxel/occupancy.ts";
import { Obstacles, PLAIN } from "../obstacles.ts";

/** Hulls may sink this far into each other, so that one which is flush with a wall can slide along it. */
export const TOUCH_BLOCKS = 1 / 1024;
/** A part of the hull this small on every side is tested box against box. */
const LEAF_BLOCKS = 2;
/** Halving three axes from 256 cells takes fewer levels than this. */
const MAX_DEPTH = 32;
/** The work of letting a hull through what it is inside grows with how much that is. Past this in a step, it is held fast. */
const MOST_BURIED_CONTACTS = 4096;

/**
 * Tests a hull against another grid by their real blocks. The hull is halved again and again, and a part is dropped
 * as soon as it is empty or the other grid is empty around it, so the work follows how much of them is nearly touching.
 *
 * Game code can put a hull inside blocks. Those blocks do not count, so it can leave them, but all others still do.
 */
export class GridOverlap {
  /** Set when the other grid has unknown ground where the hull would be. */
  unknown = false;
  private buriedContacts = 0;
  private readonly relative = new Placement();
  private readonly parts = Array.from({ length: MAX_DEPTH }, () => new Float64Array(6));
  private readonly own = new Obstacles();
  private readonly other = new Obstacles();

  private readonly stopsAtUnknown: boolean;
  /** The hull where it is now as the other grid sees it, and the reverse. */
  private readonly present = new Placement();
  private readonly reverse = new Placement();
  private readonly block = new Float64Array(6);
  private readonly aroundBlock = new Obstacles();

  /** Without `stopsAtUnknown`, unknown ground is taken for air. */
  constructor(stopsAtUnknown: boolean) {
    this.stopsAtUnknown = stopsAtUnknown;
  }

  /** Call before each step of a hull. */
  reset(): void {
    this.unknown = false;
    this.buriedContacts = 0;
  }

  /** Whether `hull`, if it were at `placement`, would overlap `other` where that is now. */
  test(hull: Frame, placement: Placement, other: Frame): boolean {
    this.relative.setRelative(placement, other.now);
    this.parts[0].set(hull.bounds);
    this.parts[0][4] += hull.grid.palette.overhangCells;
    return this.testPart(hull, other, 0);
  }

  private testPart(hull: Frame, other: Frame, depth: number): boolean {
    const part = this.parts[depth];
    const around = this.other.region;
    this.relative.enclose(part, around);
    for (let side = 0; side < 6; side++) around[side] += side < 3 ? TOUCH_BLOCKS / 2 : -TOUCH_BLOCKS / 2;
    if (!mayHoldSolids(other.grid, around, this.stopsAtUnknown) || !mayHoldSolids(hull.grid, part, false)) return false;
    let axis = 0;
    for (let next = 1; next < 3; next++) if (part[next + 3] - part[next] > part[axis + 3] - part[axis]) axis = next;
    if (part[axis + 3] - part[axis] <= LEAF_BLOCKS) return this.testBoxes(hull, other, part);
    const middle = Math.floor((part[axis] + part[axis + 3]) / 2);
    for (let side = axis; side < 6; side += 3) {
      this.parts[depth + 1].set(part);
      this.parts[depth + 1][side] = middle;
      if (this.testPart(hull, other, depth + 1)) return true;
    }
    return false;
  }

  private testBoxes(hull: Frame, frame: Frame, part: Float64Array): boolean {
    const { own, other } = this;
    own.region.set(part);
    own.gather(hull.grid);
    if (own.end === 0) return false;
    other.unknown = false;
    other.gather(frame.grid);
    this.unknown ||= other.unknown && this.stopsAtUnknown;
    if (this.unknown) return true;
    for (let at = 0; at < own.end; at += 6) {
      for (let otherAt = 0; otherAt < other.end; otherAt += 6) {
        const overlaps = turnedBoxesOverlap(own.faces, at, other.faces, otherAt, this.relative, TOUCH_BLOCKS);
        if (overlaps && this.entersNewBlock(hull, frame, at, otherAt)) return true;
      }
    }
    return false;
  }

  /** For a box of the hull and an obstacle that overlap. A run of cubes is taken one cube at a time. */
  private entersNewBlock(hull: Frame, frame: Frame, at: number, otherAt: number): boolean {
    const { own, other, block } = this;
    const top = other.faces[otherAt + 4];
    const height = other.states[otherAt / 6] === PLAIN ? 1 : top - other.faces[otherAt + 1];
    for (let side = 0; side < 6; side++) block[side] = other.faces[otherAt + side];
    for (; block[1] < top; block[1] += height) {
      block[4] = block[1] + height;
      const overlaps = turnedBoxesOverlap(own.faces, at, block, 0, this.relative, TOUCH_BLOCKS);
      if (!overlaps) continue;
      if (this.buriedContacts === MOST_BURIED_CONTACTS || !this.isInBlockNow(hull, frame)) return true;
      this.buriedContacts++;
    }
    return false;
  }

  /** The depth is twice what a move can reach, so that rounding never makes a block that it touches give way. */
  private isInBlockNow(hull: Frame, frame: Frame): boolean {
    const { aroundBlock, block, present, reverse } = this;
    present.setRelative(hull.now, frame.now);
    reverse.setRelative(frame.now, hull.now);
    reverse.enclose(block, aroundBlock.region);
    aroundBlock.gather(hull.grid);
    for (let at = 0; at < aroundBlock.end; at += 6) {
      if (turnedBoxesOverlap(aroundBlock.faces, at, block, 0, present, 2 * TOUCH_BLOCKS)) return true;
    }
    return false;
  }
}

/** False only if a region surely has no solid block, nor unknown ground if that counts. A wide one is judged by its tiles. */
function mayHoldSolids(grid: Grid, region: Float64Array, countsUnknown: boolean): boolean {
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
        if (chunk === undefined) {
          if (countsUnknown) return true;
          continue;
        }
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
