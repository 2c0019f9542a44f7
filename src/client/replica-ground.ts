import type { Located } from "../math/cell-map.ts";
import type { Box } from "../math/vector.ts";
import { readBlockDatum, readEdit, readPlace, readStates } from "../protocol/terrain-ops.ts";
import { type ByteReader, MalformedError } from "../schema/bytes.ts";
import type { Frame } from "../space/frame.ts";
import { CHUNK_CELLS, type Chunk } from "../voxel/chunk.ts";
import { readChunk } from "../voxel/chunk-codec.ts";
import { cellAt, cornersOf, type Edit, forEachCell } from "../voxel/edit.ts";
import { AIR } from "../voxel/palette.ts";
import type { Blocks } from "../world/blocks.ts";
import type { Hull } from "../world/hull.ts";
import type { Names } from "../world/names.ts";
import type { Tables } from "../world/tables.ts";

/** Edits up to this size are compared cell by cell, to see whether they changed anything in the end. */
const SMALL_EDIT_CELLS = 8;

/** Cells that may look different, both corners included: the terrain's, or those of `hull`. */
export interface BlocksChange<N extends Names = Names> extends Box {
  hull: Hull<N> | undefined;
}

/** Applies what the server says of blocks, and works out which blocks look different as a result. */
export class ReplicaGround {
  /** The grid that the operations being read are about. */
  blocks: Blocks;
  private readonly tables: Tables;
  /** The replica's number for each of the server's states. A prediction may have used one before the server did. */
  private readonly states: number[];
  private changed: BlocksChange[] = [];
  /** The state that each cell had before its first small edit since `takeChanges`. */
  private readonly before = new Map<Chunk, { frame: Frame; cells: Map<number, number> }>();

  constructor(tables: Tables) {
    this.tables = tables;
    this.states = tables.grid.palette.entries.map((_, state) => state);
    this.blocks = tables.blocks;
    tables.observers.push({ editing: (frame, chunk, edit) => this.noteEdit(frame, chunk, edit) });
  }

  /** Unloads every grid, because a server on a new link sends all of it afresh. */
  restart(): void {
    const { grid, blocks: terrain, fleet } = this.tables;
    this.states.length = grid.palette.firstStates;
    for (const blocks of [terrain, ...Array.from(fleet.hulls.values(), (hull) => hull.blocks)]) {
      for (const chunk of [...blocks.frame.grid.chunks.items]) this.unload(blocks, chunk);
      blocks.frame.grid.forgetAway();
    }
  }

  readStates(reader: ByteReader): void {
    const { game, grid } = this.tables;
    for (const state of readStates(reader, game)) this.states.push(grid.palette.idOf(state, "state"));
  }

  readChunk(reader: ByteReader): void {
    const place = readPlace(reader);
    const { states, cells } = readChunk(reader);
    if (states.some((state) => state >= this.states.length)) throw new MalformedError("a chunk has an unknown state");
    this.blocks.data.forget(place);
    this.blocks.load(place, { states: states.map((state) => this.states[state]), cells });
    this.noteChange(this.blocks.frame, place, 0, CHUNK_CELLS - 1);
  }

  readDrop(reader: ByteReader): void {
    const { grid } = this.tables;
    const place = readPlace(reader);
    const chunk = grid.editable(place);
    if (chunk === undefined) return;
    // Above the grid's ceiling everything reads as air, and what this chunk holds is not known.
    if (chunk.isEmpty) grid.expect(place, { low: 0, high: CHUNK_CELLS - 1, state: AIR });
    this.unload(this.blocks, chunk);
  }

  readEdit(reader: ByteReader): void {
    this.blocks.apply(this.heldChunk(reader), readEdit(reader, this.states));
  }

  readBlockData(reader: ByteReader): void {
    const chunk = this.heldChunk(reader);
    const { index, data, value } = readBlockDatum(reader, this.tables.game);
    this.blocks.data.set(chunk, index, data, value);
  }

  /** The boxes of cells that may have changed. A prediction that was undone and made again is not among them. */
  takeChanges(): BlocksChange[] {
    for (const [chunk, { frame, cells }] of this.before) {
      for (const [index, state] of cells)
        if (chunk.stateAt(index) !== state) this.noteChange(frame, chunk, index, index);
    }
    if (this.before.size > 0) this.before.clear();
    const changed = this.changed;
    this.changed = [];
    return changed;
  }

  private unload(blocks: Blocks, chunk: Chunk): void {
    blocks.data.forget(chunk);
    blocks.unload(chunk);
    this.noteChange(blocks.frame, chunk, 0, CHUNK_CELLS - 1);
  }

  private heldChunk(reader: ByteReader): Chunk {
    const { grid, isHull } = this.blocks.frame;
    const place = readPlace(reader);
    const chunk = isHull ? grid.editable(place) : grid.chunks.at(place);
    if (chunk === undefined) throw new MalformedError("it names a chunk that was never sent");
    return chunk;
  }

  private noteEdit(frame: Frame, chunk: Chunk, edit: Edit): void {
    if ("cells" in edit ? edit.cells.length > SMALL_EDIT_CELLS : edit.high - edit.low >= SMALL_EDIT_CELLS) {
      this.noteChange(frame, chunk, ...cornersOf(edit));
      return;
    }
    const cells = this.before.get(chunk)?.cells ?? new Map<number, number>();
    this.before.set(chunk, { frame, cells });
    forEachCell(edit, (index) => cells.set(index, cells.get(index) ?? chunk.stateAt(index)));
  }

  private noteChange(frame: Frame, chunk: Located, low: number, high: number): void {
    const hull = this.tables.fleet.hulls.get(frame.id);
    if (hull || !frame.isHull) this.changed.push({ hull, min: cellAt(chunk, low), max: cellAt(chunk, high) });
  }
}
