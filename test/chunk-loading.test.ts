import { defineGame, t, type Vec3, WORLD_LIMIT_BLOCKS } from "keelstone";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";
import { gameAtHeight, load, playground } from "./playground.ts";

test("chunks load around a player, and unload five seconds after it has gone", async () => {
  const rig = await createRig(gameAtHeight());
  const { world } = rig;
  expect(world.block([0, -1, 0])).toBeUndefined();
  await rig.join("ann", { at: [16, 0, 16] });
  expect(world.isLoaded([-32, -32, -32], [63, 63, 63])).toBe(true);
  expect(world.block([64, -1, 0])).toBeUndefined();
  world.players()[0].teleport([1000, 0, 16]);
  rig.step(150);
  expect([world.block([1000, -1, 16]), world.block([0, -1, 0])]).toEqual(["stone", "stone"]);
  rig.step(2);
  expect(world.block([0, -1, 0])).toBeUndefined();
});

test("a chunk stays while any player or region holds it", async () => {
  const rig = await createRig(gameAtHeight());
  const { world } = rig;
  const clients = [await rig.join("ann", { at: [1, 0, 1] }), await rig.join("bob", { at: [9, 0, 9] })];
  world.keepLoaded("home", [0, -1, 0], [0, -1, 0]);
  const releases = [() => clients[0].close(), () => clients[1].close(), () => world.letUnload("home")];
  const held = releases.map((release) => {
    release();
    rig.step(200);
    return [world.isLoaded([0, -1, 0]), world.isLoaded([-1, -1, 0])];
  });
  expect(held).toEqual([
    [true, true],
    [true, false],
    [false, false],
  ]);
});

test.each([-3, 500])("an edit at height %d is unknown while unloaded, and there when a player comes", async (y) => {
  const { rig, world } = await playground();
  const cell: Vec3 = [200, y, 200];
  for (const turn of [1, 2]) {
    world.setBlock(cell, { name: "stair", turn });
    rig.step(200);
    expect(world.block(cell)).toBeUndefined();
    expect(world.raycast({ from: cell, direction: [1, 0, 0], distance: 1, mask: ["blocks"] })?.unloaded).toBe(true);
  }
  const ann = await rig.join("ann", { at: [200.5, y + 1, 200.5] });
  rig.step(5);
  for (const scene of [world, ann.world]) expect(scene.blockState(cell)).toMatchObject({ name: "stair", turn: 2 });
});

test("a body on a platform in the sky unloads with it, and is there when it loads", async () => {
  const { rig, world } = await playground();
  world.setBlock([200, 500, 200], "stone");
  const { id } = world.spawn("walker", { at: [200.5, 501, 200.5] });
  rig.step(400);
  expect(world.entity(id)).toBeUndefined();
  load(rig, [200, 500, 200], [200, 500, 200]);
  rig.step();
  const body = world.entity(id);
  expect([body.position[1], body.waiting, body.grounded]).toEqual([501, false, true]);
});

test("space that a queued edit will fill is not taken for air, even above the terrain's top", async () => {
  const rig = await createRig(gameAtHeight(4), { chunkDelayMs: () => 10_000 });
  const { world } = rig;
  expect(world.block([0, 20, 0])).toBe("air");
  world.fill([0, 0, 0], [3, 20, 3], "ice");
  world.setBlock([0, 20, 0], "slab");
  expect(world.block([0, 20, 0])).toBeUndefined();
  expect(rig.until(() => world.isLoaded([0, 20, 0]))).toBeGreaterThan(299);
  expect([world.block([0, 20, 0]), world.block([1, 20, 0]), world.block([4, 3, 0])]).toEqual(["slab", "ice", "stone"]);
});

test("the outermost cells of the world can be edited, and the next ones are refused", async () => {
  const { rig, world } = await playground();
  for (const at of [-WORLD_LIMIT_BLOCKS, WORLD_LIMIT_BLOCKS - 1]) {
    world.setBlock([at, at, at], "ice");
    rig.until(() => world.isLoaded([at, at, at]));
    expect(world.block([at, at, at])).toBe("ice");
    expect(() => world.setBlock([0, at + Math.sign(at), 0], "ice")).toThrow(/setBlock/);
  }
});

test("data on a block outlasts unloading and turning, and goes with the block", async () => {
  const game = defineGame({
    blocks: { sign: { color: "#888888" } },
    blockData: { text: { type: t.string() } },
    terrain: { top: 0, generate: (chunk) => chunk.fill("sign") },
  });
  const rig = await createRig(game);
  const { world } = rig;
  const cell: Vec3 = [0, -1, 0];
  world.setBlock(cell, "sign");
  rig.until(() => world.isLoaded(cell));
  world.setBlockData(cell, "text", "hello");
  rig.until(() => !world.isLoaded(cell));
  load(rig as never, cell, cell);
  world.setBlock(cell, { name: "sign", turn: 1 });
  expect(world.blockData(cell, "text")).toBe("hello");
  world.setBlock(cell, "air");
  expect(world.blockData(cell, "text")).toBeUndefined();
});

test("a chunk whose generator throws is reported and stays unknown, and its neighbours load", async () => {
  const game = defineGame({
    blocks: { stone: { color: "#888888" } },
    terrain: {
      top: 0,
      generate(chunk) {
        if (chunk.origin[0] === 32) throw new Error("out of stone");
        chunk.fill("stone");
      },
    },
  });
  const errors: unknown[] = [];
  const rig = await createRig(game, { onError: (error) => errors.push(error) });
  rig.world.keepLoaded("strip", [0, -1, 0], [64, -1, 0]);
  rig.step(10);
  expect([0, 32, 64].map((x) => rig.world.block([x, -1, 0]))).toEqual(["stone", undefined, "stone"]);
  expect(errors.map(String)).toEqual([expect.stringMatching(/32,-32,0.*out of stone/)]);
});
