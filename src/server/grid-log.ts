import { CellMap, type Located } from "../math/cell-map.ts";
import { writeBlockDatum, writeEdit, writeWholeChunk } from "../protocol/terrain-ops.ts";
import { ByteWriter } from "../schema/bytes.ts";
import type { Chunk } from "../voxel/chunk.ts";
import { packCells } from "../voxel/chunk-codec.ts";
import type { Edit } from "../voxel/edit.ts";
import type { Blocks } from "../world/blocks.ts";
import type { BlockDataType } from "../world/game.ts";

/** Past this, sending a chunk again is cheaper than sending a tick's edits to it. */
const MAX_EDIT_BYTES = 4096;

export interface EditedChunk extends Located {
  readonly changes: ByteWriter;
  /** `changes` is incomplete, and viewers need the whole chunk. */
  isOverflowing: boolean;
}

/** One grid's bytes, each made once for all viewers: this tick's edits, and whole chunks. */
export class GridLog {
  private readonly blocks: Blocks;
  private byChunk = new CellMap<EditedChunk>();
  /** By a chunk's `cells`, and valid until those are edited. */
  private readonly compressed = new WeakMap<object, Uint8Array | undefined>();

  constructor(blocks: Blocks) {
    this.blocks = blocks;
  }

  get edited(): readonly EditedChunk[] {
    return this.byChunk.items;
  }

  noteEdit(chunk: Chunk, edit: Edit): void {
    const edited = this.editsTo(chunk);
    if (chunk.cells) this.compressed.delete(chunk.cells);
    edited.isOverflowing ||= edited.changes.length + ("cells" in edit ? 3 * edit.cells.length : 0) > MAX_EDIT_BYTES;
    if (!edited.isOverflowing) writeEdit(edited.changes, chunk, edit);
  }

  noteData(place: Located, index: number, data: BlockDataType): void {
    if (!data.isSent) return;
    writeBlockDatum(this.editsTo(place).changes, place, {
      index,
      data,
      value: this.blocks.data.get(place, index, data),
    });
  }

  endTick(): void {
    if (this.edited.length > 0) this.byChunk = new CellMap();
  }

  needsCompressing(chunk: Chunk): boolean {
    return chunk.cells !== undefined && !this.compressed.has(chunk.cells);
  }

  noteCompressed(cells: object, packed: Uint8Array | undefined): void {
    this.compressed.set(cells, packed);
  }

  /** Writes a chunk as it is now, with its public data. */
  writeChunk(to: ByteWriter, chunk: Chunk): void {
    if (chunk.cells && this.needsCompressing(chunk)) this.compressed.set(chunk.cells, packCells(chunk));
    writeWholeChunk(to, chunk, chunk.cells && this.compressed.get(chunk.cells));
    for (const [index, values] of this.blocks.data.inChunk(chunk) ?? []) {
      for (const [data, value] of values) if (data.isSent) writeBlockDatum(to, chunk, { index, data, value });
    }
  }

  private editsTo({ x, y, z }: Located): EditedChunk {
    return this.byChunk.get(x, y, z) ?? this.byChunk.add({ x, y, z, changes: new ByteWriter(), isOverflowing: false });
  }
}
