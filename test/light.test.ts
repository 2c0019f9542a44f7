import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defineGame, flat, Mesher, Random } from "../src/index.ts";
import { createRig } from "../src/testing/index.ts";

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const game = defineGame({
  blocks: {
    stone: { color: "#888888" },
    glass: { color: "#c0e0f0", draw: "translucent" },
    leaves: { color: "#308030", draw: "cutout" },
    water: { color: "#2040f0", fluid: true },
    slab: { color: "#999999", boxes: [[0, 0, 0, 1, 0.5, 1]] },
    torch: { color: "#ffcc66", boxes: [[0.4, 0, 0.4, 0.6, 0.6, 0.6]], light: 12, lightColor: "#ff8000" },
    lamp: { color: "#6666ff", light: 15, lightColor: "#0055ff" },
  },
  terrain: flat({ block: "stone", height: 32 }),
});
const GLOWS = { torch: [12, 6, 0, 0], lamp: [0, 5, 15, 0] };
const WAYS = {
  "+x": [1, 0, 0],
  "-x": [-1, 0, 0],
  "+y": [0, 1, 0],
  "-y": [0, -1, 0],
  "+z": [0, 0, 1],
  "-z": [0, 0, -1],
};
const opposite = (way) => (way[0] === "+" ? "-" : "+") + way[1];
const isShut = ({ name, up }, way) => name === "stone" || name === "lamp" || (name === "slab" && way === opposite(up));

/** The light in a box of cells, one level and one cell at a time. `isOpen` says where the sun comes in. */
function floodFill(blocks, low, high, isOpen) {
  const size = high.map((end, axis) => end - low[axis] + 1);
  const indexOf = (x, y, z) => ((x - low[0]) * size[1] + y - low[1]) * size[2] + z - low[2];
  const cells = [];
  for (let x = low[0]; x <= high[0]; x++)
    for (let y = low[1]; y <= high[1]; y++) for (let z = low[2]; z <= high[2]; z++) cells.push([x, y, z]);
  const states = cells.map((cell) => blocks.blockState(cell));
  const dims = ({ name }) => name === "water" || name === "leaves";
  const levels = [0, 1, 2, 3].map((channel) => {
    const glowOf = (at) => GLOWS[states[at].name]?.[channel] ?? 0;
    const light = Uint8Array.from(cells, (cell, at) =>
      channel === 3 && isOpen(cell) && !isShut(states[at], "+y") ? 15 - dims(states[at]) : glowOf(at),
    );
    const queue = [...light.keys()].filter((at) => light[at] > 0);
    for (const at of queue) {
      for (const way in WAYS) {
        const [x, y, z] = [cells[at][0] + WAYS[way][0], cells[at][1] + WAYS[way][1], cells[at][2] + WAYS[way][2]];
        if (x < low[0] || y < low[1] || z < low[2] || x > high[0] || y > high[1] || z > high[2]) continue;
        const to = indexOf(x, y, z);
        if (light[to] === 15 || isShut(states[to], opposite(way))) continue;
        const leaving = isShut(states[at], way) ? glowOf(at) : light[at];
        const level = channel === 3 && way === "-y" && leaving === 15 && !dims(states[to]) ? 15 : leaving - 1;
        if (level <= light[to]) continue;
        light[to] = level;
        queue.push(to);
      }
    }
    return light;
  });
  return (mesher) =>
    cells.flatMap((cell, at) => {
      const got = mesher.light(cell);
      return got.every((level, channel) => level === levels[channel][at])
        ? []
        : `${cell}: ${got}, not ${levels.map((all) => all[at])}`;
    });
}

function scribble(blocks, random, low, high, count) {
  const somewhere = () => low.map((end, axis) => random.int(end, high[axis]));
  for (let edit = 0; edit < count; edit++) {
    const from = somewhere();
    const name = random.pick(["air", "air", "air", "stone", "glass", "leaves", "water", "slab", "torch", "lamp"]);
    // A lamp near the top would shine out of the box that the reference fills.
    if (name in GLOWS) from[1] = Math.min(from[1], 16);
    const to = from.map((part, axis) =>
      Math.min(part + (name in GLOWS ? 0 : random.pick([0, 1, 3, 9, 16])), high[axis]),
    );
    blocks.fill(from, to, name === "slab" ? { name, up: random.pick(Object.keys(WAYS)) } : name);
  }
}

const eight = (ys) => [-32, 0].flatMap((x) => ys.flatMap((y) => [-32, 0].map((z) => [x, y, z])));
const shuffled = (list, random) =>
  list
    .map((item) => [random.next(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

async function loaded(options) {
  const rig = await createRig(game, options);
  rig.world.keepLoaded("all", [-32, -32, -32], [31, 31, 31]);
  rig.until(() => rig.world.isLoaded([-32, -32, -32], [31, 31, 31]));
  return rig;
}

describe("light", () => {
  test("in caves is that of a flood fill, whatever the order of chunks and edits", {
    timeout: 60_000 * SCALE,
  }, async () => {
    const agrees = fc.asyncProperty(fc.nat(), async (seed) => {
      const random = new Random(seed);
      const { world } = await loaded();
      const [low, high] = [
        [-12, -12, -12],
        [12, 31, 12],
      ];
      const mesher = new Mesher(world);
      const compare = () => expect(floodFill(world, low, high, ([, y]) => y === 31)(mesher).slice(0, 3)).toEqual([]);
      // Stone all round the box keeps the light inside it, where the reference is.
      for (const count of [90, 4, 4, 60]) {
        scribble(world, random, low, high, count);
        for (const chunk of shuffled(eight([-32, 0]), random)) mesher.update(chunk);
        compare();
      }
    });
    await fc.assert(agrees, { seed: 1, numRuns: 3 * SCALE, endOnFailure: true });
  });

  test("on a hull is that of a flood fill, through the empty chunks round it too", {
    timeout: 60_000 * SCALE,
  }, async () => {
    const agrees = fc.asyncProperty(fc.nat(), async (seed) => {
      const random = new Random(seed);
      const hull = (await createRig(game)).world.spawnHull({ at: [0, 80, 0] });
      const mesher = new Mesher(hull);
      for (const count of [25, 4]) {
        scribble(hull, random, [0, 0, -4], [7, 7, 4], count);
        for (const chunk of shuffled(eight([0]), random)) mesher.update(chunk);
      }
      const isOpen = ([, y]) => y === 23;
      expect(floodFill(hull, [-16, -24, -20], [23, 23, 20], isOpen)(mesher).slice(0, 3)).toEqual([]);
    });
    await fc.assert(agrees, { seed: 2, numRuns: 2 * SCALE, endOnFailure: true });
  });

  test("from a chunk that unloads goes when the chunk comes back without its torch", async () => {
    const rig = await loaded();
    const { world } = rig;
    const mesher = new Mesher(world);
    world.fill([-4, 5, 5], [4, 5, 5], "air");
    world.setBlock([-1, 5, 5], "torch");
    for (const chunk of eight([0])) mesher.update(chunk);
    expect(mesher.light([2, 5, 5])).toEqual([9, 3, 0, 0]);
    world.keepLoaded("all", [0, 0, 0], [31, 31, 31]);
    while (world.isLoaded([-1, 5, 5], [-1, 5, 5])) rig.step(30);
    mesher.update([-1, 5, 5]);
    world.setBlock([-1, 5, 5], "air");
    world.keepLoaded("all", [-32, 0, 0], [31, 31, 31]);
    rig.until(() => world.isLoaded([-1, 5, 5], [-1, 5, 5]));
    mesher.update([-1, 5, 5]);
    expect(mesher.light([2, 5, 5])).toEqual([0, 0, 0, 0]);
  });

  test("the shadow of a chunk in the sky goes with it", async () => {
    const rig = await loaded();
    const { world } = rig;
    const mesher = new Mesher(world);
    world.setBlock([5, 31, 5], "air");
    world.fill([0, 32, 0], [9, 32, 9], "stone");
    for (const y of [32, 0]) mesher.update([0, y, 0]);
    expect(mesher.light([5, 31, 5])[3]).toBe(0);
    for (let second = 0; second < 120 && world.isLoaded([0, 32, 0], [0, 32, 0]); second++) rig.step(30);
    expect(mesher.update([0, 32, 0])).toEqual([[0, 0, 0]]);
    expect(mesher.light([5, 31, 5])[3]).toBe(15);
  });

  test("an edit names every chunk whose mesh it changes, and each corner has the mean light round it", async () => {
    const { world } = await loaded();
    const mesher = new Mesher(world);
    const chunks = eight([-32, 0]);
    world.fill([-20, 2, -20], [20, 6, 20], "air");
    for (const chunk of chunks) mesher.update(chunk);
    const before = chunks.map((chunk) => String(mesher.mesh(chunk)));
    world.setBlock([4, 2, 14], "torch");
    const outdated = mesher.update([4, 2, 14]).map(String);
    const changed = chunks.filter((chunk, at) => String(mesher.mesh(chunk)) !== before[at]).map(String);
    expect(changed).toEqual(["-32,0,0", "0,0,0"]);
    expect(outdated.sort()).toEqual(changed);
    const floors = mesher
      .quads([0, 0, 0])
      .filter(({ face, min }) => face === 2 && min[1] === 2 && min[0] < 20 && min[2] < 20);
    expect(floors.length).toBeGreaterThan(100);
    for (const { min, light } of floors) {
      const reds = [0, 1].flatMap((x) => [0, 1].map((z) => mesher.light([min[0] - x, 2, min[2] - z])[0]));
      expect(light[0][0]).toBe(Math.round(reds.reduce((sum, red) => sum + red) / 4));
    }
  });
});
