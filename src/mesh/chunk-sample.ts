import type { Located } from "../math/cell-map.ts";
import { CHUNK_COLUMNS, CHUNK_SIZE, type Chunk, type ChunkBlocks } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import { lowestBit } from "../voxel/occupancy.ts";
import { AIR, type PaletteEntry } from "../voxel/palette.ts";
import { type Look, lookOf } from "./look.ts";

/** A chunk's columns with one more all round. */
const PADDED_SIZE = CHUNK_SIZE + 2;
const PADDED_COLUMNS = PADDED_SIZE * PADDED_SIZE;

/** What to add to an index of `cubes` to look one cell further along x, y and z. */
export const CUBE_STRIDES: readonly number[] = [1, PADDED_COLUMNS, PADDED_SIZE];

/** All that meshing needs of a chunk and its 26 neighbours, as plain data that can go to a worker. */
export interface ChunkSample {
  /** The chunk's own array and not a copy, so mesh or post the sample before the next edit. */
  readonly cells: ChunkBlocks["cells"];
  /** By the values in `cells`. */
  readonly looks: readonly Look[];
  /**
   * Which cells are opaque cubes: a word for each padded column, with bit y for the cell at that height. It is held
   * three times, shifted by a cell each way, so that every neighbour of a cell is the same bit of some other word.
   */
  readonly cubes: Int32Array;
  /** The same for opaque cubes and fluids together. Undefined where the chunk can hold no fluid. */
  readonly filled: Int32Array | undefined;
  /** Which of the chunk's own cells hold any other shape, by column. Undefined where none can. */
  readonly shaped: Int32Array | undefined;
}

/** Which blocks a mask marks. Each test passes every plain block. */
type Marks = (entry: PaletteEntry) => boolean;

const isOpaqueCube: Marks = ({ cube, type }) => cube && !type.fluid;
const fillsCell: Marks = ({ cube }) => cube;

/** Where the column at x and z, each from -1 to 32, is in `cubes`. */
export function cubeColumn(x: number, z: number): number {
  return PADDED_COLUMNS + (z + 1) * PADDED_SIZE + x + 1;
}

/** Unknown ground counts as solid, so that the edge of what is loaded is not drawn as a cliff. */
export function sampleChunk(grid: Grid, chunk: Chunk): ChunkSample {
  const looks = chunk.states.map((state) => lookOf(grid.palette.entries[state]));
  const cubes = maskAround(grid, chunk, isOpaqueCube);
  const filled = looks.some(({ isFluid }) => isFluid) ? maskAround(grid, chunk, fillsCell) : undefined;
  return { cells: chunk.cells, looks, cubes, filled, shaped: shapedCells(grid, chunk, filled ?? cubes) };
}

function maskAround(grid: Grid, chunk: Chunk, marks: Marks): Int32Array {
  const mask = new Int32Array(3 * PADDED_COLUMNS);
  for (let z = -1; z <= 1; z++) {
    for (let x = -1; x <= 1; x++) copyColumns(grid, chunk, x, z, marks, mask);
  }
  return mask;
}

function copyColumns(
  grid: Grid,
  centre: Located,
  offsetX: number,
  offsetZ: number,
  marks: Marks,
  cubes: Int32Array,
): void {
  const stack = [-1, 0, 1].map((y) => grid.find(centre.x + offsetX, centre.y + y, centre.z + offsetZ));
  const [under, level, over] = stack;
  const [underSkips, levelSkips, overSkips] = stack.map((chunk) => chunk && unmarkedValues(grid, chunk, marks));
  const first = (offset: number): number => Math.max(offset * CHUNK_SIZE, -1);
  const [lastX, lastZ] = [offsetX, offsetZ].map((offset) => Math.min(offset * CHUNK_SIZE + 31, CHUNK_SIZE));
  for (let z = first(offsetZ); z <= lastZ; z++) {
    for (let x = first(offsetX); x <= lastX; x++) {
      const column = ((z & 31) << 5) | (x & 31);
      const at = cubeColumn(x, z);
      const bits = cubesIn(grid, level, levelSkips, column, -1);
      cubes[at] = bits;
      cubes[at - PADDED_COLUMNS] = (bits << 1) | (cubesIn(grid, under, underSkips, column, 1 << 31) >>> 31);
      cubes[at + PADDED_COLUMNS] = (bits >>> 1) | (cubesIn(grid, over, overSkips, column, 1) << 31);
    }
  }
}

function cubesIn(
  grid: Grid,
  chunk: Chunk | undefined,
  skips: boolean[] | undefined,
  column: number,
  heights: number,
): number {
  if (chunk === undefined) return heights;
  let cubes = grid.occupancy.words[chunk.page + column] & heights;
  for (let bits = skips ? cubes : 0; bits !== 0; bits &= bits - 1) {
    if (skips?.[chunk.cells?.[(column << 5) | lowestBit(bits)] ?? 0]) cubes ^= bits & -bits;
  }
  return cubes;
}

/** By the values in a chunk's cells, the blocks to leave out of a mask. Undefined if there are none. */
function unmarkedValues(grid: Grid, chunk: Chunk, marks: Marks): boolean[] | undefined {
  if (chunk.plain) return undefined;
  const skips = chunk.states.map((state) => state !== AIR && !marks(grid.palette.entries[state]));
  return skips.includes(true) ? skips : undefined;
}

function shapedCells(grid: Grid, chunk: Chunk, cubes: Int32Array): Int32Array | undefined {
  if (!unmarkedValues(grid, chunk, fillsCell)) return undefined;
  const filled = grid.occupancy.words.subarray(chunk.page, chunk.page + CHUNK_COLUMNS);
  return filled.map((bits, column) => bits & ~cubes[cubeColumn(column & 31, column >> 5)]);
}
