import {
  type BlockBox,
  type Box,
  defineGame,
  type Entity,
  flat,
  type Random,
  type ReadonlyVec3,
  type Vec3,
  type World,
} from "keelstone";
import { createRig, type Rig, type RigOptions } from "keelstone/testing";

export const ORIGIN: Vec3 = [0, 0, 0];
export const UPS = ["+y", "-y", "+x", "-x", "+z", "-z"] as const;
/** Half the width and the height that a body of 0.6 by 1.8 has on the shape grid. */
export const HALF = 614 / 2048;
export const TALL = 3686 / 2048;

const CUBE: BlockBox[] = [[0, 0, 0, 1, 1, 1]];

export const BLOCKS = {
  stone: { color: "#888888" },
  slab: { color: "#aaaaaa", boxes: [[0, 0, 0, 1, 0.5, 1]] },
  stair: {
    color: "#999999",
    boxes: [
      [0, 0, 0, 1, 0.5, 1],
      [0.5, 0.5, 0, 1, 1, 1],
    ],
  },
  trapdoor: { color: "#886644", boxes: [[0, 0, 0, 1, 0.1875, 1]] },
  film: { color: "#ffffff", boxes: [[0, 0.5, 0, 1, 0.5 + 1 / 2048, 1]] },
  fence: { color: "#664422", boxes: [[0.375, 0, 0, 0.625, 1.5, 1]] },
  /** No rotation maps it onto itself. */
  peg: { color: "#442200", boxes: [[0.125, 0.25, 0, 0.25, 0.5, 0.375]] },
  ice: { color: "#aaddff", friction: 0.05 },
  spring: { color: "#44ff44", bounce: 1 },
  cushion: { color: "#448844", bounce: 0.5 },
  ladder: { color: "#aa8844", boxes: [[0.875, 0, 0, 1, 1, 1]], solid: false, climbable: true },
  trellis: { color: "#448822", climbable: true },
} as const;

export type BlockName = keyof typeof BLOCKS;

export function gameAtHeight(height = 0) {
  return defineGame({
    blocks: BLOCKS,
    entities: {
      walker: { size: [0.6, 1.8] },
      ghost: { size: [0.6, 1.8], movement: { pushes: false } },
    },
    layers: Array.from({ length: 300 }, (_, index) => `team${index}`),
    terrain: flat({ block: "stone", height }),
    view: { terrain: 32 },
  });
}

export const plus = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

export function load(rig: Rig, from: ReadonlyVec3, to: ReadonlyVec3): void {
  rig.world.keepLoaded(`${from} ${to}`, from, to);
  rig.until(() => rig.world.isLoaded(from, to));
}

/** Flat stone under `origin`, loaded for 32 blocks around it. */
export async function playground(origin = ORIGIN, options: RigOptions = {}) {
  const rig = (await createRig(gameAtHeight(origin[1]), options as never)) as unknown as Rig;
  load(rig, plus(origin, [-32, -32, -32]), plus(origin, [31, 31, 31]));
  return { rig, world: rig.world };
}

/** Steps, and returns what `read` gives after each tick. */
export function record<Value>(rig: Rig, ticks: number, read: () => Value): Value[] {
  return Array.from({ length: ticks }, () => {
    rig.step();
    return read();
  });
}

export interface Placed {
  name: BlockName;
  up: (typeof UPS)[number];
  turn: number;
  cell: Vec3;
  boxes: Box[];
}

/** A block's boxes in the world, found by turning their corners about the cell's centre. */
export function boxesOf(name: BlockName, up: Placed["up"], turn: number, cell: ReadonlyVec3): Box[] {
  const rotate = (corner: readonly number[]): Vec3 => {
    const [a, b, c] = corner.map((part) => part - 0.5);
    const tilts = {
      "+y": [a, b, c],
      "-y": [-a, -b, c],
      "+x": [b, -a, c],
      "-x": [-b, a, c],
      "+z": [a, -c, b],
      "-z": [a, c, -b],
    };
    let [x, y, z] = tilts[up];
    for (let done = 0; done < turn; done++) [x, z] = [z, -x];
    return plus(cell, [x + 0.5, y + 0.5, z + 0.5]);
  };
  return ((BLOCKS[name] as { boxes?: readonly BlockBox[] }).boxes ?? CUBE).map((box) => {
    const [first, second] = [rotate(box.slice(0, 3)), rotate(box.slice(3))];
    return {
      min: first.map((part, axis) => Math.min(part, second[axis])) as Vec3,
      max: first.map((part, axis) => Math.max(part, second[axis])) as Vec3,
    };
  });
}

export function place(world: World, name: BlockName, cell: Vec3, up: Placed["up"] = "+y", turn = 0): Placed {
  world.setBlock(cell, { name, up, turn });
  return { name, up, turn, cell, boxes: boxesOf(name, up, turn, cell) };
}

/** Puts blocks at random rotations in a box of cells, most of them low down. */
export function scatter(world: World, random: Random, names: readonly BlockName[], count: number, cells: Box) {
  const placed = new Map<string, Placed>();
  for (let done = 0; done < count; done++) {
    const name = random.pick(names);
    const along = (axis: number) => random.int(cells.min[axis], cells.max[axis]);
    const cell: Vec3 = [along(0), Math.min(along(1), along(1)), along(2)];
    placed.set(`${cell}`, place(world, name, cell, name === "fence" ? "+y" : random.pick(UPS), random.int(0, 3)));
  }
  return [...placed.values()];
}

export function overlaps(a: Box, b: Box): boolean {
  for (let axis = 0; axis < 3; axis++) if (a.min[axis] >= b.max[axis] || a.max[axis] <= b.min[axis]) return false;
  return true;
}

export function isOnLattice(entity: Entity): boolean {
  return entity.position.every((part) => Number.isInteger(part * 2 ** 24) && !Object.is(part, -0));
}
