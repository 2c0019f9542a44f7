import { hashText } from "../../math/hash.ts";
import { checkInteger } from "../../schema/checks.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";
import { type Game, MAX_VIEW_BLOCKS } from "../../world/game.ts";
import type { Secrets } from "../credentials.ts";
import { AWAY_IN_SKY, mixedChunksIn } from "./ground-section.ts";
import { chunkKey, KEY } from "./keys.ts";
import { type MarkedPlace, readPlaces } from "./places.ts";
import { checkBytes, DamagedError, decodeRecord, orDamaged, unseal } from "./record.ts";
import { checkHead, checkId } from "./record-checks.ts";
import { decodeOne, type Records } from "./section.ts";
import { type InLimbo, readMooredKey } from "./shelf.ts";
import { PAST_KEYS, type Store } from "./store.ts";

/** Rises with every change to any record. The encoding of `Run.format` never changes. */
export const FORMAT_VERSION = 1;

/** Written with every checkpoint. */
export interface Run {
  readonly format: number;
  /** False if the server was still running, so that it may have got further than this. */
  readonly isClosed: boolean;
  readonly recordCount: number;
  /** From `physicsOf`. */
  readonly physics: number;
}

/** All that starting a saved world takes. */
export interface SavedWorld {
  readonly run: Run;
  readonly secrets: Secrets;
  readonly orders: readonly MarkedPlace[];
  readonly records: Records;
  /** The keys of the parcels and moored hulls. */
  readonly shelved: readonly string[];
  /** The kinds that have entities in limbo, and are still not declared. */
  readonly missingKinds: ReadonlySet<string>;
  /** Entities whose kinds are declared again, by key, and the moored hulls that they are on. */
  readonly returning: ReadonlyMap<string, InLimbo>;
  readonly theirHulls: Records;
}

/** Differs between games in which a body at rest might not stay so. */
export function physicsOf({ fingerprint, kinds }: Game): number {
  return hashText(JSON.stringify([fingerprint, kinds.all.map(({ movement }) => movement.settings)]));
}

export function checkFormat(run: Run): void {
  const format = orDamaged("its format", () => checkId(run.format, "format"));
  if (format <= FORMAT_VERSION) return;
  throw new Error(
    `it was saved in format ${format} by a newer Keelstone, and this one reads up to format ${FORMAT_VERSION}`,
  );
}

export function refuseToOpen(cause: Error): never {
  const fault = cause instanceof DamagedError ? `it is damaged: ${cause.message}` : cause.message;
  throw new Error(`The world cannot be opened, because ${fault}. Nothing was changed.`, { cause });
}

function checkSecrets(secrets: Secrets): Secrets {
  return secrets.map(([firstId, secret]) => [checkId(firstId, "id"), checkBytes(secret, "secret")]);
}

function checkOrders(stored: Uint8Array): MarkedPlace[] {
  const orders = readPlaces(stored);
  for (const { mark } of orders) checkInteger(mark, "rank", -1, MAX_VIEW_BLOCKS);
  return orders;
}

/** Reads and checks, and writes nothing. Undefined for a store with no world in it. */
export async function readWorld(store: Store, game: Game): Promise<SavedWorld | undefined> {
  const keysIn = async (family: string): Promise<readonly string[]> => store.keys(family, family + PAST_KEYS);
  const readAll = async (keys: readonly string[]): Promise<[string, Uint8Array][]> => {
    const found = await store.read(keys);
    for (const [index, key] of keys.entries()) unseal(found[index], key);
    return keys.map((key, index) => [key, found[index] as Uint8Array]);
  };
  const [runBytes, secrets, orders] = await store.read([KEY.run, KEY.secrets, KEY.orders]);
  if (runBytes === undefined && (await keysIn("")).length === 0) return undefined;
  const run = decodeRecord<Run>(runBytes, KEY.run);
  checkFormat(run);

  const records = new Map(await readAll(await keysIn(KEY.resident)));
  orDamaged(`the record "${KEY.head}"`, () => checkHead(decodeOne(records, KEY.head)));
  const mixed = orDamaged(`the record "${KEY.ground}"`, () => mixedChunksIn(records));
  for (const [key, bytes] of await readAll(mixed.map(chunkKey))) records.set(key, bytes);
  if (records.size !== run.recordCount)
    throw new DamagedError(`its last save had ${run.recordCount} records, and ${records.size} are there`);
  const lowestSky = chunkKey({ x: 0, y: Math.ceil(game.terrain.top / CHUNK_SIZE), z: 0 }).split(",")[0];
  for (const key of await store.keys(lowestSky, KEY.chunks + PAST_KEYS))
    if (!records.has(key)) records.set(key, AWAY_IN_SKY);

  const moored = await keysIn(KEY.mooredHulls);
  const limbo = await keysIn(KEY.limbo);
  const kindIn = (key: string): string => decodeURIComponent(key.split("/")[1]);
  const found = await readAll(limbo.filter((key) => game.kinds.find(kindIn(key))));
  const returning = new Map(found.map(([key, bytes]) => [key, decodeRecord<InLimbo>(bytes, key)]));
  const homes = new Set(Array.from(returning.values(), ({ entity }) => entity.frame));
  const theirHulls = new Map(await readAll(moored.filter((key) => homes.has(readMooredKey(key).id))));
  return {
    run,
    secrets: orDamaged("its secrets", () => checkSecrets(decodeRecord(secrets, KEY.secrets))),
    orders: orders ? orDamaged("its orders for ground", () => checkOrders(decodeRecord(orders, KEY.orders))) : [],
    records,
    shelved: [...(await keysIn(KEY.parcels)), ...moored.filter((key) => !theirHulls.has(key))],
    missingKinds: new Set(limbo.filter((key) => !returning.has(key)).map(kindIn)),
    returning,
    theirHulls,
  };
}
