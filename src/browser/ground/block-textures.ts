import { DataArrayTexture, NearestMipmapLinearFilter, RepeatWrapping } from "three";
import { textureNames } from "../../voxel/block-look.ts";
import type { Game } from "../../world/game.ts";
import { loadPicture, pixelsOf } from "../pictures.ts";

const MAX_SIDE_PIXELS = 256;

export function createTextureArray(pixels = new Uint8Array(4), side = 1): DataArrayTexture {
  const texture = new DataArrayTexture(pixels, side, side, pixels.length / (4 * side * side));
  const sampling = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, minFilter: NearestMipmapLinearFilter };
  return Object.assign(texture, sampling, { generateMipmaps: true, needsUpdate: true });
}

/** A game's block textures as the layers of one, and the layer of each that loaded. */
export async function loadBlockTextures(
  game: Game,
  report: (error: Error) => void,
): Promise<{ texture: DataArrayTexture; layers: Map<string, number> }> {
  const names = textureNames(game.blocks.values());
  const pictures = await Promise.all(names.map((name) => loadPicture(name).catch(report)));
  const sides = pictures.map((picture) => (picture ? Math.max(picture.width, picture.height) : 1));
  const side = Math.min(Math.max(1, ...sides), MAX_SIDE_PIXELS);
  const pixels = new Uint8Array(4 * side * side * Math.max(names.length, 1));
  const layers = new Map<string, number>();
  for (const [layer, picture] of pictures.entries()) {
    if (!picture) continue;
    pixels.set(fillHoles(pixelsOf(picture, side)), 4 * side * side * layer);
    layers.set(names[layer], layer);
  }
  return { texture: createTextureArray(pixels, side), layers };
}

/** Clear pixels are black, which would darken the picture from far off. They get its mean colour. */
function fillHoles(pixels: Uint8ClampedArray): Uint8ClampedArray {
  const sums = [0, 0, 0];
  let weight = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    for (let part = 0; part < 3; part++) sums[part] += pixels[at + part] * pixels[at + 3];
    weight += pixels[at + 3];
  }
  const mean = sums.map((sum) => sum / weight);
  for (let at = 0; at < pixels.length; at += 4) if (pixels[at + 3] === 0) pixels.set(mean, at);
  return pixels;
}
