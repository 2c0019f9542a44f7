import { CHUNK_SIZE } from "../voxel/chunk.ts";
import { FORM } from "./look.ts";
import { ALL_CELLS, aroundIndex, type MeshChunk, NO_CELLS } from "./mesh-chunk.ts";

/** A chunk's columns with one more all round. */
const PADDED_SIZE = CHUNK_SIZE + 2;
const PADDED_COLUMNS = PADDED_SIZE * PADDED_SIZE;

/** What to add to an index of a padded mask to look one cell further along x, y and z. */
export const MASK_STRIDES: readonly number[] = [1, PADDED_COLUMNS, PADDED_SIZE];

/**
 * A word for each padded column, with bit y for the cell at that height. It is held three times, shifted by a cell each
 * way, so that every neighbour of a cell is the same bit of some other word.
 */
export function createPaddedMask(): Int32Array {
  return new Int32Array(3 * PADDED_COLUMNS);
}

/** Where the column at x and z, each from -1 to 32, is in a padded mask. */
export function paddedColumn(x: number, z: number): number {
  return PADDED_COLUMNS + (z + 1) * PADDED_SIZE + x + 1;
}

/** Adds the cells of one form. Unknown ground is opaque, so that the edge of what is loaded is not drawn as a cliff. */
export function addToMask(mask: Int32Array, { around }: MeshChunk, form: FORM): void {
  const unknown = form === FORM.opaque ? ALL_CELLS : NO_CELLS;
  for (let chunkZ = -1; chunkZ <= 1; chunkZ++) {
    for (let chunkX = -1; chunkX <= 1; chunkX++) {
      const middle = aroundIndex(chunkX, 0, chunkZ);
      const under = around[middle - 1]?.blocks.forms[form] ?? unknown;
      const level = around[middle]?.blocks.forms[form] ?? unknown;
      const over = around[middle + 1]?.blocks.forms[form] ?? unknown;
      const lastX = Math.min(chunkX * CHUNK_SIZE + 31, CHUNK_SIZE);
      const lastZ = Math.min(chunkZ * CHUNK_SIZE + 31, CHUNK_SIZE);
      for (let z = Math.max(chunkZ * CHUNK_SIZE, -1); z <= lastZ; z++) {
        for (let x = Math.max(chunkX * CHUNK_SIZE, -1), at = paddedColumn(x, z); x <= lastX; x++, at++) {
          const column = ((z & 31) << 5) | (x & 31);
          const bits = level[column];
          mask[at] |= bits;
          mask[at - PADDED_COLUMNS] |= (bits << 1) | (under[column] >>> 31);
          mask[at + PADDED_COLUMNS] |= (bits >>> 1) | (over[column] << 31);
        }
      }
    }
  }
}
