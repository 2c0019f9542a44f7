import { withRoom } from "../math/grow.ts";
import { brightest, dimmed, levelsAbove, SUNLIGHT } from "./light-levels.ts";
import { ALL_DARK, ALL_SUNLIT, aroundIndex, type MeshChunk, TRAIT } from "./mesh-chunk.ts";

export const UP = 2;
export const DOWN = 3;
/** By face: where its axis is in a cell index, and where the chunk beyond it is in `around`. */
export const FACE_SHIFTS = [5, 5, 0, 0, 10, 10];
export const FACE_NEIGHBOURS = [16, 10, 14, 12, 22, 4];

/** By axis and coordinate, the bits of `around` for the chunks whose meshes can show a cell. */
const [SEEN_X, SEEN_Y, SEEN_Z] = [0, 1, 2].map((axis) =>
  Int32Array.from({ length: 32 }, (_, at) => {
    let bits = 0;
    for (let index = 0; index < 27; index++) {
      const offset = [(index % 3) - 1, (Math.floor(index / 3) % 3) - 1, Math.floor(index / 9) - 1] as const;
      if (offset[axis] === 0 || at === (offset[axis] > 0 ? 31 : 0)) bits |= 1 << aroundIndex(...offset);
    }
    return bits;
  }),
);

class CellQueue {
  readonly chunks: MeshChunk[] = [];
  cells: Int32Array = new Int32Array(1024);

  push(chunk: MeshChunk, cell: number): void {
    const at = this.chunks.push(chunk) - 1;
    if (at === this.cells.length) this.cells = withRoom(this.cells, 2 * at);
    this.cells[at] = cell;
  }
}

function traitsAt({ blocks }: MeshChunk, cell: number): number {
  return blocks.traits[blocks.cells[cell]];
}

function chunkBeyond(chunk: MeshChunk, cell: number, face: number): MeshChunk | undefined {
  return ((cell >> FACE_SHIFTS[face]) & 31) === (face & 1 ? 0 : 31) ? chunk.around[FACE_NEIGHBOURS[face]] : chunk;
}

export function cellBeyond(cell: number, face: number): number {
  const shift = FACE_SHIFTS[face];
  return (cell & ~(31 << shift)) | ((cell + ((face & 1 ? -1 : 1) << shift)) & (31 << shift));
}

/** What a cell with `light` gives the one beyond a face. A block's own glow leaves even by a face that is shut. */
function passed(light: number, from: number, face: number, to: number): number {
  if ((to >> (face ^ 1)) & 1) return 0;
  const leaving = (from >> face) & 1 ? from >> TRAIT.glowShift : light;
  return face === DOWN && leaving >= SUNLIGHT && (to & TRAIT.dims) === 0 ? dimmed(leaving) | SUNLIGHT : dimmed(leaving);
}

/** The light that a cell's glow and its neighbours account for. The sun shines out of unknown ground above. */
function supported(chunk: MeshChunk, cell: number): number {
  const traits = traitsAt(chunk, cell);
  let light = traits >> TRAIT.glowShift;
  for (let face = 0; face < 6; face++) {
    const other = chunkBeyond(chunk, cell, face);
    const beyond = cellBeyond(cell, face);
    if (other) light = brightest(light, passed(other.light[beyond], traitsAt(other, beyond), face ^ 1, traits));
    else if (face === UP) light = brightest(light, passed(SUNLIGHT, 0, DOWN, traits));
  }
  return light;
}

/**
 * Brings light back to where each cell has just what its neighbours account for. Light only weakens or falls as it goes,
 * so there is one such state, and it is that of a flood fill from nothing.
 */
export class LightFlow {
  /** Cells that may be able to light their neighbours more. */
  readonly sources = new CellQueue();
  /** Cells that may have the wrong light. */
  readonly suspects = new CellQueue();
  /** The chunks whose `outdates` is not zero. */
  readonly changed: MeshChunk[] = [];
  private readonly starved = new CellQueue();

  /** Notes that a cell looks different. */
  touch(chunk: MeshChunk, cell: number): void {
    if (chunk.outdates === 0) this.changed.push(chunk);
    chunk.outdates |= SEEN_X[(cell >> 5) & 31] & SEEN_Y[cell & 31] & SEEN_Z[cell >> 10];
  }

  suspectAround(chunk: MeshChunk, cell: number, levels: number | undefined): void {
    for (let face = 0; face < 6; face++) {
      const other = chunkBeyond(chunk, cell, face);
      const beyond = cellBeyond(cell, face);
      if (other && (levels === undefined || other.light[beyond] & levels)) this.suspects.push(other, beyond);
    }
  }

  settle(): void {
    this.spread();
    this.darken();
    const { chunks, cells } = this.starved;
    for (const [at, chunk] of chunks.entries()) this.raise(chunk, cells[at], supported(chunk, cells[at]));
    chunks.length = 0;
    this.spread();
  }

  raise(chunk: MeshChunk, cell: number, light: number): void {
    if (levelsAbove(light, chunk.light[cell]) === 0) return;
    this.write(chunk, cell, brightest(light, chunk.light[cell]));
    this.sources.push(chunk, cell);
  }

  private write(chunk: MeshChunk, cell: number, light: number): void {
    if (chunk.light === ALL_DARK || chunk.light === ALL_SUNLIT) chunk.light = chunk.light.slice();
    chunk.light[cell] = light;
    this.touch(chunk, cell);
  }

  /** A level that has lost its support goes to zero, or two cells would hold each other up as they faded. */
  private darken(): void {
    const { suspects } = this;
    for (let at = 0; at < suspects.chunks.length; at++) {
      const chunk = suspects.chunks[at];
      const cell = suspects.cells[at];
      const light = chunk.light[cell];
      const wanted = supported(chunk, cell);
      if (wanted === light) continue;
      this.starved.push(chunk, cell);
      const lost = levelsAbove(light, wanted);
      if (lost === 0) continue;
      this.write(chunk, cell, light & ~lost);
      this.suspectAround(chunk, cell, lost);
    }
    suspects.chunks.length = 0;
  }

  private spread(): void {
    const { sources } = this;
    for (let at = 0; at < sources.chunks.length; at++) {
      const chunk = sources.chunks[at];
      const cell = sources.cells[at];
      const light = chunk.light[cell];
      const traits = traitsAt(chunk, cell);
      for (let face = 0; face < 6; face++) {
        const other = chunkBeyond(chunk, cell, face);
        const beyond = cellBeyond(cell, face);
        if (other) this.raise(other, beyond, passed(light, traits, face, traitsAt(other, beyond)));
      }
    }
    sources.chunks.length = 0;
  }
}
