import { BODY, FLAG } from "../../physics/bodies.ts";
import { VESSEL } from "../../physics/hull/vessel.ts";
import { show } from "../../schema/checks.ts";
import { unpackCells } from "../../voxel/chunk-codec.ts";
import { cellAt } from "../../voxel/edit.ts";
import { readPages } from "../save/entity-pages.ts";
import { HULL_NUMBERS, readHulls, type StoredHull } from "../save/hull-section.ts";
import { KEY, placeIn } from "../save/keys.ts";
import { decodeRecord, doublesOf, hashRecord } from "../save/record.ts";
import type { Records } from "../save/section.ts";
import type { StoredChunk } from "../save/stored-blocks.ts";
import type { StoredEntity } from "../save/stored-entity.ts";

/** One value that a replay got otherwise than the recording has it. */
export interface Difference {
  /** Such as "wolf 12", "hull 3" or "the world". */
  readonly subject: string;
  /** The id, if the subject is an entity. */
  readonly entityId?: number;
  /** Such as "health.points" or "position". */
  readonly field: string;
  readonly recorded: unknown;
  readonly replayed: unknown;
}

const MAX_DIFFERENCES = 20;
/** The engine's own bookkeeping, which is shown only where nothing else differs. */
const INNER_FIELDS = ["clearGround", "flags", "extents"];
const ROW_FIELDS = {
  velocity: BODY.velocity,
  air: BODY.air,
  wish: BODY.wish,
  push: BODY.pushX,
  clearGround: BODY.clear,
  yaw: BODY.yaw,
  pitch: BODY.pitch,
  standingHeight: BODY.standingHeight,
  friction: BODY.friction,
};
const HULL_FIELDS = {
  position: HULL_NUMBERS.now,
  rotation: HULL_NUMBERS.now + 3,
  before: HULL_NUMBERS.before,
  bounds: HULL_NUMBERS.bounds,
  extents: HULL_NUMBERS.extents,
  expiry: HULL_NUMBERS.expiry,
  velocity: HULL_NUMBERS.state + VESSEL.velocity,
  spin: HULL_NUMBERS.state + VESSEL.spin,
  steering: HULL_NUMBERS.state + VESSEL.held,
};
const SUBJECTS = [
  [KEY.data, "world data"],
  [KEY.timers, "timers"],
  [KEY.areas, "areas"],
  [KEY.searches, "path searches"],
  [KEY.scheduler, "path searches"],
  [KEY.blockData, "block data"],
  [KEY.edits, "waiting edits"],
  [KEY.ground, "the loaded ground"],
  [KEY.head, "the world"],
];

/** Cuts doubles into fields, each of which runs to the start of the next. */
function named(bytes: Uint8Array, starts: Record<string, number>): Record<string, unknown> {
  const numbers = [...doublesOf(bytes)];
  const entries = Object.entries(starts).map(([name, start], index, all) => {
    const part = numbers.slice(start, all[index + 1]?.[1]);
    return [name, part.length === 1 ? part[0] : part];
  });
  return Object.fromEntries(entries);
}

function describeEntity({ trait, place, row, components, flags, frame, owner, player, kept }: StoredEntity): object {
  return {
    ...Object.fromEntries(Object.entries(components).map(([name, { value }]) => [name, value])),
    ...named(place, { position: 0, size: 3 }),
    ...named(row, ROW_FIELDS),
    ...{ kind: trait.kind, layer: trait.layer, movement: trait.movement, hull: frame, owner, player, kept },
    grounded: (flags & FLAG.grounded) !== 0,
    asleep: (flags & FLAG.asleep) !== 0,
    flags,
  };
}

function describeHull({ numbers, course, chunks, records, components }: StoredHull): object {
  return {
    ...named(numbers, HULL_FIELDS),
    course,
    components,
    chunks,
    blocks: records.map((bytes) => hashRecord("", bytes)),
  };
}

function* compare(path: string, recorded: unknown, replayed: unknown): Generator<Omit<Difference, "subject">> {
  if (typeof recorded !== "object" || typeof replayed !== "object" || !recorded || !replayed) {
    if (!Object.is(recorded, replayed)) yield { field: path, recorded, replayed };
    return;
  }
  const [first, second] = [recorded, replayed] as Record<string, unknown>[];
  const isNumbers =
    recorded instanceof Uint8Array ||
    (Array.isArray(recorded) && recorded.every((part) => typeof part === "number") && recorded.length > 0);
  for (const key of new Set([...Object.keys(first), ...Object.keys(second)])) {
    if (!isNumbers) yield* compare(path ? `${path}.${key}` : key, first[key], second[key]);
    else if (!Object.is(first[key], second[key])) return yield { field: path, recorded, replayed };
  }
}

function* compareById<Item extends { id: number }>(
  [recorded, replayed]: readonly Item[][],
  describe: (item: Item) => object,
  subjectOf: (item: Item) => Pick<Difference, "subject" | "entityId">,
): Generator<Difference> {
  const [first, second] = [recorded, replayed].map((items) => new Map(items.map((item) => [item.id, item])));
  for (const [id, item] of [...new Map([...second, ...first])].sort(([a], [b]) => a - b)) {
    const [was, is] = [first.get(id), second.get(id)];
    if (was && is) for (const found of compare("", describe(was), describe(is))) yield { ...subjectOf(item), ...found };
    else yield { ...subjectOf(item), field: "exists", recorded: was !== undefined, replayed: is !== undefined };
  }
}

function* compareChunks(key: string, records: readonly (Uint8Array | undefined)[]): Generator<Difference> {
  const place = placeIn(key, KEY.chunks.length);
  const [was, is] = records.map((bytes) => {
    if (!bytes?.length) return undefined;
    const { states, cells } = decodeRecord<StoredChunk>(bytes, key);
    return { names: states.map((state) => JSON.stringify(state)), cells: cells && unpackCells(cells, states.length) };
  });
  if (!was || !is) {
    yield {
      subject: `the chunk at ${show(cellAt(place, 0))}`,
      field: "is loaded with several blocks",
      recorded: !!was,
      replayed: !!is,
    };
    return;
  }
  for (let index = 0; index < (was.cells?.length ?? is.cells?.length ?? 1); index++) {
    const [recorded, replayed] = [was, is].map(({ names, cells }) => names[cells?.[index] ?? 0]);
    if (recorded === replayed) continue;
    const subject = `the cell ${show(cellAt(place, index))}`;
    yield { subject, field: "block", recorded: JSON.parse(recorded), replayed: JSON.parse(replayed) };
  }
}

function* compareAll(both: readonly Records[]): Generator<Difference> {
  yield* compareById(both.map(readPages), describeEntity, ({ id, trait }) => ({
    subject: `${trait.kind} ${id}`,
    entityId: id,
  }));
  yield* compareById(both.map(readHulls), describeHull, ({ id }) => ({ subject: `hull ${id}` }));
  for (const key of [...new Set(both.flatMap((records) => [...records.keys()]))].sort()) {
    const records = both.map((each) => each.get(key));
    const [was, is] = records.map((bytes) => bytes && hashRecord(key, bytes));
    const subject = SUBJECTS.find(([family]) => key.startsWith(family))?.[1];
    if (was === is) continue;
    if (key.startsWith(KEY.chunks)) yield* compareChunks(key, records);
    if (subject === undefined) continue;
    const [recorded, replayed] = records.map((bytes) => bytes && decodeRecord(bytes, key));
    for (const found of compare("", recorded, replayed)) yield { subject, ...found };
  }
}

/** The first few differences between two worlds' resident records, with entities first. */
export function findDifferences(recorded: Records, replayed: Records): Difference[] {
  const found: Difference[] = [];
  const inner: Difference[] = [];
  for (const difference of compareAll([recorded, replayed])) {
    (INNER_FIELDS.includes(difference.field) ? inner : found).push(difference);
    if (found.length === MAX_DIFFERENCES) break;
  }
  return found.length > 0 ? found : inner.slice(0, MAX_DIFFERENCES);
}
