import { drawVolume, Random, type ReadonlyVec3, type Volume } from "keelstone";
import type { Block, Sketch } from "../blocks.ts";
import { rectangle } from "../railing.ts";

function variants(count: number, draw: (sketch: Sketch, random: Random) => void): Volume<Block>[] {
  return Array.from({ length: count }, (_, seed) => drawVolume<Block>((sketch) => draw(sketch, new Random(seed + 1))));
}

/** A rough ball, `radius` across and `rise` up and down. */
function blob(sketch: Sketch, random: Random, at: ReadonlyVec3, radius: number, rise: number, block: Block): void {
  const reach = Math.floor(radius);
  for (const [x, z] of rectangle([-reach, -reach], [reach, reach])) {
    const room = 1 - (x * x + z * z) / (radius * radius);
    if (room <= random.between(0, 0.15)) continue;
    const up = Math.floor(rise * Math.sqrt(room) + random.between(0, 0.4));
    sketch.fill(
      [at[0] + x, at[1] - Math.min(up, room > 0.4 ? 1 : 0), at[2] + z],
      [at[0] + x, at[1] + up, at[2] + z],
      block,
    );
  }
}

export const OAKS = variants(4, (sketch, random) => {
  const height = random.int(5, 6);
  blob(sketch, random, [0, height, 0], 3.6, 2.9, "leaves");
  blob(sketch, random, [2, height - 1, random.int(-2, 2)], 2.3, 1.6, "leaves");
  sketch.fill([0, -1, 0], [0, height, 0], "log");
});

export const BIRCHES = variants(2, (sketch, random) => {
  const height = random.int(6, 7);
  blob(sketch, random, [0, height - 1, 0], 2.5, 3.6, "goldLeaves");
  sketch.fill([0, -1, 0], [0, height, 0], "birch");
});

export const PINES = variants(3, (sketch, random) => {
  const height = 2 * random.int(4, 6);
  for (let y = 3; y <= height + 1; y++) {
    const radius = y % 2 === 0 ? 0.9 + (height - y) / 5 : 1.2 + (height - y) / 3.6;
    for (const [x, z] of rectangle([-3, -3], [3, 3])) {
      if (x * x + z * z <= radius * radius) sketch.setBlock([x, y, z], "needles");
    }
  }
  sketch.fill([0, -1, 0], [0, height - 3, 0], "log");
});

export const PALMS = variants(2, (sketch, random) => {
  const height = random.int(6, 7);
  sketch.fill([0, -1, 0], [0, 3, 0], "log");
  sketch.fill([1, 3, 0], [1, height - 1, 0], "log");
  for (const [x, z] of rectangle([-1, -1], [1, 1])) {
    const drops = x * z === 0 ? [0, 0, 1] : [1, 2];
    drops.forEach((drop, step) => {
      if (x !== 0 || z !== 0) sketch.setBlock([1 + x * (step + 1), height - drop, z * (step + 1)], "leaves");
    });
  }
  sketch.fill([1, height, 0], [1, height + 1, 0], "leaves");
});

export const CACTI = variants(3, (sketch, random) => sketch.fill([0, 0, 0], [0, random.int(1, 3), 0], "cactus"));
export const BUSHES = variants(2, (sketch, random) => blob(sketch, random, [0, 0, 0], 1.7, 1.1, "leaves"));
export const BOULDERS = variants(2, (sketch, random) => blob(sketch, random, [0, 0, 0], 2.2, 1.5, "cobble"));
export const CORALS = variants(5, (sketch, random) => {
  const color = ["#f4788c", "#f5b942", "#a878e8", "#4fd0c0", "#f08a4a"][random.int(0, 4)];
  for (const [x, z] of rectangle([-1, -1], [1, 1])) {
    const top = random.int(-1, 2) - Math.abs(x) - Math.abs(z) + (x === 0 && z === 0 ? 1 : 0);
    if (top >= -1) sketch.fill([x, -1, z], [x, top, z], { name: "coral", color });
  }
});
