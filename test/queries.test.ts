import { type Vec3, WORLD_LIMIT_BLOCKS } from "keelstone";
import { describe, expect, test } from "vitest";
import { playground } from "./playground.ts";

describe("a short beam from beyond the cell boundary at x = 4096", () => {
  const beam = { from: [4096.75, 1, 0.5], direction: [-1, 0, 0], distance: 0.5, mask: ["walker"] } as const;

  test("hits a body in the tick that it walks over", async () => {
    const { rig, world } = await playground([4096, 0, 0]);
    const body = world.spawn("walker", { at: [4095.875, 0, 0.5], velocity: [7.5, 0, 0] });
    expect(world.raycast(beam)).toBeUndefined();
    rig.step();
    expect(body.position[0]).toBeGreaterThan(4096);
    expect(world.raycast(beam)?.entity).toBe(body);
  });

  test("hits a body in the tick that it teleports", async () => {
    const { world } = await playground([4096, 0, 0]);
    const body = world.spawn("walker", { at: [0, 0, 0] });
    body.teleport([4096.125, 0, 0.5]);
    expect(world.raycast(beam)?.entity).toBe(body);
  });

  test("hits the rim of a collider far larger than its kind's", async () => {
    const { world } = await playground([4096, 0, 0]);
    const body = world.spawn("walker", { at: [4064.5, -62, 32] });
    body.resize([64, 64]);
    expect(world.raycast(beam)).toMatchObject({ entity: body, distance: 0.25, normal: [1, 0, 0] });
  });
});

describe("a ray", () => {
  const ray = (from: Vec3, direction: Vec3, distance = 20) => ({ from, direction, distance, mask: ["blocks"] });

  test("gives the point, normal and cell of each face of a block", async () => {
    const { world } = await playground();
    world.setBlock([0, 5, 0], "stone");
    for (const axis of [0, 1, 2]) {
      for (const sign of [1, -1]) {
        const out = (blocks: number) => [0.5, 5.5, 0.5].map((part, at) => part + (at === axis ? sign * blocks : 0));
        const normal = [0, 0, 0].with(axis, sign);
        const hit = world.raycast(ray(out(3) as Vec3, normal.map((part) => -7 * part) as Vec3));
        expect(hit).toEqual({
          distance: 2.5,
          point: out(0.5),
          normal,
          localNormal: normal,
          block: "stone",
          cell: [0, 5, 0],
          unloaded: false,
        });
      }
    }
  });

  test("belongs to a box along its low faces, and not along its high ones", async () => {
    const { world } = await playground();
    world.setBlock([3, 5, 0], "stone");
    const hits = (y: number, z: number) => world.raycast(ray([0, y, z], [1, 0, 0])) !== undefined;
    expect([hits(5, 0), hits(6, 0), hits(5, 1), hits(6, 1)]).toEqual([true, false, false, false]);
  });

  test("cannot slip between blocks that share only an edge", async () => {
    const { world } = await playground();
    world.setBlock([1, 0, 0], "stone");
    world.setBlock([0, 0, 1], "stone");
    expect(world.raycast(ray([0.5, 0.5, 0.5], [1, 0, 1]))?.distance).toBeCloseTo(Math.SQRT1_2, 12);
  });

  test("goes on through the corners of empty tiles along an exact diagonal", async () => {
    const { world } = await playground();
    for (const x of [1, -1]) {
      for (const z of [1, -1]) {
        const cell: Vec3 = [20.5 * x - 0.5, 5, 20.5 * z - 0.5];
        world.setBlock(cell, "stone");
        expect(world.raycast(ray([0, 5.5, 0], [x, 0, z], 40))?.cell).toEqual(cell);
      }
    }
  });

  test("hits at once from inside a block, and misses a face that it leaves", async () => {
    const { world } = await playground();
    expect(world.raycast(ray([0.5, -0.5, 0.5], [0, 1, 0]))).toMatchObject({ distance: 0, normal: [0, 0, 0] });
    expect(world.raycast(ray([0.5, 0, 0.5], [0, 1, 0]))).toBeUndefined();
    expect(world.raycast(ray([0.5, 0, 0.5], [0, -1, 0]))).toMatchObject({ distance: 0, normal: [0, 1, 0] });
  });

  test("hits the part of a fence that stands above every cell in the world", async () => {
    const { world } = await playground();
    world.setBlock([3, 31, 0], "fence");
    expect(world.raycast(ray([0, 32.25, 0.5], [1, 0, 0]))).toMatchObject({ distance: 3.375, cell: [3, 31, 0] });
    expect(world.queryBox({ min: [3, 32.25, 0], max: [4, 33, 1], mask: ["blocks"] }).blocks).toHaveLength(1);
  });

  test("ends at ground that is not loaded, and says so", async () => {
    const { world } = await playground();
    world.fill([0, -2, 0], [31, -2, 0], "air");
    const [before] = [10, 40].map((x) => world.spawn("ghost", { at: [x, -2, 0.5] }));
    const query = { ...ray([0.5, -1.5, 0.5], [1, 0, 0], 100), mask: ["blocks", "ghost"] };
    const unknown = { distance: 31.5, unloaded: true, cell: [32, -2, 0], block: undefined };
    expect(world.raycastAll(query)).toMatchObject([{ entity: before }, unknown]);
    expect(world.raycast({ ...query, ignore: before })).toMatchObject(unknown);
    expect(world.raycastAll({ ...query, mask: ["ghost"] })).toHaveLength(2);
  });

  test("crosses the sky over ground that is not loaded, until it comes down", async () => {
    const { world } = await playground();
    expect(world.raycast(ray([0, 10, 0], [1, 0, 0.3], 65_536))).toBeUndefined();
    expect(world.raycast(ray([0, 10, 0.5], [100, -1, 0], 65_536))).toMatchObject({ unloaded: true, normal: [0, 1, 0] });
  });
});

test("a box or sphere says when part of it is not loaded, and only if it asked for blocks", async () => {
  const { world } = await playground();
  const box = (maxX: number, y: number, mask = ["blocks"]) =>
    world.queryBox({ min: [30, y, 0], max: [maxX, y + 1, 1], mask }).unloaded;
  expect([box(32, -1), box(32.5, -1), box(40, 0), box(40, -1, ["ghost"])]).toEqual([false, true, false, false]);
  const sphere = (radius: number) => world.querySphere({ centre: [30, 0, 0], radius, mask: ["blocks"] }).unloaded;
  expect([sphere(1.5), sphere(2.5)]).toEqual([false, true]);
});

test("at equal distances an entity comes before a block, and a lower id first", async () => {
  const { world } = await playground();
  world.setBlock([3, 5, 0], "stone");
  const spare = world.spawn("ghost", { at: [0, 0, 0] });
  const first = world.spawn("ghost", { at: [3.5, 5, 0.5], size: [1, 1] });
  spare.despawn();
  const second = world.spawn("ghost", { at: [11, 0, 0.5], size: [16, 16] });
  const mask = ["blocks", "ghost"];
  const hits = world.raycastAll({ from: [0, 5.5, 0.5], direction: [1, 0, 0], distance: 3, mask });
  expect(hits.map((hit) => hit.entity ?? hit.block)).toEqual([first, second, "stone"]);
  expect(world.nearest({ centre: [0, 5.5, 0.5], radius: 3, mask })?.entity).toBe(first);
});

test("nearest finds an entity on the other side of the world", async () => {
  const { world } = await playground();
  const far = world.spawn("ghost", { at: [30_000_000, 0, -30_000_000] });
  expect(world.nearest({ centre: [0, 0, 0], radius: 2 * WORLD_LIMIT_BLOCKS, mask: ["ghost"] })?.entity).toBe(far);
});

test("a wrong query gets an error that names the field", async () => {
  const { world } = await playground();
  const ray = { from: [0, 1, 0], direction: [1, 0, 0], distance: 1, mask: ["blocks"] } as const;
  expect(() => world.raycast({ ...ray, from: [0, Number.NaN, 0] })).toThrow(/raycast\.from/);
  expect(() => world.raycast({ ...ray, direction: [0, 0, 0] })).toThrow(/raycast\.direction/);
  expect(() => world.raycast({ ...ray, distance: Infinity })).toThrow(/raycast\.distance/);
  expect(() => world.raycast({ ...ray, mask: ["walkr"] })).toThrow(/raycast\.mask.*"walker"/);
  expect(() => world.queryBox({ min: [1, 0, 0], max: [0, 1, 1], mask: [] })).toThrow(/queryBox\.max/);
  expect(() => world.nearest({ centre: [0, 0, 0], radius: -1, mask: [] })).toThrow(/nearest\.radius/);
  expect(() => world.querySphere({ centre: [0, 0, 0], radius: 500, mask: ["blocks"] })).toThrow(/limit/);
});
