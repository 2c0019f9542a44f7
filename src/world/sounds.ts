import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import { checkAssetName } from "../schema/asset-name.ts";
import { checkNumber, checkObject, checkPosition, expected, fail } from "../schema/checks.ts";
import type { Field } from "../schema/field.ts";
import { t } from "../schema/types.ts";
import type { BlockSounds, BlockType } from "../voxel/block-type.ts";
import { Catalogue, type Declared } from "./catalogue.ts";
import type { Entity } from "./entity.ts";
import type { Game } from "./game.ts";
import type { Hull } from "./hull.ts";
import type { Names } from "./names.ts";
import type { Player } from "./player.ts";
import type { Tables } from "./tables.ts";

export interface SoundDefinition {
  /** Its path in the game's assets folder. With several, one is chosen each time. */
  file: string | readonly string[];
  /** From 0 to 1. 1 by default. */
  volume?: number;
  /** How far off it fades to nothing. 24 blocks by default. */
  range?: number;
  /** The share by which its pitch differs from one time to the next. 0.06 by default. */
  vary?: number;
}

export interface Sound extends Declared, Required<Omit<SoundDefinition, "file">> {
  readonly files: readonly string[];
}

/** Where a sound comes from. With neither `at` nor `on`, it has no place and is as loud everywhere. */
export interface SoundSource<N extends Names = Names> {
  /** In the world, or in the frame of the hull `on`. */
  at?: ReadonlyVec3 | undefined;
  /** What it moves with. */
  on?: Entity<N> | Hull<N> | undefined;
  /** Multiplies the sound's own. From 0 to 1. */
  volume?: number | undefined;
}

export interface PlaySoundOptions<N extends Names = Names> extends SoundSource<N> {
  /** The only player who hears it. */
  to?: Player<N> | undefined;
  except?: Player<N> | undefined;
}

/** `at` is in the frame of `hull`. It serves a client that does not have `entity`. */
export interface SoundMessage<Name extends string = string> {
  readonly name: Name;
  readonly volume: number;
  readonly at?: ReadonlyVec3 | undefined;
  readonly hull?: number | undefined;
  readonly entity?: number | undefined;
}

const MAX_RANGE_BLOCKS = 512;
const EXTENSIONS = [".wav", ".ogg", ".opus", ".mp3", ".m4a", ".flac"];
const MAX_FILES = 16;

export function compileSounds(
  definitions: Record<string, string | SoundDefinition> | undefined,
  blocks: ReadonlyMap<string, BlockType>,
): Catalogue<Sound> {
  const sounds = Catalogue.of("sound", "sounds", definitions, (given, path) => {
    const definition = typeof given === "string" ? { file: given } : given;
    const {
      file,
      volume = 1,
      range = 24,
      vary = 0.06,
    } = checkObject(definition, path, ["file", "volume", "range", "vary"]);
    const files = [file].flat();
    if (files.length === 0 || files.length > MAX_FILES)
      expected(`${path}.file`, `a file's name, or a list of up to ${MAX_FILES}`, file);
    return {
      files: files.map((each) => checkAssetName(each, EXTENSIONS, `${path}.file`)),
      volume: checkNumber(volume, `${path}.volume`, 0, 1),
      range: checkNumber(range, `${path}.range`, 1, MAX_RANGE_BLOCKS),
      vary: checkNumber(vary, `${path}.vary`, 0, 0.5),
    };
  });
  for (const block of blocks.values())
    for (const [occasion, name] of Object.entries(block.sounds))
      if (name !== undefined) sounds.get(name, `blocks.${block.name}.sounds.${occasion}`);
  return sounds;
}

/** The message that carries a game's sounds, if it has any. */
export function soundMessages({ all }: Catalogue<Sound>): Record<string, Field> {
  if (all.length === 0) return {};
  const id = t.optional(t.int({ min: 0 }));
  const name = t.oneOf(all.map((sound) => sound.name));
  return { sound: t.object({ name, volume: t.number(), at: t.optional(t.vec3()), hull: id, entity: id }) };
}

/** A block's own sound for an occasion, or else the game's sound of that name. */
export function blockSound({ blocks, sounds }: Game, block: string, occasion: keyof BlockSounds): string | undefined {
  return blocks.get(block)?.sounds[occasion] ?? sounds.find(occasion)?.name;
}

export function describeSound(name: string, { at, on, volume = 1 }: SoundSource, path: string): SoundMessage {
  checkNumber(volume, `${path}.volume`, 0, 1);
  if (at !== undefined) checkPosition(at, `${path}.at`);
  if (on === undefined) return { name, volume, at };
  if (!on?.exists) expected(`${path}.on`, "an entity or a hull that exists", on);
  if (!("kind" in on)) return { name, volume, at: at ?? on.centreOfMass, hull: on.id };
  if (at !== undefined) fail(path, "a sound on an entity comes from that entity. Leave out at.");
  return { name, volume, at: on.localPosition, hull: on.hull?.id, entity: on.id };
}

/** Sends a sound to the players who are within its range. */
export function sendSound(tables: Tables, name: string, options: PlaySoundOptions): void {
  const { range } = tables.game.sounds.get(name, "playSound");
  const { to, except, ...source } = checkObject(options, "playSound", ["at", "on", "volume", "to", "except"]);
  const sound = describeSound(name, source, "playSound");
  const from = sound.at && (tables.fleet.hulls.get(sound.hull ?? 0)?.toWorld(sound.at) ?? sound.at);
  for (const player of to ? [to] : tables.players.values())
    if (player !== except && (!from || distance(player.position, from) <= range)) player.send("sound", sound);
}
