import { distance, flat, Random } from "keelstone";
import { describe, expect, test } from "vitest";
import { collides, createSky, FLIER, someCell } from "./voxel-maps.ts";

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const METHODS = ["grid", "rrt"];
const SIDE = 11;
const SIZES = [
  [1, 1],
  [0.5, 0.5],
  [0.75, 1.75],
  [1.5, 1],
];
const SHAPES = {
  stone: [0, 0, 0, 1, 1, 1],
  slab: [0, 0, 0, 1, 0.5, 1],
  pane: [0, 0, 0, 0.125, 1, 1],
  fence: [0.375, 0, 0.375, 0.625, 1.5, 0.625],
};
const onLattice = (part) => Math.round(part * 2 ** 24) / 2 ** 24;
const flier = (size) => ({ size, movement: { flies: true } });

/** Random blocks in a cube that lies across chunks, and a plain account of where a body can go among them. */
function clutter(world, seed) {
  const random = new Random(seed);
  const size = SIZES[seed % SIZES.length];
  const names = seed % 3 === 0 ? ["stone"] : ["stone", "stone", "slab", "pane", "fence", "grass"];
  const min = [64 * seed - 5, -6, -4];
  const max = min.map((part) => part + SIDE);
  const density = random.between(0.05, 0.75) / (Math.ceil(size[0]) ** 2 * Math.ceil(size[1]));
  const shapes = new Map();
  world.keepLoaded(`clutter ${seed}`, min, max);
  someCell(min, max, (...cell) => {
    if (random.next() > density) return;
    const name = random.pick(names);
    world.setBlock(cell, name);
    if (SHAPES[name]) shapes.set(cell.join(), SHAPES[name]);
  });
  const isFilled = (low, high) =>
    low.some((part, axis) => part < min[axis] || high[axis] > max[axis]) ||
    someCell([low[0], low[1] - 1, low[2]], high, (...cell) => {
      const box = shapes.get(cell.join());
      return box && cell.every((part, axis) => part + box[axis] < high[axis] && part + box[axis + 3] > low[axis]);
    });
  const reach = [size[0] / 2, 0, size[0] / 2];
  const spansFree = (a, b) =>
    !isFilled(
      a.map((part, axis) => Math.min(part, b[axis]) - reach[axis]),
      a.map((part, axis) => Math.max(part, b[axis]) + (reach[axis] || size[1])),
    );
  const places = [];
  const [middle, lift] = [Math.ceil(size[0]) / 2, (Math.ceil(size[1]) - size[1]) / 2];
  someCell(min, max, (x, y, z) => void places.push([x + middle, y + lift, z + middle]));
  const free = places.filter((place) => spansFree(place, place));
  const from = random.pick(free);
  const question = { body: flier(size), from, bounds: { min, max } };
  return { random, size, free, from, question, isFilled, spansFree };
}

function dijkstra(from, spansFree) {
  const lengths = new Map([[from.join(), 0]]);
  for (const open = [[0, from]]; open.length > 0; ) {
    const [length, at] = open.sort((a, b) => b[0] - a[0]).pop();
    if (length > lengths.get(at.join())) continue;
    someCell([-1, -1, -1], [2, 2, 2], (...move) => {
      const next = at.map((part, axis) => part + move[axis]);
      const longer = length + distance(at, next);
      if (longer > (lengths.get(next.join()) ?? Infinity) - 1e-9 || !spansFree(at, next)) return;
      lengths.set(next.join(), longer);
      open.push([longer, next]);
    });
  }
  return (to) => lengths.get(to.join()) ?? Infinity;
}

describe("among random blocks of every shape", () => {
  test(
    "a grid flight is as short as a plain search finds, or within its weight of that",
    async () => {
      const { world } = await createSky();
      const seen = { found: 0, impossible: 0 };
      for (let seed = 0; seed < 24 * SCALE; seed++) {
        const { random, size, free, from, question, isFilled, spansFree } = clutter(world, seed);
        const shortestTo = dijkstra(from, spansFree);
        const find = (more) => world.findPath({ ...question, method: "grid", ...more }).finish();
        for (let count = 0; count < 20; count++) {
          const to = random.pick(free);
          const [exact, hasty, near] = [find({ to }), find({ to, weight: 1.5 }), find({ to, within: 2.5 })];
          const nearest = Math.min(...free.filter((place) => distance(place, to) <= 2.5).map(shortestTo));
          seen[exact.status]++;
          expect(near.status === "impossible" ? Infinity : near.length).toBeCloseTo(nearest, 6);
          expect(exact.status === "impossible" ? Infinity : exact.length).toBeCloseTo(shortestTo(to), 6);
          expect(hasty.status).toBe(exact.status);
          expect(hasty.length).toBeLessThanOrEqual(1.5 * exact.length);
          if (count < 3)
            for (const { points } of [exact, hasty]) expect(collides(points, size, isFilled, 1 / 8)).toBe(false);
        }
      }
      expect(Math.min(seen.found, seen.impossible)).toBeGreaterThan(0);
    },
    60_000 * SCALE,
  );

  test.each(METHODS)(
    "a real body flies each leg of a flight planned by %s, from and to any place",
    async (method) => {
      const rig = await createSky({}, { recording: false });
      const { world } = rig;
      const flights = [];
      for (let seed = 0; seed < 24 * SCALE; seed++) {
        const { random, size, free, question, isFilled, spansFree } = clutter(world, seed);
        for (let count = 0; count < 4; count++) {
          const [from, to] = [random.pick(free), random.pick(free)].map((place) => {
            const moved = place.map((part) => part + random.between(-0.4, 0.4));
            return spansFree(moved, moved) ? moved : place;
          });
          const { status, points, length } = world.findPath({ ...question, from, to, method, maxNodes: 5000 }).finish();
          expect(collides(points, size, isFilled, 1 / 8)).toBe(false);
          if (status !== "found") continue;
          expect(distance(points.at(-1).at, to)).toBeLessThan(1e-6);
          const bird = world.spawn("bird", { at: from, size });
          flights.push({
            bird,
            ahead: points.slice(1).map(({ at }) => at.map(onLattice)),
            dueTick: 15 * length + 4 * points.length,
          });
        }
      }
      expect(flights.length).toBeGreaterThan(60 * SCALE);
      for (let tick = 0; flights.some(({ ahead }) => ahead.length > 0); tick++) {
        for (const { bird, ahead, dueTick } of flights.filter(({ ahead }) => ahead.length > 0)) {
          const { position } = bird;
          const left = distance(position, ahead[0]);
          if (tick > dueTick) throw new Error(`A bird at ${position} is late for ${ahead[0]}`);
          bird.fly(ahead[0].map((part, axis) => (part - position[axis]) * Math.min(2 / left, 30)));
          if (left === 0) ahead.shift();
        }
        rig.step();
      }
    },
    60_000 * SCALE,
  );
});

describe.each(METHODS)("a flight planned by %s", (method) => {
  const find = (world, options) => world.findPath({ body: FLIER, method, ...options }).finish();

  test("passes a hole only if the body fits it", async () => {
    const { world } = await createSky();
    world.fill([0, 0, 0], [0, 9, 9], "stone");
    world.fill([0, 4, 4], [0, 5, 6], "air");
    const question = {
      from: [-4, 0, 2],
      to: [5, 0, 8],
      bounds: { min: [-8, 0, 0], max: [8, 10, 10] },
      maxNodes: 20_000,
    };
    const passes = (size) => find(world, { ...question, body: flier(size) }).status === "found";
    expect([passes([3, 2]), passes([3.1, 2]), passes([3, 2.1])]).toEqual([true, false, false]);
  });

  test("is impossible from or to the inside of a block, unless near will do", async () => {
    const { world } = await createSky();
    world.fill([8, 0, 0], [10, 2, 2], "stone");
    const [outside, inside] = [
      [0.5, 1, 1.5],
      [9.5, 1, 1.5],
    ];
    expect(find(world, { from: outside, to: inside })).toMatchObject({ status: "impossible", points: [] });
    expect(find(world, { from: inside, to: outside }).status).toBe("impossible");
    const near = find(world, { from: outside, to: inside, within: 3 });
    expect(near.status).toBe("found");
    expect(distance(near.points.at(-1).at, inside)).toBeLessThanOrEqual(3);
  });

  test("crosses open sky, and stops short of ground that is not loaded", async () => {
    const { world } = await createSky({ terrain: flat({ block: "stone" }) });
    const from = [0.5, 20, 0.5];
    expect(find(world, { from, to: [900.5, 20, 0.5] })).toMatchObject({ status: "found", length: 900 });
    const { status, points } = find(world, { from, to: [40.5, -10, 0.5] });
    expect(status).toBe("partial");
    expect(Math.min(...points.map(({ at }) => at[1]))).toBeGreaterThanOrEqual(0);
    expect(distance(points.at(-1).at, [40.5, 0, 0.5])).toBeLessThan(2);
    expect(find(world, { from: [0.5, -10, 0.5], to: from }).status).toBe("partial");
  });

  test("goes round a mast in the frame of a turning hull", async () => {
    const rig = await createSky();
    const ship = rig.world.spawnHull({ at: [500, 20, 0], yaw: 1 });
    ship.fill([0, 0, -1], [0, 6, 1], "stone");
    ship.drive({ velocity: [5, 0, 0], turn: 0.5 });
    const bird = rig.world.spawn("bird", { on: ship, at: [-3.5, 3, 0.5] });
    const search = rig.world.findPath({ body: bird, to: [4.5, 3, 0.5], on: ship, method });
    rig.step();
    const isMast = (min, max) => someCell(min, max, (...cell) => ship.block(cell) === "stone");
    expect([search.status, search.points[0].at]).toEqual(["found", [-3.5, 3, 0.5]]);
    expect(search.length).toBeGreaterThan(8);
    expect(collides(search.points, bird.size, isMast)).toBe(false);
  });

  test("works at the edge of the world", async () => {
    const { world } = await createSky();
    const edge = 33_554_432;
    world.fill([edge - 3, -5, 0], [edge - 1, 5, 0], "stone");
    const { status, points } = find(world, { from: [edge - 0.5, 0, -3.5], to: [edge - 0.5, 0, 4.5] });
    expect(status).toBe("found");
    expect(Math.max(...points.map(({ at }) => at[0]))).toBe(edge - 0.5);
    expect(find(world, { from: [0.5, 0, 0.5], to: [edge - 9, 0, 9], maxNodes: 2000 }).status).toBe("partial");
  });
});

test("a weight finds a way round a wall with fewer nodes", async () => {
  const { world } = await createSky();
  world.fill([0, -8, -8], [0, 8, 8], "stone");
  const question = { body: FLIER, from: [-60.5, 3, 7.5], to: [60.5, -2, -5.5], method: "grid" };
  const [exact, hasty] = [1, 1.5].map((weight) => world.findPath({ ...question, weight }).finish());
  expect(hasty.nodes).toBeLessThan(exact.nodes / 2);
});

test("an airship of the largest size finds its way past towers within the usual nodes", async () => {
  const { world } = await createSky();
  const towers = [-200, 0, 200].map((x, index) => [x, 0, 90 * (index - 1)]);
  for (const [x, y, z] of towers) world.fill([x, y, z], [x + 15, 199, z + 15], "stone");
  const body = flier([128, 48]);
  const bounds = { min: [-600, 0, -400], max: [600, 200, 400] };
  const { status, points, length } = world.findPath({ body, from: [-500, 60, 0], to: [500, 60, 0], bounds }).finish();
  const hitsTower = (min, max) =>
    towers.some(([x, , z]) => min[0] < x + 16 && max[0] > x && min[2] < z + 16 && max[2] > z);
  expect(status).toBe("found");
  expect(collides(points, body.size, hitsTower)).toBe(false);
  expect(length).toBeLessThan(1250);
});

test("an airship that is planned over a ridge keeps to the budget, and a hull follows the plan untouched", async () => {
  const rig = await createSky({ terrain: flat({ block: "stone" }) });
  const { world } = rig;
  const site = [
    [-128, -32, -128],
    [127, 63, 127],
  ];
  world.keepLoaded("site", ...site);
  rig.until(() => world.isLoaded(...site));
  world.fill([-4, 0, -60], [4, 30, 60], "stone");
  const ship = world.spawnHull({ at: [-70, 4, 0] });
  ship.fill([-4, -1, -10], [3, 4, 9], "stone");
  const body = flier([2 * (10 * Math.SQRT2 + 2), 10]);
  const search = world.findPath({ body, from: [-70, 1, 0], to: [70, 1, 0] });
  for (let before = 0; search.status === "searching"; before = search.nodes) {
    rig.step();
    expect(search.nodes - before).toBeLessThan(4400);
  }
  ship.follow(search.points.map(({ at: [x, y, z] }) => ({ at: [x, y + 3, z] })));
  rig.until(() => ship.blocked || distance(ship.position, [70, 4, 0]) < 0.1);
  expect(ship.blocked).toBe(false);
});

test("RRT gives the same flight for the same seed, and another for another", async () => {
  const flights = [];
  for (const seed of [5, 5, 6]) {
    const { world } = await createSky({}, { seed });
    world.fill([0, -20, -20], [0, 20, 20], "stone");
    flights.push(world.findPath({ body: FLIER, from: [-50, 0, 0], to: [50, 0, 0] }).finish().points);
  }
  expect(flights[1]).toEqual(flights[0]);
  expect(flights[2]).not.toEqual(flights[0]);
});
