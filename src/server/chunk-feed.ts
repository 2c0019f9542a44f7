import { CellMap, type Located } from "../math/cell-map.ts";
import { OP } from "../protocol/server-messages.ts";
import { writePlace, writeStates } from "../protocol/terrain-ops.ts";
import { isChunkInWorld } from "../voxel/chunk.ts";
import type { Ground } from "../world/ground.ts";
import type { Tables } from "../world/tables.ts";
import type { TerrainResult } from "../world/terrain-jobs.ts";
import { isInView } from "../world/view-shape.ts";
import { GridLog } from "./grid-log.ts";
import type { Viewer } from "./viewer.ts";

/** A viewer is sent chunks in a tick until they pass this size. */
export const CHUNK_BYTES_PER_TICK = 16_384;
/**
 * Across all viewers, so that many joins at once are spread over ticks. Compressing takes time on the tick's thread,
 * and a chunk is compressed once for everyone. The chunks that adjoin a player's may take as much again, since nobody
 * should wait for the ground at their feet behind another's horizon.
 */
const BUDGET = { compressions: 16, bytes: 524_288 };
/** A chunk of one state is a few bytes, but takes about as long to send as this many. */
const LEAST_CHUNK_BYTES = 128;
/** Chunks load nearest first, so past this many that have not, the rest are looked at only now and then. */
const MAX_AWAITED = 32;
const FULL_LOOK_TICKS = 8;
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
    this.statesKnown = tables.grid.palette.firstStates;
  }
}

/** Sends the ground to viewers: whole chunks nearest first and within a budget, and then the edits to them. */
export class ChunkFeed {
  private readonly tables: Tables;
  private readonly ground: Ground;
  private readonly spent = { compressions: 0, bytes: 0 };
  private readonly log: GridLog;

  constructor(tables: Tables, ground: Ground) {
    this.tables = tables;
    this.ground = ground;
    this.log = new GridLog(tables.blocks);
    tables.observers.push({
      editing: (frame, chunk, edit) => frame.isHull || this.log.noteEdit(chunk, edit),
      blockDataChanged: (frame, place, index, data) => frame.isHull || this.log.noteData(place, index, data),
    });
  }

  /** The generator's thread has compressed its chunk for saving, and the same bytes do for sending. */
  noteGenerated(result: TerrainResult): void {
    if ("chunk" in result && result.chunk.cells) this.log.noteCompressed(result.chunk.cells, result.packed);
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
    if (hasRoom && chunks.missing.length > 0) this.sendMissing(viewer, chunks.missing);
    if (isListNew) this.warnOfBuiltSky(viewer, chunks.missing);
  }

  /** Notes what a viewer that gets no frame this tick has missed. */
  skip(viewer: Viewer): void {
    this.passEdits(viewer, false);
  }

  endTick(): void {
    this.log.endTick();
    this.spent.compressions = 0;
    this.spent.bytes = 0;
  }

  private recentre({ chunks, player }: Viewer): void {
    const centre = this.ground.anchors.get(player.id);
    if (chunks.centre === centre) return;
    chunks.centre = centre;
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
    for (const offset of this.ground.offsets) {
      const x = centre.x + offset.x;
      const y = centre.y + offset.y;
      const z = centre.z + offset.z;
      if (held.get(x, y, z)?.isStale !== false && isChunkInWorld(x, y, z) && !this.isOpenSky(x, y, z))
        missing.push({ x, y, z });
    }
    return missing;
  }

  private isOpenSky(x: number, y: number, z: number): boolean {
    const { grid } = this.tables;
    return y * 32 >= grid.top && grid.chunks.get(x, y, z) === undefined && grid.find(x, y, z) !== undefined;
  }

  /** Takes those that it sends out of `missing`. */
  private sendMissing({ chunks, frame, player }: Viewer, missing: Located[]): void {
    const { grid, tick } = this.tables;
    const { spent } = this;
    const end = frame.length + CHUNK_BYTES_PER_TICK;
    const maxAwaited = (tick + player.id) % FULL_LOOK_TICKS === 0 ? Infinity : MAX_AWAITED;
    let awaited = 0;
    let index = 0;
    for (; index < missing.length && frame.length < end && awaited < maxAwaited; index++) {
      const { x, y, z } = missing[index];
      const chunk = grid.chunks.get(x, y, z);
      if (chunk === undefined) {
        if (!this.isOpenSky(x, y, z)) missing[awaited++] = missing[index];
        continue;
      }
      const share = adjoins(chunk, chunks.centre as Located) ? 2 : 1;
      const compressions = spent.compressions + Number(this.log.needsCompressing(chunk));
      if (spent.bytes >= share * BUDGET.bytes) break;
      if (compressions > spent.compressions && compressions > share * BUDGET.compressions) break;
      const before = frame.length;
      this.log.writeChunk(frame, chunk);
      spent.compressions = compressions;
      spent.bytes += Math.max(frame.length - before, LEAST_CHUNK_BYTES);
      chunks.held.add({ x, y, z, isStale: false });
    }
    if (index > awaited) missing.splice(awaited, index - awaited);
  }

  /** A client takes sky that it has not been sent for air, so it is told of what is built there but must wait. */
  private warnOfBuiltSky({ chunks, frame }: Viewer, missing: readonly Located[]): void {
    const { grid } = this.tables;
    for (const place of missing) {
      const { x, y, z } = place;
      if (y * 32 < grid.top || chunks.held.at(place)) continue;
      writePlace(frame, OP.dropChunk, place);
      chunks.held.add({ x, y, z, isStale: true });
    }
  }
}

function adjoins(place: Located, { x, y, z }: Located): boolean {
  return Math.max(Math.abs(place.x - x), Math.abs(place.y - y), Math.abs(place.z - z)) <= 1;
}
