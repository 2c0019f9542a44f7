import { defineGame, flat, type Vec3 } from "keelstone";
import { createRig } from "keelstone/testing";
import type { Scenario, VoxelMap } from "./voxel-map.ts";

const MAX_NODES = 20_000_000;
const feetIn = ([x, y, z]: Vec3): Vec3 => [x + 0.5, y, z + 0.5];

/** Builds a map in the sky. Returns what gives the length of a shortest flight, or Infinity if there is none. */
export async function createOurFlier({ size, solid }: VoxelMap): Promise<(scenario: Scenario) => number> {
  const game = defineGame({ blocks: { stone: { color: "#888888" } }, terrain: flat({ block: "stone", height: -64 }) });
  const { world } = await createRig(game);
  const body = { size: [1, 1], movement: { flies: true } } as const;
  const bounds = { min: [0, 0, 0], max: size } as const;
  for (const cell of solid) world.setBlock(cell, "stone");
  return ({ from, to }) => {
    const search = world.findPath({
      body,
      from: feetIn(from),
      to: feetIn(to),
      bounds,
      method: "grid",
      maxNodes: MAX_NODES,
    });
    search.finish().cancel();
    return search.status === "found" ? search.length : Infinity;
  };
}
