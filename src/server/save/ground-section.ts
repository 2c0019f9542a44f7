import type { Located } from "../../math/cell-map.ts";
import type { Box } from "../../math/vector.ts";
import { checkInteger } from "../../schema/checks.ts";
import { CHUNK_SIZE, type Chunk, type ChunkBlocks } from "../../voxel/chunk.ts";
import { checkRegion } from "../../world/blocks.ts";
import { chunkKey, KEY, placeIn, placeKey } from "./keys.ts";
import { listPlaces, readPlaces } from "./places.ts";
import { Draft, decodeRecord } from "./record.ts";
import { checkPlace } from "./record-checks.ts";
import { type Desk, decodeFamily, decodeOne, type Records } from "./section.ts";
import type { StoredChunk, StoredEdits } from "./stored-blocks.ts";

/** Stands among the resident records for a chunk above the terrain's top that is stored and not loaded. */
export const AWAY_IN_SKY = new Uint8Array(0);
const SEEN = Draft.of(true);

/** Stands in a list of loaded chunks for one of several states, which has a resident record of its own. */
const MIXED = -1;

interface StoredGround {
  /** Whole numbers: x, y and z of each loaded chunk, and then `MIXED` or the index of its one state in `plain`. */
  readonly loaded: Uint8Array;
  readonly plain: StoredChunk["states"];
  /** The same for each chunk that lingers, ending with the low bits of the tick when it goes. */
  readonly idle: Uint8Array;
  readonly anchors: readonly (readonly [number, Located])[];
  readonly regions: readonly (readonly [string, Box])[];
}

function isMixed({ states }: ChunkBlocks): boolean {
  return states.length > 1;
}

/** The chunks whose records belong among these resident records. */
export function mixedChunksIn(records: Records): Located[] {
  return readPlaces(decodeOne<StoredGround>(records, KEY.ground).loaded).filter(({ mark }) => mark === MIXED);
}

/**
 * The terrain: every chunk that has ever been loaded, which of them are now, and the edits that wait for others.
 * Nothing that has been seen is generated again, so a new generator changes only new ground.
 */
export class GroundSection {
  private readonly desk: Desk;
  private readonly edited = new Set<Chunk>();
  private readonly queued = new Map<string, Located>();
  private savedRevision = -1;

  constructor(desk: Desk) {
    const { tables, ledger } = desk;
    this.desk = desk;
    tables.observers.push({
      editing: (frame, chunk) => {
        if (frame.isHull || this.edited.has(chunk)) return;
        this.edited.add(chunk);
        if (!isMixed(chunk)) this.savedRevision = -1;
      },
      editQueued: (place) => this.queued.set(KEY.edits + placeKey(place), place),
      chunkWanted: (x, y, z, _, isFirstToWant) => {
        if (isFirstToWant && y * CHUNK_SIZE >= tables.grid.top) ledger.store(KEY.seenSky + placeKey({ x, y, z }), SEEN);
      },
      chunkUnloaded: (chunk) => {
        const key = chunkKey(chunk);
        const isEdited = this.edited.delete(chunk);
        if (isEdited) ledger.store(key, desk.blocks.draft(chunk));
        if (chunk.y * CHUNK_SIZE >= tables.grid.top) ledger.reside(key, new Draft(AWAY_IN_SKY));
        else if (isEdited || isMixed(chunk)) ledger.reside(key, undefined);
      },
    });
  }

  /** Loads a chunk from its record. One that is new from the generator comes with its `blocks`. */
  admit(place: Located, record: Uint8Array, blocks?: ChunkBlocks): void {
    const { tables, ledger, simulation } = this.desk;
    const key = chunkKey(checkPlace(place));
    const loaded = blocks ?? this.desk.blocks.revive(decodeRecord<StoredChunk>(record, key));
    if (tables.blocks.isAwaited(place)) this.queued.set(KEY.edits + placeKey(place), place);
    if (blocks) ledger.store(key, new Draft(record, 0));
    if (isMixed(loaded)) ledger.reside(key, new Draft(record));
    this.savedRevision = -1;
    simulation.ground.touch(place);
    tables.blocks.load(place, loaded);
  }

  capture(): void {
    const { tables, ledger, blocks, simulation } = this.desk;
    const { ground } = simulation;
    for (const chunk of this.edited) {
      ledger.put(chunkKey(chunk), blocks.draft(chunk));
      if (isMixed(chunk)) continue;
      ledger.reside(chunkKey(chunk), undefined);
      this.savedRevision = -1;
    }
    this.edited.clear();
    for (const [key, place] of this.queued) {
      const edits = tables.blocks.waiting.at(place)?.edits.slice();
      ledger.put(key, edits && new Draft(() => blocks.describeEdits(edits), 20));
    }
    this.queued.clear();
    if (this.savedRevision === ground.revision) return;
    this.savedRevision = ground.revision;
    const plain: number[] = [];
    const markOf = (chunk: Chunk): number => {
      if (isMixed(chunk)) return MIXED;
      const known = plain.indexOf(chunk.states[0]);
      return known >= 0 ? known : plain.push(chunk.states[0]) - 1;
    };
    const stored: StoredGround = {
      loaded: listPlaces(tables.grid.chunks.items, markOf),
      plain: blocks.describe(plain, undefined).states,
      idle: listPlaces([...ground.idleOrder], ({ dueTick }) => dueTick | 0),
      anchors: [...ground.anchors].sort(([a], [b]) => a - b),
      regions: [...ground.regions],
    };
    ledger.put(KEY.ground, Draft.of(stored, tables.grid.chunks.items.length / 50));
  }

  restoreChunks(records: Records): void {
    const { tables, ledger, blocks } = this.desk;
    for (const [key, bytes] of records) {
      if (!key.startsWith(KEY.chunks)) continue;
      ledger.reside(key, new Draft(bytes));
      if (bytes.length === 0) tables.grid.markAway(placeIn(key, KEY.chunks.length));
    }
    const { loaded, plain } = decodeOne<StoredGround>(records, KEY.ground);
    const states = plain.map((state) => blocks.findState(state));
    for (const place of readPlaces(loaded)) {
      const own = place.mark === MIXED ? blocks.revive(decodeOne(records, chunkKey(place))) : undefined;
      tables.grid.load(
        place,
        own ?? {
          states: [states[checkInteger(place.mark, "a chunk's state", 0, states.length - 1)]],
          cells: undefined,
        },
      );
    }
  }

  /** Wants the ground that was wanted. Call once the chunks are back. */
  restoreNeeds(records: Records): void {
    const { tables, blocks, simulation } = this.desk;
    const { ground } = simulation;
    const stored = decodeOne<StoredGround>(records, KEY.ground);
    for (const idle of readPlaces(stored.idle)) ground.touch(idle, tables.tick + ((idle.mark - tables.tick) | 0));
    for (const [id, centre] of stored.anchors) ground.anchor(id, checkPlace(centre));
    for (const [name, region] of stored.regions)
      ground.keep(name, checkRegion(region.min, region.max, "a kept region"));
    // The game's view may have shrunk.
    for (const chunk of tables.grid.chunks.items) ground.touch(chunk);
    for (const [key, waiting] of decodeFamily<StoredEdits>(records, KEY.edits)) {
      const place = checkPlace(placeIn(key, KEY.edits.length));
      const edits = blocks.reviveEdits(waiting);
      // Its top may have come down, and left open sky here.
      const chunk = tables.grid.editable(place);
      for (const edit of chunk ? edits : []) tables.blocks.apply(chunk as Chunk, edit);
      if (chunk) continue;
      tables.blocks.waiting.add({ ...place, edits });
      this.queued.set(key, place);
    }
  }
}
