import type { Located } from "../../math/cell-map.ts";
import { gap, length3, type ReadonlyVec3 } from "../../math/vector.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";

/** To the nearest point of the chunk, in blocks. */
export function distanceToChunk(point: ReadonlyVec3, { x, y, z }: Located): number {
  return length3(along(point[0], x), along(point[1], y), along(point[2], z));
}

function along(blocks: number, chunk: number): number {
  return gap(blocks, chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE);
}
