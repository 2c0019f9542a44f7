// The brushes that give every picture one style: five tones to a material, cool in shadow and warm in light.
import { PNG } from "pngjs";

export const SIZE = 16;

export const rgb = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
export const wrap = (value, period = SIZE) => ((value % period) + period) % period;

/** A colour some whole steps lighter or darker. */
export function tone(hex, steps = 0) {
  const gains = [0.075, 0.068, 0.048];
  const shaded = rgb(hex).map((part, channel) => Math.round(part * (1 + gains[channel] * steps)));
  return `#${shaded.map((part) => Math.min(255, Math.max(0, part)).toString(16).padStart(2, "0")).join("")}`;
}

/** From 0 up to 1, and the same for the same whole numbers. */
export function chance(...keys) {
  const hash = keys.reduce((bits, key) => {
    const stirred = Math.imul(bits ^ (key + 0x9e3779b9), 0x85ebca6b);
    return Math.imul(stirred ^ (stirred >>> 15), 0xc2b2ae35) ^ (stirred >>> 13);
  }, 17);
  return (hash >>> 0) / 2 ** 32;
}

/** Tone steps in patches about `wide` by `tall` pixels, which tile. */
export function mottle(x, y, seed, strength = 1, wide = 2, tall = 2) {
  const patch = chance(Math.floor(wrap(x + (y % 2)) / wide), Math.floor(y / tall), seed);
  return Math.round((patch + 0.6 * chance(x, y, seed, 1) - 0.8) * 1.7 * strength);
}

/** Which of `count` by `count` rounded stones a pixel is in, and whether it is in the gap between two. They tile. */
export function stoneAt(x, y, count, seed) {
  const step = SIZE / count;
  const stones = [];
  for (let row = -1; row <= count; row++) {
    for (let file = -1; file <= count; file++) {
      const id = wrap(row, count) * count + wrap(file, count);
      const right = x + 0.5 - (file + 0.2 + 0.6 * chance(id, seed)) * step;
      const down = y + 0.5 - (row + 0.2 + 0.6 * chance(id, seed, 1)) * step;
      stones.push({ id, down, away: Math.hypot(right, down) });
    }
  }
  const [nearest, next] = stones.sort((a, b) => a.away - b.away);
  return { ...nearest, isGap: next.away - nearest.away < 0.85 };
}

/** A picture from rows of letters, standing on the bottom edge in the middle. A dot is clear. */
export function sprite(colors, text) {
  const rows = text.trim().split(/\s+/);
  return (x, y) => colors[rows[y - SIZE + rows.length]?.[x - ((SIZE - rows[0].length) >> 1)]];
}

/** `paint` gives each pixel as `#rrggbb` or `#rrggbbaa`, or nothing where it is clear. Rows run downwards. */
export function toPng(paint) {
  const png = new PNG({ width: SIZE, height: SIZE });
  for (let at = 0; at < SIZE * SIZE; at++) {
    const color = paint(at % SIZE, Math.floor(at / SIZE)) || "#00000000";
    png.data.write(color.slice(1).padEnd(8, "f"), 4 * at, "hex");
  }
  return PNG.sync.write(png);
}
