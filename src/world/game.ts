import { hashText } from "../math/hash.ts";
import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import {
  checkFunction,
  checkInteger,
  checkList,
  checkName,
  checkNumber,
  checkObject,
  checkOneOf,
  checkPosition,
  expected,
  fail,
  lookUp,
  namedEntries,
} from "../schema/checks.ts";
import { checkField, type Field, type Fields } from "../schema/field.ts";
import { objectField } from "../schema/types.ts";
import { Layers } from "../space/layers.ts";
import { type BlockType, compileBlocks } from "../voxel/block-type.ts";
import { Palette } from "../voxel/palette.ts";
import type { Terrain } from "../voxel/terrain.ts";
import { type Action, compileActions } from "./action.ts";
import { buildingActions, placeableBlocks } from "./building.ts";
import { Catalogue, type Declared } from "./catalogue.ts";
import { type Control, compileControls } from "./controls.ts";
import { checkDay, type DayDefinition } from "./day.ts";
import type {
  BlockDataDefinition,
  ComponentDefinition,
  GameDefinition,
  KindDefinition,
  LimitsDefinition,
  NamesFrom,
  ViewDefinition,
} from "./definition.ts";
import { helmActions } from "./helm.ts";
import { INSPECTION } from "./inspection.ts";
import { type Component, compileComponents, compileKinds, type Kind } from "./kinds.ts";
import type { Names } from "./names.ts";
import { type NoNames, withParts } from "./parts.ts";
import { compileSounds, type Sound, soundMessages } from "./sounds.ts";

export const MAX_VIEW_BLOCKS = 512;

/** A declaration that is a name and the type of a value. */
export interface Typed extends Declared {
  readonly type: Field;
}

export interface BlockDataType extends Typed {
  readonly isSent: boolean;
}

/** A checked game definition. */
export interface Game<N extends Names = Names> {
  /** Carries the game's names for the type checker. It has no value. */
  readonly names?: N;
  readonly blocks: ReadonlyMap<string, BlockType>;
  readonly terrain: Terrain;
  readonly layers: Layers;
  readonly components: Catalogue<Component>;
  readonly kinds: Catalogue<Kind>;
  readonly blockData: Catalogue<BlockDataType>;
  readonly messages: Catalogue<Typed>;
  readonly timers: Catalogue<Typed>;
  readonly worldData: Catalogue<Typed>;
  readonly controls: Catalogue<Control>;
  readonly sounds: Catalogue<Sound>;
  readonly actions: Catalogue<Action>;
  /** The blocks that the built-in `place` action offers. */
  readonly placeable: readonly string[];
  readonly spawn: ReadonlyVec3 | undefined;
  /** Undefined for a game that asks nothing of a new character. */
  readonly choices: Field<object> | undefined;
  readonly day: Required<DayDefinition>;
  readonly view: Required<ViewDefinition>;
  readonly limits: Required<LimitsDefinition>;
  /** Differs between games that could not read each other's messages, or whose blocks differ in shape. */
  readonly fingerprint: number;
}

/** The names of a game, for annotating code outside its definition: `World<NamesOf<typeof game>>`. */
export type NamesOf<Defined extends Game> = NonNullable<Defined["names"]>;

const SECTIONS = [
  ...["blocks", "terrain", "components", "entities", "layers", "blockData", "messages", "timers", "controls"],
  ...["worldData", "actions", "building", "spawn", "choices", "day", "view", "limits", "sounds", "with"],
];

type None = Record<never, never>;

/** Checks a game's definition, and throws an error that names the first field that is wrong. */
export function defineGame<
  Block extends string,
  Base extends Names = NoNames,
  const Kinds = None,
  Layer extends string = never,
  Control extends string = never,
  Components extends Record<string, ComponentDefinition> = None,
  Data extends Record<string, BlockDataDefinition> = None,
  Messages extends Fields = None,
  Timers extends Fields = None,
  Globals extends Fields = None,
  Choices extends Fields = None,
  SoundName extends string = never,
  Actions = None,
>(
  definition: GameDefinition<
    Base,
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
    SoundName,
    Actions,
    NamesFrom<Base, Block, Kinds, Layer, Control, Components, Data, Messages, Timers, Globals, Choices, SoundName, None>
  >,
): Game<
  NamesFrom<
    Base,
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
    SoundName,
    Actions
  >
>;
export function defineGame(given: GameDefinition): Game {
  const definition = checkObject(withParts(checkObject(given, "defineGame", SECTIONS)), "defineGame", SECTIONS);
  const blocks = compileBlocks(checkObject(definition.blocks, "blocks"));
  // Making a palette works out each block's default boxes, and so checks them.
  const palette = new Palette(blocks);
  const kinds: Record<string, KindDefinition> = {
    player: { size: [0.6, 1.8] },
    ...checkObject(definition.entities ?? {}, "entities"),
  };
  const layers = compileLayers(kinds, definition.layers ?? []);
  const components = compileComponents(definition.components);
  const building = definition.building ?? {};
  const placeable = building === false ? [] : placeableBlocks(building, blocks);
  const builtIn = building === false ? {} : buildingActions(building, placeable, layers);
  const sounds = compileSounds(definition.sounds, blocks);
  const game = {
    blocks,
    terrain: checkTerrain(definition.terrain, blocks),
    layers,
    components,
    kinds: compileKinds(kinds, layers, components),
    blockData: compileBlockData(definition.blockData),
    messages: compileMessages(definition.messages, { ...soundMessages(sounds), inspection: INSPECTION }),
    sounds,
    timers: compileTyped("timer", "timers", definition.timers),
    worldData: compileTyped("world data", "worldData", definition.worldData),
    controls: compileControls(definition.controls ?? {}),
    actions: compileActions(
      { ...builtIn, ...helmActions(blocks), ...checkObject(definition.actions ?? {}, "actions") },
      layers,
    ),
    placeable,
    spawn: definition.spawn === undefined ? undefined : checkPosition(definition.spawn, "spawn"),
    choices: definition.choices === undefined ? undefined : objectField(definition.choices, "choices"),
    day: checkDay(definition.day ?? {}),
    view: checkView(definition.view ?? {}),
    limits: checkLimits(definition.limits ?? {}),
  };
  return { ...game, fingerprint: fingerprintOf(game, palette) };
}

export function checkGame<Defined extends Game>(game: Defined, path: string): Defined {
  return typeof game?.fingerprint === "number" ? game : expected(path, "the result of defineGame", game);
}

function compileLayers(kinds: Record<string, KindDefinition>, extra: readonly string[]): Layers {
  const ofKinds = namedEntries(kinds, "entities").flatMap(([name, kind]) => {
    const { layer = name } = checkObject(kind, `entities.${name}`);
    return checkName(layer, `entities.${name}.layer`);
  });
  return new Layers([...ofKinds, ...checkList(extra, "layers").map((name, at) => checkName(name, `layers[${at}]`))]);
}

function compileTyped(noun: string, path: string, types: Fields | undefined): Catalogue<Typed> {
  return Catalogue.of(noun, path, types, (type, at) => ({ type: checkField(type, at) }));
}

function compileMessages(declared: Fields | undefined, builtIn: Fields): Catalogue<Typed> {
  for (const [name] of namedEntries(declared, "messages"))
    if (Object.hasOwn(builtIn, name)) fail(`messages.${name}`, "that message is built in. Choose another name.");
  return compileTyped("message", "messages", { ...declared, ...builtIn });
}

function compileBlockData(definitions: Record<string, BlockDataDefinition> | undefined): Catalogue<BlockDataType> {
  return Catalogue.of("block data", "blockData", definitions, (definition, path) => {
    const { type, to = "nobody" } = checkObject(definition, path, ["type", "to"]);
    const audience = checkOneOf(to, ["everyone", "nobody"], `${path}.to`);
    return { type: checkField(type, `${path}.type`), isSent: audience === "everyone" };
  });
}

function checkTerrain(terrain: Terrain, blocks: ReadonlyMap<string, BlockType>): Terrain {
  if (typeof terrain !== "object" || terrain === null) {
    expected("terrain", "flat({ ... }), hills({ ... }) or { top, generate }", terrain);
  }
  checkInteger(terrain.top, "terrain.top", -WORLD_LIMIT_BLOCKS, WORLD_LIMIT_BLOCKS);
  checkFunction(terrain.generate, "terrain.generate");
  if (terrain.surface !== undefined) checkFunction(terrain.surface, "terrain.surface");
  for (const name of checkList(terrain.blocks ?? [], "terrain.blocks")) lookUp(blocks, name, "block", "terrain");
  return terrain;
}

function checkView(view: ViewDefinition): Required<ViewDefinition> {
  checkObject(view, "view", ["terrain", "entities"]);
  return {
    terrain: checkNumber(view.terrain ?? 128, "view.terrain", 32, MAX_VIEW_BLOCKS),
    entities: checkNumber(view.entities ?? 64, "view.entities", 1, MAX_VIEW_BLOCKS),
  };
}

function checkLimits(limits: LimitsDefinition): Required<LimitsDefinition> {
  const {
    rewind = 0.7,
    actionsPerSecond = 30,
    resume = 15,
    pathNodes = 4000,
  } = checkObject(limits, "limits", ["rewind", "actionsPerSecond", "resume", "pathNodes"]);
  return {
    rewind: checkNumber(rewind, "limits.rewind", 0, 2),
    actionsPerSecond: checkNumber(actionsPerSecond, "limits.actionsPerSecond", 1, 240),
    resume: checkNumber(resume, "limits.resume", 0, 3600),
    pathNodes: checkInteger(pathNodes, "limits.pathNodes", 100, 1_000_000),
  };
}

function fingerprintOf(game: Omit<Game, "fingerprint">, palette: Palette): number {
  const typed = [game.components, game.blockData, game.messages, game.actions];
  return hashText(
    JSON.stringify([
      [...game.blocks.values()],
      palette.entries.map(({ boxes }) => [...boxes]),
      game.terrain.top,
      game.layers.names,
      game.kinds.all.map(({ name, half, height, layer }) => [name, half, height, layer]),
      game.controls.all.map(({ name, priority }) => [name, priority]),
      typed.map(({ all }) => all.map(({ name, type }) => [name, type.signature])),
    ]),
  );
}
