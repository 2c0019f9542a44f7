import { readFileSync } from "node:fs";
import { defineGame } from "keelstone";
import { createRig } from "keelstone/testing";

export const FLIER = { size: [1, 1], movement: { flies: true } };

const rowsOf = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));

/** A world that is all open sky, with a kind of bird. */
export function createSky(more = {}, options = {}) {
  const game = defineGame({
    blocks: {
      stone: { color: "#888888" },
      slab: { color: "#aaaaaa", boxes: [[0, 0, 0, 1, 0.5, 1]] },
      pane: { color: "#aaddff", boxes: [[0, 0, 0, 0.125, 1, 1]] },
      fence: { color: "#885522", boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] },
      grass: { color: "#44aa44", solid: false },
    },
    entities: { bird: { size: [0.5, 0.5], movement: { flies: true, pushes: false } } },
    terrain: { top: -4096, generate() {} },
    ...more,
  });
  return createRig(game, options);
}

/** One of the Moving AI Lab's voxel maps, built in the sky, with its scenarios. */
export async function openMap(file) {
  const [[, ...size], ...cells] = rowsOf(file).map((row) => row.map(Number));
  const { world } = await createSky({}, { recording: false });
  for (const cell of cells) world.setBlock(cell, "stone");
  const scenarios = rowsOf(`${file}.3dscen`)
    .slice(2)
    .map((row) => row.map(Number))
    .map(([x, y, z, toX, toY, toZ, shortest]) => ({
      from: [x + 0.5, y, z + 0.5],
      to: [toX + 0.5, toY, toZ + 0.5],
      shortest,
    }));
  return { world, cells, scenarios, bounds: { min: [0, 0, 0], max: size } };
}

/**
 * Whether a box hits anything on its way along a path. What it overlaps changes only as one of its faces crosses a
 * multiple of `spacing`, so it is enough to look once between each such moment and the next.
 */
export function collides(points, [width, height], isFilled, spacing = 1) {
  const low = [-width / 2, 0, -width / 2];
  const high = [width / 2, height, width / 2];
  return points.slice(1).some(({ at: to }, index) => {
    const from = points[index].at;
    const moments = [0, 1];
    for (let axis = 0; axis < 3; axis++) {
      for (const face of [low[axis], high[axis]]) {
        const [start, end] = [from[axis] + face, to[axis] + face];
        for (let step = Math.floor(Math.min(start, end) / spacing) + 1; step * spacing < Math.max(start, end); step++)
          moments.push((step * spacing - start) / (end - start));
      }
    }
    moments.sort((a, b) => a - b);
    return moments.slice(1).some((next, at) => {
      if (next === moments[at]) return false;
      const feet = from.map((part, axis) => part + ((to[axis] - part) * (moments[at] + next)) / 2);
      return isFilled(...[low, high].map((corner) => corner.map((part, axis) => part + feet[axis])));
    });
  });
}

/** Whether any cell that a box reaches into passes a test. */
export function someCell(min, max, test) {
  for (let x = Math.floor(min[0]); x < max[0]; x++)
    for (let y = Math.floor(min[1]); y < max[1]; y++)
      for (let z = Math.floor(min[2]); z < max[2]; z++) if (test(x, y, z)) return true;
  return false;
}
