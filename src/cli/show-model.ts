import type { Vec3 } from "../math/vector.ts";
import type { Volume } from "../voxel/volume.ts";
import type { World } from "../world/world.ts";

/** Far enough to leave alone whatever the game has built around its spawn point. */
const AWAY_BLOCKS = 512;
const GAP_BLOCKS = 8;
const MARGIN_BLOCKS = 3;
/** A scene may be vast and nearly empty, so the ground is levelled only this far across, up and down. */
const MAX_LEVELLING_BLOCKS = 512;

/** Levels new ground, stands a model on it, and moves the spawn point to face it. Returns the model's low corner. */
export function showModel(world: World, volume: Volume): Vec3 {
  const { top, blocks = [] } = world.tables.game.terrain;
  const [x, oldY, oldZ] = world.spawnPoint.map(Math.floor);
  const z = oldZ - AWAY_BLOCKS;
  // No lower than the old spawn point, which is clear of any sea, and not in a pit in a hill.
  const y = Math.max(oldY, Math.ceil(world.surface(x, z)));
  world.spawnPoint = [x + 0.5, y, z + 0.5];
  const [width, , depth] = volume.size;
  const aside = Math.min(Math.ceil(width / 2), MAX_LEVELLING_BLOCKS / 2) + MARGIN_BLOCKS;
  const [left, right] = [x - aside, x + aside];
  const [far, near] = [z - Math.min(depth, MAX_LEVELLING_BLOCKS) - GAP_BLOCKS - MARGIN_BLOCKS, z + MARGIN_BLOCKS];
  let lowest = y - 1;
  for (let row = far; row <= near; row++) {
    for (let column = left; column <= right; column++)
      lowest = Math.min(lowest, Math.floor(world.surface(column, row)));
  }
  if (top > y) world.fill([left, y, far], [right, Math.min(top, y + MAX_LEVELLING_BLOCKS) - 1, near], "air");
  world.fill([left, Math.max(lowest, y - MAX_LEVELLING_BLOCKS), far], [right, y - 1, near], blocks[0] ?? "painted");
  const corner: Vec3 = [x - Math.floor(width / 2), y, z - GAP_BLOCKS - depth];
  world.paste(volume, corner);
  return corner;
}
