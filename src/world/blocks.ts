import { CellMap, type Located } from "../math/cell-map.ts";
import type { Box, ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkCell, fail } from "../schema/checks.ts";
import type { Frame } from "../space/frame.ts";
import { CHUNK_CELLS, type Chunk, type ChunkBlocks } from "../voxel/chunk.ts";
import { cellAt, cornersOf, type Edit, inverseOf, isWholeChunk, type PlacedEdit } from "../voxel/edit.ts";
import { AIR } from "../voxel/palette.ts";
import { BlockData } from "./block-data.ts";
import type { Tables } from "./tables.ts";

/** The most chunks that one fill or one region kept loaded may span: 2,048 × 256 × 2,048 blocks. */
export const MAX_REGION_CHUNKS = 32_768;

export const MAX_HULL_BLOCKS = 128;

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

/** The one way that a grid's blocks change. It keeps the undo log, the observers and sleeping bodies in step. */
export class Blocks {
  readonly frame: Frame;
  readonly data: BlockData;
  private readonly tables: Tables;
  /** Edits to ground that is not loaded, in the order that they were made. */
  readonly waiting = new CellMap<Located & { readonly edits: Edit[] }>();

  constructor(tables: Tables, frame: Frame) {
    this.tables = tables;
    this.frame = frame;
    this.data = new BlockData(tables, frame);
  }

  /**
   * For a hull, before setting a box of cells. Throws if the hull would grow too large. Clearing needs no more than
   * its bounds, so the box is cut down to them, and false is returned if nothing is left.
   */
  admits(box: Box, state: number, path: string): boolean {
    const { min, max } = box;
    const { bounds } = this.frame;
    if (state === AIR) {
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.max(min[axis], bounds[axis]);
        max[axis] = Math.min(max[axis], bounds[axis + 3] - 1);
      }
      return min.every((low, axis) => low <= max[axis]);
    }
    return (
      this.hasRoomFor(box) ||
      fail(path, `a hull is at most ${MAX_HULL_BLOCKS} blocks on a side, within that of its origin`)
    );
  }

  hasRoomFor({ min, max }: Box): boolean {
    const fits = (faces: Float64Array): boolean =>
      min.every((low, axis) => {
        const isEmpty = faces[axis] === faces[axis + 3];
        const side =
          Math.max(max[axis] + 1, isEmpty ? low : faces[axis + 3]) - Math.min(low, isEmpty ? low : faces[axis]);
        return side <= MAX_HULL_BLOCKS && low >= -MAX_HULL_BLOCKS && max[axis] < MAX_HULL_BLOCKS;
      });
    const vessel = this.tables.physics.vessels.get(this.frame);
    return vessel === undefined || fits(this.frame.bounds) || fits(vessel.mass.faces);
  }

  edit(placed: PlacedEdit): void {
    const { journal } = this.tables;
    const { edit } = placed;
    const chunk = this.frame.grid.editable(placed);
    this.data.clearReplaced(placed, chunk, edit);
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
    const chunk = this.frame.grid.load(place, blocks);
    for (const edit of this.waiting.at(place)?.edits ?? []) this.apply(chunk, edit);
    this.waiting.delete(place);
    for (const observer of this.tables.observers) observer.chunkLoaded?.(this.frame, chunk);
    this.tables.physics.blocksChanged(this.frame, chunk, boxOf(chunk, 0, CHUNK_CELLS - 1));
  }

  unload(chunk: Chunk): void {
    this.frame.grid.unload(chunk);
    this.tables.physics.blocksChanged(this.frame, chunk, boxOf(chunk, 0, CHUNK_CELLS - 1));
  }

  /** Makes an edit to a loaded chunk, and leaves its block data alone. */
  apply(chunk: Chunk, edit: Edit): void {
    if ("cells" in edit && edit.cells.length === 0) return;
    for (const observer of this.tables.observers) observer.editing?.(this.frame, chunk, edit);
    this.frame.grid.apply(chunk, edit);
    this.tables.physics.blocksChanged(this.frame, chunk, boxOf(chunk, ...cornersOf(edit)));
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
