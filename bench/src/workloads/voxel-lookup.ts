import { type Landscape, SIDE_BLOCKS } from "./landscape.ts";

export type VoxelLookup = (x: number, y: number, z: number) => number;

/** A landscape for peers that take a callback: 32³ chunks in a map with small integer keys, and the last one cached. */
export function createVoxelLookup(landscape: Landscape): VoxelLookup {
  const chunks = new Map<number, Uint8Array>();
  for (let z = 0; z < SIDE_BLOCKS; z++) {
    for (let x = 0; x < SIDE_BLOCKS; x++) {
      for (let y = landscape.heightAt(x, z) - 1; y >= 0; y--) {
        const cells = chunks.get(chunkKey(x, y, z)) ?? new Uint8Array(32 * 32 * 32);
        chunks.set(chunkKey(x, y, z), cells);
        cells[cellIndex(x, y, z)] = 1;
      }
    }
  }
  let lastKey = -1;
  let lastCells: Uint8Array | undefined;
  return (x, y, z) => {
    const key = chunkKey(x, y, z);
    if (key !== lastKey) {
      lastKey = key;
      lastCells = chunks.get(key);
    }
    return lastCells === undefined ? 0 : lastCells[cellIndex(x, y, z)];
  };
}

function chunkKey(x: number, y: number, z: number): number {
  return (((x >> 5) & 1023) << 20) | (((y >> 5) & 1023) << 10) | ((z >> 5) & 1023);
}

function cellIndex(x: number, y: number, z: number): number {
  return ((y & 31) << 10) | ((z & 31) << 5) | (x & 31);
}
