import type { BlockBox, BlockDefinition, Drawing } from "keelstone";

/** Lighter than water, so that what is built of it floats. */
const WOOD = 0.7;
const CLOTH = 0.05;
const YES_OR_NO = [false, true];
/** Higher than a step, so that nobody walks over it, and lower than a jump. */
const RAIL_TOP = 1.125;

/** Two bars from a rail's post, over this part of its cell. */
function bars(minX: number, minZ: number, maxX: number, maxZ: number): BlockBox[] {
  return [0.5, RAIL_TOP].map((top) => [minX, top - 0.125, minZ, maxX, top, maxZ]);
}

/** A box of the helm's wheel, in sixteenths. */
function wheel(minX: number, minY: number, maxX: number, maxY: number): BlockBox {
  return [minX / 16, minY / 16, 0.625, maxX / 16, maxY / 16, 0.75];
}

/** A box in sixteenths. */
function box(...faces: BlockBox): BlockBox {
  return faces.map((face) => face / 16) as unknown as BlockBox;
}

const HALF = box(0, 0, 0, 16, 8, 16);
/** It rises towards -z. */
const STAIR = [HALF, box(0, 8, 0, 16, 16, 8)];

type Texture = string | { [Face in "top" | "side" | "bottom" | "front" | "all"]?: string };

/** A block's colour and its textures, by their names in assets/blocks. */
function look(color: string, texture: Texture, step = "step"): BlockDefinition {
  const faces = Object.entries(typeof texture === "string" ? { all: texture } : texture);
  const files = faces.map(([face, name]) => [face, `blocks/${name}.png`]);
  return { color, texture: Object.fromEntries(files), sounds: { step } };
}

function wooden(color: string, texture: Texture): BlockDefinition {
  return { ...look(color, texture, "woodStep"), density: WOOD };
}

function soft(color: string, texture: Texture): BlockDefinition {
  return { ...look(color, texture, "grassStep"), density: CLOTH };
}

function plant(color: string, texture: string): BlockDefinition {
  return { ...soft(color, texture), draw: "cross", solid: false, boxes: [box(4, 0, 4, 12, 9, 12)] };
}

const LAND = {
  grass: look("#69a845", { top: "grass", side: "grass-side", bottom: "dirt" }, "grassStep"),
  dirt: look("#8a6242", "dirt", "grassStep"),
  stone: look("#8e9198", "stone"),
  sand: look("#e2d09a", "sand", "sandStep"),
  snow: look("#eef3f8", { top: "snow", side: "snow-side", bottom: "stone" }, "sandStep"),
  ice: { ...look("#a8d8f0", "ice"), draw: "translucent", density: 0.9, friction: 0.05 },
  water: { color: "#2b7fb8", fluid: true, sounds: { step: "swim" } },
  coral: look("#f0f0f0", "coral"),
  log: wooden("#6d4c30", { side: "log", all: "log-end" }),
  birch: wooden("#e4dfd0", { side: "birch", all: "log-end" }),
  leaves: { ...soft("#4c9440", "leaves"), draw: "cutout" },
  goldLeaves: { ...soft("#d9a637", "gold-leaves"), draw: "cutout" },
  needles: { ...soft("#2f6f50", "needles"), draw: "cutout" },
  cactus: { ...soft("#4f9a55", "cactus"), boxes: [box(2, 0, 2, 14, 16, 14)] },
  tallGrass: plant("#69a845", "tall-grass"),
  poppy: plant("#dc4238", "poppy"),
  daisy: plant("#fbf8ec", "daisy"),
  shrub: plant("#a07844", "shrub"),
  mushroom: plant("#cc4438", "mushroom"),
  crystal: { ...plant("#7fe0f0", "crystal"), light: 9, lightColor: "#7fd4ff" },
} satisfies Record<string, BlockDefinition>;

/** The pale ones are meant to be given a colour where they are placed. */
const BUILDING = {
  path: {
    ...look("#b59a6c", "path", "sandStep"),
    properties: { half: YES_OR_NO },
    boxes: ({ half }) => [half ? HALF : box(0, 0, 0, 16, 16, 16)],
  },
  cobble: look("#94918c", "cobble"),
  masonry: look("#aaa69d", "masonry"),
  stoneStair: { ...look("#aaa69d", "masonry"), boxes: STAIR },
  slab: { ...look("#b4b3b0", "slab"), boxes: [HALF] },
  brick: look("#b0533c", "brick"),
  sandstone: look("#dfbc84", "sandstone"),
  tiles: look("#cd976c", "tiles"),
  plaster: look("#efe4cc", "plaster"),
  dome: look("#e6e6e6", "dome"),
  roof: {
    ...look("#f1efe9", "roof"),
    properties: { ridge: YES_OR_NO },
    boxes: ({ ridge }) => (ridge ? [HALF, box(4, 8, 0, 12, 12, 16)] : STAIR),
  },
  window: { ...look("#bfe0ea", "window"), draw: "translucent", boxes: [box(0, 0, 7, 16, 16, 9)] },
  planks: wooden("#c2975a", "planks"),
  panel: wooden("#f1efe9", "panel"),
  timber: wooden("#75502f", "timber"),
  stair: { ...wooden("#c2975a", "planks"), boxes: STAIR },
  fence: { ...wooden("#75502f", "timber"), boxes: [box(6, 0, 6, 10, 24, 10)] },
  rail: {
    ...wooden("#75502f", "timber"),
    properties: { north: YES_OR_NO, east: YES_OR_NO, south: YES_OR_NO, west: YES_OR_NO },
    boxes: ({ north, east, south, west }) => [
      [0.40625, 0, 0.40625, 0.59375, RAIL_TOP + 0.0625, 0.59375],
      ...(north ? bars(0.4375, 0, 0.5625, 0.40625) : []),
      ...(east ? bars(0.59375, 0.4375, 1, 0.5625) : []),
      ...(south ? bars(0.4375, 0.59375, 0.5625, 1) : []),
      ...(west ? bars(0, 0.4375, 0.40625, 0.5625) : []),
    ],
  },
  pole: { ...wooden("#54402c", "timber"), boxes: [box(7, 0, 7, 9, 16, 9)] },
  ladder: { ...wooden("#d8b56a", "ladder"), draw: "cutout", boxes: [box(0, 0, 0, 16, 16, 1)], climbable: true },
  trapdoor: {
    ...wooden("#96703f", "trapdoor"),
    properties: { open: YES_OR_NO },
    boxes: ({ open }) => [open ? [0, 0, 0, 1, 1, 0.1875] : [0, 0, 0, 1, 0.1875, 1]],
  },
  cloth: soft("#f1efe9", "cloth"),
  sail: { ...soft("#f1efe9", "cloth"), boxes: [box(0, 0, 14, 16, 16, 16)] },
  awning: { ...soft("#f1efe9", "cloth"), boxes: [box(0, 0, 0, 16, 3, 16)] },
  spring: { ...look("#de6aa8", "spring"), bounce: 0.9 },
} satisfies Record<string, BlockDefinition>;

const FURNITURE = {
  helm: {
    ...wooden("#e0a93c", "brass"),
    helm: true,
    boxes: [
      box(7, 0, 7, 9, 10, 10),
      box(6, 7, 9, 10, 11, 13),
      ...[wheel(4, 2, 12, 4), wheel(4, 14, 12, 16), wheel(1, 5, 3, 13), wheel(13, 5, 15, 13)],
      ...[wheel(2, 3, 4, 5), wheel(12, 3, 14, 5), wheel(2, 13, 4, 15), wheel(12, 13, 14, 15)],
      ...[wheel(3, 8, 13, 10), wheel(7, 4, 9, 8), wheel(7, 10, 9, 14), wheel(7, 16, 9, 18)],
    ],
  },
  chest: {
    ...wooden("#b9782c", { front: "chest-front", side: "chest", all: "chest-top" }),
    boxes: [
      [0.125, 0, 0.125, 0.875, 0.5625, 0.875],
      [0.0625, 0.5625, 0.0625, 0.9375, 0.8125, 0.9375],
      [0.4375, 0.375, 0.875, 0.5625, 0.6875, 1],
    ],
  },
  lantern: {
    ...look("#ffd98a", { side: "lantern", all: "iron" }),
    light: 14,
    boxes: [box(4, 0, 4, 12, 9, 12), box(3, 9, 3, 13, 11, 13), box(6, 11, 6, 10, 13, 10)],
  },
  sconce: {
    ...look("#ffd98a", { side: "sconce", all: "iron" }),
    light: 11,
    solid: false,
    boxes: [box(5, 2, 1, 11, 9, 7), box(4, 9, 0, 12, 11, 8)],
  },
  torch: {
    ...wooden("#ffb347", { top: "flame", all: "torch" }),
    light: 13,
    lightColor: "#ffc080",
    solid: false,
    properties: { onWall: YES_OR_NO },
    boxes: ({ onWall }) => [onWall ? box(7, 0, 0, 9, 12, 2) : box(7, 0, 7, 9, 12, 9)],
  },
  campfire: { ...plant("#ff8a3a", "campfire"), light: 15, lightColor: "#ffb070" },
  beacon: { ...look("#fff0b8", "beacon"), light: 15 },
  crate: wooden("#b98a4e", "crate"),
  barrel: { ...wooden("#8a5c34", { side: "barrel", all: "barrel-top" }), boxes: [box(1, 0, 1, 15, 16, 15)] },
  basket: { ...wooden("#d8443a", { top: "basket-top", all: "basket" }), boxes: [box(2, 0, 2, 14, 4, 14)] },
  bookshelf: wooden("#7d5433", { side: "bookshelf", all: "planks" }),
  table: { ...wooden("#c2975a", "planks"), boxes: [box(0, 13, 0, 16, 16, 16), box(6, 0, 6, 10, 13, 10)] },
  bed: { ...soft("#f1efe9", { top: "bed", all: "bed-side" }), boxes: [box(0, 0, 0, 16, 7, 16)] },
} satisfies Record<string, BlockDefinition>;

export const blocks = { ...LAND, ...BUILDING, ...FURNITURE };

export type Block = keyof typeof blocks | "air";
/** The world, a hull, or a volume that is being drawn. */
export type Sketch = Drawing<Block>;
