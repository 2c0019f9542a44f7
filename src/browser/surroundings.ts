import type { ReadonlyVec3 } from "../math/vector.ts";
import { isSwamped } from "../physics/hull/buoyancy.ts";
import type { Grid } from "../voxel/grid.ts";
import { AIR } from "../voxel/palette.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import type { Stage } from "./stage.ts";

export interface Surroundings {
  /** That of the fluid that the point is in. */
  fluidColor: string | undefined;
  /** Whether it is below the rim of a hold that keeps the terrain's fluids out. None of those can be seen from there. */
  isInDryHold: boolean;
}

function fluidColorAt(grid: Grid, [x, y, z]: ReadonlyVec3): string | undefined {
  const { type, state } = grid.palette.entries[grid.stateAt(Math.floor(x), Math.floor(y), Math.floor(z)) ?? AIR];
  // Plants stand in water with no bubble round them.
  if (type.look.draw === "cross") return fluidColorAt(grid, [x, y + 1, z]);
  return type.fluid ? state.color : undefined;
}

/** What a point of the picture is in. */
export function surroundingsOf(stage: Stage, point: ReadonlyVec3): Surroundings {
  const terrain = stage.world.tables.grid;
  let carriedColor: string | undefined;
  let isInDryHold = false;
  for (const hull of terrain.palette.hasFluids ? stage.world.hulls() : []) {
    const { vessel } = hull;
    const { reach, grid } = vessel.frame;
    if (point.some((part, axis) => part < reach[axis] - 1 || part > reach[axis + 3] + 1)) continue;
    const placement = drawnPlacement(stage, hull);
    const local = placement.localPoint(point);
    carriedColor ??= fluidColorAt(grid, local);
    if (hull.blockCount === 0 || reach[1] >= terrain.ceiling) continue;
    const spill = vessel.hold.spillHeight(Math.floor(local[0]), Math.floor(local[1]), Math.floor(local[2]));
    isInDryHold ||= spill !== -Infinity && !isSwamped(terrain, placement, Float64Array.from(local), spill);
  }
  return { fluidColor: carriedColor ?? (isInDryHold ? undefined : fluidColorAt(terrain, point)), isInDryHold };
}
