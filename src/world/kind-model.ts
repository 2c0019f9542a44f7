import { checkAssetName } from "../schema/asset-name.ts";
import { checkColor, checkName, checkNumber, checkObject } from "../schema/checks.ts";

export const ANIMATIONS = ["idle", "walk", "attack", "death"] as const;
export type Animation = (typeof ANIMATIONS)[number];

/** The parts of a `.vox` model that move by themselves. */
export const LIMB_NAME = /^(head|leg|arm|wing|tail)/i;

export interface ModelDefinition {
  /** A `.vox`, `.glb` or `.gltf` file in the game's assets. */
  file: string;
  /** How tall it is drawn, in blocks. The kind's height by default. */
  height?: number;
  /** Radians to turn it by, if its front is not where its format has it. */
  turn?: number;
  /** The voxels of this colour take the entity's own. */
  tint?: string;
  /** The names of a glTF file's clips. By default, the first whose name has "idle", "walk", "attack" or "death" in it. */
  animations?: { readonly [Name in Animation]?: string };
}

export type Model = Required<Omit<ModelDefinition, "tint">> & { readonly tint: string | undefined };

export function compileModel(given: string | ModelDefinition, kindHeight: number, path: string): Model {
  const isName = typeof given !== "object";
  const definition = isName
    ? { file: given }
    : checkObject(given, path, ["file", "height", "turn", "tint", "animations"]);
  const { file, height = kindHeight, turn = 0, tint, animations = {} }: ModelDefinition = definition;
  for (const [name, clip] of Object.entries(checkObject(animations, `${path}.animations`, ANIMATIONS)))
    checkName(clip, `${path}.animations.${name}`);
  return {
    file: checkAssetName(file, [".vox", ".glb", ".gltf"], isName ? path : `${path}.file`),
    height: checkNumber(height, `${path}.height`, 0.001, 256),
    turn: checkNumber(turn, `${path}.turn`),
    tint: tint === undefined ? undefined : checkColor(tint, `${path}.tint`),
    animations,
  };
}
