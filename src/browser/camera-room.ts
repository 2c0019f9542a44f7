import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import type { Grid } from "../voxel/grid.ts";
import { AIR } from "../voxel/palette.ts";
import type { Hull } from "../world/hull.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import type { Stage } from "./stage.ts";

/** More than the near plane's corners reach, and less than there is over a player's eye. */
const CLEARANCE_BLOCKS = 0.14;
const REFINEMENTS = 5;

function isBlocked(grid: Grid, point: ReadonlyVec3, stopsAtFluids: boolean): boolean {
  const [low, high] = [-1, 1].map((way) => point.map((part) => part + way * CLEARANCE_BLOCKS));
  for (let x = Math.floor(low[0]); x <= high[0]; x++) {
    for (let z = Math.floor(low[2]); z <= high[2]; z++) {
      for (let y = Math.floor(low[1]); y <= high[1]; y++) {
        const { type, boxes } = grid.palette.entries[grid.stateAt(x, y, z) ?? AIR];
        if (!type.solid && !(type.fluid && stopsAtFluids)) continue;
        for (let at = 0; at < boxes.length; at += 6)
          if (
            [x, y, z].every(
              (cell, axis) => cell + boxes[at + axis] < high[axis] && cell + boxes[at + 3 + axis] > low[axis],
            )
          )
            return true;
      }
    }
  }
  return false;
}

/**
 * How far a camera can go from a point in a direction, among the terrain and the hulls as they are drawn. One that
 * follows a hull passes through that hull, and stays out of the water.
 */
export function cameraRoom(
  stage: Stage,
  from: ReadonlyVec3,
  direction: ReadonlyVec3,
  mostBlocks: number,
  followed?: Hull,
): number {
  const isNear = ({ vessel }: Hull): boolean =>
    from.every(
      (part, axis) =>
        part > vessel.frame.reach[axis] - mostBlocks - 2 && part < vessel.frame.reach[axis + 3] + mostBlocks + 2,
    );
  const hulls = stage.world.hulls().filter((hull) => hull !== followed && isNear(hull));
  const frames = [undefined, ...hulls].map(
    (hull) => [(hull?.vessel.frame ?? stage.world.tables).grid, drawnPlacement(stage, hull)] as const,
  );
  function isFree(blocks: number): boolean {
    const point = from.map((part, axis) => part + blocks * direction[axis]) as Vec3;
    return !frames.some(([grid, placement]) => isBlocked(grid, placement.localPoint(point), followed !== undefined));
  }
  let [free, step] = [0, 2 * CLEARANCE_BLOCKS];
  while (free < mostBlocks && isFree(free + step)) free += step;
  for (let round = 0; round < REFINEMENTS; round++) {
    step /= 2;
    if (isFree(free + step)) free += step;
  }
  return Math.min(free, mostBlocks);
}
