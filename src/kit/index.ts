export type { Catalogue, ItemType, Recipe, Stack, Weapon } from "./catalogue.ts";
export { ATTACKS } from "./combat.ts";
export type { Agent } from "./creatures/agent.ts";
export type { RoadDefinition, SiteDefinition } from "./creatures/atlas.ts";
export type { FerryOptions } from "./creatures/ferries.ts";
export { type TradeOptions, trade } from "./creatures/merchant.ts";
export { attackers, flee, follow, hunt, notice, type ReactionOptions } from "./creatures/reactions.ts";
export { idle, patrol, wander } from "./creatures/routines.ts";
export type { CreatureDefinition } from "./creatures/settings.ts";
export type { Filter, Lookout } from "./creatures/sight.ts";
export { talk } from "./creatures/talk.ts";
export type { Explanation } from "./creatures/thinking.ts";
export { travel } from "./creatures/travel.ts";
export {
  action,
  type Behaviour,
  condition,
  cooldown,
  type Status,
  type Steps,
  selector,
  sequence,
  timeout,
} from "./creatures/tree.ts";
export type { WildlifeDefinition } from "./creatures/wildlife.ts";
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
