import type {
  Entity,
  GameDefinition,
  Hull,
  Names,
  Part,
  ReadonlyVec3,
  RulesDefinition,
  Scene,
  Stowed,
  World,
} from "../index.ts";
import { Catalogue, type Stack, type Weapon } from "./catalogue.ts";
import { weaponOf } from "./combat.ts";
import { craftable } from "./crafting.ts";
import { type FerryOptions, startFerry } from "./creatures/ferries.ts";
import type { TravellerOptions } from "./creatures/population.ts";
import type { Explanation } from "./creatures/thinking.ts";
import { discard } from "./death.ts";
import { extendGame } from "./declarations.ts";
import type { BuiltInEffect, KitDefinition } from "./definition.ts";
import { dropItems, give } from "./drops.ts";
import { applyEffect, hindrance, removeEffect } from "./effects.ts";
import { damage, heal } from "./health.ts";
import { bagOf, chestAt, countIn, equipmentOf, type Holder } from "./holders.ts";
import type { KitEntity, KitHull, KitNames, KitWorld, Own } from "./names.ts";
import { type Launch, launchProjectile } from "./projectiles.ts";
import { kitRules } from "./rules.ts";
import { checkSettings, type KitSettings, populationOf } from "./settings.ts";
import { accept, endTrade, offer, startTrade } from "./trade.ts";
import { type Move, transfer } from "./transfer.ts";

/** Why something could not be done, in words for a player, or undefined if it was done. */
type Refusal = string | undefined;

/** Health, items, trade and chat for a game. Pass it to `defineGame`, and its `rules` to `defineRules`, under `with`. */
export interface Kit<
  Item extends string = string,
  Effect extends string = string,
  Recipe extends string = string,
  Look extends string = string,
  Start extends string = string,
> extends Part<KitNames<Item, Effect, Recipe, Look, Start>> {
  readonly catalogue: Catalogue;
  /** Give the game's names, as in `kit.rules<NamesOf<typeof game>>({ ... })`, to have them checked in the settings. */
  rules<N extends Names = Names>(settings?: KitSettings<Item, N>): RulesDefinition;

  bag<N extends Names>(entity: Entity<N> | Stowed<N>): Holder;
  equipment<N extends Names>(entity: Entity<N> | Stowed<N>): Holder;
  chest<N extends Names>(grid: Scene<N> | Hull<N>, cell: ReadonlyVec3): Holder;
  count(holder: Holder, item: Item): number;
  /** The one way that items move, appear and vanish. It makes all of the moves or none. */
  transfer<N extends Names>(world: Scene<N>, moves: readonly Move<Item>[]): Refusal;
  /** Makes items in a bag. What does not fit lands at the entity's feet. */
  give<N extends Names>(world: World<N>, entity: Entity<N>, stack: Stack<Item>): void;
  /** Puts items on the ground. Without `from` they are made. */
  drop<N extends Names>(
    world: World<N>,
    items: Omit<Move<Item>, "to" | "toSlot">,
    spot: { at: ReadonlyVec3; on?: Hull<N> | undefined; velocity?: ReadonlyVec3 },
  ): Refusal;
  wears<N extends Names>(entity: Entity<N>, item: Item): boolean;
  /** Removes an entity and destroys what it carries. Unlike `despawn`, it keeps the census true. */
  discard<N extends Names>(world: World<N>, entity: Entity<N>): void;
  /** How many times an entity's bag has what each recipe needs. Those that it cannot make are left out. */
  craftable<N extends Names>(entity: Entity<N>): Map<Recipe, number>;

  /** Returns the points taken. What it kills dies later in the tick. */
  damage<N extends Names>(
    world: Scene<N>,
    target: Entity<N> | Hull<N>,
    points: number,
    blame?: { by?: Entity<N> | undefined; cause?: string },
  ): number;
  heal<N extends Names>(target: Entity<N> | Hull<N>, points: number): number;
  launch<N extends Names>(world: World<N>, launch: Launch<Effect, Entity<N>>): Entity<N>;
  applyEffect<N extends Names>(world: World<N>, entity: Entity<N>, name: Effect, seconds: number): void;
  /** Ends one effect, or all. */
  removeEffect<N extends Names>(entity: Entity<N>, name?: Effect): void;
  /** Why an entity cannot act, for a game's own actions to refuse with. */
  hindrance<N extends Names>(entity: Entity<N>): Refusal;
  weapon<N extends Names>(entity: Entity<N>): Weapon;

  /** These let any entity with a bag trade, as players do through actions. */
  startTrade<N extends Names>(world: World<N>, one: Entity<N>, other: Entity<N>): Refusal;
  offer<N extends Names>(world: World<N>, party: Entity<N>, stack: Stack<Item>): Refusal;
  accept<N extends Names>(world: World<N>, party: Entity<N>, version: number): Refusal;
  endTrade<N extends Names>(world: World<N>, party: Entity<N>, reason: string): void;

  /** Which branch of its tree a creature is in, and why. Undefined for an entity with no brain. */
  explain<N extends Names>(world: World<N>, entity: Entity<N>): Explanation | undefined;
  /** Stops what a creature is doing, so that it chooses afresh. */
  interrupt<N extends Names>(world: World<N>, entity: Entity<N>): void;
  /** Starts a traveller at a site. It is stowed, and takes a body within a second if a player is near. */
  addTraveller<N extends Names>(
    world: World<N>,
    kind: Exclude<N["kind"], "player">,
    options: TravellerOptions,
  ): Stowed<N>;
  /** Where a traveller is, whether or not it has a body. Undefined once it has gone. */
  locate<N extends Names>(world: World<N>, id: number): ReadonlyVec3 | undefined;
  /** Has a hull fly between the berths of some sites for ever, with or without a player near. */
  startFerry<N extends Names>(world: World<N>, hull: Hull<N>, options: FerryOptions): void;
}

/** Checks a kit's definition, and throws an error that names the first field that is wrong. */
export function defineKit<
  Item extends string,
  Effect extends string = never,
  Recipe extends string = never,
  Look extends string = never,
  Start extends string = never,
>(definition: KitDefinition<Item, Effect, Recipe, Look, Start>): Kit<Item, Effect | BuiltInEffect, Recipe, Look, Start>;
export function defineKit(definition: KitDefinition): object {
  const catalogue = new Catalogue(definition);
  const withCatalogue =
    <Args extends unknown[], Result>(work: (catalogue: Catalogue, ...args: Args) => Result) =>
    (...args: Args): Result =>
      work(catalogue, ...args);
  return {
    catalogue,
    extend: (game: GameDefinition) => extendGame(catalogue, game),
    rules: (settings: KitSettings<string, Own> = {}) => kitRules(catalogue, checkSettings(catalogue, settings)),
    bag: bagOf,
    equipment: withCatalogue(equipmentOf),
    chest: withCatalogue(chestAt),
    count: (holder: Holder, item: string) => countIn(holder, catalogue.item(item, "count").name),
    transfer: withCatalogue(transfer),
    give: withCatalogue(give),
    drop: withCatalogue(dropItems),
    wears: (entity: KitEntity, item: string) =>
      countIn(equipmentOf(catalogue, entity), catalogue.item(item, "wears").name) > 0,
    discard: withCatalogue(discard),
    craftable: withCatalogue(craftable),
    damage,
    heal,
    launch: launchProjectile,
    applyEffect: withCatalogue(applyEffect),
    removeEffect: withCatalogue(removeEffect),
    hindrance: withCatalogue(hindrance),
    weapon: withCatalogue(weaponOf),
    startTrade,
    offer: withCatalogue(offer),
    accept: withCatalogue(accept),
    endTrade,
    explain: (world: KitWorld, entity: KitEntity) => populationOf(world).thinking.explain(entity),
    interrupt: (world: KitWorld, entity: KitEntity) => populationOf(world).thinking.interrupt(entity),
    addTraveller: (world: KitWorld, kind: string, options: TravellerOptions) =>
      populationOf(world).addTraveller(kind, options),
    locate: (world: KitWorld, id: number) => world.entity(id)?.position ?? populationOf(world).journeys.locate(id),
    startFerry: (world: KitWorld, hull: KitHull, options: FerryOptions) =>
      startFerry(world, populationOf(world).atlas, hull, options),
  } satisfies Record<Exclude<keyof Kit, "names">, unknown>;
}
