import type { StoredBlockData } from "../../server/save/block-data-section.ts";
import { KEY } from "../../server/save/keys.ts";
import { decodeRecord } from "../../server/save/record.ts";
import type { MooredHull } from "../../server/save/shelf.ts";
import type { MemoryStore } from "../../server/save/store.ts";
import type { StoredEntity } from "../../server/save/stored-entity.ts";
import { DEFAULT_WORLD_NAME, type Server } from "../../server/server.ts";
import type { Entity } from "../../world/entity.ts";
import type { ComponentName, Names } from "../../world/names.ts";
import type { World } from "../../world/world.ts";
import { watch } from "./watch.ts";

/** What can be read of an entity wherever it is. An `Entity` is one. */
export interface Counted<N extends Names = Names> {
  readonly id: number;
  readonly kind: N["kind"];
  /** False for one that is unloaded, and for a player who is away. */
  readonly exists: boolean;
  get<Name extends ComponentName<N>>(name: Name): N["components"][Name] | undefined;
}

export function keyInStore(key: string): string {
  return `${DEFAULT_WORLD_NAME}/${key}`;
}

function counted({ id, kind }: Pick<Counted, "id" | "kind">, values: [string, object | undefined][]): Counted {
  const components = new Map(values);
  return { id, kind, exists: false, get: (name) => components.get(name) };
}

export function countStored({ id, trait, components }: StoredEntity): Counted {
  const values = Object.entries(components).map(([name, { value }]): [string, object] => [name, value]);
  return counted({ id, kind: trait.kind }, values);
}

/** Knows the entities that are out of memory: from the store at each start, and then as they go and come back. */
export class Census {
  readonly away = new Map<number, Counted>();
  /** The data on the blocks of each moored hull, by its key. */
  private readonly moored = new Map<string, readonly StoredBlockData[]>();
  private readonly store: MemoryStore;

  constructor(store: MemoryStore) {
    this.store = store;
  }

  attach({ realm }: Server): void {
    const { away } = this;
    const names = realm.tables.game.components.all.map(({ name }) => name);
    const valuesOf = (entity: Entity): [string, object | undefined][] => names.map((name) => [name, entity.get(name)]);
    away.clear();
    for (const entity of this.stored()) away.set(entity.id, entity);
    watch(realm.shelf, "takeOut", (entities) => {
      for (const entity of entities) away.set(entity.id, counted(entity, valuesOf(entity)));
    });
    watch(realm.shelf, "putBack", ({ id }) => away.delete(id));
    this.moored.clear();
    for (const [key, bytes] of this.store.records) this.noteRecord(key.slice(keyInStore("").length), () => bytes);
    watch(realm.ledger, "store", (key, draft) => this.noteRecord(key, () => draft?.bytes));
  }

  /** Each value of one name, on the terrain and on every hull, moored or not. */
  blockData({ tables }: World, name: string): unknown[] {
    const type = tables.game.blockData.get(name, "blockData");
    const values: unknown[] = [];
    for (const { data } of [tables.blocks, ...Array.from(tables.fleet.hulls.values(), ({ blocks }) => blocks)])
      for (const { cells } of data.chunks.items) for (const cell of cells.values()) values.push(cell.get(type));
    for (const { cells } of [...this.moored.values()].flat()) for (const [, cell] of cells) values.push(cell[name]);
    return values.filter((value) => value !== undefined);
  }

  /** Those that the store has as unloaded or away. An entity that is there twice is listed twice. */
  stored(): Counted[] {
    const found: StoredEntity[] = [];
    for (const [key, bytes] of this.store.records) {
      const isIn = (family: string): boolean => key.startsWith(keyInStore(family));
      if (isIn(KEY.parcels)) found.push(...decodeRecord<StoredEntity[]>(bytes, key));
      else if (isIn(KEY.mooredHulls)) found.push(...decodeRecord<MooredHull>(bytes, key).riders);
      else if (isIn(KEY.characters)) found.push(decodeRecord(bytes, key));
    }
    return found.map(countStored);
  }

  private noteRecord(key: string, read: () => Uint8Array | undefined): void {
    const bytes = key.startsWith(KEY.mooredHulls) ? read() : undefined;
    if (bytes) this.moored.set(key, decodeRecord<MooredHull>(bytes, key).blockData);
    else this.moored.delete(key);
  }
}
