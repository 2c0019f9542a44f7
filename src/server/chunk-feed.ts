import { CellMap, type Located } from "../math/cell-map.ts";
import { OP } from "../protocol/server-messages.ts";
import { writePlace, writeStates } from "../protocol/terrain-ops.ts";
import { isChunkInWorld } from "../voxel/chunk.ts";
import type { Tables } from "../world/tables.ts";
import { isInView, type ViewOffset } from "../world/view-shape.ts";
import { GridLog } from "./grid-log.ts";
import type { Viewer } from "./viewer.ts";

/** A viewer is sent chunks in a tick until they pass this size. */
export const CHUNK_BYTES_PER_TICK = 16_384;
/** Across all viewers. Compressing takes time on the tick's thread, and a chunk is compressed once for everyone. */
const COMPRESSIONS_PER_TICK = 16;
/** A client keeps a chunk until it is this much further than its view. */
const LINGER_BLOCKS = 40;

interface HeldChunk extends Located {
  /** The client has missed edits to it, or knows only that it is not open sky, and needs it whole. */
  isStale: boolean;
}

/** The chunks that one viewer has, and those that it lacks. */
export class ChunkView {
  readonly held = new CellMap<HeldChunk>();
  /** Nearest first. Undefined when it has to be worked out again. */
  missing: Located[] | undefined;
  centre: Located | undefined;
  /** How many of the palette's states it knows. */
  statesKnown: number;

  constructor(tables: Tables) {
    this.statesKnown = tables.game.blocks.size;
  }
}

/** Sends the ground to viewers: whole chunks nearest first and within a budget, and then the edits to them. */
export class ChunkFeed {
  private readonly tables: Tables;
  private readonly offsets: readonly ViewOffset[];
  private compressionsLeft = COMPRESSIONS_PER_TICK;
  private readonly log: GridLog;

  constructor(tables: Tables, offsets: readonly ViewOffset[]) {
    this.tables = tables;
    this.offsets = offsets;
    this.log = new GridLog(tables.blocks);
    tables.observers.push({
      editing: (frame, chunk, edit) => frame.isHull || this.log.noteEdit(chunk, edit),
      blockDataChanged: (frame, place, index, data) => frame.isHull || this.log.noteData(place, index, data),
    });
  }

  /** Adds a viewer's share of the ground to its frame. With `hasRoom` false it gets edits, but no new chunks. */
  send(viewer: Viewer, hasRoom: boolean): void {
    const { chunks, frame } = viewer;
    const { entries } = this.tables.grid.palette;
    if (chunks.statesKnown < entries.length) {
      writeStates(frame, this.tables.game, entries.slice(chunks.statesKnown));
      chunks.statesKnown = entries.length;
    }
    this.recentre(viewer);
    this.passEdits(viewer, true);
    const isListNew = chunks.missing === undefined;
    chunks.missing ??= this.listMissing(viewer);
    if (hasRoom && chunks.missing.length > 0) chunks.missing = this.sendMissing(viewer, chunks.missing);
    if (isListNew) this.warnOfBuiltSky(viewer, chunks.missing);
  }

  /** Notes what a viewer that gets no frame this tick has missed. */
  skip(viewer: Viewer): void {
    this.passEdits(viewer, false);
  }

  endTick(): void {
    this.log.endTick();
    this.compressionsLeft = COMPRESSIONS_PER_TICK;
  }

  private recentre({ chunks, player }: Viewer): void {
    const { x, y, z } = this.tables.space.chunkAround(player.slot);
    if (chunks.centre?.x === x && chunks.centre.y === y && chunks.centre.z === z) return;
    chunks.centre = { x, y, z };
    chunks.missing = undefined;
  }

  private isNear({ centre }: ChunkView, { x, y, z }: Located, spareBlocks: number): boolean {
    return (
      centre !== undefined &&
      isInView(x - centre.x, y - centre.y, z - centre.z, this.tables.game.view.terrain + spareBlocks)
    );
  }

  private passEdits({ chunks, frame }: Viewer, isSending: boolean): void {
    for (const edited of this.log.edited) {
      const held = chunks.held.at(edited);
      if (held === undefined) {
        // It may be sky that has just been built in.
        if (edited.y * 32 >= this.tables.grid.top && this.isNear(chunks, edited, 0)) chunks.missing = undefined;
      } else if (isSending && !held.isStale && !edited.isOverflowing) {
        frame.append(edited.changes.bytes.subarray(0, edited.changes.length));
      } else if (!held.isStale) {
        held.isStale = true;
        chunks.missing = undefined;
      }
    }
  }

  /** Also tells the client to drop the chunks that it has left behind. */
  private listMissing({ chunks, frame }: Viewer): Located[] {
    const { held, centre = { x: 0, y: 0, z: 0 } } = chunks;
    for (let index = held.items.length - 1; index >= 0; index--) {
      const chunk = held.items[index];
      if (this.isNear(chunks, chunk, chunk.isStale ? 0 : LINGER_BLOCKS)) continue;
      writePlace(frame, OP.dropChunk, chunk);
      held.delete(chunk);
    }
    const missing: Located[] = [];
    for (const offset of this.offsets) {
      const x = centre.x + offset.x;
      const y = centre.y + offset.y;
      const z = centre.z + offset.z;
      if (held.get(x, y, z)?.isStale !== false && isChunkInWorld(x, y, z)) missing.push({ x, y, z });
    }
    return missing;
  }

  /** Returns the chunks that are still missing. */
  private sendMissing({ chunks, frame }: Viewer, missing: readonly Located[]): Located[] {
    const { grid } = this.tables;
    let end = frame.length + CHUNK_BYTES_PER_TICK;
    return missing.filter((place) => {
      if (frame.length >= end) return true;
      const chunk = grid.chunks.at(place);
      if (chunk === undefined) return grid.find(place.x, place.y, place.z) === undefined;
      if (this.log.needsCompressing(chunk) && this.compressionsLeft-- <= 0) {
        end = 0;
        return true;
      }
      this.log.writeChunk(frame, chunk);
      chunks.held.add({ x: place.x, y: place.y, z: place.z, isStale: false });
      return false;
    });
  }

  /** A client takes sky that it has not been sent for air, so it is told of what is built there but must wait. */
  private warnOfBuiltSky({ chunks, frame }: Viewer, missing: readonly Located[]): void {
    const { grid } = this.tables;
    for (const place of missing) {
      const { x, y, z } = place;
      if (y * 32 < grid.top || chunks.held.at(place)) continue;
      const isOpenSky = grid.chunks.at(place) === undefined && grid.find(x, y, z) !== undefined;
      if (isOpenSky) continue;
      writePlace(frame, OP.dropChunk, place);
      chunks.held.add({ x, y, z, isStale: true });
    }
  }
}
