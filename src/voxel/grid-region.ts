import type { Box, ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { CHUNK_SIZE, cellIndex, chunkOf, isChunkInWorld } from "./chunk.ts";
import type { Grid } from "./grid.ts";
import { bitRange, lowestBit } from "./occupancy.ts";
import type { PaletteEntry } from "./palette.ts";

export type BlockVisitor = (x: number, y: number, z: number, block: PaletteEntry) => void;

/** Visits every block that could touch a region, and returns whether any of the region is unknown ground. */
export function forEachBlockNear(grid: Grid, { min, max }: Box, visit: BlockVisitor): boolean {
  // A box that ends on a cell boundary touches the cell beyond it.
  const [minX, minY, minZ] = min.map((face) => Math.ceil(face) - 1);
  const [maxX, maxY, maxZ] = [Math.floor(max[0]), Math.min(Math.floor(max[1]), grid.ceiling - 1), Math.floor(max[2])];
  const lowest = minY - grid.palette.overhangCells;
  let unknown = false;
  if (lowest > maxY) return false;
  for (let back = minZ & ~31; back <= maxZ; back += CHUNK_SIZE) {
    for (let left = minX & ~31; left <= maxX; left += CHUNK_SIZE) {
      for (let bottom = lowest & ~31; bottom <= maxY; bottom += CHUNK_SIZE) {
        const chunk = grid.find(left >> 5, bottom >> 5, back >> 5);
        if (chunk === undefined) {
          const origin = [left, bottom, back];
          unknown ||= min[1] < grid.ceiling && origin.every((at, axis) => min[axis] < at + 32 && max[axis] > at);
          continue;
        }
        const heights = bitRange(Math.max(lowest - bottom, 0), Math.min(maxY - bottom, 31));
        for (let z = Math.max(minZ, back); z <= Math.min(maxZ, back + 31); z++) {
          for (let x = Math.max(minX, left); x <= Math.min(maxX, left + 31); x++) {
            const column = cellIndex(x, 0, z);
            for (let bits = grid.occupancy.words[chunk.page + (column >> 5)] & heights; bits; bits &= bits - 1) {
              const y = lowestBit(bits);
              visit(x, bottom + y, z, grid.palette.entries[chunk.stateAt(column + y)]);
            }
          }
        }
      }
    }
  }
  return unknown;
}

/** Visits the chunks that hold a box of cells. */
export function forEachChunk({ min, max }: Box, visit: (x: number, y: number, z: number) => void): void {
  for (let y = chunkOf(min[1]); y <= chunkOf(max[1]); y++) {
    for (let z = chunkOf(min[2]); z <= chunkOf(max[2]); z++) {
      for (let x = chunkOf(min[0]); x <= chunkOf(max[0]); x++) visit(x, y, z);
    }
  }
}

/** Whether all of a box of cells that is inside the world is loaded, or known to be air. */
export function isKnown(grid: Grid, cells: Box): boolean {
  let known = true;
  forEachChunk(cells, (x, y, z) => {
    known &&= grid.find(x, y, z) !== undefined || !isChunkInWorld(x, y, z);
  });
  return known;
}

/** A block's boxes, moved to a cell. */
export function boxesAt(faces: Float64Array, [x, y, z]: ReadonlyVec3): Box[] {
  return Array.from({ length: faces.length / 6 }, (_, index) => {
    const corner = (at: number): Vec3 => [x + faces[at], y + faces[at + 1], z + faces[at + 2]];
    return { min: corner(6 * index), max: corner(6 * index + 3) };
  });
}

/** The boxes of the block in a cell. Air and unknown ground have none. */
export function boxesIn(grid: Grid, cell: ReadonlyVec3): Box[] {
  return boxesAt(grid.palette.entries[grid.stateAt(...cell) ?? 0].boxes, cell);
}
