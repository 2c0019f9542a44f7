import { drawVolume, type ReadonlyVec3, type Volume } from "keelstone";
import type { Block, Sketch } from "../blocks.ts";
import { CAVE, ROAD } from "../places.ts";
import { type Column, rectangle } from "../railing.ts";
import { fromTown, nearestOn, ROAD_HALF_WIDTH, TRAIL_HALF_WIDTH } from "./relief.ts";

export function drawLamp(sketch: Sketch, [x, y, z]: ReadonlyVec3): void {
  sketch.fill([x, y, z], [x, y + 2, z], "pole");
  sketch.setBlock([x, y + 3, z], "lantern");
}

/** The columns of the box around a path, and `margin` more each way. */
export function columnsAround(path: readonly ReadonlyVec3[], margin: number): Column[] {
  const [xs, zs] = [0, 2].map((axis) => path.map((point) => Math.floor(point[axis])));
  return rectangle(
    [Math.min(...xs) - margin, Math.min(...zs) - margin],
    [Math.max(...xs) + margin, Math.max(...zs) + margin],
  );
}

/** The ground is already level with the path. A slab halves each rise, so that it can be walked. */
function pave(sketch: Sketch, path: readonly ReadonlyVec3[], halfWidth: number): void {
  for (const [x, z] of columnsAround(path, 3)) {
    const { away, y } = nearestOn(path, x, z);
    if (away > halfWidth || fromTown(x, z) === 0) continue;
    const ground = Math.floor(y);
    sketch.fill([x, ground - 2, z], [x, ground - 1, z], "path");
    sketch.fill([x, ground, z], [x, ground + 2, z], "air");
    if (y - ground >= 0.5) sketch.setBlock([x, ground, z], { name: "path", properties: { half: true } });
  }
}

/** In the world's own cells. */
export function drawRoads(): Volume<Block> {
  return drawVolume((sketch) => {
    pave(sketch, CAVE.trail, TRAIL_HALF_WIDTH);
    pave(sketch, ROAD, ROAD_HALF_WIDTH);
    for (const [x, y, z] of ROAD.slice(2, -2).map((point) => point.map(Math.floor))) {
      sketch.fill([x, y - 2, z - 4], [x, y, z - 4], "cobble");
      drawLamp(sketch, [x, y + 1, z - 4]);
    }
    for (const [x, y, z] of CAVE.trail.slice(1, -1).map((point) => point.map(Math.floor))) {
      sketch.fill([x - 3, y - 1, z], [x - 3, y + 1, z], "log");
      sketch.setBlock([x - 3, y + 2, z], "torch");
    }
  });
}
