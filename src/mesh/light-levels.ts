/** A cell's light is four levels of four bits. From the lowest: red, green and blue from blocks, and then the sky's. */
export const SUNLIGHT = 0xf000;

export type LightLevels = [red: number, green: number, blue: number, sky: number];

export function levelsOf(light: number): LightLevels {
  return [light & 15, (light >> 4) & 15, (light >> 8) & 15, (light >> 12) & 15];
}

/** The strongest part of the colour gets the whole level. */
export function packGlow(level: number, color: string): number {
  const parts = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
  const strongest = Math.max(...parts, 1);
  return parts.reduce((light, part, index) => light | (Math.round((level * part) / strongest) << (4 * index)), 0);
}

/** Gives each level a byte, so that one addition or subtraction works on all four. */
export function widen(light: number): number {
  return (light | (light << 12)) & 0x0f0f0f0f;
}

export function narrow(bytes: number): number {
  return (bytes | (bytes >>> 12)) & 0xffff;
}

/** Each level less one, down to zero. */
export function dimmed(light: number): number {
  return light - ((light | (light >> 1) | (light >> 2) | (light >> 3)) & 0x1111);
}

/** All four bits of each level in which `a` is above `b`. */
export function levelsAbove(a: number, b: number): number {
  return narrow((((widen(a) + 0x0f0f0f0f - widen(b)) >> 4) & 0x01010101) * 15);
}

export function brightest(a: number, b: number): number {
  return b ^ ((a ^ b) & levelsAbove(a, b));
}
