// A figure is a table of named parts. A part is a list of boxes, later ones over earlier, each as its low corner, its
// size and its colour. There are 16 voxels to a block, y is up, and the face is towards +z.
import { tone } from "./paint.js";

/** Voxels of this colour take the colour of the entity. */
const TINT = "#4f86b5";
const [LEATHER, BOOT, GOLD, CREAM, INK] = ["#7a5230", "#3f2e22", "#e0a93c", "#f3ecda", "#2a2430"];

/** The boxes, and their mirror images. */
const paired = (...boxes) => [...boxes, ...mirror(boxes)];
const mirror = (boxes) => boxes.map(([x, y, z, wide, ...rest]) => [-x - wide, y, z, wide, ...rest]);

function person({ skin, hair, shirt, sleeve = shirt, trousers, hat = [], gear = [] }) {
  const leg = [
    [0, 0, -2, 4, 10, 4, trousers],
    [0, 0, -2, 4, 3, 4, BOOT],
    [0, 0, 2, 4, 2, 1, BOOT],
  ];
  const arm = [
    [4, 10, -2, 3, 10, 4, skin],
    [4, 13, -2, 3, 7, 4, sleeve],
    [4, 13, -2, 3, 1, 4, LEATHER],
  ];
  const head = [
    [-4, 20, -4, 8, 8, 8, skin],
    [-4, 26, -4, 8, 2, 8, hair],
    [-4, 22, -4, 8, 4, 4, hair],
    [-4, 25, 0, 3, 1, 4, hair],
    ...paired([2, 23, 3, 1, 2, 1, CREAM], [1, 23, 3, 1, 2, 1, INK]),
    [-1, 21, 3, 2, 1, 1, tone(skin, -4)],
    ...hat,
  ];
  const body = [
    [-4, 10, -2, 8, 10, 4, shirt],
    [-1, 18, 1, 2, 2, 1, skin],
    [-4, 11, -2, 8, 2, 4, LEATHER],
    [-1, 11, 1, 2, 2, 1, GOLD],
    ...gear,
  ];
  return { body, head, "arm-1": arm, "arm-2": mirror(arm), "leg-1": leg, "leg-2": mirror(leg) };
}

const brimmed = (color, band, brim) => [
  [-4 - brim, 26, -3 - brim, 8 + 2 * brim, 1, 6 + 2 * brim, color],
  [-3 - brim, 26, -4 - brim, 6 + 2 * brim, 1, 8 + 2 * brim, color],
  [-4, 27, -4, 8, 1, 8, band],
  [-3, 28, -3, 6, 1, 6, tone(color, 1)],
];

const sheepLeg = (z) => [
  [1, 0, z, 3, 6, 3, "#4a4148"],
  [1, 4, z, 3, 2, 3, "#e2dccb"],
];
const wing = [
  [2, 3, -2, 5, 1, 5, "#c3ccd8"],
  [7, 3, -1, 3, 1, 4, "#aab4c4"],
  [10, 3, -1, 2, 1, 2, INK],
];

export const figures = {
  player: person({
    ...{ skin: "#e8b48c", hair: "#6a4226", shirt: TINT, trousers: "#454b63" },
    gear: [
      [-4, 19, -3, 8, 1, 6, CREAM],
      [1, 16, 2, 2, 3, 1, CREAM],
    ],
  }),
  villager: person({
    ...{ skin: "#d9a074", hair: "#a8672f", shirt: TINT, sleeve: CREAM, trousers: "#6b5b45" },
    hat: brimmed("#dcbc62", "#b8503a", 2),
  }),
  traveller: person({
    ...{ skin: "#a9724c", hair: "#2c2420", shirt: "#4f8455", trousers: "#5c4a38" },
    hat: [...brimmed("#5f4630", "#3f6a48", 1), [4, 27, -3, 1, 2, 3, "#d8443a"]],
    gear: [
      [-3, 12, -6, 6, 7, 4, "#9a6a38"],
      [-5, 18, -7, 10, 2, 3, "#4d6f8f"],
      ...paired([2, 13, 1, 1, 7, 1, "#9a6a38"]),
    ],
  }),
  merchant: person({
    ...{ skin: "#e2ab84", hair: "#d5d2cc", shirt: "#2f6fa8", sleeve: CREAM, trousers: "#4a3d52" },
    hat: [
      [-4, 27, -4, 8, 1, 8, GOLD],
      [-5, 28, -4, 9, 1, 9, "#a8362f"],
      [-3, 20, 4, 6, 1, 1, "#d5d2cc"],
      [-2, 22, 4, 4, 1, 1, "#d5d2cc"],
    ],
    gear: [
      [-3, 8, 2, 6, 8, 1, CREAM],
      [1, 10, 3, 2, 3, 1, GOLD],
    ],
  }),
  bandit: person({
    ...{ skin: "#cf9a72", hair: "#2c2420", shirt: "#3c3a44", sleeve: "#8b8578", trousers: "#4a382c" },
    hat: [
      [-4, 26, -4, 8, 3, 8, "#b3322c"],
      [-1, 23, -5, 2, 4, 1, "#8f2826"],
      [-4, 20, 0, 8, 3, 4, "#26242c"],
      [-4, 25, 3, 8, 1, 1, INK],
    ],
    gear: [0, 1, 2, 3, 4, 5].map((step) => [step - 4, 13 + step, -2, 2, 1, 4, LEATHER]),
  }),
  cultist: person({
    ...{ skin: "#b9b2c4", hair: INK, shirt: "#5c3484", trousers: "#472868" },
    hat: [
      [-4, 20, -4, 8, 8, 8, "#5c3484"],
      [-3, 28, -4, 6, 1, 7, "#5c3484"],
      [-3, 21, 3, 6, 5, 1, "#17121f"],
      [-3, 26, 4, 6, 1, 1, GOLD],
      ...paired([3, 20, 4, 1, 6, 1, GOLD], [1, 23, 3, 1, 1, 1, "#7fe0f0"]),
    ],
    gear: [
      [-4, 6, -3, 8, 5, 6, "#5c3484"],
      [-1, 6, 2, 2, 13, 1, GOLD],
    ],
  }),
  sheep: {
    body: [
      [-5, 7, -7, 10, 7, 13, "#efeadb"],
      [-4, 6, -6, 8, 9, 11, "#e2dccb"],
      [-4, 14, -5, 5, 2, 5, CREAM],
      [-1, 14, -1, 5, 2, 5, CREAM],
      ...paired([5, 9, -5, 1, 3, 4, CREAM], [5, 8, 1, 1, 4, 3, "#e2dccb"]),
    ],
    head: [
      [-3, 11, 6, 6, 6, 4, "#4a4148"],
      [-2, 11, 10, 4, 3, 1, "#5c5158"],
      [-3, 16, 5, 6, 2, 5, CREAM],
      [-1, 13, 10, 2, 1, 1, "#d99a98"],
      ...paired([3, 14, 7, 2, 1, 2, "#4a4148"], [2, 14, 9, 1, 1, 1, CREAM], [1, 14, 9, 1, 1, 1, INK]),
    ],
    tail: [[-1, 10, -9, 2, 3, 2, CREAM]],
    "leg-1": sheepLeg(2),
    "leg-2": mirror(sheepLeg(2)),
    "leg-3": sheepLeg(-6),
    "leg-4": mirror(sheepLeg(-6)),
  },
  bird: {
    body: [[-2, 1, -4, 4, 3, 8, CREAM], ...paired([1, 0, -2, 1, 1, 2, "#e8902f"])],
    head: [[-2, 3, 4, 4, 3, 3, "#fbf8ec"], [-1, 3, 7, 2, 1, 2, "#f0a830"], ...paired([1, 4, 6, 1, 1, 1, INK])],
    tail: [[-2, 3, -7, 4, 1, 3, "#aab4c4"]],
    "wing-1": wing,
    "wing-2": mirror(wing),
  },
};

/** A part's voxels, as `{ at, color }` by place. */
export function voxelsOf(boxes) {
  const voxels = new Map();
  for (const [x, y, z, wide, tall, deep, color] of boxes) {
    for (let index = 0; index < wide * tall * deep; index++) {
      const at = [x + (index % wide), y + (Math.floor(index / wide) % tall), z + Math.floor(index / wide / tall)];
      voxels.set(String(at), { at, color });
    }
  }
  return voxels;
}
