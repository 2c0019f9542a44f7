import { defineGame, flat, Random, type Vec3 } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";
import { load, place, playground, plus, UPS } from "./playground.ts";

const colorOf = (number: number) => `#${number.toString(16).padStart(6, "0")}`;

test("up and turn give 24 different rotations, each where its corners say", async () => {
  const { world } = await playground();
  const shapes = new Set<string>();
  for (const up of UPS) {
    for (const turn of [0, 1, 2, 3]) {
      const [{ min, max }] = place(world, "peg", [0, 5, 0], up, turn).boxes;
      const middle = min.map((part, axis) => (part + max[axis]) / 2);
      const faces = [1, -1].map((sign) =>
        [0, 1, 2].map((axis) => {
          const from = middle.with(axis, middle[axis] - 2 * sign) as Vec3;
          const direction = [0, 0, 0].with(axis, sign) as Vec3;
          return world.raycast({ from, direction, distance: 3, mask: ["blocks"] })?.point[axis];
        }),
      );
      expect(faces).toEqual([min, max]);
      expect(world.blockState([0, 5, 0])).toMatchObject({ name: "peg", up, turn });
      shapes.add(`${faces}`);
    }
  }
  expect(shapes.size).toBe(24);
  expect(() => world.setBlock([0, 5, 0], { name: "fence", up: "+x" })).toThrow(/only stand upright/);
});

test("a block's boxes follow its properties", async () => {
  const game = defineGame({
    blocks: {
      stone: { color: "#888888" },
      hatch: {
        color: "#886644",
        properties: { open: [false, true] },
        boxes: ({ open }) => [open ? [0, 0, 0, 0.125, 1, 1] : [0, 0.875, 0, 1, 1, 1]],
      },
    },
    entities: { crate: { size: [0.5, 0.5] } },
    terrain: flat({ block: "stone" }),
  });
  const rig = await createRig(game);
  load(rig as never, [0, -1, 0], [0, 9, 0]);
  rig.world.setBlock([5, 3, 5], "hatch");
  const crate = rig.world.spawn("crate", { at: [5.5, 4, 5.5] });
  rig.step(30);
  expect(crate.position[1]).toBe(4);
  rig.world.setBlock([5, 3, 5], { name: "hatch", properties: { open: true } });
  rig.step(30);
  expect(crate.position[1]).toBe(0);
  expect(() => rig.world.setBlock([0, 0, 0], { name: "hatch", properties: { open: 1 } })).toThrow(/properties\.open/);
});

test("a chunk holds well over 256 states, through repainting and unloading", async () => {
  const { rig, world } = await playground();
  const cellOf = (index: number): Vec3 => [96 + (index % 32), -5, index >> 5];
  const colors = new Map<number, string>();
  const random = new Random(1);
  const expectColors = () =>
    expect([...colors.keys()].map((index) => world.blockState(cellOf(index))?.color)).toEqual([...colors.values()]);
  for (const cells of [100, 255, 700]) {
    world.keepLoaded("paint", cellOf(0), cellOf(0));
    rig.until(() => world.isLoaded(cellOf(0)));
    expectColors();
    for (let done = 0; done < 1500; done++) {
      const [index, color] = [random.int(0, cells - 1), colorOf(random.int(0, 0xffffff))];
      world.setBlock(cellOf(index), { name: "painted", color });
      colors.set(index, color);
    }
    expectColors();
    world.letUnload("paint");
    rig.until(() => !world.isLoaded(cellOf(0)));
  }
  load(rig, cellOf(0), cellOf(0));
  expectColors();
  expect(colors.size).toBeGreaterThan(512);
  expect(world.block([96, -6, 0])).toBe("stone");
});

test("random edits match a plain map, whether their ground is loaded, late, stored or sky", async () => {
  const random = new Random(2);
  const { rig, world } = await playground([0, 0, 0], { chunkDelayMs: () => random.pick([0, 0, 300, 7000]) });
  const centre: Vec3 = [320, 0, 320];
  const [low, high] = [plus(centre, [-5, -5, -5]), plus(centre, [4, 4, 4])];
  const cells: Vec3[] = [];
  for (let index = 0; index < 1000; index++) {
    cells.push(plus(low, [index % 10, Math.floor(index / 10) % 10, Math.floor(index / 100)]));
  }
  const model = cells.map(([, y]): string => (y < 0 ? "stone" : "air"));
  const seen = { known: 0, unknown: 0 };
  for (let round = 0; round < 150; round++) {
    const corner = () => (random.next() < 0.15 ? plus(centre, [31, -32, 31]) : random.pick([centre, ...cells]));
    const [from, to] = round % 10 ? [corner(), corner()] : [plus(centre, [0, -1, 0]), plus(centre, [31, -32, 31])];
    const block = random.pick(["air", "air", "stone", "slab", "ice"]);
    world.fill(from, to, block);
    cells.forEach((cell, index) => {
      if (cell.every((part, axis) => (part - from[axis]) * (part - to[axis]) <= 0)) model[index] = block;
    });
    if (random.next() < 0.15) world.keepLoaded("some", random.pick(cells), random.pick(cells));
    else if (random.next() < 0.3) world.letUnload("some");
    rig.step(random.pick([0, 1, 1, 20, 160]));
    const read = cells.map((cell) => world.block(cell));
    expect(cells.filter((_, index) => read[index] !== undefined && read[index] !== model[index])).toEqual([]);
    for (const name of read) seen[name === undefined ? "unknown" : "known"]++;
  }
  load(rig, low, high);
  expect(cells.map((cell) => world.block(cell))).toEqual(model);
  expect(Math.min(seen.known, seen.unknown)).toBeGreaterThan(20_000);
});

test("paste puts a volume's colours across chunks, loaded or not, and leaves its gaps alone", async () => {
  const { rig, world } = await playground();
  const cells = Int32Array.of(0, 0, 0, 0, 2, 0, 0, 1, 2, 2, 0, 0);
  world.paste({ size: [3, 3, 1], materials: [{ color: "#ff0000" }, { color: "#0000ff" }], cells }, [30, -1, 0]);
  expect(world.blockState([30, -1, 0])).toMatchObject({ name: "painted", color: "#ff0000" });
  expect(world.block([32, -1, 0])).toBeUndefined();
  rig.until(() => world.isLoaded([32, -1, 0]));
  expect([world.blockState([32, -1, 0])?.color, world.blockState([32, 1, 0])?.color]).toEqual(["#0000ff", "#ff0000"]);
  expect([world.block([31, -1, 0]), world.block([32, 0, 0])]).toEqual(["stone", "air"]);
});
