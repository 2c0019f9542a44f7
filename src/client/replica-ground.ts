import type { Located } from "../math/cell-map.ts";
import type { Box } from "../math/vector.ts";
import { readBlockDatum, readEdit, readPlace, readStates } from "../protocol/terrain-ops.ts";
import { type ByteReader, MalformedError } from "../schema/bytes.ts";
import { CHUNK_CELLS, type Chunk } from "../voxel/chunk.ts";
import { readChunk } from "../voxel/chunk-codec.ts";
import { cellAt, cornersOf, type Edit, forEachCell } from "../voxel/edit.ts";
import { AIR } from "../voxel/palette.ts";
import type { Tables } from "../world/tables.ts";

/** Edits up to this size are compared cell by cell, to see whether they changed anything in the end. */
const SMALL_EDIT_CELLS = 8;

/** Applies what the server says of the ground, and works out which blocks look different as a result. */
export class ReplicaGround {
  private readonly tables: Tables;
  /** The replica's number for each of the server's states. A prediction may have used one before the server did. */
  private readonly states: number[];
  private changed: Box[] = [];
  /** The state that each cell had before its first small edit since `takeChanges`. */
  private readonly before = new Map<Chunk, Map<number, number>>();

  constructor(tables: Tables) {
    this.tables = tables;
    this.states = tables.grid.palette.entries.map((_, state) => state);
    tables.observers.push({ editing: (chunk, edit) => this.noteEdit(chunk, edit) });
  }

  readStates(reader: ByteReader): void {
    const { game, grid } = this.tables;
    for (const state of readStates(reader, game)) this.states.push(grid.palette.idOf(state, "state"));
  }

  readChunk(reader: ByteReader): void {
    const place = readPlace(reader);
    const { states, cells } = readChunk(reader);
    if (states.some((state) => state >= this.states.length)) throw new MalformedError("a chunk has an unknown state");
    this.tables.blockData.forget(place);
    this.tables.blocks.load(place, { states: states.map((state) => this.states[state]), cells });
    this.noteChange(place, 0, CHUNK_CELLS - 1);
  }

  readDrop(reader: ByteReader): void {
    const { grid } = this.tables;
    const place = readPlace(reader);
    const chunk = grid.editable(place);
    if (chunk === undefined) return;
    // Above the grid's ceiling everything reads as air, and what this chunk holds is not known.
    if (chunk.isEmpty) grid.expect(place, { low: 0, high: CHUNK_CELLS - 1, state: AIR });
    this.tables.blockData.forget(chunk);
    this.tables.blocks.unload(chunk);
    this.noteChange(chunk, 0, CHUNK_CELLS - 1);
  }

  readEdit(reader: ByteReader): void {
    this.tables.blocks.apply(this.heldChunk(reader), readEdit(reader, this.states));
  }

  readBlockData(reader: ByteReader): void {
    const chunk = this.heldChunk(reader);
    const { index, data, value } = readBlockDatum(reader, this.tables.game);
    this.tables.blockData.set(chunk, index, data, value);
  }

  /** The boxes of cells that may have changed. A prediction that was undone and made again is not among them. */
  takeChanges(): Box[] {
    for (const [chunk, cells] of this.before) {
      for (const [index, state] of cells) if (chunk.stateAt(index) !== state) this.noteChange(chunk, index, index);
    }
    if (this.before.size > 0) this.before.clear();
    const changed = this.changed;
    this.changed = [];
    return changed;
  }

  private heldChunk(reader: ByteReader): Chunk {
    const chunk = this.tables.grid.chunks.at(readPlace(reader));
    if (chunk === undefined) throw new MalformedError("it names a chunk that was never sent");
    return chunk;
  }

  private noteEdit(chunk: Chunk, edit: Edit): void {
    if ("cells" in edit ? edit.cells.length > SMALL_EDIT_CELLS : edit.high - edit.low >= SMALL_EDIT_CELLS) {
      this.noteChange(chunk, ...cornersOf(edit));
      return;
    }
    const cells = this.before.get(chunk) ?? new Map<number, number>();
    this.before.set(chunk, cells);
    forEachCell(edit, (index) => cells.set(index, cells.get(index) ?? chunk.stateAt(index)));
  }

  private noteChange(chunk: Located, low: number, high: number): void {
    this.changed.push({ min: cellAt(chunk, low), max: cellAt(chunk, high) });
  }
}
