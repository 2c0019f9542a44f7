import { defineGame, flat, hills, type Terrain, type Vec3 } from "keelstone";
import { createRig, type Rig } from "keelstone/testing";
import { expect, test } from "vitest";
import { load } from "./playground.ts";

const blocks = { grass: { color: "#44aa44" }, dirt: { color: "#664422" }, rock: { color: "#888888" } };
const LAYERS = { surface: "grass", soil: "dirt", rock: "rock" } as const;

/** Every fourth column of a square 64 wide, from y = -64 up. */
async function survey(terrain: Terrain<keyof typeof blocks>, seed: number, left = -32) {
  const rig = (await createRig(defineGame({ blocks, terrain }), { seed })) as unknown as Rig;
  load(rig, [left, -64, -32], [left + 63, 31, 31]);
  return Array.from({ length: 256 }, (_, index) => {
    const [x, z] = [left + 4 * (index % 16), 4 * (index >> 4) - 32];
    const names = Array.from({ length: 96 }, (_, y) => rig.world.block([x, y - 64, z]));
    return { surface: rig.world.surface(x + 0.5, z + 0.5), names };
  });
}

test.each([-32, 30_000_000])("hills at x = %d have grass, soil and rock under world.surface", async (left) => {
  const columns = await survey(hills({ ...LAYERS, caves: false }), 7, left);
  for (const { surface, names } of columns) {
    const nameAt = (depth: number) => (depth <= 0 ? "air" : depth === 1 ? "grass" : depth <= 4 ? "dirt" : "rock");
    expect(names).toEqual(names.map((_, y) => nameAt(surface + 64 - y)));
    expect(Math.abs(surface)).toBeLessThanOrEqual(16);
  }
  expect(new Set(columns.map(({ surface }) => surface)).size).toBeGreaterThan(4);
});

test("hills are the same for one seed, and differ for another", async () => {
  const terrain = hills(LAYERS);
  const [first, other, again] = [await survey(terrain, 1), await survey(terrain, 2), await survey(terrain, 1)];
  expect(again).toEqual(first);
  expect(other.filter(({ surface }, index) => surface !== first[index].surface).length).toBeGreaterThan(128);
});

test("caves hollow out a small share of the ground, and change nothing else", async () => {
  const cellsOf = async (caves: boolean) =>
    (await survey(hills({ ...LAYERS, caves }), 1)).flatMap(({ names }) => names);
  const [solid, carved] = [await cellsOf(false), await cellsOf(true)];
  const changed = carved.filter((name, index) => name !== solid[index]);
  expect(new Set(changed)).toEqual(new Set(["air"]));
  expect(changed.length / solid.length).toBeGreaterThan(0.003);
  expect(changed.length / solid.length).toBeLessThan(0.1);
});

test.each([-33, 0, 5])("flat ground of height %d is solid below it and nowhere else", async (height) => {
  for (const { surface, names } of await survey(flat({ block: "rock", height }), 1)) {
    expect([surface, names.indexOf("air") - 64, names.lastIndexOf("rock") - 63]).toEqual([height, height, height]);
  }
});

test("a generator may draw beyond its chunk, but not above its top", async () => {
  const tower = (top: number) =>
    createRig(defineGame({ blocks, terrain: { top, generate: (chunk) => chunk.column(3, 3, -40, 10, "rock") } }));
  const rig = (await tower(10)) as unknown as Rig;
  load(rig, [0, -64, 0], [63, 31, 0]);
  const cells: Vec3[] = [-41, -40, 9, 10].map((y) => [3, y, 3]);
  expect([...cells, [35, 0, 3] as Vec3].map((cell) => rig.world.block(cell))).toEqual([
    "air",
    "rock",
    "rock",
    "air",
    "air",
  ]);
  const tooLow = (await tower(5)) as unknown as Rig;
  expect(() => load(tooLow, [0, 0, 0], [0, 0, 0])).toThrow(/terrain\.top is 5/);
});
