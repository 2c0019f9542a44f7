import { DataTexture, RGBAIntegerFormat, UnsignedIntType } from "three";

/** Any WebGL 2 takes textures of this many texels a side. */
const MAX_WIDTH = 2048;

/** A list of records of four words, as a texture that a shader reads with `WORDS_GLSL`. Fill `words` before it is drawn. */
export function createWordTexture(records: number): { texture: DataTexture; words: Uint32Array } {
  const width = records > 65_536 ? MAX_WIDTH : 128;
  const height = Math.max(1, Math.ceil(records / width));
  const words = new Uint32Array(4 * width * height);
  const texture = new DataTexture(words, width, height, RGBAIntegerFormat, UnsignedIntType);
  texture.needsUpdate = true;
  return { texture, words };
}

export const WORDS_GLSL = `
  uvec4 record(highp usampler2D list, int index) {
    int shift = textureSize(list, 0).x == ${MAX_WIDTH} ? 11 : 7;
    return texelFetch(list, ivec2(index & ((1 << shift) - 1), index >> shift), 0);
  }`;
