import type { Located } from "../../math/cell-map.ts";
import type { Box } from "../../math/vector.ts";
import { CHUNK_SIZE, type Chunk, type ChunkBlocks } from "../../voxel/chunk.ts";
import { chunkKey, KEY, placeIn, placeKey } from "./keys.ts";
import { bytesOf, Draft, decodeRecord, doublesOf } from "./record.ts";
import { type Desk, decodeFamily, decodeOne, type Records } from "./section.ts";
import type { StoredChunk, StoredEdits } from "./stored-blocks.ts";

/** Stands among the resident records for a chunk above the terrain's top that is stored and not loaded. */
export const AWAY_IN_SKY = new Uint8Array(0);
const SEEN = Draft.of(true);

interface StoredGround {
  /** Doubles: x, y and z of each chunk that is loaded. */
  readonly loaded: Uint8Array;
  /** The same for each that lingers, and then the tick when it goes. */
  readonly idle: Uint8Array;
  readonly anchors: readonly (readonly [number, Located])[];
  readonly regions: readonly (readonly [string, Box])[];
}

function listPlaces<Place extends Located>(
  places: readonly Place[],
  fourth: ((place: Place) => number) | undefined,
): Uint8Array {
  const numbers = new Float64Array(places.length * (fourth ? 4 : 3));
  let at = 0;
  for (const place of places) {
    numbers[at++] = place.x;
    numbers[at++] = place.y;
    numbers[at++] = place.z;
    if (fourth) numbers[at++] = fourth(place);
  }
  return bytesOf(numbers);
}

function readPlaces(bytes: Uint8Array, stride: number): (Located & { fourth: number })[] {
  const numbers = doublesOf(bytes);
  return Array.from({ length: numbers.length / stride }, (_, index) => {
    const [x, y, z, fourth] = numbers.subarray(index * stride, (index + 1) * stride);
    return { x: x | 0, y: y | 0, z: z | 0, fourth };
  });
}

/** The chunks that were loaded when these resident records were saved. */
export function loadedIn(records: Records): Located[] {
  return readPlaces(decodeOne<StoredGround>(records, KEY.ground).loaded, 3);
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
        // It may be sky that has just become a chunk.
        if (chunk.isEmpty) this.savedRevision = -1;
      },
      editQueued: (place) => this.queued.set(KEY.edits + placeKey(place), place),
      chunkWanted: (x, y, z, _, isFirstToWant) => {
        if (isFirstToWant && y * CHUNK_SIZE >= tables.grid.top) ledger.store(KEY.seenSky + placeKey({ x, y, z }), SEEN);
      },
      chunkUnloaded: (chunk) => {
        if (this.edited.delete(chunk)) ledger.store(chunkKey(chunk), desk.blocks.draft(chunk));
        ledger.reside(chunkKey(chunk), chunk.y * CHUNK_SIZE >= tables.grid.top ? new Draft(AWAY_IN_SKY) : undefined);
      },
    });
  }

  /** Loads a chunk from its record. One that is new from the generator comes with its `blocks`. */
  admit(place: Located, record: Uint8Array, blocks?: ChunkBlocks): void {
    const { tables, ledger, simulation } = this.desk;
    const key = chunkKey(place);
    const loaded = blocks ?? this.desk.blocks.revive(decodeRecord<StoredChunk>(record, key));
    if (tables.blocks.isAwaited(place)) this.queued.set(KEY.edits + placeKey(place), place);
    if (blocks) ledger.store(key, new Draft(record, 0));
    ledger.reside(key, new Draft(record));
    this.savedRevision = -1;
    simulation.ground.touch(place);
    tables.blocks.load(place, loaded);
  }

  capture(): void {
    const { tables, ledger, blocks, simulation } = this.desk;
    const { ground } = simulation;
    for (const chunk of this.edited) ledger.put(chunkKey(chunk), blocks.draft(chunk));
    this.edited.clear();
    for (const [key, place] of this.queued) {
      const edits = tables.blocks.waiting.at(place)?.edits.slice();
      ledger.put(key, edits && new Draft(() => blocks.describeEdits(edits), 20));
    }
    this.queued.clear();
    if (this.savedRevision === ground.revision) return;
    this.savedRevision = ground.revision;
    const stored: StoredGround = {
      loaded: listPlaces(tables.grid.chunks.items, undefined),
      idle: listPlaces([...ground.idleOrder], ({ dueTick }) => dueTick),
      anchors: [...ground.anchors].sort(([a], [b]) => a - b),
      regions: [...ground.regions],
    };
    ledger.put(KEY.ground, Draft.of(stored, tables.grid.chunks.items.length / 30));
  }

  restoreChunks(records: Records): void {
    const { tables, ledger, blocks } = this.desk;
    for (const [key, bytes] of records) {
      if (!key.startsWith(KEY.chunks)) continue;
      ledger.reside(key, new Draft(bytes));
      if (bytes.length === 0) tables.grid.markAway(placeIn(key, KEY.chunks.length));
    }
    for (const place of loadedIn(records)) tables.grid.load(place, blocks.revive(decodeOne(records, chunkKey(place))));
  }

  /** Wants the ground that was wanted. Call once the chunks are back. */
  restoreNeeds(records: Records): void {
    const { tables, blocks, simulation } = this.desk;
    const { ground } = simulation;
    const stored = decodeOne<StoredGround>(records, KEY.ground);
    for (const idle of readPlaces(stored.idle, 4)) ground.touch(idle, idle.fourth);
    for (const [id, centre] of stored.anchors) ground.anchor(id, centre);
    for (const [name, region] of stored.regions) ground.keep(name, region);
    // The game's view may have shrunk.
    for (const chunk of tables.grid.chunks.items) ground.touch(chunk);
    for (const [key, waiting] of decodeFamily<StoredEdits>(records, KEY.edits)) {
      const place = placeIn(key, KEY.edits.length);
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
