import type { Vec3 } from "../../math/vector.ts";
import { type Chunk, cellIndex } from "../../voxel/chunk.ts";
import { cornersOf } from "../../voxel/edit.ts";
import { AIR } from "../../voxel/palette.ts";
import { drawnPlacement } from "../drawn-placement.ts";
import type { Stage } from "../stage.ts";
import type { Particles } from "./particles.ts";

/** Scatters the colour of each single block that is broken. */
export function showDebris(stage: Stage, particles: Particles): void {
  /** Each chunk's last edit of one cell that held a block. */
  const before = new WeakMap<Chunk, { cell: number; state: number }>();
  stage.world.tables.observers.push({
    editing(_, chunk, edit) {
      const [cell, last] = cornersOf(edit);
      if (cell === last && chunk.stateAt(cell) !== AIR) before.set(chunk, { cell, state: chunk.stateAt(cell) });
    },
  });
  stage.on("blocks", ({ hull, min, max }) => {
    const { grid } = hull?.vessel.frame ?? stage.world.tables;
    const chunk = grid.chunks.get(min[0] >> 5, min[1] >> 5, min[2] >> 5);
    const old = chunk && before.get(chunk);
    if (!old || old.cell !== cellIndex(...min) || old.cell !== cellIndex(...max) || chunk.stateAt(old.cell) !== AIR)
      return;
    if (hull && stage.world.hull(hull.id) !== hull) return;
    const at = drawnPlacement(stage, hull).worldPoint(min.map((part) => part + 0.5) as Vec3);
    const { color } = grid.palette.entries[old.state].state;
    particles.burst({ at, color, count: 20, radius: 0.5, size: 0.15, velocity: hull?.velocity ?? [0, 0, 0] });
  });
}
