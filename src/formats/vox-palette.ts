import type { VoxFields } from "./vox-fields.ts";

/** `0xrrggbb` by a voxel's colour index. Index 0 means empty, and has no colour. */
export type VoxPalette = Uint32Array;

export const PALETTE_SIZE = 256;

/** Reads an RGBA chunk, whose first entry is index 1. Alpha is dropped: MagicaVoxel keeps glass in materials. */
export function readPalette(fields: VoxFields): VoxPalette {
  const rgba = fields.bytes(4 * (PALETTE_SIZE - 1));
  const palette = new Uint32Array(PALETTE_SIZE);
  for (let index = 1, at = 0; index < PALETTE_SIZE; index++, at += 4) {
    palette[index] = (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
  }
  return palette;
}

/** The web-safe colours from white down, without black, then ramps of red, green, blue and grey between them. */
export function defaultPalette(): VoxPalette {
  const cubeLevels = [0xff, 0xcc, 0x99, 0x66, 0x33, 0x00];
  const rampLevels = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
  const cube = cubeLevels.flatMap((red) =>
    cubeLevels.flatMap((green) => cubeLevels.map((blue) => (red << 16) | (green << 8) | blue)),
  );
  const ramps = [0x010000, 0x000100, 0x000001, 0x010101].flatMap((hue) => rampLevels.map((level) => hue * level));
  return Uint32Array.from([0, ...cube.slice(0, -1), ...ramps]);
}
