import { flat, Random } from "keelstone";
import { expect, test } from "vitest";
import { arena, heard, tapped } from "./arena.ts";

/** Ground that compresses badly, so that the budget is what limits it. */
const RUBBLE = {
  top: 0,
  generate(chunk) {
    const [left, bottom, back] = chunk.origin;
    const random = new Random(Math.abs(left * 7 + bottom * 131 + back * 1009));
    chunk.fill("stone");
    for (let count = 0; count < 2500; count++) {
      chunk.set(left + random.int(0, 31), bottom + random.int(0, 30), back + random.int(0, 31), "brick");
    }
  },
};

test("chunks come nearest first, within the budget for each tick", async () => {
  const rig = await arena({ game: { terrain: RUBBLE, view: { terrain: 64 } } });
  await rig.join("first", { at: [16, 0, 16] });
  const ann = rig.connect("ann", { at: [16, 0, 16] });
  const frames = tapped(rig.line(ann).toClient);
  const boxes = heard(ann, "blocks");
  rig.step(30);

  const distances = boxes.map(({ min }) => Math.hypot(...min));
  expect(distances.length).toBeGreaterThan(25);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  const sizes = frames.map(({ length }) => length);
  const chunkBytes = ann.stats.bytesReceived / boxes.length;
  expect(sizes.filter((size) => size > 16_384).length).toBeGreaterThan(3);
  expect(Math.max(...sizes)).toBeLessThan(16_384 + 1.2 * chunkBytes);
});

test("chunks are dropped behind a player, and come back with the edits made meanwhile", async () => {
  const rig = await arena();
  const ann = await rig.join("ann");
  const player = rig.world.player(ann.id);
  rig.world.setBlock([3, 40, 3], "slab");
  rig.step();
  player.teleport([500, 0, 0]);
  rig.step(200);
  for (const { world } of [ann, rig])
    expect([world.block([3, -1, 3]), world.block([500, -1, 0])]).toEqual([undefined, "stone"]);

  rig.world.setBlock([3, -1, 3], "brick");
  rig.world.setBlockData([3, -1, 3], "sign", "back");
  player.teleport([0, 0, 0]);
  rig.step(10);
  expect([ann.world.block([3, -1, 3]), ann.world.block([3, 40, 3])]).toEqual(["brick", "slab"]);
  expect(ann.world.blockData([3, -1, 3], "sign")).toBe("back");
  expect(ann.world.block([500, -1, 0])).toBeUndefined();
});

test("small edits reach a client in the frame of their tick, in the ground and in open sky", async () => {
  const rig = await arena();
  const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
  const boxes = heard(ann, "blocks");
  const random = new Random(3);
  for (let tick = 0; tick < 150; tick++) {
    const cell = [random.int(2, 40), random.int(-20, 50), random.int(-20, 20)];
    const state = { name: "stair", turn: random.int(0, 3), up: random.pick(["+y", "-x"]), color: `#${100000 + tick}` };
    rig.world.setBlock(cell, state);
    rig.step();
    expect(ann.world.blockState(cell)).toMatchObject(state);
    const covers = ({ min, max }) => cell.every((part, axis) => part >= min[axis] && part <= max[axis]);
    expect(boxes.splice(0).some(covers)).toBe(true);
  }
});

test("a client that joins the rig has what was built in the sky around it", async () => {
  const rig = await arena({ game: { view: { terrain: 96 } } });
  await rig.join("first");
  const cells = [];
  for (let x = -64; x <= 64; x += 32) for (let z = -64; z <= 64; z += 32) cells.push([x, 9, z], [x, 40, z]);
  for (const cell of cells) rig.world.setBlock(cell, "brick");
  const ann = await rig.join("ann");
  expect(cells.filter((cell) => ann.world.block(cell) !== "brick")).toEqual([]);
});

test("sky that is built in but not sent yet is unknown to a client, and never air", async () => {
  const rig = await arena({ game: { view: { terrain: 96 } } });
  const ann = await rig.join("ann");
  const cells = [];
  for (let x = -64; x <= 64; x += 32) for (let z = -64; z <= 64; z += 32) cells.push([x, 9, z], [x, 40, z]);
  for (const cell of cells) rig.world.setBlock(cell, "brick");
  const blocksAfter = (ticks) => {
    rig.step(ticks);
    return new Set(cells.map((cell) => ann.world.block(cell)));
  };
  expect(blocksAfter(1)).toEqual(new Set(["brick", undefined]));
  expect(blocksAfter(5)).toEqual(new Set(["brick"]));
});

test("a player who returns to a platform in the sky does not start by falling through it", async () => {
  const rig = await arena({ roundTripMs: 100 });
  rig.world.fill([-2, 99, -2], [2, 99, 2], "brick");
  rig.step(200);
  expect(rig.world.block([0, 99, 0])).toBeUndefined();
  const ann = rig.connect("ann", { at: [0.5, 100, 0.5] });
  const heights = new Set();
  for (let tick = 0; tick < 30; tick++) {
    rig.step();
    if (ann.status === "playing") heights.add(ann.player.position[1]);
  }
  expect([...heights]).toEqual([100]);
});

test("a chunk that is new from the generator is sent with the edits that were waiting for it", async () => {
  const rig = await arena({ game: { terrain: flat({ block: "stone", height: 5 }) } });
  rig.world.setBlock([3, 4, 3], "brick");
  const ann = await rig.join("ann", { at: [0.5, 5, 0.5] });
  expect([ann.world.block([3, 4, 3]), ann.world.block([-3, 4, 3])]).toEqual(["brick", "stone"]);
});
