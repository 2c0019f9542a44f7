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
const PLANT = { solid: false, density: CLOTH, boxes: [box(3, 0, 3, 13, 11, 13)] };

export const blocks = {
  grass: { color: "#6aa84f" },
  dirt: { color: "#8a6642" },
  stone: { color: "#8d9096" },
  sand: { color: "#dfcf9a" },
  water: { color: "#2b7fb8", fluid: true },
  planks: { color: "#c49a5c", density: WOOD },
  timber: { color: "#7d5433", density: WOOD },
  brick: { color: "#b5533c" },
  slab: { color: "#b9bcc2", boxes: [[0, 0, 0, 1, 0.5, 1]] },
  stair: {
    color: "#a9824a",
    density: WOOD,
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0, 0.5, 0, 1, 1, 0.5],
    ],
  },
  fence: { color: "#7a5a34", density: WOOD, boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] },
  rail: {
    color: "#6b4628",
    density: WOOD,
    properties: { north: YES_OR_NO, east: YES_OR_NO, south: YES_OR_NO, west: YES_OR_NO },
    boxes: ({ north, east, south, west }) => [
      [0.40625, 0, 0.40625, 0.59375, RAIL_TOP + 0.0625, 0.59375],
      ...(north ? bars(0.4375, 0, 0.5625, 0.40625) : []),
      ...(east ? bars(0.59375, 0.4375, 1, 0.5625) : []),
      ...(south ? bars(0.4375, 0.59375, 0.5625, 1) : []),
      ...(west ? bars(0, 0.4375, 0.40625, 0.5625) : []),
    ],
  },
  pole: { color: "#54402c", density: WOOD, boxes: [[0.4375, 0, 0.4375, 0.5625, 1, 0.5625]] },
  cloth: { color: "#f6eedb", density: CLOTH },
  sail: { color: "#f6eedb", density: CLOTH, boxes: [[0, 0, 0.875, 1, 1, 1]] },
  helm: {
    color: "#e0a93c",
    density: WOOD,
    helm: true,
    boxes: [
      [0.375, 0, 0.375, 0.625, 0.6875, 0.625],
      // Without this plate the crosshair would slip between the spokes.
      [0.1875, 0.25, 0.625, 0.8125, 0.875, 0.65625],
      ...[wheel(4, 2, 12, 4), wheel(4, 14, 12, 16), wheel(1, 5, 3, 13), wheel(13, 5, 15, 13)],
      ...[wheel(2, 3, 4, 5), wheel(12, 3, 14, 5), wheel(2, 13, 4, 15), wheel(12, 13, 14, 15)],
      ...[wheel(3, 8, 13, 10), wheel(7, 4, 9, 8), wheel(7, 10, 9, 14), wheel(7, 16, 9, 18)],
    ],
  },
  ladder: { color: "#d8b56a", density: WOOD, boxes: [[0, 0, 0, 1, 1, 0.0625]], climbable: true },
  trapdoor: {
    color: "#96703f",
    density: WOOD,
    properties: { open: YES_OR_NO },
    boxes: ({ open }) => [open ? [0, 0, 0, 1, 1, 0.1875] : [0, 0, 0, 1, 0.1875, 1]],
  },
  chest: {
    color: "#b9782c",
    density: WOOD,
    boxes: [
      [0.125, 0, 0.125, 0.875, 0.5625, 0.875],
      [0.0625, 0.5625, 0.0625, 0.9375, 0.8125, 0.9375],
      [0.4375, 0.375, 0.875, 0.5625, 0.6875, 1],
    ],
  },
  ice: { color: "#a8d8f0", density: 0.9, friction: 0.05 },
  spring: { color: "#e066b0", bounce: 0.9 },
  snow: { color: "#f2f6fa" },
  path: {
    color: "#b39a6e",
    properties: { half: YES_OR_NO },
    boxes: ({ half }) => [half ? HALF : box(0, 0, 0, 16, 16, 16)],
  },
  cobble: { color: "#94918c" },
  masonry: { color: "#aaa69d" },
  stoneStair: { color: "#aaa69d", boxes: STAIR },
  sandstone: { color: "#dcb77e" },
  tiles: { color: "#cf9468" },
  plaster: { color: "#f0e6d0" },
  dome: { color: "#ffffff" },
  roof: {
    color: "#ffffff",
    properties: { ridge: YES_OR_NO },
    boxes: ({ ridge }) => (ridge ? [HALF, box(4, 8, 0, 12, 12, 16)] : STAIR),
  },
  window: { color: "#bfe0ea", boxes: [box(0, 0, 7, 16, 16, 9)] },
  awning: { color: "#f6eedb", density: CLOTH, boxes: [box(0, 0, 0, 16, 3, 16)] },
  log: { color: "#6b4a2e", density: WOOD },
  birch: { color: "#e4dfd0", density: WOOD },
  leaves: { color: "#4c8f3c", density: CLOTH },
  goldLeaves: { color: "#d2a83a", density: CLOTH },
  needles: { color: "#2f6a4a", density: CLOTH },
  cactus: { color: "#4f9a50", boxes: [box(2, 0, 2, 14, 16, 14)] },
  tallGrass: { color: "#6aa84f", ...PLANT },
  poppy: { color: "#d8443a", ...PLANT },
  daisy: { color: "#f5efd8", ...PLANT },
  shrub: { color: "#9a7444", ...PLANT },
  mushroom: { color: "#c8453a", ...PLANT },
  coral: { color: "#ef7f8f" },
  crystal: { color: "#7fe0f0", ...PLANT },
  planter: { color: "#94918c" },
  lantern: { color: "#ffd98a", boxes: [box(4, 0, 4, 12, 9, 12), box(3, 9, 3, 13, 11, 13), box(6, 11, 6, 10, 13, 10)] },
  sconce: { color: "#ffd98a", solid: false, boxes: [box(5, 2, 1, 11, 9, 7), box(4, 9, 0, 12, 11, 8)] },
  beacon: { color: "#fff0b8" },
  torch: {
    color: "#ffb347",
    solid: false,
    properties: { onWall: YES_OR_NO },
    boxes: ({ onWall }) => [onWall ? box(7, 0, 0, 9, 12, 2) : box(7, 0, 7, 9, 12, 9)],
  },
  campfire: { color: "#ff8a3a", ...PLANT },
  crate: { color: "#b98a4e", density: WOOD },
  barrel: { color: "#8a5c34", density: WOOD, boxes: [box(1, 0, 1, 15, 16, 15)] },
  basket: { color: "#d8443a", density: WOOD, boxes: [box(2, 0, 2, 14, 6, 14)] },
  bookshelf: { color: "#7d5433", density: WOOD },
  table: { color: "#c49a5c", density: WOOD, boxes: [box(0, 13, 0, 16, 16, 16), box(6, 0, 6, 10, 13, 10)] },
  bed: { color: "#ffffff", density: WOOD, boxes: [box(0, 0, 0, 16, 7, 16)] },
} satisfies Record<string, BlockDefinition>;

export type Block = keyof typeof blocks | "air";
/** The world, a hull, or a volume that is being drawn. */
export type Sketch = Drawing<Block>;
