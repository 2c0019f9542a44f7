import type { Vec3, World } from "keelstone";
import { expect, test } from "vitest";
import { apart, trails, travel } from "./trails.ts";

const START: Vec3 = [0.5, 0, 0.5];

/** Walls round x from -3 to 11 and z from 0 to `width` - 1, too high for anything but a spider. */
function lane(world: World, width = 1): void {
  world.fill([-4, 0, -1], [12, 11, width], "stone");
  world.fill([-3, 0, 0], [11, 11, width - 1], "air");
}

/** How a body gets from the start to a point, by its path and then in fact. */
async function attempt(
  kind: string,
  build: (world: World) => void,
  to: Vec3,
  { movement = {}, ...options }: { movement?: object; maxDrop?: number } = {},
) {
  const { rig, world } = await trails();
  build(world);
  const body = world.spawn(kind, { at: kind === "ogre" ? [1, 0, 1] : START, movement });
  const { status } = world.findPath({ body, to, ...options }).finish();
  body.goTo(to, options);
  const { end, gaits, plans } = travel(rig, body);
  if (status !== "found") return `${status}, ${end}`;
  expect([end, plans]).toEqual(["arrived", 1]);
  expect(apart(body.position, to)).toBeLessThan(1.5);
  return gaits.join(" ");
}

const NO_WAY = "impossible, unreachable";
const FAR: Vec3 = [9.5, 0, 0.5];
const inLane = (from: Vec3, to: Vec3, block: Parameters<World["fill"]>[2]) => (world: World) => {
  lane(world);
  world.fill(from, to, block);
};
const withLadder = (name: string) => (world: World) => {
  inLane([5, 0, 0], [11, 5, 0], "stone")(world);
  world.fill([4, 0, 0], [4, 5, 0], name);
};
const TOP: Vec3 = [9.5, 6, 0.5];
const pit = (depth: number) => inLane([4, -depth, 0], [11, -1, 0], "air");
const pond = (bank: number) => (world: World) => {
  inLane([3, -4, 0], [6, -1, 0], "water")(world);
  if (bank > 0) world.fill([7, 0, 0], [11, bank - 1, 0], "stone");
};

test.each([
  ["steps over a slab", "hopper", inLane([4, 0, 0], [4, 0, 0], "slab"), FAR, {}, "walk"],
  ["walks through flowers", "mouse", inLane([2, 0, 0], [6, 0, 0], "flower"), FAR, {}, "walk"],
  ["jumps a pane", "hopper", inLane([4, 0, 0], [4, 0, 0], "pane"), FAR, {}, "drop jump walk"],
  ["cannot jump a fence", "walker", inLane([4, 0, 0], [4, 0, 0], "fence"), FAR, {}, NO_WAY],
  [
    "that jumps higher can",
    "walker",
    inLane([4, 0, 0], [4, 0, 0], "fence"),
    FAR,
    { movement: { jumpHeight: 2 } },
    "drop jump walk",
  ],
  ["fits under a beam", "mouse", inLane([4, 1, 0], [4, 11, 0], "stone"), FAR, {}, "walk"],
  ["does not fit under a beam", "walker", inLane([4, 1, 0], [4, 11, 0], "stone"), FAR, {}, NO_WAY],
  [
    "has no room to jump",
    "hopper",
    (world) => [inLane([4, 0, 0], [4, 0, 0], "stone")(world), world.setBlock([3, 2, 0], "stone")],
    FAR,
    {},
    NO_WAY,
  ],
  ["drops 3", "walker", pit(3), [9.5, -3, 0.5], {}, "drop walk"],
  ["does not drop 4", "walker", pit(4), [9.5, -4, 0.5], {}, NO_WAY],
  ["drops 8 when allowed", "walker", pit(8), [9.5, -8, 0.5], { maxDrop: 8 }, "drop walk"],
  ["leaps a gap of 1", "walker", inLane([4, -9, 0], [4, -1, 0], "air"), FAR, {}, "jump walk"],
  ["does not leap a gap of 2", "walker", inLane([4, -9, 0], [5, -1, 0], "air"), FAR, {}, NO_WAY],
  [
    "that is slow leaps no gap",
    "walker",
    inLane([4, -9, 0], [4, -1, 0], "air"),
    FAR,
    { movement: { speed: 1 } },
    NO_WAY,
  ],
  ["climbs a ladder", "walker", withLadder("ladder"), TOP, {}, "climb walk"],
  ["climbs a solid trellis", "walker", withLadder("trellis"), TOP, {}, "climb walk"],
  ["that climbs nothing stays below", "walker", withLadder("ladder"), TOP, { movement: { climbs: "nothing" } }, NO_WAY],
  ["climbs a bare wall", "spider", inLane([5, 0, 0], [11, 5, 0], "stone"), TOP, {}, "climb walk"],
  [
    "goes down a ladder",
    "walker",
    (world) => [pit(8)(world), world.fill([4, -8, 0], [4, -1, 0], { name: "ladder", turn: 2 })],
    [9.5, -8, 0.5],
    { maxDrop: 0 },
    "climb walk",
  ],
  ["swims a pond", "walker", pond(0), FAR, {}, "swim walk"],
  ["that would sink swims too", "walker", pond(0), FAR, { movement: { density: 2 } }, "swim walk"],
  ["leaves water by a bank 1 high", "mouse", pond(1), [9.5, 1, 0.5], {}, "swim walk"],
  ["cannot leave by a bank 2 high", "walker", pond(2), [9.5, 2, 0.5], {}, NO_WAY],
  ["that cannot swim stays ashore", "walker", pond(0), FAR, { movement: { swimFactor: 0 } }, NO_WAY],
] as const)("a body that %s (%s)", async (_, kind, build, to, options, expected) => {
  expect(await attempt(kind, build, to as Vec3, options)).toBe(expected);
});

test.each([
  [2, 3, "walk"],
  [1, 3, NO_WAY],
  [2, 2, NO_WAY],
])("a body 1.4 wide and 2.6 tall at a door %i wide and %i high: %s", async (width, height, expected) => {
  const build = (world: World) => {
    lane(world, 6);
    world.fill([5, 0, 0], [5, 11, 5], "stone");
    world.fill([5, 0, 3], [5, height - 1, 2 + width], "air");
  };
  expect(await attempt("ogre", build, [9, 0, 1])).toBe(expected);
});

test("a stair is walked up from its low side, and jumped from its tall side", async () => {
  const ways = [];
  for (const turn of [0, 1, 2, 3]) {
    const build = (world: World) => {
      inLane([5, 0, 0], [11, 0, 0], "stone")(world);
      world.setBlock([4, 0, 0], { name: "stair", turn });
    };
    ways.push(await attempt("hopper", build, [9.5, 1, 0.5]));
  }
  expect(ways).toEqual(["walk", "jump walk", "jump walk", "jump walk"]);
});

test("a body that cannot jump goes round to a stair's low side", async () => {
  const { rig, world } = await trails();
  world.setBlock([4, 0, 0], { name: "stair", turn: 2 });
  const body = world.spawn("hopper", { at: START, movement: { jumpHeight: 0 } });
  const { points } = world.findPath({ body, to: [4.5, 1, 0.5] }).finish();
  expect(points.at(-2).at).toEqual([5.5, 0, 0.5]);
  body.goTo([4.5, 1, 0.5]);
  expect(travel(rig, body)).toMatchObject({ end: "arrived", gaits: ["walk"], plans: 1 });
});

test("open ground, and terraces that the body steps up, are crossed in one line for a few nodes", async () => {
  const { world } = await trails();
  world.fill([8, 0, -30], [30, 0, 30], "stone");
  world.fill([14, 1, -30], [30, 1, 30], "slab");
  world.fill([2, 0, -30], [3, 0, 30], "flower");
  const { points, nodes } = world.findPath({ from: [0.25, 0, 0.5], to: [20.5, 1.5, 7.75] }).finish();
  expect(points.map(({ at }) => at)).toEqual([
    [0.25, 0, 0.5],
    [20.5, 1.5, 7.75],
  ]);
  expect(nodes).toBeLessThan(16);
});

/** The shortest way over open cells in eight directions, cutting no corner. */
function plainShortest(isOpen: (x: number, z: number) => boolean, from: number[], to: number[]): number {
  const costs = new Map([[`${from}`, 0]]);
  for (const queue = [from]; queue.length > 0; ) {
    const [x, z] = queue.shift();
    for (let way = 0; way < 9; way++) {
      const [nextX, nextZ] = [x + (way % 3) - 1, z + Math.floor(way / 3) - 1];
      const cost = costs.get(`${x},${z}`) + Math.hypot(nextX - x, nextZ - z);
      if (!isOpen(nextX, nextZ) || !isOpen(x, nextZ) || !isOpen(nextX, z)) continue;
      if (cost > (costs.get(`${nextX},${nextZ}`) ?? Infinity) - 1e-9) continue;
      costs.set(`${nextX},${nextZ}`, cost);
      queue.push([nextX, nextZ]);
    }
  }
  return costs.get(`${to}`) ?? Infinity;
}

test.each(["a maze", "scattered pillars"])("in %s, no path is longer than a plain search's", async (plan) => {
  const { world } = await trails();
  const { random } = world;
  const isMaze = plan === "a maze";
  const cells = new Set<string>();
  world.fill([-13, 0, -13], [13, 3, 13], "stone");
  for (let x = -12; x <= 12; x++) {
    for (let z = -12; z <= 12; z++) {
      const odd = (x & 1) + (z & 1);
      if (random.int(0, 99) >= (isMaze ? [100, 60, 0][odd] : 72)) continue;
      cells.add(`${x},${z}`);
      world.fill([x, 0, z], [x, 3, z], "air");
    }
  }
  const nodes = [0, 0];
  const outcomes = new Set();
  for (let count = 0; count < 60; count++) {
    const ends = [0, 0].map(() =>
      random
        .pick([...cells])
        .split(",")
        .map(Number),
    );
    const [from, to] = ends.map(([x, z]): Vec3 => [x + 0.5, 0, z + 0.5]);
    const shortest = plainShortest((x, z) => cells.has(`${x},${z}`), ends[0], ends[1]);
    const [exact, hasty] = [1, 2].map((weight) => world.findPath({ from, to, weight }).finish());
    outcomes.add(exact.status);
    expect(exact.status).toBe(shortest === Infinity ? "impossible" : "found");
    if (shortest === Infinity) continue;
    // A maze has no corner that a straight line could shorten.
    expect(exact.length).toBeGreaterThan((isMaze ? shortest : 0.85 * shortest) - 1e-6);
    expect(exact.length).toBeLessThan(shortest + 1e-6);
    expect(hasty.length).toBeLessThanOrEqual(2 * shortest);
    nodes[0] += exact.nodes;
    nodes[1] += hasty.nodes;
  }
  expect(outcomes.size).toBe(2);
  expect(nodes[1]).toBeLessThan(0.8 * nodes[0]);
});

test("a path towards unloaded ground is partial, and ends at the edge of what is known", async () => {
  const { world } = await trails();
  const { status, points, nodes } = world.findPath({ from: START, to: [80.5, 0, 0.5] }).finish();
  expect([status, points.at(-1).at]).toEqual(["partial", [31.5, 0, 0.5]]);
  expect(nodes).toBeLessThan(200);
});

test("a goal in the air, in a slab or against a wall is taken to where the body can stand", async () => {
  const { world } = await trails();
  world.setBlock([6, 0, 0], "slab");
  world.fill([6, 0, 4], [6, 3, 4], "stone");
  const endOf = (to: Vec3) => world.findPath({ from: START, to }).finish().points.at(-1)?.at;
  expect(endOf([3.5, 2, 0.5])).toEqual([3.5, 0, 0.5]);
  expect(endOf([6.5, 0, 0.5])).toEqual([6.5, 0.5, 0.5]);
  expect(endOf([5.875, 0, 4.5])).toEqual([5.5, 0, 4.5]);
  expect(endOf([3.5, -6, 0.5])).toBeUndefined();
});

test("a walk stays within its bounds", async () => {
  const { world } = await trails();
  world.fill([4, 0, -2], [4, 3, 6], "stone");
  const zOf = (min: number) =>
    world.findPath({ from: START, to: FAR, bounds: { min: [-2, 0, min], max: [12, 4, 9] } }).finish().points[1].at[2];
  expect(zOf(-9)).toBeLessThan(0);
  expect(zOf(-2)).toBeGreaterThan(1);
});
