import { checkAssetName } from "../schema/asset-name.ts";
import { checkColor, checkInteger, checkObject, checkOneOf, fail } from "../schema/checks.ts";

export const MAX_LIGHT = 15;
const DRAWS = ["opaque", "cutout", "translucent", "cross"] as const;
/** In the order +x, -x, +y, -y, +z, -z. */
const FACE_NAMES = ["right", "left", "top", "bottom", "front", "back"] as const;

export type Draw = (typeof DRAWS)[number];
/** `side` stands for the four upright faces, and `all` for any that is not named. The front is at +z. */
export type FaceTextures = { readonly [Face in (typeof FACE_NAMES)[number] | "side" | "all"]?: string };

export interface BlockLookDefinition {
  /** A PNG file in the game's assets, or one for each face. Without it the block is drawn in its colour. */
  texture?: string | FaceTextures;
  /** "translucent" by default for a fluid, and "opaque" for anything else. */
  draw?: Draw;
  /** How many blocks its light reaches, up to 15. */
  light?: number;
  /** A warm white by default. */
  lightColor?: string;
}

export interface BlockLook {
  /** By face, in the order +x, -x, +y, -y, +z, -z. Empty for a block of plain colour. */
  readonly textures: readonly string[];
  readonly draw: Draw;
  readonly light: number;
  readonly lightColor: string;
}

/** Any WebGL 2 takes this many layers in a texture. */
const MAX_TEXTURES = 256;

/** Each texture of a game's blocks, once. */
export function textureNames(blocks: Iterable<{ readonly look: BlockLook }>): string[] {
  const names = [...new Set([...blocks].flatMap(({ look }) => look.textures))];
  return names.length <= MAX_TEXTURES
    ? names
    : fail("blocks", `they have ${names.length} textures, and the limit is ${MAX_TEXTURES}`);
}

export const LOOK_FIELDS = ["texture", "draw", "light", "lightColor"];

function texturesOf(texture: string | FaceTextures, path: string): string[] {
  if (typeof texture !== "object") return FACE_NAMES.map(() => checkAssetName(texture, [".png"], path));
  checkObject(texture, path, [...FACE_NAMES, "side", "all"]);
  return FACE_NAMES.map((face) => {
    const keys = [face, ...(face === "top" || face === "bottom" ? [] : ["side" as const]), "all" as const];
    const key = keys.find((each) => texture[each] !== undefined);
    if (key === undefined) fail(path, `the ${face} face has no texture. Give ${keys.join(" or ")}.`);
    return checkAssetName(texture[key], [".png"], `${path}.${key}`);
  });
}

export function compileBlockLook(definition: BlockLookDefinition, isFluid: boolean, path: string): BlockLook {
  const { texture, draw = isFluid ? "translucent" : "opaque", light = 0, lightColor = "#ffdcb0" } = definition;
  return {
    textures: texture === undefined ? [] : texturesOf(texture, `${path}.texture`),
    draw: checkOneOf(draw, isFluid ? ["translucent"] : DRAWS, `${path}.draw`),
    light: checkInteger(light, `${path}.light`, 0, MAX_LIGHT),
    lightColor: checkColor(lightColor, `${path}.lightColor`),
  };
}
