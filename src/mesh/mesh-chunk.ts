import type { Located } from "../math/cell-map.ts";
import { CHUNK_CELLS, CHUNK_COLUMNS, type ChunkBlocks } from "../voxel/chunk.ts";
import { lowestBit } from "../voxel/occupancy.ts";
import { SUNLIGHT } from "./light-levels.ts";
import { FORM, type Look } from "./look.ts";

/** A cell's traits are its look's `shutFaces`, then `dims`, then its `glow`. */
export const enum TRAIT {
  dims = 64,
  stopsSun = 127,
  glowShift = 8,
}

/** Where a chunk is in its own `around`. */
export const MIDDLE = 13;
/** Chunks of one light share these, and copy them to make a change. */
export const ALL_DARK = new Uint16Array(CHUNK_CELLS);
export const ALL_SUNLIT = new Uint16Array(CHUNK_CELLS).fill(SUNLIGHT);
export const NO_CELLS = new Int32Array(CHUNK_COLUMNS);
export const ALL_CELLS = new Int32Array(CHUNK_COLUMNS).fill(-1);
const UNIFORM_CELLS = new Uint8Array(CHUNK_CELLS);

/** Where a neighbour is in `around`, by its offset. */
export function aroundIndex(x: number, y: number, z: number): number {
  return MIDDLE + 9 * z + 3 * x + y;
}

export function forEachCellOf(mask: Int32Array, visit: (cell: number) => void): void {
  for (let column = 0; column < CHUNK_COLUMNS; column++)
    for (let bits = mask[column]; bits !== 0; bits &= bits - 1) visit((column << 5) | lowestBit(bits));
}

/** A chunk's blocks, whose states are indices into a list of looks, with what light and the mesher ask of them. */
export class MeshBlocks {
  readonly cells: Uint8Array | Uint16Array;
  /** These two are by the values in `cells`. */
  readonly lookIds: Int32Array;
  readonly traits: Int32Array;
  /** Which cells have each form: a word for each column, with bit y for the cell at that height. */
  readonly forms: readonly Int32Array[];
  readonly isEmpty: boolean;

  constructor({ states, cells = UNIFORM_CELLS }: ChunkBlocks, looks: readonly Look[]) {
    const own = states.map((state) => looks[state]);
    this.cells = cells;
    this.lookIds = Int32Array.from(states);
    this.traits = Int32Array.from(
      own,
      ({ shutFaces, dims, glow }) => shutFaces | (dims ? TRAIT.dims : 0) | (glow << TRAIT.glowShift),
    );
    this.forms = Array.from({ length: FORM.none }, (_, form) => this.mask(own.map((look) => look.form === form)));
    this.isEmpty = own.every(({ form, glow }) => form === FORM.none && glow === 0);
  }

  /** The cells whose values are marked. */
  mask(marks: readonly boolean[]): Int32Array {
    if (!marks.includes(true)) return NO_CELLS;
    if (!marks.includes(false)) return ALL_CELLS;
    const { cells } = this;
    const bitOf = Uint8Array.from(marks, Number);
    const mask = new Int32Array(CHUNK_COLUMNS);
    for (let column = 0; column < CHUNK_COLUMNS; column++) {
      let bits = 0;
      for (let y = 0, at = column << 5; y < 32; y += 4, at += 4)
        bits |=
          (bitOf[cells[at]] |
            (bitOf[cells[at + 1]] << 1) |
            (bitOf[cells[at + 2]] << 2) |
            (bitOf[cells[at + 3]] << 3)) <<
          y;
      mask[column] = bits;
    }
    return mask;
  }
}

/** A chunk among its neighbours. */
export class MeshChunk implements Located {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  blocks: MeshBlocks;
  light: Uint16Array = ALL_DARK;
  /** The 27 chunks of which it is the middle. Undefined where the ground is unknown. */
  readonly around: (MeshChunk | undefined)[] = Array.from({ length: 27 }, () => undefined);
  /** Whether it is open sky that is held only so that light can pass round a neighbour. */
  isFiller = false;
  /** A bit for each of `around` that has been dropped, and whose light may linger here. */
  lostNeighbours = 0;
  /** A bit for each of `around` whose mesh the changes being made to this chunk outdate. */
  outdates = 0;

  constructor({ x, y, z }: Located, blocks: MeshBlocks) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.blocks = blocks;
    this.around[MIDDLE] = this;
  }
}
