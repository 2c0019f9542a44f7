import type { Vec3 } from "../math/vector.ts";
import type { Volume } from "../voxel/volume.ts";
import type { World } from "../world/world.ts";

const GAP_BLOCKS = 8;
const MARGIN_BLOCKS = 3;
/** A scene may be vast and nearly empty, so the ground is cleared only this far. */
const MAX_CLEARING_BLOCKS = 512;

/** Stands a model in front of the spawn point, on that level, with the hills around it cut away. Returns its corner. */
export function showModel(world: World, volume: Volume): Vec3 {
  const [x, y, z] = world.spawnPoint.map(Math.floor);
  const [width, , depth] = volume.size;
  const aside = Math.min(Math.ceil(width / 2), MAX_CLEARING_BLOCKS / 2) + MARGIN_BLOCKS;
  const ahead = Math.min(depth, MAX_CLEARING_BLOCKS) + GAP_BLOCKS + MARGIN_BLOCKS;
  const top = Math.min(world.tables.game.terrain.top, y + MAX_CLEARING_BLOCKS);
  const corner: Vec3 = [x - Math.floor(width / 2), y, z - GAP_BLOCKS - depth];
  if (top > y) world.fill([x - aside, y, z - ahead], [x + aside, top - 1, z + MARGIN_BLOCKS], "air");
  world.paste(volume, corner);
  return corner;
}
