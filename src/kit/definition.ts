import type { MovementSettings } from "../index.ts";

/** How many of each item. */
export type Counts<Item extends string = string> = { readonly [Name in Item]?: number };

export interface EffectUse<Effect extends string = string> {
  readonly name: Effect;
  readonly seconds: number;
}

export interface WeaponDefinition<Item extends string = string, Effect extends string = string> {
  /** "melee" by default. */
  kind?: "melee" | "hitscan" | "projectile";
  damage: number;
  /** Seconds between uses. 0.5 by default. */
  cooldown?: number;
  /** 3.5 blocks for melee and 64 for hitscan by default. */
  reach?: number;
  /** A projectile's. 40 blocks a second, and 10 blocks a second each second, by default. */
  speed?: number;
  gravity?: number;
  /** An item of which each use takes one. */
  ammo?: Item;
  /** Put on what it hurts. */
  effect?: EffectUse<Effect>;
}

export interface ItemDefinition<Item extends string = string, Effect extends string = string> {
  /** What players read. Its name by default. */
  label?: string;
  color?: string;
  /** A PNG file in the game's assets. */
  icon?: string;
  /** How many fit in a slot. 64 by default, and 1 for what is equipped. */
  stack?: number;
  /** The block that it places, and that gives it when broken. */
  block?: string;
  /** Further blocks that give it, such as "grass" for dirt. */
  from?: readonly string[];
  /** Where it is equipped. "hand" for a weapon by default. */
  slot?: string;
  /** The share of a weapon's damage that it stops while it is equipped. */
  armour?: number;
  weapon?: WeaponDefinition<Item, Effect>;
  /** What consuming one does. */
  consume?: { heals?: number; effect?: EffectUse<Effect> };
}

export interface EffectDefinition {
  /** Settings that hold while it lasts. */
  movement?: Partial<Omit<MovementSettings, "climbs">>;
  /** Whether it stops all actions but talking and cancelling. */
  stuns?: boolean;
  /** Whether it hides its bearer from other players. */
  hides?: boolean;
  /** Health lost each second, or gained if it is negative. */
  damagePerSecond?: number;
}

export interface RecipeDefinition<Item extends string = string> {
  needs: Counts<Item>;
  gives: Counts<Item>;
}

export type BuiltInEffect = "stun" | "cloak";

export interface KitDefinition<
  Item extends string = string,
  Effect extends string = string,
  Recipe extends string = string,
  Look extends string = string,
  Start extends string = string,
> {
  items: Record<Item, ItemDefinition<NoInfer<Item>, NoInfer<Effect> | BuiltInEffect>>;
  recipes?: Record<Recipe, RecipeDefinition<NoInfer<Item>>>;
  /** Beside `stun` and `cloak`. */
  effects?: Record<Effect, EffectDefinition>;
  /** The blocks that hold items. */
  chests?: readonly string[];
  /** Colours that a new character chooses among. */
  looks?: Record<Look, string>;
  /** Sets of items that a new character chooses among. With only one, and no looks, nobody is asked. */
  starts?: Record<Start, Counts<NoInfer<Item>>>;
  /** Slots in a bag and in a chest. 24 and 27 by default. */
  bagSize?: number;
  chestSize?: number;
  /** What an empty hand does. 1 by default. */
  fistDamage?: number;
}
