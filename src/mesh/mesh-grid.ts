import { CellMap, type Located } from "../math/cell-map.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import { AIR_LOOK } from "./look.ts";
import { MeshBlocks, MeshChunk, MIDDLE } from "./mesh-chunk.ts";

const OPEN_SKY = new MeshBlocks({ states: [0], cells: undefined }, [AIR_LOOK]);

/** The place of one of a chunk's `around`. */
export function placeAround({ x, y, z }: Located, index: number): Located {
  return { x: x + (Math.floor(index / 3) % 3) - 1, y: y + (index % 3) - 1, z: z + Math.floor(index / 9) - 1 };
}

/** The mesher's copy of a grid. It keeps each chunk linked to its neighbours. */
export class MeshGrid {
  readonly chunks = new CellMap<MeshChunk>();
  private readonly top: number;

  /** Chunks from the height `top` up are open sky unless they are added. */
  constructor(top: number) {
    this.top = top;
  }

  add(place: Located, blocks: MeshBlocks): MeshChunk {
    const chunk = this.chunks.add(new MeshChunk(place, blocks));
    for (let index = 0; index < 27; index++) {
      const other = this.chunks.at(placeAround(chunk, index));
      chunk.around[index] = other;
      if (other) other.around[2 * MIDDLE - index] = chunk;
    }
    return chunk;
  }

  /** Adds the open sky round a chunk, from the top down. Each is yielded before the next is linked. */
  *fillAround(chunk: MeshChunk): Generator<MeshChunk> {
    if (chunk.blocks.isEmpty) return;
    for (let index = 26; index >= 0; index--) {
      const place = placeAround(chunk, index);
      if (chunk.around[index] === undefined && place.y * CHUNK_SIZE >= this.top)
        yield Object.assign(this.add(place, OPEN_SKY), { isFiller: true });
    }
  }

  /** The open sky that only this chunk needed goes with it. */
  drop(chunk: MeshChunk): void {
    this.unlink(chunk);
    for (const other of chunk.around)
      if (other?.isFiller && other.around.every((each) => each === undefined || each.blocks.isEmpty))
        this.unlink(other);
  }

  unlink(chunk: MeshChunk): void {
    this.chunks.delete(chunk);
    for (const [index, other] of chunk.around.entries()) {
      if (other === undefined) continue;
      other.around[2 * MIDDLE - index] = undefined;
      other.lostNeighbours |= 1 << (2 * MIDDLE - index);
    }
  }
}
