import { defineGame, hills } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";

const LEVEL = -2;
const [MIN, MAX] = [
  [-64, -24, -64],
  [63, 20, 63],
];
const SIDES_AND_BELOW = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
];
const blocks = {
  grass: { color: "#0f0" },
  stone: { color: "#888" },
  sand: { color: "#ff0" },
  water: { color: "#00f", fluid: true },
};
const LAND = { surface: "grass", rock: "stone", spacing: 60 };

async function generate(options, seed) {
  const rig = await createRig(defineGame({ blocks, terrain: hills({ ...LAND, ...options }) }), { seed });
  rig.world.keepLoaded("all", MIN, MAX);
  rig.until(() => rig.world.isLoaded(MIN, MAX));
  return rig.world;
}

test.each([1, 2])(
  "with seed %i the sea fills every hollow, has a shore, and no cave lets it stand in air",
  async (seed) => {
    const world = await generate({ sea: { block: "water", level: LEVEL, shore: "sand" } }, seed);
    const dry = await generate({}, seed);
    const faults = [];
    const tops = new Set();
    let cavesHeldBack = 0;
    for (let x = MIN[0] + 1; x < MAX[0]; x++) {
      for (let z = MIN[2] + 1; z < MAX[2]; z++) {
        const ground = world.surface(x, z);
        tops.add(`${ground <= LEVEL + 1 ? "low" : "high"} ${world.block([x, ground - 1, z])}`);
        if (world.block([x, Math.max(ground, LEVEL), z]) !== "air") faults.push([x, z]);
        if (ground < LEVEL && dry.block([x, ground - 1, z]) === "air") cavesHeldBack++;
        for (let y = ground; y < LEVEL; y++) {
          const leaks = SIDES_AND_BELOW.some(([i, j, k]) => world.block([x + i, y + j, z + k]) === "air");
          if (leaks || world.block([x, y, z]) !== "water") faults.push([x, y, z]);
        }
      }
    }
    expect(faults).toEqual([]);
    expect(cavesHeldBack).toBeGreaterThan(20);
    expect([...tops].filter((top) => !top.endsWith("air")).sort()).toEqual(["high grass", "low sand"]);
  },
);

test("a sea above the hills raises the terrain's top, and a wrong sea is named", () => {
  expect(hills({ ...LAND, sea: { block: "water", level: 40 } }).top).toBe(40);
  expect(() => hills({ ...LAND, sea: { block: "water", level: 0.5 } })).toThrow("hills.sea.level");
  expect(() => defineGame({ blocks, terrain: hills({ ...LAND, sea: { block: "watr", level: 0 } }) })).toThrow("watr");
});
