import type { Entity, Random, Vec3, World } from "keelstone";
import { expect, test } from "vitest";
import { UPS } from "./playground.ts";
import { apart, isUnderWay, trails } from "./trails.ts";

const LANDS = 10 * Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const WALKS_PER_LAND = 102;
const KINDS = ["mouse", "hopper", "ogre", "mouse", "walker", "ogre"];
const EDGE = 22;

/** Terraces, towers with ladders, ponds, trenches, fences and loose shaped blocks, inside a wall. Returns the heights. */
function build(world: World, random: Random): (x: number, z: number) => number {
  const heights = new Map<string, number>();
  const heightAt = (x: number, z: number) => heights.get(`${x},${z}`) ?? 0;
  const somewhere = (room = 0) => [random.int(-EDGE + 1, EDGE - 1 - room), random.int(-EDGE + 1, EDGE - 1 - room)];
  const level = (left: number, back: number, width: number, depth: number, height: number, filling = "air") => {
    const [right, front] = [left + width - 1, back + depth - 1];
    world.fill([left, -5, back], [right, 12, front], "air");
    world.fill([left, -5, back], [right, -1, front], filling);
    world.fill([left, -5, back], [right, height - 1, front], "stone");
    for (let x = left; x <= right; x++) for (let z = back; z <= front; z++) heights.set(`${x},${z}`, height);
  };
  const patches = (count: number, least: number, most: number, height: () => number, filling?: string) =>
    Array.from({ length: count }, () => {
      const [x, z] = somewhere(most);
      const [width, depth] = [random.int(least, most), random.int(least, most)];
      level(x, z, width, depth, height(), filling);
      return { x, z, width, depth };
    });
  level(-EDGE - 1, -EDGE - 1, 2 * EDGE + 3, 2 * EDGE + 3, 12);
  level(-EDGE, -EDGE, 2 * EDGE + 1, 2 * EDGE + 1, 0);
  patches(14, 3, 9, () => random.int(1, 2));
  patches(5, 4, 9, () => random.int(-4, -1), "water");
  for (let count = 0; count < 2; count++) level(...(somewhere(10) as [number, number]), 1, 10, -3);
  for (const { x, z, width, depth } of patches(7, 3, 6, () => random.int(3, 7))) {
    const [across, along] = [x + random.int(0, width - 1), z + random.int(0, depth - 1)];
    const sides = [
      [x - 1, along],
      [across, z + depth],
      [x + width, along],
      [across, z - 1],
    ];
    const turn = random.int(0, 3);
    const [ladderX, ladderZ] = sides[turn];
    for (let y = heightAt(ladderX, ladderZ); y < heightAt(across, along); y++)
      world.setBlock([ladderX, y, ladderZ], { name: "ladder", turn });
  }
  const put = (x: number, z: number, block: Parameters<World["setBlock"]>[1], lift = 0) => {
    if (world.block([x, heightAt(x, z) + lift, z]) === "air") world.setBlock([x, heightAt(x, z) + lift, z], block);
  };
  for (let count = 0; count < 10; count++) {
    const [x, z] = somewhere(6);
    const [name, turn] = [random.pick(["fence", "fence", "pane"]), random.int(0, 1)];
    for (let along = random.int(2, 6); along >= 0; along--)
      put(x + along * turn, z + along * (1 - turn), { name, turn });
  }
  for (let count = 0; count < 220; count++) {
    const [x, z] = somewhere();
    const name = random.pick(["slab", "slab", "stair", "stair", "stair", "trapdoor", "flower", "stone"]);
    const up = random.int(0, 2) === 0 ? random.pick(UPS) : "+y";
    put(x, z, { name, up, turn: random.int(0, 3) }, random.int(0, 9) === 0 ? random.int(1, 2) : 0);
  }
  return heightAt;
}

test("bodies of three sizes walk the paths that are found for them over rough ground, or say that they are lost", async () => {
  const tally = { walks: 0, found: 0, arrived: 0, atFirstTry: 0, reported: 0, hardLandings: 0 };
  const gaits: Record<string, number> = { walk: 0, jump: 0, drop: 0, climb: 0, swim: 0 };
  for (let seed = 1; seed <= LANDS; seed++) {
    const { rig, world } = await trails({ seed });
    const { random } = world;
    const heightAt = build(world, random);
    const anywhere = (): Vec3 => {
      const [x, z] = [0, 0].map(() => random.int(-EDGE * 8, EDGE * 8) / 8 + 0.5);
      return [x, Math.max(0, heightAt(Math.floor(x), Math.floor(z))), z];
    };
    const bodies = Array.from({ length: WALKS_PER_LAND }, (_, index) =>
      world.spawn(KINDS[index % KINDS.length], { at: anywhere(), movement: { pushes: false } }),
    );
    rig.step(60);
    const walks = bodies.flatMap((body) => {
      const to = anywhere();
      const { status, points } = world.findPath({ body, to }).finish();
      if (status !== "found") return [];
      body.goTo(to, { weight: 1, maxNodes: 50_000 });
      return [{ body, points, to, hasSetOut: false, hasPlannedAgain: false }];
    });
    const lost = new Set<Entity>();
    const stops = new Map<Entity, Vec3>();
    world.on("arrive", ({ entity }) => stops.set(entity, entity.position));
    world.on("lost", ({ entity }) => lost.add(entity));
    // The kit hurts from a fall of 4.5 blocks.
    world.on("land", ({ speed }) => (tally.hardLandings += +((speed * speed) / (2 * 28) >= 4.5)));
    for (let tick = 0; tick < 6000 && bodies.some(isUnderWay); tick++) {
      rig.step();
      for (const walk of walks) {
        walk.hasPlannedAgain ||= walk.hasSetOut && walk.body.travel === "planning";
        walk.hasSetOut ||= walk.body.travel === "moving";
      }
    }
    tally.walks += bodies.length;
    for (const { body, points, to, hasPlannedAgain } of walks) {
      const stop = stops.get(body);
      const isThere = stop !== undefined && Math.min(apart(stop, to), apart(stop, points[points.length - 1].at)) < 0.75;
      tally.found++;
      tally.arrived += +isThere;
      tally.atFirstTry += +(isThere && !hasPlannedAgain);
      tally.reported += +(lost.has(body) && body.travel === "failed");
      for (const gait of new Set(points.map(({ by }) => by))) gaits[gait] += +isThere;
    }
  }
  if (process.env.KEELSTONE_TEST_SCALE) console.log(tally, gaits);
  expect(tally.found).toBeGreaterThan(0.7 * tally.walks);
  expect(tally.atFirstTry).toBeGreaterThanOrEqual(0.99 * tally.found);
  expect(tally.arrived + tally.reported).toBe(tally.found);
  expect(tally.hardLandings).toBe(0);
  for (const [gait, count] of Object.entries(gaits)) expect(count, gait).toBeGreaterThan(0.05 * tally.found);
}, 600_000);

test("fliers follow their paths among blocks, even those that only just fit", async () => {
  const { rig, world, ends } = await trails();
  const { random } = world;
  const anywhere = (): Vec3 => [random.int(-10, 10) + 0.5, random.int(0, 12), random.int(-10, 10) + 0.5];
  for (let count = 0; count < 900; count++) world.setBlock(anywhere().map(Math.floor) as Vec3, "stone");
  const fliers = Array.from({ length: 150 }, (_, index) => {
    const size = [0.5, 0.9, 1][index % 3];
    const body = world.spawn("bird", { at: anywhere(), size: [size, size], movement: { pushes: false } });
    return { body, to: anywhere() };
  });
  rig.step(2);
  const flights = fliers.filter(({ body, to }) => world.findPath({ body, to }).finish().status === "found");
  for (const { body, to } of flights) body.goTo(to);
  const firstSearch = world.findPath({ from: [0, 20, 0], to: [0, 20, 0] }).id;
  rig.until(() => ends.length === flights.length);
  const searches = world.findPath({ from: [0, 20, 0], to: [0, 20, 0] }).id - firstSearch - 1;
  expect(flights.length).toBeGreaterThan(100);
  expect(new Set(ends)).toEqual(new Set(["bird arrived"]));
  expect(searches).toBeLessThan(1.02 * flights.length);
});
