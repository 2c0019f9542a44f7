import { CellMap, type Located } from "../../math/cell-map.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";
import { forEachChunk } from "../../voxel/grid-region.ts";
import { AIR } from "../../voxel/palette.ts";
import { REGION_RANK } from "../../world/ground.ts";
import type { TerrainJobs, TerrainResult } from "../../world/terrain-jobs.ts";
import type { Realm } from "../realm.ts";
import type { Keeper } from "./keeper.ts";
import { chunkKey, KEY, placeIn, placeKey } from "./keys.ts";
import { listPlaces, type MarkedPlace } from "./places.ts";
import { Draft, encodeRecord } from "./record.ts";
import { HAILING_BLOCKS, reachOf, readMooredKey } from "./shelf.ts";

/** Also the most that can arrive in one tick. Few enough that a nearer chunk never waits long behind far ones. */
const MAX_UNDER_WAY = 64;
const UNDER_WAY = -1;
const RETRY_TICKS = 30;
/** The fastest hull goes less than `HAILING_BLOCKS` in this time. */
const HAILING_TICKS = 4;

interface Order extends Located {
  /** Which queue it is in, or `UNDER_WAY`. */
  rank: number;
}

interface Delivery {
  /** Undefined where the blocks were known already. Null for sky that was seen when the terrain's top was lower. */
  readonly blocks: Uint8Array | TerrainResult | null | undefined;
  readonly shelved: readonly (readonly [key: string, record: Uint8Array | undefined])[];
}

/** Fetches what the world wants of each chunk, lowest rank first: its blocks, and all that was put away there. */
export class Supply {
  private readonly realm: Realm;
  private readonly keeper: Keeper;
  private readonly jobs: TerrainJobs;
  private readonly orders = new CellMap<Order>();
  private readonly queues: Set<Order>[] = [];
  private readonly underWay = new Set<Order>();
  private readonly deliveries = new Map<Order, Delivery>();
  /** The keys of the parcels and moored hulls in each chunk. */
  private readonly shelved = new CellMap<Located & { readonly keys: Set<string> }>();
  private readonly moored = new Map<number, string>();
  private readonly fetching = new Set<string>();
  private pausedUntilTick = 0;
  private hasSavedOrders = true;

  constructor(realm: Realm, keeper: Keeper, jobs: TerrainJobs) {
    const { tables } = realm;
    this.realm = realm;
    this.keeper = keeper;
    this.jobs = jobs;
    realm.shelf.onShelved = (key) => {
      for (const place of this.list(key)) this.orderIfHeld(place);
    };
    tables.observers.push({
      chunkWanted: (x, y, z, rank) => this.order(x, y, z, rank),
      chunkUnwanted: (place) => tables.blocks.isAwaited(place) || this.cancel(place),
      editQueued: ({ x, y, z }) => this.order(x, y, z, REGION_RANK),
    });
  }

  /** Notes a parcel or moored hull that is in the store, and returns the chunks that it is in. */
  list(key: string): Located[] {
    const places = placesOf(key);
    if (key.startsWith(KEY.mooredHulls)) this.moored.set(readMooredKey(key).id, key);
    for (const place of places)
      (this.shelved.at(place) ?? this.shelved.add({ ...place, keys: new Set() })).keys.add(key);
    return places;
  }

  /** Asks for a hull if it is moored, and returns whether it was. */
  hail(hullId: number): boolean {
    const key = this.moored.get(hullId);
    if (key === undefined) return false;
    const [{ x, y, z }] = placesOf(key);
    this.order(x, y, z, 0);
    return true;
  }

  /** Asks for a chunk unless nothing is missing there, or raises the priority of the order for it. */
  order(x: number, y: number, z: number, rank: number): void {
    if (this.realm.tables.grid.find(x, y, z) !== undefined && this.shelved.get(x, y, z) === undefined) return;
    const order = this.orders.get(x, y, z) ?? this.orders.add({ x, y, z, rank: Infinity });
    if (rank >= order.rank) return;
    this.queues[order.rank]?.delete(order);
    order.rank = rank;
    while (this.queues.length <= rank) this.queues.push(new Set());
    this.queues[rank].add(order);
  }

  /** Call at the end of each tick. */
  dispatch(): void {
    const { tick } = this.realm.tables;
    if (this.moored.size > 0 && tick % HAILING_TICKS === 0) this.hailAhead();
    if (tick < this.pausedUntilTick || this.keeper.isBackedUp) return;
    const orders: Order[] = [];
    for (const queue of this.queues) {
      for (const order of queue) {
        if (this.underWay.size + orders.length >= MAX_UNDER_WAY) break;
        orders.push(order);
      }
    }
    this.fetch(orders);
  }

  /** Loads what has arrived. A chunk whose generator failed or whose record is damaged is reported, and stays unknown. */
  admit(): void {
    if (this.deliveries.size === 0) return;
    const { deeds, simulation } = this.realm;
    // In the order that they were asked for, whichever worker was quickest.
    for (const order of [...this.underWay].filter((each) => this.deliveries.has(each))) {
      const { blocks, shelved } = this.deliveries.get(order) as Delivery;
      this.deliveries.delete(order);
      this.underWay.delete(order);
      this.orders.delete(order);
      if (blocks !== undefined) simulation.guard("terrain", () => this.admitBlocks(order, blocks));
      for (const [key, record] of shelved) {
        this.unlist(key);
        deeds.unshelve(key, record);
      }
      // More may have been put away there meanwhile.
      if (blocks === undefined || this.realm.tables.grid.chunks.at(order)) this.orderIfHeld(order);
    }
  }

  /** The orders are saved so that, on the same store and generator, each arrives on the tick that it would have. */
  capture(): void {
    if (this.orders.items.length === 0 && !this.hasSavedOrders) return;
    const all: Order[] = [];
    for (const queue of [this.underWay, ...this.queues]) for (const order of queue) all.push(order);
    const stored = listPlaces(all, ({ rank }) => rank);
    this.hasSavedOrders = all.length > 0;
    this.realm.ledger.store(KEY.orders, this.hasSavedOrders ? Draft.of(stored, all.length / 50) : undefined);
  }

  restore(places: readonly MarkedPlace[]): void {
    for (const { x, y, z, mark } of places) this.order(x, y, z, Math.max(mark, 0));
    this.fetch(places.flatMap((place) => (place.mark === UNDER_WAY && this.orders.at(place)) || []));
  }

  private orderIfHeld({ x, y, z }: Located): void {
    if (this.realm.simulation.ground.isHeld(x, y, z)) this.order(x, y, z, REGION_RANK);
  }

  private cancel(place: Located): void {
    const order = this.orders.at(place);
    if (order === undefined || order.rank === UNDER_WAY) return;
    this.queues[order.rank].delete(order);
    this.orders.delete(order);
  }

  private unlist(key: string): void {
    this.fetching.delete(key);
    if (key.startsWith(KEY.mooredHulls)) this.moored.delete(readMooredKey(key).id);
    for (const place of placesOf(key)) {
      const keys = this.shelved.at(place)?.keys;
      if (keys?.delete(key) && keys.size === 0) this.shelved.delete(place);
    }
  }

  /** A hull must not sail through one that is moored. */
  private hailAhead(): void {
    for (const frame of this.realm.tables.space.hulls.all) {
      if (frame.before.equals(frame.now)) continue;
      forEachChunk(reachOf(frame, HAILING_BLOCKS), (x, y, z) => {
        const keys = this.shelved.get(x, y, z)?.keys ?? [];
        for (const key of keys) if (key.startsWith(KEY.mooredHulls)) this.hail(readMooredKey(key).id);
      });
    }
  }

  private fetch(orders: readonly Order[]): void {
    if (orders.length === 0) return;
    const { tables, simulation } = this.realm;
    const plans = orders.map((order) => {
      const shelved = [...(this.shelved.at(order)?.keys ?? [])].filter((key) => !this.fetching.has(key)).sort();
      const isKnown = tables.grid.find(order.x, order.y, order.z) !== undefined;
      this.queues[order.rank].delete(order);
      order.rank = UNDER_WAY;
      this.underWay.add(order);
      for (const key of shelved) this.fetching.add(key);
      return { order, shelved, own: isKnown ? [] : [chunkKey(order), KEY.seenSky + placeKey(order)] };
    });
    const deliver = (found: ReadonlyMap<string, Uint8Array | undefined>): void => {
      for (const { order, own, shelved: keys } of plans) {
        const { x, y, z } = order;
        const shelved = keys.map((key) => [key, found.get(key)] as const);
        const arrive = (blocks: Delivery["blocks"]): unknown => this.deliveries.set(order, { blocks, shelved });
        const [record, seen] = own.map((key) => found.get(key));
        if (own.length === 0 || record) arrive(record);
        else if (y * CHUNK_SIZE >= tables.grid.top) arrive(new Uint8Array(0));
        else if (seen) arrive(null);
        else this.jobs.generate({ x, y, z, seed: simulation.seed }, arrive);
      }
    };
    this.keeper.read(
      plans.flatMap(({ own, shelved }) => [...own, ...shelved]),
      deliver,
      (error) => {
        simulation.report(error, "loading");
        this.pausedUntilTick = tables.tick + RETRY_TICKS;
        for (const { order, shelved } of plans) {
          for (const key of shelved) this.fetching.delete(key);
          this.underWay.delete(order);
          this.orders.delete(order);
          this.order(order.x, order.y, order.z, 0);
        }
      },
    );
  }

  private admitBlocks({ x, y, z }: Located, arrived: Uint8Array | TerrainResult | null): void {
    const { deeds, tables, desk } = this.realm;
    if (arrived instanceof Uint8Array) {
      deeds.loadChunk({ x, y, z }, arrived);
      return;
    }
    if (arrived && "error" in arrived)
      throw new Error(`Generating the chunk at ${[x * 32, y * 32, z * 32]} failed: ${arrived.error}`);
    const states = arrived?.chunk.states.map((state) => tables.grid.palette.idOf(state, "terrain")) ?? [AIR];
    const record = encodeRecord(desk.blocks.describe(states, arrived?.packed));
    deeds.loadChunk({ x, y, z }, record, { states, cells: arrived?.chunk.cells });
  }
}

function placesOf(key: string): Located[] {
  if (key.startsWith(KEY.parcels)) return [placeIn(key, KEY.parcels.length)];
  const places: Located[] = [];
  forEachChunk(readMooredKey(key).reach, (x, y, z) => places.push({ x, y, z }));
  return places;
}
