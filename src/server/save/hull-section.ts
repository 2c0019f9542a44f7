import type { Located } from "../../math/cell-map.ts";
import { Placement } from "../../math/placement.ts";
import { checkPlacement, checkRouteStop, checkVesselState } from "../../physics/hull/check-motion.ts";
import { COURSE_FIELD, type Course } from "../../physics/hull/course.ts";
import { VESSEL } from "../../physics/hull/vessel.ts";
import { checkNumber } from "../../schema/checks.ts";
import type { Chunk } from "../../voxel/chunk.ts";
import { MAX_HULL_BLOCKS } from "../../world/blocks.ts";
import type { Hull } from "../../world/hull.ts";
import type { BlockDataSection } from "./block-data-section.ts";
import { KEY, placeKey } from "./keys.ts";
import { bytesOf, Draft, decodeRecord, doublesOf } from "./record.ts";
import { checkId, checkPlace } from "./record-checks.ts";
import { refitComponents } from "./refit-components.ts";
import { type Desk, decodeOne, extentsOf, type Records, restoreExtents } from "./section.ts";
import type { StoredChunk } from "./stored-blocks.ts";
import type { Kept, StoredEntity } from "./stored-entity.ts";

/** A hull's numbers: an origin and a rotation for each of its placements, and then as the names say. */
export const HULL_NUMBERS = { now: 0, before: 7, bounds: 14, extents: 20, expiry: 26, state: 27 } as const;
const NUMBER_COUNT = HULL_NUMBERS.state + VESSEL.length;

/** What seldom changes. */
export interface HullFrame extends Pick<StoredEntity, "components" | "kept"> {
  readonly course: Course;
  readonly chunks: readonly Located[];
}

export interface StoredHull extends HullFrame {
  readonly id: number;
  readonly numbers: Uint8Array;
  /** The record of each of `chunks`. */
  readonly records: readonly Uint8Array[];
}

/** A hull, and what the store has of it. */
interface Tracked {
  readonly hull: Hull;
  numbers: Float64Array | undefined;
  course: Course | undefined;
  components: object | undefined;
  /** What it was loaded with that the game does not declare. */
  kept: Kept | undefined;
  /** By chunk, once it has been captured. */
  readonly drafts: Map<Chunk, Draft>;
}

const scratch = new Float64Array(NUMBER_COUNT);

function keysOf(id: number): { numbers: string; frame: string; chunk(place: Located): string } {
  const numbers = KEY.hulls + id;
  return { numbers, frame: `${numbers}/frame`, chunk: (place) => `${numbers}/${placeKey(place)}` };
}

/** The hulls in a world's resident records, in the order of their ids. */
export function readHulls(records: Records): StoredHull[] {
  const ids = [...records.keys()].flatMap((key) => (key.startsWith(KEY.hulls) && +key.slice(KEY.hulls.length)) || []);
  return ids
    .sort((a, b) => a - b)
    .map((id) => {
      const keys = keysOf(id);
      const frame = decodeOne<HullFrame>(records, keys.frame);
      const chunks = frame.chunks.map((place) => records.get(keys.chunk(place)) as Uint8Array);
      return { id, ...frame, numbers: decodeOne(records, keys.numbers), records: chunks };
    });
}

/** The hulls that are in memory. Each has a record for its motion, one for its course, and one for each chunk. */
export class HullSection {
  private readonly desk: Desk;
  private readonly blockData: BlockDataSection;
  private readonly tracked = new Map<number, Tracked>();
  private readonly edited = new Set<Chunk>();

  constructor(desk: Desk, blockData: BlockDataSection) {
    this.desk = desk;
    this.blockData = blockData;
    desk.tables.observers.push({ editing: (frame, chunk) => frame.isHull && this.edited.add(chunk) });
  }

  capture(): void {
    for (const { hull } of this.tracked.values()) if (!hull.exists) this.forget(hull);
    for (const hull of this.desk.tables.fleet.hulls.values()) this.captureHull(hull);
    this.edited.clear();
  }

  /** Takes a hull out of the resident records. The function that is returned can be called in any later tick. */
  withdraw(hull: Hull): () => StoredHull {
    const { numbers, drafts, kept } = this.captureHull(hull);
    const frame = frameOf(hull, kept);
    const chunks = hull.vessel.frame.grid.chunks.items.map((chunk) => drafts.get(chunk) as Draft);
    this.forget(hull);
    return () => ({
      id: hull.id,
      ...frame,
      numbers: bytesOf(numbers as Float64Array),
      records: chunks.map(({ bytes }) => bytes),
    });
  }

  revive(stored: StoredHull): Hull {
    const { id, course, chunks, numbers: bytes, records } = stored;
    const { tables, blocks, ledger, undeclared } = this.desk;
    const keys = keysOf(id);
    const numbers = doublesOf(bytes);
    for (const at of [HULL_NUMBERS.now, HULL_NUMBERS.before]) checkPlacement(numbers, at);
    checkVesselState(numbers.subarray(HULL_NUMBERS.state));
    for (const face of numbers.subarray(HULL_NUMBERS.bounds, HULL_NUMBERS.extents))
      checkNumber(face, "a hull's bounds", -MAX_HULL_BLOCKS, MAX_HULL_BLOCKS);
    for (const place of chunks) checkPlace(place, MAX_HULL_BLOCKS);
    const loaded = chunks.map((place, at) => blocks.revive(decodeRecord<StoredChunk>(records[at], keys.chunk(place))));
    const hull = tables.fleet.add(checkId(id, "a hull's id"), Placement.read(numbers, HULL_NUMBERS.now));
    const { vessel } = hull;
    const { frame } = vessel;
    const tracked = this.track(hull);
    const { drafts } = tracked;
    const { components, kept } = refitComponents(tables.game, undeclared, stored);
    hull.components = components;
    tracked.kept = kept && { components: kept };
    for (const [at, place] of chunks.entries()) {
      const chunk = frame.grid.load(place, loaded[at]);
      vessel.blocksChanged(chunk);
      drafts.set(chunk, new Draft(records[at], 0));
      ledger.put(keys.chunk(place), drafts.get(chunk));
    }
    vessel.course = COURSE_FIELD.check({ ...COURSE_FIELD.initial, ...course }, "course");
    vessel.state.set(numbers.subarray(HULL_NUMBERS.state));
    checkRouteStop(vessel);
    frame.before.copy(Placement.read(numbers, HULL_NUMBERS.before));
    frame.bounds.set(numbers.subarray(HULL_NUMBERS.bounds, HULL_NUMBERS.extents));
    restoreExtents(frame, numbers.subarray(HULL_NUMBERS.extents));
    tables.fleet.setExpiry(id, numbers[HULL_NUMBERS.expiry]);
    tables.space.hulls.update(frame);
    tables.physics.hullChanged(frame);
    return hull;
  }

  private track(hull: Hull): Tracked {
    const tracked = this.tracked.get(hull.id) ?? {
      hull,
      numbers: undefined,
      course: undefined,
      components: undefined,
      kept: undefined,
      drafts: new Map(),
    };
    this.tracked.set(hull.id, tracked);
    return tracked;
  }

  private captureHull(hull: Hull): Tracked {
    const { ledger, blocks, tables } = this.desk;
    const { frame, state, course } = hull.vessel;
    const { items } = frame.grid.chunks;
    const tracked = this.track(hull);
    const keys = keysOf(hull.id);
    if (tracked.course !== course || tracked.components !== hull.components || tracked.drafts.size !== items.length)
      ledger.put(keys.frame, Draft.of(frameOf(hull, tracked.kept)));
    tracked.course = course;
    tracked.components = hull.components;
    for (const chunk of items) {
      if (!this.edited.has(chunk) && tracked.drafts.has(chunk)) continue;
      tracked.drafts.set(chunk, blocks.draft(chunk));
      ledger.put(keys.chunk(chunk), tracked.drafts.get(chunk));
    }
    writePlacement(frame.now, HULL_NUMBERS.now);
    writePlacement(frame.before, HULL_NUMBERS.before);
    scratch.set(frame.bounds, HULL_NUMBERS.bounds);
    scratch.set(extentsOf(frame), HULL_NUMBERS.extents);
    scratch[HULL_NUMBERS.expiry] = tables.fleet.expiries.get(hull.id) ?? Infinity;
    scratch.set(state, HULL_NUMBERS.state);
    if (tracked.numbers?.every((number, at) => Object.is(number, scratch[at]))) return tracked;
    tracked.numbers = scratch.slice();
    ledger.put(keys.numbers, Draft.of(bytesOf(tracked.numbers)));
    return tracked;
  }

  private forget(hull: Hull): void {
    const keys = keysOf(hull.id);
    for (const key of [keys.numbers, keys.frame, ...hull.vessel.frame.grid.chunks.items.map(keys.chunk)])
      this.desk.ledger.put(key, undefined);
    this.blockData.forget(hull.blocks);
    this.tracked.delete(hull.id);
  }
}

function frameOf({ vessel, components }: Hull, kept: Kept | undefined): HullFrame {
  const chunks = vessel.frame.grid.chunks.items.map(({ x, y, z }) => ({ x, y, z }));
  const named = Array.from(components, ([{ name, version }, value]) => [name, { version, value }] as const);
  const course = COURSE_FIELD.check(vessel.course, "course");
  return {
    course,
    chunks,
    components: Object.fromEntries(named.sort(([a], [b]) => (a < b ? -1 : 1))),
    ...(kept && { kept }),
  };
}

function writePlacement({ origin, rotation }: Placement, at: number): void {
  scratch.set(origin, at);
  scratch.set(rotation, at + 3);
}
