import type {
  ActionContext,
  ActionDefinition,
  Entity,
  Hull,
  Names,
  Player,
  ReadonlyVec3,
  Scene,
  World,
} from "../index.ts";
import type { Stack } from "./catalogue.ts";

export type Slots<Item extends string = string> = readonly (Stack<Item> | undefined)[];
/** A player's own bag, what they have equipped, or the chest or corpse that they have open. */
export type Side = "bag" | "equipment" | "opened";
export type ChatRange = "all" | "near";

type Nothing = { readonly "has no fields"?: never };

/** What a kit adds to a game. */
export interface KitNames<
  Item extends string = string,
  Effect extends string = string,
  Recipe extends string = string,
  Look extends string = string,
  Start extends string = string,
> extends Names {
  block: never;
  kind: "corpse" | "drop" | "projectile";
  layer: "corpse" | "drop" | "projectile" | "dead";
  control: never;
  sound: never;
  components: CreatureComponents & {
    health: { readonly points: number; readonly max: number };
    /** Change it only through `transfer`. */
    bag: { readonly size: number; readonly slots: Slots<Item> };
    equipment: { readonly [slot: string]: Stack<Item> | undefined };
    effects: {
      readonly active: readonly { readonly name: Effect; readonly sinceTick: number; readonly untilTick: number }[];
    };
    /** The settings that effects and death have replaced, and what with. */
    usualMovement: {
      readonly settings: readonly { readonly key: string; readonly usual: number; readonly set: number }[];
    };
    hidden: Nothing;
    crushed: Nothing;
    dying: { readonly by?: number; readonly cause: string };
    dead: { readonly respawnTick: number; readonly layer: string };
    look: { readonly color: string };
    corpse: { readonly kind: string; readonly name: string };
    /** A corpse has it until it is empty. */
    lootable: Nothing;
    dropped: Stack<Item> & { readonly fromTick: number };
    expires: { readonly atTick: number };
    flight: Flight<Effect>;
    /** A copy of the chest or corpse that a player has open. */
    opened: {
      readonly entity?: number;
      readonly hull?: number;
      readonly cell?: ReadonlyVec3;
      readonly slots: Slots<Item>;
    };
    invitation: { readonly from: number; readonly name: string; readonly untilTick: number };
    trade: Trade<Item>;
    /** What the HUD tells a player to do next. A marker shows `entity` while it is in view, and otherwise `at`. */
    objective: { readonly text: string; readonly hint: string; readonly at?: ReadonlyVec3; readonly entity?: number };
  };
  blockData: { chest: Slots<Item> };
  messages: {
    chat: { readonly from: number; readonly name: string; readonly text: string; readonly range: ChatRange };
    /** Someone nearby has used their weapon. */
    swing: { readonly by: number };
  };
  timers: { wreck: { readonly hull: number; readonly by?: number } };
  worldData: {
    census: { readonly [Name in Item]: number };
    quietLairs: readonly { readonly name: string; readonly untilTick: number }[];
  };
  choices: { readonly look?: Look; readonly start?: Start };
  actions: {
    strike: Nothing;
    shoot: Nothing;
    launch: Nothing;
    consume: { readonly item: Item };
    open: Nothing;
    close: Nothing;
    loot: Nothing;
    takeAll: Nothing;
    move: Stack<Item> & { readonly from: Side; readonly slot?: number; readonly to: Side; readonly toSlot?: number };
    drop: Stack<Item> & { readonly slot?: number };
    craft: { readonly recipe: Recipe; readonly times?: number };
    invite: Nothing;
    joinTrade: { readonly from: number };
    offer: { readonly item: Item; readonly count: number };
    ask: { readonly item: Item; readonly count: number };
    accept: { readonly version: number };
    cancelTrade: Nothing;
    talk: Nothing;
    say: { readonly text: string; readonly range?: ChatRange };
  };
}

/** The items of a game that has a kit. */
export type ItemOf<N extends Names> = N["components"] extends { bag: { readonly slots: Slots<infer Item> } }
  ? Item
  : string;

export type CreatureComponents = {
  called: { readonly name: string };
  /** What it wanders around: a point in the terrain, or on this hull. */
  home: { readonly at: ReadonlyVec3; readonly hull?: number };
  /** Where it is in its kind's tree. It thinks while it has this. */
  brain: {
    readonly doing: string;
    readonly sinceTick: number;
    readonly target: number;
    readonly count: number;
    readonly place: ReadonlyVec3;
    readonly timers: readonly { readonly node: string; readonly untilTick: number }[];
  };
  memory: {
    readonly entries: readonly {
      readonly of: number;
      readonly what: string;
      readonly strength: number;
      readonly sinceTick: number;
      readonly untilTick: number;
    }[];
  };
  /** Who has spoken to it, until it answers. */
  addressed: { readonly by: number; readonly tick: number };
  wild: { readonly group: string };
  /** It rests at `from` until `leaveTick`. With a `ferry` it goes by that hull, and while stowed it is aboard at `deck`. */
  journey: {
    readonly from: string;
    readonly to: string;
    readonly leaveTick: number;
    readonly ferry?: number;
    readonly deck?: ReadonlyVec3;
  };
  /** A hull's. It is bound for `stops[stop]`, or is docked there until `leaveTick`. */
  ferry: {
    readonly stops: readonly string[];
    readonly seats: readonly ReadonlyVec3[];
    readonly waitSeconds: number;
    readonly altitude: number;
    readonly stop: number;
    readonly leaveTick?: number;
    /** Where it is being steered to, the last bend of a detour, and how its search for one is going. */
    readonly goal?: ReadonlyVec3;
    readonly bend?: ReadonlyVec3;
    readonly tries: number;
    /** How many times running it has been found held up by something. */
    readonly stalls: number;
    readonly search?: number;
  };
};

export interface Flight<Effect extends string = string> {
  readonly at: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
  readonly gravity: number;
  readonly damage: number;
  readonly by?: number;
  readonly effect?: { readonly name: Effect; readonly seconds: number };
  /** Where the targets near it were when it last moved. */
  readonly near: readonly { readonly id: number; readonly at: ReadonlyVec3 }[];
}

/** One party's view of a trade. The other's is its mirror image. */
export interface Trade<Item extends string = string> {
  readonly with: number;
  readonly name: string;
  /** Changes with every change to either offer. An accept names the one that was reviewed. */
  readonly version: number;
  readonly mine: readonly Stack<Item>[];
  readonly theirs: readonly Stack<Item>[];
  readonly accepted: boolean;
  readonly theyAccepted: boolean;
  /** A merchant's customer is shown its stock, the price of the next one of each, and the money still to be offered. */
  readonly wares: readonly (Stack<Item> & { readonly price: number })[];
  readonly buys: readonly { readonly item: Item; readonly price: number }[];
  readonly money?: Item;
  readonly owed: number;
}

/** The kit's own code knows its names, and lets a game's be any. */
export interface Own extends Omit<KitNames, "block" | "kind" | "layer" | "control" | "sound"> {
  block: string;
  kind: string;
  layer: string;
  control: string;
  sound: string;
}

export type KitEntity = Entity<Own>;
export type KitPlayer = Player<Own>;
export type KitHull = Hull<Own>;
export type KitScene = Scene<Own>;
export type KitWorld = World<Own>;
export type Context<Name extends keyof Own["actions"]> = ActionContext<Own, Own["actions"][Name]>;
export type Actions<Name extends keyof Own["actions"]> = {
  [Each in Name]: Omit<ActionDefinition<Own>, "run"> & { run(context: Context<Each>): void };
};

/** On the server an action's `world` is the whole world. */
export function serverOf(world: KitScene): KitWorld | undefined {
  return "setData" in world ? (world as KitWorld) : undefined;
}
