import type { BlockBox, BlockDefinition } from "./block-type.ts";

/** In sixteenths. */
type Shape = readonly BlockBox[];

export const SIDES = ["north", "east", "south", "west"] as const;

const SLAB: BlockBox = [0, 0, 0, 16, 8, 16];
const STEP: BlockBox = [0, 8, 0, 16, 16, 8];

/** A stair rises towards -z, and what hangs on a wall is on the wall at -z. */
const FIXED = {
  cube: [[0, 0, 0, 16, 16, 16]],
  slab: [SLAB],
  stair: [SLAB, STEP],
  innerLeft: [SLAB, STEP, [0, 8, 8, 8, 16, 16]],
  innerRight: [SLAB, STEP, [8, 8, 8, 16, 16, 16]],
  outerLeft: [SLAB, [0, 8, 0, 8, 16, 8]],
  outerRight: [SLAB, [8, 8, 0, 16, 16, 8]],
  carpet: [[0, 0, 0, 16, 1, 16]],
  hatch: [[0, 0, 0, 16, 3, 16]],
  sheet: [[0, 0, 0, 16, 16, 1]],
  panel: [[0, 0, 0, 16, 16, 3]],
  plaque: [[1, 4, 0, 15, 12, 2]],
  button: [[5, 6, 0, 11, 10, 2]],
  chest: [[1, 0, 1, 15, 14, 15]],
  lump: [[5, 0, 5, 11, 7, 11]],
  rod: [[7, 0, 7, 9, 16, 9]],
  torch: [[7, 0, 7, 9, 10, 9]],
  wallTorch: [[7, 3, 0, 9, 13, 2]],
  sign: [
    [7, 0, 7, 9, 8, 9],
    [0, 8, 7, 16, 16, 9],
  ],
  gate: [
    [0, 5, 7, 2, 16, 9],
    [14, 5, 7, 16, 16, 9],
    [2, 6, 7, 14, 9, 9],
    [2, 12, 7, 14, 15, 9],
  ],
  ladder: [[2, 0, 0, 4, 16, 1], [12, 0, 0, 14, 16, 1], ...[1, 5, 9, 13].map((y): BlockBox => [4, y, 0, 12, y + 2, 1])],
  tuft: [
    [3, 0, 4, 4, 7, 5],
    [7, 0, 8, 8, 11, 9],
    [11, 0, 3, 12, 9, 4],
    [4, 0, 12, 5, 9, 13],
    [12, 0, 11, 13, 6, 12],
  ],
  flower: [
    [7.5, 0, 7.5, 8.5, 6, 8.5],
    [6, 6, 6, 10, 9, 10],
  ],
} satisfies Record<string, Shape>;

/** Half the width of the post and of an arm, and the bottom and top of each arm. */
const JOINED = {
  fence: [2, 1, [6, 9], [12, 15]],
  wall: [4, 3, [0, 14]],
  pane: [1, 1, [0, 16]],
} as const;

export type JoinedShape = keyof typeof JOINED;
/** A joined shape ends in a number with a bit for each of `SIDES` that it has an arm to. */
export type PaintedShape = keyof typeof FIXED | `${JoinedShape}${number}`;

function joinedShape(name: JoinedShape, arms: number): Shape {
  const [post, half, ...rails] = JOINED[name];
  const [near, far, low, high] = [8 - post, 8 + post, 8 - half, 8 + half];
  const everyArm = ([bottom, top]: readonly [number, number]): BlockBox[] => [
    [low, bottom, 0, high, top, near],
    [far, bottom, low, 16, top, high],
    [low, bottom, far, high, top, 16],
    [0, bottom, low, near, top, high],
  ];
  return [
    [near, 0, near, far, 16, far],
    ...rails.flatMap((rail) => everyArm(rail).filter((_, side) => (arms >> side) & 1)),
  ];
}

const SHAPES: Record<string, Shape> = { ...FIXED };
for (const name of Object.keys(JOINED) as JoinedShape[]) {
  for (let arms = 0; arms < 16; arms++) SHAPES[name + arms] = joinedShape(name, arms);
}

const SHAPED: BlockDefinition = {
  color: "#ffffff",
  properties: { shape: Object.keys(SHAPES) },
  boxes: ({ shape }) => SHAPES[shape as string].map((box) => box.map((face) => face / 16) as unknown as BlockBox),
};

/**
 * What a schematic's blocks become when the author does not map them. Every game has these, but none of their states
 * is in a palette until it is used, so a game pays nothing for the water or the lamps that it never imports.
 */
export const PAINTED_BLOCKS = {
  paintedShape: SHAPED,
  paintedGlass: { ...SHAPED, draw: "translucent" },
  paintedLadder: { ...SHAPED, solid: false, climbable: true },
  paintedDecor: { ...SHAPED, solid: false },
  paintedLamp: { ...SHAPED, light: 14 },
  paintedTorch: { ...SHAPED, solid: false, light: 13 },
  paintedWater: { color: "#2f6fb0", fluid: true },
} satisfies Record<string, BlockDefinition>;

/** The blocks that hold what is imported. */
export type PaintedBlock = "painted" | keyof typeof PAINTED_BLOCKS;

export function isPainted(name: string): boolean {
  return name === "painted" || Object.hasOwn(PAINTED_BLOCKS, name);
}
