import type { ReadonlyVec3 } from "keelstone";

// The land is shaped around these places, so they are the same for every seed. A position is where a body stands.
// North is -z, where the sea is.

export const SEA_LEVEL = 13;
export const TOWN_LEVEL = 16;
/** The floor of each mooring, which is level with the deck of a ship in its berth. */
export const DOCK_HEIGHT = 28;
/** From a town's centre: the last row of its quay, and the middle of its high street. */
export const [QUAY_Z, STREET_Z] = [-16, 13];
/** From a town's centre: the middle of the steps to its mooring, and the last cell of the gangway. */
export const [MOORING_X, GANGWAY_Z] = [17, -38];

/** Between the gangway and the ship: room to come in a little askew, and too little to fall through. */
const BERTH_GAP_BLOCKS = 0.375;
/** The steps from a front that faces north, west, south and east to the street. */
const OUTWARDS = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

/** A building's place from its town's centre: the cell in the middle of its front, and quarter turns from north. */
export interface Plot {
  x: number;
  z: number;
  turn: number;
}

export interface HousePlot extends Plot {
  /** Cells on each side of the door. */
  wing: number;
  depth: number;
  storeys: number;
}

export interface Town {
  name: string;
  /** The cell of its fountain. */
  centre: ReadonlyVec3;
  /** Open paving beside the fountain. */
  square: ReadonlyVec3;
  /** A keeper stands behind the counter and looks along `yaw`, at the customer. */
  stalls: { plot: Plot; keeper: ReadonlyVec3; customer: ReadonlyVec3; yaw: number }[];
  /** `door` is in the street, a step from the doorway. */
  houses: { plot: HousePlot; door: ReadonlyVec3; inside: ReadonlyVec3 }[];
  /** The ferry's origin and yaw while it is moored. */
  berth: { at: ReadonlyVec3; yaw: number };
  /** Where passengers wait, a step from the ship's gate. */
  gangway: ReadonlyVec3;
  /** The foot of the steps to the gangway. */
  steps: ReadonlyVec3;
}

function town(name: string, east: number, houses: number[][]): Town {
  const ground = (x: number, z: number): ReadonlyVec3 => [east + x + 0.5, TOWN_LEVEL, z + 0.5];
  const before = ({ x, z, turn }: Plot, steps: number): ReadonlyVec3 =>
    ground(x + steps * OUTWARDS[turn][0], z + steps * OUTWARDS[turn][1]);
  const stalls = [-4, 4].flatMap((z) => [
    { x: -8, z, turn: 3 },
    { x: 8, z, turn: 1 },
  ]);
  return {
    name,
    centre: [east, TOWN_LEVEL, 0],
    square: ground(0, 6),
    stalls: stalls.map((plot) => ({
      plot,
      keeper: before(plot, -1),
      customer: before(plot, 1),
      yaw: (plot.turn * Math.PI) / 2,
    })),
    houses: houses.map(([x, z, turn, wing, depth, storeys]) => {
      const plot = { x, z, turn, wing, depth, storeys };
      return { plot, door: before(plot, 1), inside: before(plot, -2) };
    }),
    // The gate in the port rail is 4 across, 6 up and 2.5 aft of the ship's origin.
    berth: { at: [east + MOORING_X - 2, DOCK_HEIGHT - 6, GANGWAY_Z - BERTH_GAP_BLOCKS - 4], yaw: Math.PI / 2 },
    gangway: [east + MOORING_X + 0.5, DOCK_HEIGHT, GANGWAY_Z + 1.5],
    steps: ground(MOORING_X, QUAY_Z + 1),
  };
}

/** Each house is x, z, turn, wing, depth and storeys. */
export const TOWNS: readonly [Town, Town] = [
  town("Keelhaven", 0, [
    [-15, -6, 3, 3, 8, 2],
    [-15, 5, 3, 3, 7, 1],
    [15, -6, 1, 3, 7, 1],
    [15, 5, 1, 3, 8, 2],
    [-30, -8, 0, 3, 7, 1],
    [30, -8, 0, 3, 8, 2],
    [-30, 9, 2, 4, 7, 2],
    [30, 9, 2, 3, 6, 1],
    [-21, 18, 0, 3, 7, 1],
    [-9, 18, 0, 4, 8, 2],
    [9, 18, 0, 4, 8, 2],
    [21, 18, 0, 3, 7, 1],
  ]),
  town("Saltmarket", 240, [
    [-15, -5, 3, 4, 7, 1],
    [-15, 6, 3, 3, 8, 2],
    [15, -6, 1, 3, 8, 2],
    [15, 5, 1, 4, 7, 1],
    [-30, -8, 0, 3, 8, 2],
    [30, 9, 2, 4, 9, 2],
    [-24, 18, 0, 4, 7, 1],
    [-13, 18, 0, 3, 7, 2],
    [0, 18, 0, 6, 10, 3],
    [13, 18, 0, 3, 7, 1],
    [23, 18, 0, 3, 8, 2],
  ]),
];

/** In the first town's high street, looking north over the square to the harbour. */
export const START: ReadonlyVec3 = [3.5, TOWN_LEVEL, 14.5];
export const STORE_CHEST: ReadonlyVec3 = [-4, TOWN_LEVEL, 9];
/** The cell in the middle of the lighthouse's floor. */
export const LIGHTHOUSE: ReadonlyVec3 = [-27, TOWN_LEVEL, -25];
/** The boat's origin, beside the first town's pier. */
export const BOAT_MOORING: ReadonlyVec3 = [-11.5, SEA_LEVEL - 1, -26];
/** The middle of the meadow where the sheep graze. */
export const PASTURE: ReadonlyVec3 = [0.5, TOWN_LEVEL, 42.5];

/** From the first town's high street to the second's. It is straight between these, and never needs a jump. */
export const ROAD: readonly ReadonlyVec3[] = [
  [0.5, 16, 13.5],
  [38.5, 16, 13.5],
  [54.5, 16, 13.5],
  [80.5, 17, 6.5],
  [104.5, 20, 14.5],
  [128.5, 22, 28.5],
  [156.5, 20, 24.5],
  [182.5, 16, 13.5],
  [202.5, 16, 13.5],
  [240.5, 16, 13.5],
];

/** The bandits' cave, in the crag south-east of the first town. Its floor is level. */
export const CAVE = {
  /** From the road to the mouth. */
  trail: [ROAD[2], [57.5, 16, 24.5], [66.5, 16, 33.5], [68.5, 16, 42.5]],
  mouth: [68.5, 16, 42.5],
  /** From the mouth to the camp. */
  tunnel: [
    [68.5, 16, 42.5],
    [68.5, 16, 50.5],
    [63.5, 16, 56.5],
    [65.5, 16, 63.5],
    [70.5, 16, 68.5],
  ],
  /** Open floor beside the fire. */
  camp: [70.5, 16, 68.5],
  fire: [72, 16, 71],
  chest: [74, 16, 78],
} as const satisfies Record<string, ReadonlyVec3 | readonly ReadonlyVec3[]>;
