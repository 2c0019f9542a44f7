import type { ReadonlyVec3 } from "../math/vector.ts";
import type { MovementSettings } from "../physics/movement.ts";
import type { Field, Fields, ValueOf, ValuesOf } from "../schema/field.ts";
import type { BlockDefinition } from "../voxel/block-type.ts";
import type { PaintedBlock } from "../voxel/painted.ts";
import type { Terrain } from "../voxel/terrain.ts";
import type { ActionDefinition } from "./action.ts";
import type { BuildingDefinition, BuiltInActions } from "./building.ts";
import type { BuiltInControl, ControlDefinition } from "./controls.ts";
import type { DayDefinition } from "./day.ts";
import type { HelmActions } from "./helm.ts";
import type { ModelDefinition } from "./kind-model.ts";
import type { ComponentPatches, Names, NoFields } from "./names.ts";
import type { Part } from "./parts.ts";
import type { SoundDefinition, SoundMessage } from "./sounds.ts";

export type Audience = "everyone" | "owner" | "nobody";

// biome-ignore lint/suspicious/noExplicitAny: the old fields are no longer declared, so only the author knows their type.
export type Migration = (old: any) => object;

export interface ComponentDefinition {
  fields?: Fields;
  /** Which clients receive it. "nobody" by default. */
  to?: Audience;
  /** 1 by default. Raise it when stored values need converting. */
  version?: number;
  /** By the version that each leads to from the one before. A version without one keeps the fields as they are. */
  migrations?: Record<number, Migration>;
}

export interface BlockDataDefinition {
  type: Field;
  /** Which clients receive it with its chunk. "nobody" by default. */
  to?: Exclude<Audience, "owner">;
}

export interface KindDefinition<Layer = string, Components = Names["components"]> {
  size: readonly [width: number, height: number];
  /** The kind's name by default. */
  layer?: Layer & string;
  color?: string;
  /** A `.vox` or glTF file in the game's assets. */
  model?: string | ModelDefinition;
  movement?: Partial<MovementSettings>;
  /** The components that each one starts with. */
  components?: ComponentPatches<Components>;
  /** Whether it is put away when its chunk or hull is. True by default. */
  unloads?: boolean;
}

export interface ViewDefinition {
  /** How far around each player the ground is loaded and sent. 128 blocks by default. */
  terrain?: number;
  /** How far each player is sure to see entities. 64 blocks by default. */
  entities?: number;
}

export interface LimitsDefinition {
  /** The furthest back, in seconds, that an action's target is checked. 0.7 by default. */
  rewind?: number;
  /** Each client's budget of actions and slash commands. Two seconds of it can be saved up. 30 by default. */
  actionsPerSecond?: number;
  /** Seconds that a character stays in the world when its connection is lost. 15 by default. */
  resume?: number;
  /** The work that all searches for paths share in one tick. 4,000 by default. */
  pathNodes?: number;
}

type ComponentValues<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends { fields: infer Table } ? ValuesOf<Table> : NoFields;
};

type ArgumentValues<Declared> = {
  [Name in keyof Declared]: [keyof Declared[Name]] extends [never] ? NoFields : ValuesOf<Declared[Name]>;
};

/** `Kinds` has the layer that each kind declares, and `unknown` for one that declares none. */
type LayersOf<Kinds> = { [Kind in keyof Kinds]: unknown extends Kinds[Kind] ? Kind : Kinds[Kind] }[keyof Kinds];

type FieldValues<Declared> = { [Name in keyof Declared]: ValueOf<Declared[Name]> };

/** The `Names` that a definition's parts add up to. */
export interface NamesFrom<
  Base extends Names,
  Block,
  Kinds,
  Layer,
  Control,
  Components,
  Data,
  Messages,
  Timers,
  Globals,
  Choices,
  Sound,
  Actions,
> {
  block: (Block & string) | Base["block"] | "air" | PaintedBlock;
  kind: (keyof Kinds & string) | Base["kind"] | "player";
  layer: ((LayersOf<Kinds> | Layer) & string) | Base["layer"] | "player";
  control: (Control & string) | Base["control"] | BuiltInControl;
  sound: (Sound & string) | Base["sound"];
  components: ComponentValues<Components> & Base["components"];
  blockData: {
    [Name in keyof Data]: Data[Name] extends { type: infer Type } ? ValueOf<Type> : never;
  } & Base["blockData"];
  messages: FieldValues<Messages> & Base["messages"] & { sound: SoundMessage<Sound & string> };
  timers: FieldValues<Timers> & Base["timers"];
  worldData: FieldValues<Globals> & Base["worldData"];
  choices: ValuesOf<Choices> & Base["choices"];
  actions: ArgumentValues<Actions> &
    Omit<BuiltInActions<Block & string> & HelmActions & Base["actions"], keyof Actions>;
}

/** What a game is made of. Clients get all of it, so secrets belong in `defineRules`. */
export interface GameDefinition<
  Base extends Names = Names,
  Block extends string = string,
  Kinds = Record<string, string>,
  Layer extends string = string,
  Control extends string = string,
  Components = Record<string, ComponentDefinition>,
  Data = Record<string, BlockDataDefinition>,
  Messages = Fields,
  Timers = Fields,
  Globals = Fields,
  Choices = Fields,
  Sound extends string = string,
  Actions = Record<string, Fields>,
  N extends Names = Names,
> {
  /** Shared declarations to take in, such as a kit. */
  with?: readonly Part<Base>[];
  blocks: Record<Block, BlockDefinition>;
  terrain: Terrain<NoInfer<Block> | "air" | PaintedBlock>;
  components?: Components;
  /** The kinds of entity. The kind `player` is 0.6 by 1.8 unless it is declared here. */
  entities?: {
    [Kind in keyof Kinds]: KindDefinition<Kinds[Kind], NoInfer<ComponentValues<Components> & Base["components"]>>;
  };
  /** Layers that no kind starts on. */
  layers?: readonly Layer[];
  blockData?: Data;
  /** What the server can send to clients, and the type of each. */
  messages?: Messages;
  /** The timers that can be set, and the type of the data that each carries. */
  timers?: Timers;
  /** Values of the whole world, such as a score, which are saved with it. Only the server has them. */
  worldData?: Globals;
  /** Each is a file's name, or that with its settings. */
  sounds?: Record<Sound, string | SoundDefinition>;
  controls?: Record<Control, ControlDefinition>;
  actions?: { [Name in keyof Actions]: ActionDefinition<NoInfer<N>, Actions[Name]> };
  /** The rules for the built-in `place` and `break` actions, or false for a game without them. */
  building?: NoInfer<BuildingDefinition<N>> | false;
  /** Where new players start. On the ground at the origin by default. */
  spawn?: ReadonlyVec3;
  /** What a player chooses for a new character, beside its name. With this, they are asked before they first join. */
  choices?: Choices;
  day?: DayDefinition;
  view?: ViewDefinition;
  limits?: LimitsDefinition;
}
