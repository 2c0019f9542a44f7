import { MAX_ENTITIES } from "../../entity/entity-table.ts";
import type { Located } from "../../math/cell-map.ts";
import type { Box, Vec3 } from "../../math/vector.ts";
import { FLAG } from "../../physics/bodies.ts";
import { fail } from "../../schema/checks.ts";
import { type Frame, TERRAIN_ID } from "../../space/frame.ts";
import { RegionSearch } from "../../space/region-search.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";
import { forEachChunk } from "../../voxel/grid-region.ts";
import type { Entity } from "../../world/entity.ts";
import type { Hull } from "../../world/hull.ts";
import type { BlockDataSection, StoredBlockData } from "./block-data-section.ts";
import { SheetMaker } from "./entity-sheet.ts";
import type { HullSection, StoredHull } from "./hull-section.ts";
import { KEY, placeKey } from "./keys.ts";
import { Draft, decodeRecord } from "./record.ts";
import { checkStoredEntity } from "./record-checks.ts";
import { positionOf, Revival } from "./revival.ts";
import type { Desk } from "./section.ts";
import type { StoredEntity } from "./stored-entity.ts";

/** A hull that moves brings back those that are moored this near, and keeps those within twice that from being moored. */
export const HAILING_BLOCKS = 40;
const ENTITY_COST = 8;

export interface MooredHull {
  readonly hull: StoredHull;
  readonly blockData: readonly StoredBlockData[];
  readonly riders: readonly StoredEntity[];
}

/** An entity whose kind the game does not declare. */
export interface InLimbo {
  readonly entity: StoredEntity;
  /** In the world, for if its hull has gone when it comes back. */
  readonly at: Vec3;
}

/** The cells that a hull and its riders may touch, and this many more all round. */
export function reachOf({ reach }: Frame, spareBlocks: number): Box {
  const corner = (first: number, spare: number): Vec3 =>
    [0, 1, 2].map((axis) => Math.floor(reach[first + axis] + spare)) as Vec3;
  return { min: corner(0, -spareBlocks), max: corner(3, spareBlocks) };
}

/** A moored hull's key says where it is, so that finding it takes no reading. */
export function readMooredKey(key: string): { id: number; reach: Box } {
  const [id, ...faces] = key.slice(KEY.mooredHulls.length).split(",").map(Number);
  return { id, reach: { min: faces.slice(0, 3) as Vec3, max: faces.slice(3) as Vec3 } };
}

/** Takes entities and hulls out of memory when their ground goes, and puts them back when their records arrive. */
export class Shelf {
  readonly sheets: SheetMaker;
  readonly revival: Revival;
  /** Told the key of each parcel of entities and each moored hull that is put away. */
  onShelved: ((key: string) => void) | undefined;
  private readonly desk: Desk;
  private readonly hulls: HullSection;
  private readonly blockData: BlockDataSection;
  private readonly search: RegionSearch;
  private readonly near: Frame[] = [];

  constructor(desk: Desk, hulls: HullSection, blockData: BlockDataSection) {
    const { tables } = desk;
    this.desk = desk;
    this.hulls = hulls;
    this.blockData = blockData;
    this.sheets = new SheetMaker(tables);
    this.revival = new Revival(tables, desk.undeclared, this.sheets.kept);
    this.search = new RegionSearch(tables.space, tables.entities);
    tables.observers.push({ chunkExpiring: (place) => this.clear(place) });
  }

  /** Takes entities out of the tables. The function that is returned can be called in any later tick. */
  takeOut(entities: readonly Entity[]): () => StoredEntity[] {
    const captured = this.sheets.capture(entities.map(({ slot }) => slot));
    for (const { id, slot } of entities) {
      this.desk.tables.remove(slot);
      this.sheets.kept.delete(id);
    }
    return captured;
  }

  /** An entity whose kind is not declared goes to limbo instead. One whose hull has gone is put `elsewhere`. */
  putBack(stored: StoredEntity, elsewhere?: Vec3): Entity | undefined {
    const { tables, ledger, undeclared } = this.desk;
    const { id, trait } = stored;
    const home =
      stored.frame === TERRAIN_ID ? tables.space.terrain : tables.fleet.hulls.get(stored.frame)?.vessel.frame;
    const frame = home ?? tables.space.terrain;
    if (tables.game.kinds.find(trait.kind) === undefined) {
      const waiting: InLimbo = { entity: stored, at: frame.now.worldPoint(positionOf(stored)) };
      ledger.store(`${KEY.limbo}${encodeURIComponent(trait.kind)}/${id}`, Draft.of(waiting));
      undeclared.noteName("kind", trait.kind);
      return undefined;
    }
    const entity = this.revival.revive(stored, frame);
    if (home === undefined && elsewhere) entity.teleport(elsewhere);
    return entity;
  }

  /** Brings back a parcel or a moored hull. */
  admit(key: string, record: Uint8Array | undefined): void {
    const { tables, ledger, simulation } = this.desk;
    const moored = key.startsWith(KEY.mooredHulls) ? decodeRecord<MooredHull>(record, key) : undefined;
    const entities = moored?.riders ?? decodeRecord<StoredEntity[]>(record, key);
    if (tables.entities.count + entities.length > MAX_ENTITIES)
      fail(key, `its entities stay stored, because the world has its limit of ${MAX_ENTITIES} in memory`);
    // A fault must show before the record is given up.
    for (const stored of entities) checkStoredEntity(stored);
    if (moored) {
      const hull = this.hulls.revive(moored.hull);
      for (const data of moored.blockData) this.blockData.revive(data);
      const [x, y, z] = reachOf(hull.vessel.frame, 0).min.map((part) => part >> 5);
      simulation.ground.touch({ x, y, z });
      tables.events.raise("hullLoad", { hull });
    }
    ledger.store(key, undefined);
    for (const stored of entities) this.bringBack(stored);
  }

  /** Its surroundings may have changed while it was away, so it wakes. */
  bringBack(stored: StoredEntity, elsewhere?: Vec3): void {
    const { tables, simulation } = this.desk;
    const entity = this.putBack(stored, elsewhere);
    if (entity === undefined) return;
    tables.physics.bodies.wake(entity.slot);
    if (stored.frame === TERRAIN_ID) simulation.ground.touch(tables.space.chunkAround(entity.slot));
    tables.events.raise("load", { entity });
  }

  private clear(place: Located): void {
    const { tables } = this.desk;
    const { region } = this.search;
    this.aimAt(place);
    const frames = this.near.slice(0, tables.space.hulls.near(region, this.near));
    this.shelveEntities(place);
    for (const { id } of frames) {
      const hull = tables.fleet.hulls.get(id);
      if (hull && this.mayMoor(hull, place)) this.moor(hull, place);
    }
  }

  private aimAt({ x, y, z }: Located): void {
    for (let side = 0; side < 6; side++) this.search.region[side] = ([x, y, z][side % 3] + +(side > 2)) * CHUNK_SIZE;
  }

  private unloads({ slot }: Entity): boolean {
    const { game, entities, physics } = this.desk.tables;
    return game.kinds.all[entities.kinds[slot]].unloads && !physics.bodies.has(slot, FLAG.commanded);
  }

  private entitiesIn(place: Located): Entity[] {
    const { space, game, handles } = this.desk.tables;
    const { search } = this;
    this.aimAt(place);
    search.search(space.terrain, game.layers.everyEntity);
    const found = Array.from(search.found.subarray(0, search.count), (slot) => handles[slot]).filter((entity) => {
      const { x, y, z } = space.chunkAround(entity.slot);
      return x === place.x && y === place.y && z === place.z && this.unloads(entity);
    });
    return found.sort((a, b) => a.id - b.id);
  }

  private announce(entities: readonly Entity[]): void {
    const { tables, simulation } = this.desk;
    for (const entity of entities) if (entity.exists) tables.events.deliver("unload", { entity }, simulation.guard);
  }

  private shelveEntities(place: Located): void {
    const told = this.entitiesIn(place);
    if (told.length === 0) return;
    this.announce(told);
    // A handler may have moved or removed any of them.
    const entities = this.entitiesIn(place);
    if (entities.length === 0) return;
    const key = `${KEY.parcels}${placeKey(place)}/${entities[0].id}`;
    this.shelve(key, new Draft(this.takeOut(entities), ENTITY_COST * entities.length));
  }

  /** A hull stays while it has somewhere to go, or anything near it or on it needs it. */
  private mayMoor(hull: Hull, expiring: Located): boolean {
    const { tables, simulation } = this.desk;
    const { frame } = hull.vessel;
    if (!hull.vessel.course.unloads || hull.vessel.isUnderOrders || tables.fleet.expiries.has(hull.id)) return false;
    let isInUse = false;
    forEachChunk(reachOf(frame, 0), (x, y, z) => {
      isInUse ||= simulation.ground.isInUse(x, y, z);
    });
    if (isInUse || !hull.riders().every((rider) => this.unloads(rider))) return false;
    const { min, max } = reachOf(frame, 2 * HAILING_BLOCKS);
    const near = this.near.slice(0, tables.space.hulls.near(Float64Array.of(...min, ...max), this.near));
    const isPassed = near.some((other) => other !== frame && !other.before.equals(other.now));
    if (isPassed) simulation.ground.touch(expiring);
    return !isPassed;
  }

  private moor(hull: Hull, expiring: Located): void {
    const { tables, simulation } = this.desk;
    this.announce(hull.riders());
    if (hull.exists) tables.events.deliver("hullUnload", { hull }, simulation.guard);
    if (!hull.exists || !this.mayMoor(hull, expiring)) return;
    const { min, max } = reachOf(hull.vessel.frame, 0);
    const cost = ENTITY_COST * (4 + hull.vessel.frame.riders.size);
    const blockData = this.blockData.describeAll(hull.blocks);
    const stored = this.hulls.withdraw(hull);
    const riders = this.takeOut(hull.riders());
    tables.fleet.remove(hull);
    const moored = (): MooredHull => ({ hull: stored(), blockData, riders: riders() });
    this.shelve(KEY.mooredHulls + [hull.id, ...min, ...max].join(), new Draft(moored, cost));
  }

  private shelve(key: string, draft: Draft): void {
    this.desk.ledger.store(key, draft);
    this.onShelved?.(key);
  }
}
