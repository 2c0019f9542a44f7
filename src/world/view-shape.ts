import type { Located } from "../math/cell-map.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";

export interface ViewOffset extends Located {
  /** Its distance from the centre, in whole chunks. */
  readonly rank: number;
}

/** Whether a chunk at this offset could come within `blocks` of the middle of the viewer's chunk, or adjoins it. */
export function isInView(x: number, y: number, z: number, blocks: number): boolean {
  const along = (offset: number): number => Math.max(0, Math.abs(offset) - 0.5) * CHUNK_SIZE;
  return along(x) * along(x) + along(y) * along(y) + along(z) * along(z) <= blocks * blocks;
}

/** The offsets of the chunks that are loaded around a player, nearest first. */
export function viewOffsets(blocks: number): ViewOffset[] {
  const reach = Math.ceil(blocks / CHUNK_SIZE);
  const squared = ({ x, y, z }: Located): number => x * x + y * y + z * z;
  const offsets: ViewOffset[] = [];
  for (let y = -reach; y <= reach; y++) {
    for (let z = -reach; z <= reach; z++) {
      for (let x = -reach; x <= reach; x++) {
        if (isInView(x, y, z, blocks)) offsets.push({ x, y, z, rank: Math.floor(Math.sqrt(squared({ x, y, z }))) });
      }
    }
  }
  return offsets.sort((a, b) => squared(a) - squared(b));
}
