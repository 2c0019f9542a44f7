import { Color, LinearSRGBColorSpace } from "three";

/** `glow` is the horizon under the sun. `beam` is the light of the sun or the moon, and `ambient` that of the sky. */
const PARTS = ["zenith", "horizon", "glow", "ambient", "beam", "cloud", "cloudShade"] as const;
export type Daylight = Record<(typeof PARTS)[number], Color>;

/** By the sine of the sun's angle above the horizon, in the order of `PARTS`. */
const KEYS: readonly (readonly [height: number, ...colors: string[]])[] = [
  [-0.34, "#050817", "#131c38", "#131c38", "#2c3759", "#1b2236", "#2b3554", "#0d1226"],
  [-0.16, "#101a42", "#35386b", "#8a4a6b", "#3d4269", "#0d101c", "#6a4c78", "#1d2044"],
  [-0.04, "#27397a", "#9a7398", "#ff7a45", "#726a8c", "#000000", "#ff8f7a", "#54446f"],
  [0.06, "#3f62a8", "#dba3a0", "#ffb257", "#968ca0", "#b86a2e", "#ffc79a", "#8c7596"],
  [0.22, "#4a84d0", "#d5cfd3", "#ffe0a8", "#a3a7b8", "#8f6e44", "#fff0dc", "#aaa9c2"],
  [0.45, "#3f86e0", "#c2ddf4", "#e4f0f6", "#acb4c4", "#5e5440", "#ffffff", "#bccbe2"],
];

/** Keeps the numbers as they are written, in sRGB. */
export function rawColor(style: string): Color {
  return new Color().setStyle(style, LinearSRGBColorSpace);
}

const COLORS = KEYS.map(([, ...styles]) => styles.map(rawColor));

export function createDaylight(): Daylight {
  return Object.fromEntries(PARTS.map((part) => [part, new Color()])) as Daylight;
}

export function setDaylight(daylight: Daylight, sunHeight: number): void {
  const low = Math.min(
    Math.max(
      KEYS.findLastIndex(([height]) => height <= sunHeight),
      0,
    ),
    KEYS.length - 2,
  );
  const share = Math.min(Math.max((sunHeight - KEYS[low][0]) / (KEYS[low + 1][0] - KEYS[low][0]), 0), 1);
  for (const [index, part] of PARTS.entries())
    daylight[part].lerpColors(COLORS[low][index], COLORS[low + 1][index], share);
}

/** The height of the sun at which the beam is dark, and passes from the moon to the sun. */
export const BEAM_CHANGE_HEIGHT = KEYS[2][0];
