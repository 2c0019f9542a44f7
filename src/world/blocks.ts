import { CellMap, type Located } from "../math/cell-map.ts";
import type { Box, ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkCell, fail } from "../schema/checks.ts";
import { CHUNK_CELLS, type Chunk, type ChunkBlocks } from "../voxel/chunk.ts";
import { cellAt, cornersOf, type Edit, inverseOf, isWholeChunk, type PlacedEdit } from "../voxel/edit.ts";
import type { Tables } from "./tables.ts";

/** The most chunks that one fill or one region kept loaded may span: 2,048 × 256 × 2,048 blocks. */
export const MAX_REGION_CHUNKS = 32_768;

/** Checks two corner cells given in any order, and returns the lowest and the highest. */
export function checkRegion(from: ReadonlyVec3, to: ReadonlyVec3, path: string): Box {
  checkCell(from, `${path}.from`);
  checkCell(to, `${path}.to`);
  const min: Vec3 = [Math.min(from[0], to[0]), Math.min(from[1], to[1]), Math.min(from[2], to[2])];
  const max: Vec3 = [Math.max(from[0], to[0]), Math.max(from[1], to[1]), Math.max(from[2], to[2])];
  const chunks = min.reduce((count, low, axis) => count * ((max[axis] >> 5) - (low >> 5) + 1), 1);
  if (chunks > MAX_REGION_CHUNKS)
    fail(path, `the region spans ${chunks} chunks, and the limit is ${MAX_REGION_CHUNKS}`);
  return { min, max };
}

function boxOf(chunk: Located, low: number, high: number): Box {
  return { min: cellAt(chunk, low), max: cellAt(chunk, high) };
}

/** The one way that a world's blocks change. It keeps the undo log, the observers and sleeping bodies in step. */
export class Blocks {
  private readonly tables: Tables;
  /** Edits to ground that is not loaded, in the order that they were made. */
  private readonly waiting = new CellMap<Located & { readonly edits: Edit[] }>();

  constructor(tables: Tables) {
    this.tables = tables;
  }

  edit(placed: PlacedEdit): void {
    const { grid, journal, blockData } = this.tables;
    const { edit } = placed;
    const chunk = grid.editable(placed);
    blockData.clearReplaced(placed, chunk, edit);
    if (chunk === undefined) {
      this.queue(placed);
      return;
    }
    if (journal.steps) {
      const inverse = inverseOf(edit, chunk);
      journal.steps.push(() => this.apply(chunk, inverse));
    }
    this.apply(chunk, edit);
  }

  isAwaited(place: Located): boolean {
    return this.waiting.at(place) !== undefined;
  }

  load(place: Located, blocks: ChunkBlocks): void {
    const chunk = this.tables.grid.load(place, blocks);
    for (const edit of this.waiting.at(place)?.edits ?? []) this.apply(chunk, edit);
    this.waiting.delete(place);
    this.tables.physics.groundChanged(boxOf(chunk, 0, CHUNK_CELLS - 1));
  }

  unload(chunk: Chunk): void {
    this.tables.grid.unload(chunk);
    this.tables.physics.groundChanged(boxOf(chunk, 0, CHUNK_CELLS - 1));
  }

  /** Makes an edit to a loaded chunk, and leaves its block data alone. */
  apply(chunk: Chunk, edit: Edit): void {
    if ("cells" in edit && edit.cells.length === 0) return;
    for (const observer of this.tables.observers) observer.editing?.(chunk, edit);
    this.tables.grid.apply(chunk, edit);
    this.tables.physics.groundChanged(boxOf(chunk, ...cornersOf(edit)));
  }

  private queue({ x, y, z, edit }: PlacedEdit): void {
    const { grid, journal, observers, isReplica } = this.tables;
    if (isReplica) return;
    const entry = this.waiting.get(x, y, z) ?? this.waiting.add({ x, y, z, edits: [] });
    if (journal.steps) journal.steps.push(() => entry.edits.pop());
    else if (isWholeChunk(edit)) entry.edits.length = 0;
    entry.edits.push(edit);
    grid.expect(entry, edit);
    for (const observer of observers) observer.editQueued?.(entry);
  }
}
