import type { Located } from "../math/cell-map.ts";
import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import { AIR } from "./palette.ts";

export const CHUNK_SIZE = 32;
export const CHUNK_CELLS = 32_768;
export const CHUNK_COLUMNS = 1024;
const WORLD_LIMIT_CHUNKS = WORLD_LIMIT_BLOCKS / CHUNK_SIZE;

/** Where a cell is within its chunk. Y runs fastest, so `index >> 5` is its column. */
export function cellIndex(x: number, y: number, z: number): number {
  return ((z & 31) << 10) | ((x & 31) << 5) | (y & 31);
}

/** The chunk coordinate that a position falls in. */
export function chunkOf(blocks: number): number {
  return Math.floor(blocks) >> 5;
}

export function isChunkInWorld(x: number, y: number, z: number): boolean {
  return Math.min(x, y, z) >= -WORLD_LIMIT_CHUNKS && Math.max(x, y, z) < WORLD_LIMIT_CHUNKS;
}

/** A chunk's blocks. `cells` index `states`, and are left out when the whole chunk is `states[0]`. */
export interface ChunkBlocks<State = number> {
  states: readonly State[];
  cells: Uint8Array | Uint16Array | undefined;
}

/**
 * 32³ cells of a grid, at chunk coordinates. Each takes a byte while the chunk has at most 256 states.
 * Only its grid changes it, because the grid keeps the occupancy masks that go with it.
 */
export class Chunk implements ChunkBlocks, Located {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** Never changed in place, so chunks of one state share theirs. */
  states: readonly number[];
  cells: Uint8Array | Uint16Array | undefined;
  /** Where its masks start in its grid's `occupancy`. */
  page = 0;
  /** Twice `top`, plus 1 if it is `plain`. A field costs every chunk 8 bytes. */
  summary = 1;

  constructor(x: number, y: number, z: number, blocks: ChunkBlocks) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.states = blocks.states;
    this.cells = blocks.cells;
  }

  /** Its cells from this height up are air. */
  get top(): number {
    return this.summary >> 1;
  }

  /** Whether every state listed is air or plain, in which case the masks alone describe it to physics. */
  get plain(): boolean {
    return (this.summary & 1) === 1;
  }

  get isEmpty(): boolean {
    return this.cells === undefined && this.states[0] === AIR;
  }

  stateAt(index: number): number {
    return this.states[this.cells === undefined ? 0 : this.cells[index]];
  }

  /** The value that stands for `state` in `cells`. Listing a new state may replace `cells`. */
  valueFor(state: number): number {
    const found = this.states.indexOf(state);
    if (found >= 0) return found;
    // States that were painted over stay listed until the list is about to double.
    const count = this.states.length;
    if (count >= 256 && (count & (count - 1)) === 0) Object.assign(this, packStates(unpackStates(this)));
    this.cells ??= new Uint8Array(CHUNK_CELLS);
    if (this.states.length === 256 && this.cells instanceof Uint8Array) this.cells = Uint16Array.from(this.cells);
    this.states = [...this.states, state];
    return this.states.length - 1;
  }
}

/** The smallest form of a chunk that is given as one state for each cell. */
export function packStates(cellStates: Uint16Array): ChunkBlocks {
  const values = new Map<number, number>();
  let cells: Uint8Array | Uint16Array = new Uint8Array(CHUNK_CELLS);
  let state = -1;
  let value = 0;
  for (let index = 0; index < CHUNK_CELLS; index++) {
    if (cellStates[index] !== state) {
      state = cellStates[index];
      value = values.get(state) ?? values.size;
      values.set(state, value);
      if (value === 256 && cells instanceof Uint8Array) cells = Uint16Array.from(cells);
    }
    cells[index] = value;
  }
  return { states: [...values.keys()], cells: values.size === 1 ? undefined : cells };
}

function unpackStates(chunk: Chunk): Uint16Array {
  return new Uint16Array(CHUNK_CELLS).map((_, index) => chunk.stateAt(index));
}
