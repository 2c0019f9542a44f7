import type { Volume } from "keelstone";
import type { Block } from "../blocks.ts";
import { OAKS, PALMS } from "./plants.ts";

/** What a town is built of. */
export interface Style {
  wall: Block;
  /** Corner posts, and the beams between storeys. */
  frame: Block;
  masonry: Block;
  step: Block;
  paving: Block;
  /** The colours of pitched roofs, by turns. With none, roofs are flat. */
  roofs: readonly string[];
  awnings: readonly string[];
  trees: readonly Volume<Block>[];
  hasLighthouse: boolean;
}

export const TIMBERED: Style = {
  wall: "plaster",
  frame: "timber",
  masonry: "masonry",
  step: "stoneStair",
  paving: "cobble",
  roofs: ["#b8503a", "#4d6f8f", "#c9713f"],
  awnings: ["#c8453a", "#2f6fa8", "#e0a93c", "#3f8f55"],
  trees: OAKS,
  hasLighthouse: true,
};

export const SANDSTONE: Style = {
  wall: "sandstone",
  frame: "plaster",
  masonry: "sandstone",
  step: "stair",
  paving: "tiles",
  roofs: [],
  awnings: ["#1f9a9a", "#d9642f", "#8a4fb0", "#c8453a"],
  trees: PALMS,
  hasLighthouse: false,
};
