import { checkObject, type Entity, fail, type Hull, type Names, type Player, t, type World } from "../index.ts";
import { type Catalogue, COUNT, compileTable, MAX_COUNT, options, SECONDS } from "./catalogue.ts";
import type { Population } from "./creatures/population.ts";
import type { PopulationSettings } from "./creatures/settings.ts";
import type { KitWorld, Own } from "./names.ts";

export interface LootEntry<Item extends string = string> {
  item: Item;
  /** A number, or the least and the most. 1 by default. */
  count?: number | readonly [least: number, most: number];
  /** From 0 to 1. 1 by default. */
  chance?: number;
}

export interface Harm<N extends Names = Names> {
  readonly target: Entity<N> | Hull<N>;
  readonly amount: number;
  /** Who did it, if they are still there. */
  readonly by: Entity<N> | undefined;
  /** "melee", "hitscan", "projectile", "fall", "crush", an effect's name, or what the game passed. */
  readonly cause: string;
}

/** What only the server knows of a kit. */
export interface KitSettings<Item extends string = string, N extends Names = Names>
  extends PopulationSettings<Item, N> {
  /** By kind: what its corpse has beside what it carried. */
  loot?: { readonly [Kind in N["kind"]]?: readonly LootEntry<Item>[] };
  /** 300, 300 and 3 by default. */
  corpseSeconds?: number;
  dropSeconds?: number;
  respawnSeconds?: number;
  /** A fall costs a point for each block past this. 4 by default, and Infinity for none. */
  safeFallBlocks?: number;
  /** Lost each half second while crushed. 4 by default. */
  crushDamage?: number;
  /** How far nearby chat is heard. 32 by default. */
  nearBlocks?: number;
  /** False spares the target. A predicting client does not ask it, and is corrected. */
  mayHurt?(world: World<N>, harm: Harm<N>): boolean;
  onHurt?(world: World<N>, harm: Harm<N>): void;
  /** Before a creature is removed, or a player waits to respawn. */
  onDeath?(
    world: World<N>,
    death: { entity: Entity<N>; corpse: Entity<N>; by: Entity<N> | undefined; cause: string },
  ): void;
  onRespawn?(world: World<N>, player: Player<N>): void;
  /** A hull's health has run out. By default it is despawned. */
  onWreck?(world: World<N>, wreck: { hull: Hull<N>; by: Entity<N> | undefined }): void;
  /** True lets a viewer see an entity that an effect hides. */
  seesHidden?(entity: Entity<N>, viewer: Player<N>): boolean;
}

const NUMBERS = {
  corpseSeconds: 300,
  dropSeconds: 300,
  respawnSeconds: 3,
  safeFallBlocks: 4,
  crushDamage: 4,
  nearBlocks: 32,
};
const HOOKS = ["mayHurt", "onHurt", "onDeath", "onRespawn", "onWreck", "seesHidden"] as const;
/** So that a corpse has room for all of its table, whatever is rolled. */
export const MAX_LOOT_SLOTS = 512;

export type Settings = Omit<KitSettings<string, Own>, "loot"> &
  typeof NUMBERS & { readonly loot: ReadonlyMap<string, readonly Required<LootEntry>[]> };

type WorldSettings = Settings & { readonly population: Population };

const byWorld = new WeakMap<KitWorld, WorldSettings>();

export function checkSettings(catalogue: Catalogue, given: KitSettings<string, Own>): Settings {
  checkObject(given, "kit.rules", [
    "loot",
    "creatures",
    "sites",
    "roads",
    "wildlife",
    ...Object.keys(NUMBERS),
    ...HOOKS,
  ]);
  for (const hook of HOOKS)
    if (given[hook] !== undefined && typeof given[hook] !== "function") fail(hook, "expected a function");
  const numbers = Object.entries(NUMBERS).map(([key, usual]) => {
    const value = given[key as keyof typeof NUMBERS] ?? usual;
    const field = key === "crushDamage" ? t.int({ min: 0, max: MAX_COUNT }) : SECONDS;
    return [key, key === "safeFallBlocks" && value === Infinity ? value : field.check(value, key)];
  });
  const loot = compileTable(given.loot, "loot", (entries, path) => checkLoot(catalogue, entries ?? [], path));
  return { ...given, ...Object.fromEntries(numbers), loot };
}

function checkLoot(catalogue: Catalogue, entries: readonly LootEntry[], path: string): Required<LootEntry>[] {
  if (!Array.isArray(entries)) fail(path, "expected a list of { item, count, chance }");
  const checked = entries.map(({ count = 1, ...entry }: LootEntry, index) => {
    const at = `${path}[${index}]`;
    options({ item: catalogue.itemField, chance: t.number({ min: 0, max: 1 }) }).check(entry, at);
    const [least, most] = Array.isArray(count) ? count : [count, count];
    t.int({ min: 0, max: COUNT.check(most, `${at}.count`) }).check(least, `${at}.count`);
    return {
      item: catalogue.item(entry.item, `${at}.item`).name,
      count: [least, most] as const,
      chance: entry.chance ?? 1,
    };
  });
  if (catalogue.slotsFor(checked.map(({ item, count }) => ({ item, count: count[1] }))) > MAX_LOOT_SLOTS)
    fail(path, `it could fill over ${MAX_LOOT_SLOTS} slots`);
  return checked;
}

export function attachSettings(world: KitWorld, settings: WorldSettings): void {
  for (const kind of settings.loot.keys()) world.game.kinds.get(kind, "loot");
  byWorld.set(world, settings);
}

export function settingsOf(world: KitWorld): WorldSettings {
  return byWorld.get(world) ?? fail("kit", "its rules are missing. Add with: [kit.rules()] to defineRules.");
}

export function populationOf(world: KitWorld): Population {
  return settingsOf(world).population;
}
