import { type Box, defineGame, type Entity, flat, type Hull, type ReadonlyVec3, t, type Vec3 } from "keelstone";
import { createRig, type Rig } from "keelstone/testing";
import { expect } from "vitest";
import { BLOCKS, load } from "./playground.ts";

export const DEGREE = Math.PI / 180;

/** Flat stone below 0, loaded for 64 blocks around the origin. Pass `game` to add to its definition. */
export async function boatyard(game = {}) {
  const definition = defineGame({
    blocks: {
      ...BLOCKS,
      wood: { color: "#aa7744", density: 0.5 },
      cork: { color: "#ddbb88", density: 0.02 },
      lead: { color: "#444455", density: 8 },
      water: { color: "#3366cc", fluid: true },
      brine: { color: "#3399cc", fluid: true, density: 2 },
    },
    blockData: { label: { type: t.string() } },
    entities: {
      walker: { size: [0.6, 1.8] },
      ghost: { size: [0.6, 1.8], movement: { pushes: false } },
    },
    terrain: flat({ block: "stone", height: 0 }),
    view: { terrain: 32 },
    ...game,
  });
  const rig = (await createRig(definition)) as unknown as Rig;
  const { world } = rig;
  load(rig, [-64, -32, -64], [63, 31, 63]);
  /** A hull whose deck is level with its origin, and reaches `reach` blocks each way. */
  const raft = (options, reach = 6, block = "stone") => {
    const hull = world.spawnHull(options);
    hull.fill([-reach, -1, -reach], [reach - 1, -1, reach - 1], block);
    return hull;
  };
  return { rig, world, raft };
}

export function expectNear(actual: readonly number[], wanted: readonly number[], within = 1e-4) {
  const miss = Math.max(...wanted.map((part, axis) => Math.abs(part - actual[axis])));
  expect(miss, `[${actual}] against [${wanted}]`).toBeLessThanOrEqual(within);
}

export const toWorld = (hull: Hull | undefined, point: ReadonlyVec3): Vec3 => hull?.toWorld(point) ?? [...point];
export const toLocal = (hull: Hull | undefined, point: ReadonlyVec3): Vec3 => hull?.toLocal(point) ?? [...point];

/** A body's box as a grid meets it: the same size and centre, lined up with that grid. */
export function boxIn(grid: Hull | undefined, body: Entity): Box {
  const { box, hull } = body;
  if (hull === grid) return box;
  const { min, max } = box;
  const [x, y, z] = toLocal(grid, toWorld(hull, centreOf(box)));
  const half = (max[0] - min[0]) / 2;
  const halfHeight = (max[1] - min[1]) / 2;
  return { min: [x - half, y - halfHeight, z - half], max: [x + half, y + halfHeight, z + half] };
}

export const centreOf = ({ min, max }: Box): Vec3 => [
  (min[0] + max[0]) / 2,
  (min[1] + max[1]) / 2,
  (min[2] + max[2]) / 2,
];

/** How far one box would have to move to leave the other. Not above 0 if they are apart. */
export function depthOf(a: Box, b: Box): number {
  let depth = Infinity;
  for (let axis = 0; axis < 3; axis++) depth = Math.min(depth, a.max[axis] - b.min[axis], b.max[axis] - a.min[axis]);
  return depth;
}
