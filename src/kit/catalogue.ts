import { checkMovement, checkObject, type Field, type Fields, fail, lookUp, t } from "../index.ts";
import type {
  Counts,
  EffectDefinition,
  EffectUse,
  ItemDefinition,
  KitDefinition,
  WeaponDefinition,
} from "./definition.ts";

/** The most of one item that a stack, a recipe or a move can name. */
export const MAX_COUNT = 1_000_000;
export const MAX_BAG_SLOTS = 256;
export const COUNT = t.int({ min: 1, max: MAX_COUNT });
/** Stacks name their items as text, so that those of an item that has been removed from the kit stay where they are. */
export const ITEM_NAME = t.string({ max: 128 });
export const ID = t.int({ min: 0 });
export const TICK = t.int({ min: 0 });
export const HAND = "hand";

export interface Stack<Item extends string = string> {
  readonly item: Item;
  readonly count: number;
}

export type Weapon = Required<Omit<WeaponDefinition, "ammo" | "effect">> & Pick<WeaponDefinition, "ammo" | "effect">;

export interface ItemType extends Omit<ItemDefinition, "weapon"> {
  readonly name: string;
  readonly label: string;
  readonly stack: number;
  readonly weapon: Weapon | undefined;
}

export interface Recipe {
  readonly name: string;
  readonly needs: readonly Stack[];
  readonly gives: readonly Stack[];
}

const BUILT_IN_EFFECTS: Record<string, EffectDefinition> = {
  stun: { stuns: true, movement: { speed: 0, jumpHeight: 0, climbSpeed: 0 } },
  cloak: { hides: true },
};

const KIT_FIELDS = ["items", "recipes", "effects", "chests", "looks", "starts", "bagSize", "chestSize", "fistDamage"];
const ANYTHING = { ...t.object({}), check: (value: unknown) => value } as Field;
const NAME = t.string({ max: 64 });
export const SECONDS = t.number({ min: 0, max: 1e7 });

/** An object whose fields may all be left out. */
export function options(fields: Fields): Field<object> {
  return t.object(Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, t.optional(field)])));
}

/** A table of declarations, each checked and compiled. */
export function compileTable<Given, Compiled>(
  table: Readonly<Record<string, Given>> | undefined,
  path: string,
  compile: (given: Given, path: string, name: string) => Compiled,
): Map<string, Compiled> {
  checkObject(table ?? {}, path);
  return new Map(Object.entries(table ?? {}).map(([name, given]) => [name, compile(given, `${path}.${name}`, name)]));
}

function completeWeapon({ kind = "melee", ...given }: WeaponDefinition): Weapon {
  const { damage, cooldown = 0.5, reach = kind === "melee" ? 3.5 : 64, speed = 40, gravity = 10, ammo, effect } = given;
  return { kind, damage, cooldown, reach, speed, gravity, ammo, effect };
}

/** A kit's definition, checked. */
export class Catalogue {
  readonly items: ReadonlyMap<string, ItemType>;
  readonly recipes: ReadonlyMap<string, Recipe>;
  readonly effects: ReadonlyMap<string, EffectDefinition>;
  readonly looks: ReadonlyMap<string, string>;
  readonly starts: ReadonlyMap<string, readonly Stack[]>;
  readonly chests: readonly string[];
  /** The places where items are equipped, with the hand first. */
  readonly slots: readonly string[];
  readonly bagSize: number;
  readonly chestSize: number;
  readonly fist: Weapon;
  readonly itemField: Field<string>;
  readonly effectField: Field<string>;

  constructor(definition: KitDefinition) {
    checkObject(definition, "defineKit", KIT_FIELDS);
    const names = [...compileTable(definition.items, "items", () => {}).keys()];
    if (names.length === 0) fail("items", "a kit needs at least one");
    this.itemField = t.oneOf(names.map((name) => ITEM_NAME.check(name, "items: a name")));
    this.effects = compileTable({ ...BUILT_IN_EFFECTS, ...definition.effects }, "effects", (effect, path) => {
      const flags = { stuns: t.boolean(), hides: t.boolean() };
      options({ ...flags, movement: ANYTHING, damagePerSecond: t.int({ min: -MAX_COUNT, max: MAX_COUNT }) }).check(
        effect,
        path,
      );
      checkMovement(effect.movement ?? {}, `${path}.movement`);
      return effect;
    });
    this.effectField = t.oneOf([...this.effects.keys()]);
    this.items = compileTable(definition.items, "items", (item, path, name) => this.compileItem(item, path, name));
    this.recipes = compileTable(definition.recipes, "recipes", (recipe, path, name) => {
      checkObject(recipe, path, ["needs", "gives"]);
      const needs = this.stacksOf(recipe.needs, `${path}.needs`);
      if (needs.length === 0) fail(`${path}.needs`, "it needs nothing, so it could be made without end");
      return { name, needs, gives: this.stacksOf(recipe.gives, `${path}.gives`) };
    });
    this.looks = compileTable(definition.looks, "looks", (color, path) => checkColor(color, path));
    this.starts = compileTable(definition.starts, "starts", (counts, path) => this.stacksOf(counts, path));
    this.chests = t.list(NAME).check(definition.chests ?? [], "chests");
    this.slots = [...new Set([HAND, ...[...this.items.values()].flatMap(({ slot }) => slot ?? [])])];
    const size = t.int({ min: 1, max: MAX_BAG_SLOTS });
    this.bagSize = size.check(definition.bagSize ?? 24, "bagSize");
    this.chestSize = size.check(definition.chestSize ?? 27, "chestSize");
    this.fist = completeWeapon({
      damage: t.int({ min: 0, max: MAX_COUNT }).check(definition.fistDamage ?? 1, "fistDamage"),
    });
    for (const [name, stacks] of this.starts)
      if (this.slotsFor(stacks) > this.bagSize)
        fail(`starts.${name}`, `it does not fit in a bag of ${this.bagSize} slots`);
  }

  item(name: string, path = "item"): ItemType {
    return lookUp(this.items, name, "item", path);
  }

  /** For a name that came from a stack. An item that is no longer declared does nothing, but can still be carried. */
  stored(name: string): ItemType {
    return this.items.get(name) ?? { name, label: name, stack: MAX_COUNT, weapon: undefined };
  }

  stacksOf(counts: Counts, path: string): Stack[] {
    checkObject(counts, path, [...(this.items?.keys() ?? [])]);
    return Object.entries(counts).map(([item, count]) => ({ item, count: COUNT.check(count, `${path}.${item}`) }));
  }

  /** Enough slots for these items, however they are packed. */
  slotsFor(stacks: readonly Stack[]): number {
    return stacks.reduce((slots, { item, count }) => slots + Math.ceil(count / this.stored(item).stack), 0);
  }

  private compileItem(item: ItemDefinition, path: string, name: string): ItemType {
    const effect = t.object({ name: this.effectField, seconds: SECONDS }) as Field<EffectUse>;
    const damage = t.int({ min: 0, max: MAX_COUNT });
    const weapon = options({
      ...{ kind: t.oneOf(["melee", "hitscan", "projectile"]), damage, cooldown: SECONDS, ammo: this.itemField, effect },
      ...{
        reach: t.number({ min: 0, max: 512 }),
        speed: t.number({ min: 1, max: 1000 }),
        gravity: t.number({ min: 0, max: 1000 }),
      },
    });
    options({
      ...{ label: NAME, color: NAME, icon: t.string(), stack: COUNT, block: NAME, from: t.list(NAME), slot: NAME },
      ...{ armour: t.number({ min: 0, max: 1 }), weapon, consume: options({ heals: damage, effect }) },
    }).check(item, path);
    if (item.weapon) damage.check(item.weapon.damage, `${path}.weapon.damage`);
    if (item.color !== undefined) checkColor(item.color, `${path}.color`);
    const slot = item.slot ?? (item.weapon && HAND);
    const { label = name, stack = slot === undefined ? 64 : 1 } = item;
    return { ...item, name, label, stack, slot, weapon: item.weapon && completeWeapon(item.weapon) };
  }
}

function checkColor(color: string, path: string): string {
  return /^#([0-9a-f]{3}){1,2}$/i.test(color) ? color : fail(path, 'expected a colour such as "#88aa44"');
}
