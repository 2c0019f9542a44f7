import type { Located } from "../math/cell-map.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkCell, fail } from "../schema/checks.ts";
import { CHUNK_CELLS, CHUNK_SIZE, type ChunkBlocks, cellIndex, packStates } from "./chunk.ts";
import { AIR, type BlockSpec, type BlockState, type Palette } from "./palette.ts";
import { stampOf } from "./stamp.ts";
import { checkVolume, cornerAt, type Volume, type VolumeOf } from "./volume.ts";

/** The chunk that a generator is asked for. Coordinates are the world's, and cells outside the chunk are ignored. */
export interface ChunkCanvas<Block extends string = string> {
  readonly seed: number;
  /** The lowest cell of the chunk, which is 32 cells on a side. */
  readonly origin: Vec3;
  set(x: number, y: number, z: number, block: BlockSpec<Block | "air">): void;
  /** Sets the cells from `bottom` up to, but not including, `top`. */
  column(x: number, z: number, bottom: number, top: number, block: BlockSpec<Block | "air">): void;
  /** Sets the whole chunk. */
  fill(block: BlockSpec<Block | "air">): void;
  /** Sets the cells of a volume that fall in this chunk. The volume must not be changed afterwards. */
  paste(volume: VolumeOf<Block>, at: ReadonlyVec3): void;
}

/** Makes the ground. `generate` runs in a worker, and must depend on nothing but its canvas. */
export interface Terrain<Block extends string = string> {
  /** No cell at this height or above is generated, so the space there is known to be air. */
  readonly top: number;
  /** The blocks that it uses, which are checked when the game is defined. */
  readonly blocks?: readonly Block[];
  generate(chunk: ChunkCanvas<Block>): void;
  /** The height to stand at in a column. `top` by default. */
  surface?(x: number, z: number, seed: number): number;
}

/** A generated chunk. It names its states, because a worker's palette numbers them differently. */
export type GeneratedChunk = ChunkBlocks<BlockState>;

class Canvas implements ChunkCanvas {
  readonly seed: number;
  readonly origin: Vec3;
  /** The state of every cell, until the first partial write makes `cells`. */
  uniform = AIR;
  cells: Uint16Array | undefined;
  private readonly palette: Palette;
  private readonly top: number;

  constructor(palette: Palette, top: number, seed: number, origin: Vec3) {
    this.palette = palette;
    this.top = top;
    this.seed = seed;
    this.origin = origin;
  }

  set(x: number, y: number, z: number, block: BlockSpec): void {
    this.column(x, z, y, y + 1, block);
  }

  column(x: number, z: number, bottom: number, top: number, block: BlockSpec): void {
    const origin = this.origin;
    const low = Math.max(Math.ceil(bottom) - origin[1], 0);
    const high = Math.min(Math.ceil(top) - origin[1], CHUNK_SIZE);
    if (Number.isNaN(low + high + x + z)) fail("terrain.generate", `a coordinate is NaN: ${[x, z, bottom, top]}`);
    if (low >= high || (x - origin[0]) >> 5 !== 0 || (z - origin[2]) >> 5 !== 0) return;
    const state = this.checkBelow(this.palette.idOf(block, "terrain.generate"), origin[1] + high);
    const cells = this.ownCells();
    for (let y = low, at = cellIndex(x, low, z); y < high; y++) cells[at++] = state;
  }

  fill(block: BlockSpec): void {
    this.uniform = this.checkBelow(this.palette.idOf(block, "terrain.generate"), this.origin[1] + CHUNK_SIZE);
    this.cells = undefined;
  }

  paste(volume: Volume, at: ReadonlyVec3): void {
    const { cells, size } = checkVolume(volume, "terrain.generate: paste");
    const corner = cornerAt(volume, checkCell(at, "terrain.generate: paste.at"));
    const start = this.origin.map((part, axis) => part - corner[axis]);
    if (start.some((part, axis) => part >= size[axis] || part <= -CHUNK_SIZE)) return;
    const [left, bottom, back] = start;
    const { states, parts } = stampOf(volume, this.palette);
    for (let partZ = back >> 5; partZ <= (back + 31) >> 5; partZ++) {
      for (let partX = left >> 5; partX <= (left + 31) >> 5; partX++) {
        for (let partY = bottom >> 5; partY <= (bottom + 31) >> 5; partY++) {
          for (const offset of parts.get(partX, partY, partZ)?.offsets ?? []) {
            const x = cells[offset] - left;
            const y = cells[offset + 1] - bottom;
            const z = cells[offset + 2] - back;
            if ((x | y | z) >> 5 !== 0) continue;
            this.ownCells()[cellIndex(x, y, z)] = this.checkBelow(states[cells[offset + 3]], this.origin[1] + y + 1);
          }
        }
      }
    }
  }

  private ownCells(): Uint16Array {
    this.cells ??= new Uint16Array(CHUNK_CELLS).fill(this.uniform);
    return this.cells;
  }

  private checkBelow(state: number, height: number): number {
    if (state !== AIR && height > this.top) {
      fail("terrain.generate", `it put a block at y = ${height - 1}, but terrain.top is ${this.top}. Raise the top.`);
    }
    return state;
  }
}

export function generateChunk(terrain: Terrain, palette: Palette, seed: number, place: Located): GeneratedChunk {
  const origin: Vec3 = [place.x * CHUNK_SIZE, place.y * CHUNK_SIZE, place.z * CHUNK_SIZE];
  const canvas = new Canvas(palette, terrain.top, seed, origin);
  terrain.generate(canvas);
  const { states, cells } = canvas.cells ? packStates(canvas.cells) : { states: [canvas.uniform], cells: undefined };
  return { states: states.map((state) => palette.entries[state].state), cells };
}
