export type { Catalogue, ItemType, Recipe, Stack, Weapon } from "./catalogue.ts";
export { ATTACKS } from "./combat.ts";
export type {
  EffectDefinition,
  ItemDefinition,
  KitDefinition,
  RecipeDefinition,
  WeaponDefinition,
} from "./definition.ts";
export type { Holder } from "./holders.ts";
export { defineKit, type Kit } from "./kit.ts";
export type { ChatRange, KitNames, Side, Slots, Trade } from "./names.ts";
export type { Harm, KitSettings, LootEntry } from "./settings.ts";
export type { Move } from "./transfer.ts";
