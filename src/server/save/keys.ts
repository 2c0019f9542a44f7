import type { Located } from "../../math/cell-map.ts";

/**
 * The families of a world's records. Those under `resident` hold what was in memory at the last checkpoint, and are
 * read at the start with the chunks that were loaded. The others are read when they are needed.
 */
export const KEY = {
  run: "run",
  secrets: "secrets",
  orders: "ordered",
  resident: "r/",
  head: "r/head",
  data: "r/data",
  ground: "r/ground",
  entities: "r/e/",
  stowed: "r/o/",
  hulls: "r/h/",
  timers: "r/t/",
  areas: "r/a/",
  scheduler: "r/scheduler",
  searches: "r/q/",
  blockData: "r/v/",
  edits: "r/w/",
  chunks: "c/",
  seenSky: "s/",
  parcels: "p/",
  mooredHulls: "m/",
  characters: "u/",
  accounts: "n/",
  limbo: "l/",
} as const;

/** Makes every chunk height positive and seven digits long, so that keys sort by height. */
const HEIGHT_BIAS = 5_000_000;

export function placeKey({ x, y, z }: Located): string {
  return `${y + HEIGHT_BIAS},${x},${z}`;
}

/** Reads the place that starts at `from` in a key. */
export function placeIn(key: string, from: number): Located {
  const [y, x, z] = key
    .slice(from)
    .split(",")
    .map((part) => Number.parseInt(part, 10));
  return { x, y: y - HEIGHT_BIAS, z };
}

export function chunkKey(place: Located): string {
  return KEY.chunks + placeKey(place);
}
