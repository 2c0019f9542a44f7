import { type Entity, Random, type Vec3, WORLD_LIMIT_BLOCKS } from "keelstone";
import { createRig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import {
  gameAtHeight,
  HALF,
  isOnLattice,
  load,
  ORIGIN,
  overlaps,
  place,
  playground,
  plus,
  record,
  TALL,
} from "./playground.ts";

const SPEEDS = [7, 31, 100, 481, 999.9, 30_000, 1_000_000];

describe("walls", () => {
  test("a body saved and loaded against a wall stays flush when another shoves it", async () => {
    const { rig, world } = await playground();
    const size = [Math.fround(0.6), 1.8] as const;
    const first = world.spawn("walker", { at: [1.8 + size[0] / 2, 0, 0.5], size, movement: { grip: 1e9 } });
    rig.step();
    first.walk([0.0156250000000001 * 30, 0]);
    rig.step(14);
    expect(first.box.min[0]).toBeCloseTo(1.8 + 14 / 64, 3);
    world.fill([-2, 0, -8], [1, 3, 8], "stone");
    first.walk([-4, 0]);
    rig.step(5);
    expect(first.box.min[0]).toBe(2);

    const saved = JSON.stringify(first.position);
    first.despawn();
    const loaded = world.spawn("walker", { at: JSON.parse(saved), size });
    const shover = world.spawn("walker", { at: [3.5, 0, 0.5] });
    shover.walk([-1, 0]);
    expect(new Set(record(rig, 25, () => loaded.box.min[0]))).toEqual(new Set([2]));
    rig.until(() => overlaps(shover.box, loaded.box), 30);
    expect(new Set(record(rig, 5, () => loaded.box.min[0]))).toEqual(new Set([2]));
  });

  const walls = [2, 32, 512, 2 ** 20].flatMap((at) => [at, -at]);
  test.each(walls)("a body stops flush at a wall at %d, slides along it and walks away", async (wall) => {
    for (const axis of [0, 2]) {
      const sign = Math.sign(wall);
      const point = (along: number, y: number, aside: number): Vec3 => (axis ? [aside, y, along] : [along, y, aside]);
      const { rig, world } = await playground(point(wall, 0, 0));
      const cell = sign > 0 ? wall : wall - 1;
      world.fill(point(cell, 0, -9), point(cell, 3, 9), "stone");
      const body = world.spawn("walker", { at: point(wall - 1.7 * sign, 0, -3.3) });
      const walk = (along: number, aside: number) => body.walk(axis ? [aside, along] : [along, aside]);
      const face = () => (sign > 0 ? body.box.max : body.box.min)[axis];

      walk(4.3 * sign, 0);
      rig.step(20);
      expect(face()).toBe(wall);
      walk(3 * sign, 3);
      expect(new Set(record(rig, 60, face))).toEqual(new Set([wall]));
      expect(body.position[2 - axis]).toBeGreaterThan(2.4);
      walk(-4.3 * sign, 0);
      rig.step(15);
      expect((wall - face()) * sign).toBeGreaterThan(1.8);
    }
  });
});

describe("tunnelling", () => {
  test("the thinnest box stops a body at any speed, from all six sides", async () => {
    const { rig, world } = await playground();
    const cell: Vec3 = [0, 16, 0];
    for (const [axis, up] of (["+x", "+y", "+z"] as const).entries()) {
      const [film] = place(world, "film", cell, up).boxes;
      for (const sign of [1, -1]) {
        for (const speed of SPEEDS) {
          const at = plus(cell, [0.5, 0.5, 0.5]).with(axis, cell[axis] - 3.3 * sign) as Vec3;
          const velocity = ORIGIN.with(axis, speed * sign) as Vec3;
          const body = world.spawn("ghost", { at, velocity, size: [1 / 256, 1 / 256], movement: { gravity: 0 } });
          rig.step(20);
          if (sign > 0) expect(body.box.max[axis]).toBe(film.min[axis]);
          else expect(body.box.min[axis]).toBe(film.max[axis]);
          body.despawn();
        }
      }
    }
  });

  test("bodies thrown in any direction stay inside a shell of cubes that meet only at their edges", async () => {
    const { rig, world } = await playground();
    const steps = (cell: number[]) => Math.abs(cell[0]) + Math.abs(cell[1] - 16) + Math.abs(cell[2]);
    for (let x = -6; x <= 6; x++) {
      for (let y = 10; y <= 22; y++) {
        for (let z = -6; z <= 6; z++) if (steps([x, y, z]) === 6) world.setBlock([x, y, z], "stone");
      }
    }
    const random = new Random(1);
    const bodies = [1 / 256, 0.1, 0.6, 1].flatMap((width) =>
      SPEEDS.map(() => world.spawn("ghost", { at: [0.5, 16.5, 0.5], size: [width, width] })),
    );
    for (let round = 0; round < 60; round++) {
      for (const body of bodies) {
        const speed = random.pick(SPEEDS);
        const part = () => speed * (round % 2 ? random.between(-1, 1) : random.int(-1, 1));
        body.setVelocity([part(), part(), part()]);
      }
      rig.step(2);
      expect(Math.max(...bodies.map((body) => steps(body.position.map(Math.floor))))).toBe(5);
    }
  });

  test("a fast body follows its straight path past a block that the path misses", async () => {
    const { rig, world } = await playground();
    world.fill([8, 4, -2], [12, 8, 2], "stone");
    const body = world.spawn("ghost", { at: [0, 5, 0], velocity: [600, 0, 600], movement: { gravity: 0 } });
    rig.step();
    expect(body.position).toEqual([20, 5, 20]);
  });
});

describe("the edge of the world", () => {
  const LIMIT = WORLD_LIMIT_BLOCKS;

  async function corner(sign: number) {
    const rig = await createRig(gameAtHeight(-LIMIT));
    const near = sign * (LIMIT - 20);
    return { rig, world: rig.world, near };
  }

  test.each([1, -1])("is a wall on all three axes on side %d, at any speed", async (sign) => {
    const { rig, world, near } = await corner(sign);
    for (const speed of SPEEDS) {
      const velocity: Vec3 = [sign * speed, sign * speed, sign * speed];
      const body = world.spawn("ghost", { at: [near, near, near], velocity, movement: { gravity: 0 } });
      rig.step(100);
      expect(sign > 0 ? body.box.max : body.box.min).toEqual([sign * LIMIT, sign * LIMIT, sign * LIMIT]);
      expect(body.waiting).toBe(false);
      expect(isOnLattice(body)).toBe(true);
    }
  });

  test.each([1, -1])("moves a body that was put across it on side %d back inside", async (sign) => {
    const { rig, world } = await corner(sign);
    const edge = sign * LIMIT;
    const bodies: Entity[] = [0.6, 8].map((width) =>
      world.spawn("ghost", { at: [edge, edge, edge], size: [width, 1.8], movement: { gravity: 0 } }),
    );
    rig.step(3);
    for (const body of bodies) expect(sign > 0 ? body.box.max : body.box.min).toEqual([edge, edge, edge]);
  });

  test("carries a body that walks into the last corner of loaded ground", async () => {
    const rig = await createRig(gameAtHeight(LIMIT - 4));
    load(rig as never, [LIMIT - 1, LIMIT - 1, -LIMIT], [LIMIT - 1, LIMIT - 1, -LIMIT]);
    const body = rig.world.spawn("walker", { at: [LIMIT - 3, LIMIT - 4, 3 - LIMIT], movement: { jumpHeight: 9 } });
    body.walk([4, -4]);
    rig.step(40);
    expect(body.position).toEqual([LIMIT - HALF, LIMIT - 4, HALF - LIMIT]);
    body.jump();
    expect(Math.max(...record(rig as never, 30, () => body.position[1]))).toBe(LIMIT - TALL);
    expect(() => body.teleport([LIMIT + 1, 0, 0])).toThrow(/teleport/);
  });
});
