import type { Box, ReadonlyVec3 } from "../math/vector.ts";
import { type Chunk, cellIndex } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import { lowestBit } from "../voxel/occupancy.ts";
import type { PaletteEntry } from "../voxel/palette.ts";
import type { Walker } from "./walker.ts";

/** A column is read as one word, from this many cells under the feet. */
const CELLS_BELOW = 3;
const MAX_HEIGHT_BLOCKS = 24;
/** A straight line keeps this far from walls and edges, if the body's columns leave that much. */
const MARGIN_BLOCKS = 0.15;

const enum COLUMN {
  floor = 0,
  ceiling = 1,
  isWet = 2,
  stride = 3,
}

/** The height of a block's top within its cell, or NaN unless it is level, covers the cell and cannot be climbed. */
function levelTop({ boxes, type }: PaletteEntry): number {
  const covers = boxes.length === 6 && boxes[0] + boxes[2] === 0 && boxes[3] + boxes[5] === 2;
  return covers && boxes[4] <= 1 && !type.climbable ? boxes[4] : NaN;
}

/**
 * Recognises the common case from the chunks' column masks: a rectangle of level floors within a step of each other
 * and with room above, or of open water. A body can cross one in any direction. It says NaN for all else, which may
 * still be passable.
 */
export class FlatGround {
  /** How many columns it has read. */
  reads = 0;
  /** Whether the last crossing was through deep water. */
  isWet = false;
  /** The heights between which it has surveyed. */
  lowest = Infinity;
  highest = -Infinity;
  private readonly grid: Grid;
  /** The heights that the feet stay between. */
  private readonly minY: number;
  private readonly maxY: number;
  private readonly walker: Walker;
  /** The most that floors in one rectangle may differ by. */
  private readonly rise: number;
  /** The surveyed rectangle, row by row. A floor is NaN where the column is not flat. */
  private readonly columns: number[] = [];
  private left = 0;
  private back = 0;
  private width = 0;
  private feet = 0.5;

  constructor(grid: Grid, walker: Walker, bounds: Box | undefined) {
    this.grid = grid;
    this.minY = bounds?.min[1] ?? -Infinity;
    this.maxY = (bounds?.max[1] ?? Infinity) - walker.height;
    this.walker = walker;
    this.rise = Math.min(walker.step, walker.height, 1);
  }

  /** Reads the columns that overlap a rectangle, as they are for a body with its feet at `y`. */
  survey(minX: number, minZ: number, maxX: number, maxZ: number, y: number): void {
    const { grid, columns } = this;
    const left = Math.floor(minX) | 0;
    const back = Math.floor(minZ) | 0;
    const low = (Math.floor(y) | 0) - CELLS_BELOW;
    const count = Math.ceil(y + this.rise + this.walker.height) - low;
    const isLow = this.walker.height <= MAX_HEIGHT_BLOCKS;
    const high = low + count - 1;
    this.left = left;
    this.back = back;
    this.width = Math.ceil(maxX) - left;
    this.feet = y;
    this.lowest = Math.min(this.lowest, y);
    this.highest = Math.max(this.highest, y);
    let lower: Chunk | undefined;
    let upper: Chunk | undefined;
    let at = 0;
    for (let z = back; z < maxZ; z++) {
      for (let x = left; x < maxX; x++, at += COLUMN.stride) {
        if (isLow && (at === 0 || (x & 31) === 0 || (x === left && ((z & 31) === 0 || lower?.x !== x >> 5)))) {
          lower = grid.find(x >> 5, low >> 5, z >> 5);
          upper = (low ^ high) >> 5 === 0 ? lower : grid.find(x >> 5, high >> 5, z >> 5);
        }
        columns[at + COLUMN.floor] = NaN;
        columns[at + COLUMN.ceiling] = Infinity;
        columns[at + COLUMN.isWet] = 0;
        if (lower && upper) this.read(at, x, z, low, count, lower, upper);
      }
    }
    this.reads += at / COLUMN.stride;
  }

  /** The height that a straight move within the surveyed rectangle ends at, or NaN. */
  cross(fromX: number, fromZ: number, toX: number, toZ: number, margin: number): number {
    const { columns } = this;
    const { half, height } = this.walker;
    const left = Math.floor(Math.min(fromX, toX) - half - margin);
    const right = Math.max(fromX, toX) + half + margin;
    const front = Math.max(fromZ, toZ) + half + margin;
    let lowest = this.feet;
    let highest = this.feet;
    let ceiling = Infinity;
    let end = -Infinity;
    let wet = 0;
    let count = 0;
    for (let z = Math.floor(Math.min(fromZ, toZ) - half - margin); z < front; z++) {
      for (let x = left; x < right; x++, count++) {
        const at = ((z - this.back) * this.width + x - this.left) * COLUMN.stride;
        const floor = columns[at + COLUMN.floor];
        if (Number.isNaN(floor)) return NaN;
        lowest = Math.min(lowest, floor);
        highest = Math.max(highest, floor);
        ceiling = Math.min(ceiling, columns[at + COLUMN.ceiling]);
        wet += columns[at + COLUMN.isWet];
        if (x < toX + half && x + 1 > toX - half && z < toZ + half && z + 1 > toZ - half) end = Math.max(end, floor);
      }
    }
    this.isWet = wet > 0;
    const isEven = wet === 0 ? highest - lowest <= this.rise : wet === count && highest === lowest;
    return isEven && ceiling >= highest + height && end >= this.minY && end <= this.maxY ? end : NaN;
  }

  /** The height that a straight line of any length ends at, or NaN. */
  follow(from: ReadonlyVec3, toX: number, toZ: number): number {
    const margin = Math.min(MARGIN_BLOCKS, this.walker.spare);
    const { half } = this.walker;
    const pieces = Math.ceil(Math.max(Math.abs(toX - from[0]), Math.abs(toZ - from[2]), 1));
    let [x, y, z] = from;
    for (let left = pieces - 1; left >= 0 && !Number.isNaN(y); left--) {
      const nextX = toX - ((toX - from[0]) * left) / pieces;
      const nextZ = toZ - ((toZ - from[2]) * left) / pieces;
      const minX = Math.min(x, nextX) - half - margin;
      const minZ = Math.min(z, nextZ) - half - margin;
      this.survey(minX, minZ, Math.max(x, nextX) + half + margin, Math.max(z, nextZ) + half + margin, y);
      y = this.cross(x, z, nextX, nextZ, margin);
      x = nextX;
      z = nextZ;
    }
    return y;
  }

  /** Bit 0 of a column's word is the cell at `low`, in `lower`. The last of its `count` cells is in `upper`. */
  private read(at: number, x: number, z: number, low: number, count: number, lower: Chunk, upper: Chunk): void {
    const { columns, walker } = this;
    const { words } = this.grid.occupancy;
    const column = ((z & 31) << 5) | (x & 31);
    const shift = low & 31;
    const word = (words[lower.page + column] >>> shift) | ((words[upper.page + column] << 1) << (31 - shift));
    const floorCells = Math.ceil(this.feet + this.rise) - low;
    let solid = word & (-1 >>> (32 - count));
    let top = 1;
    let afloat = -Infinity;
    for (let rest = lower.plain && upper.plain ? 0 : solid; rest !== 0; ) {
      const bit = 31 - Math.clz32(rest);
      const chunk = (low + bit) >> 5 === low >> 5 ? lower : upper;
      const entry = this.grid.palette.entries[chunk.stateAt(cellIndex(x, low + bit, z))];
      const { type } = entry;
      rest ^= 1 << bit;
      if (type.fluid) afloat = Math.max(afloat, low + bit + 1 - walker.draughtIn(type));
      if (!type.solid && !type.climbable) solid ^= 1 << bit;
      else if (bit < floorCells) {
        top = entry.plain ? 1 : levelTop(entry);
        // A fence in the cell below could stick up through a thin floor.
        const below = top < 1 ? this.grid.find(x >> 5, (low + bit - 1) >> 5, z >> 5) : undefined;
        if (below && this.overhangs(below.stateAt(cellIndex(x, low + bit - 1, z)))) top = NaN;
        break;
      }
    }
    const floors = solid & ((1 << floorCells) - 1);
    const floor = floors === 0 ? -Infinity : low + 31 - Math.clz32(floors) + top;
    if (afloat > floor && !walker.swims) return;
    columns[at + COLUMN.floor] = Math.max(floor, afloat);
    columns[at + COLUMN.isWet] = +(afloat > floor);
    if (solid !== floors) columns[at + COLUMN.ceiling] = low + lowestBit(solid ^ floors);
  }

  private overhangs(state: number): boolean {
    return this.grid.palette.entries[state].boxes.some((face) => face > 1);
  }
}
