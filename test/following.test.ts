import { defineGame, defineRules, type Vec3, type World } from "keelstone";
import { createRig, openRecording } from "keelstone/testing";
import { expect, test } from "vitest";
import { load, record } from "./playground.ts";
import { apart, isUnderWay, TRAIL_GAME, trails, travel } from "./trails.ts";

const START: Vec3 = [0.5, 0, 0.5];
const FAR: Vec3 = [20.5, 0, 0.5];

function pen(world: World, x: number, z: number): void {
  world.fill([x - 2, 0, z - 2], [x + 2, 3, z + 2], "stone");
  world.fill([x - 1, 0, z - 1], [x + 1, 3, z + 1], "air");
}

test("a follower plans, moves at its speed, arrives once, and then sleeps", async () => {
  const { rig, world, ends } = await trails();
  const body = world.spawn("walker", { at: START });
  const states = [body.travel];
  for (let tick = 0; tick < 360; tick++) {
    body.goTo(FAR, { speed: 2 });
    if (states.at(-1) !== body.travel) states.push(body.travel);
    if (tick === 100) {
      expect(body.velocity[0]).toBeCloseTo(2, 5);
      expect(body.route).toEqual({ points: [{ at: FAR, by: "walk" }], hullId: undefined, reason: undefined });
    }
    rig.step();
  }
  expect([states, ends, body.asleep]).toEqual([["idle", "planning", "moving", "arrived"], ["walker arrived"], true]);
  expect(apart(body.position, FAR)).toBeLessThan(0.25);
});

test("a follower keeps its speed round a wall, and its velocity along each leg", async () => {
  const { rig, world } = await trails();
  world.fill([10, 0, -5], [10, 3, 5], "stone");
  const body = world.spawn("walker", { at: START });
  body.goTo(FAR);
  const velocities = record(rig, 160, () => body.velocity).slice(8);
  expect(Math.min(...velocities.map(([x, , z]) => Math.hypot(x, z)))).toBeGreaterThan(3.5);
  expect(new Set(velocities.map(String)).size).toBeLessThan(40);
});

test("halt stops a follower, with no event", async () => {
  const { rig, world, ends } = await trails();
  const body = world.spawn("walker", { at: START });
  body.goTo(FAR);
  rig.step(30);
  body.halt();
  rig.step(10);
  expect([body.travel, body.route.points, body.velocity, ends]).toEqual(["idle", [], [0, 0, 0], []]);
});

test("a wall built across the path is gone round without being touched, and other edits change nothing", async () => {
  const { rig, world } = await trails();
  const body = world.spawn("walker", { at: START });
  body.goTo(FAR);
  rig.step(20);
  world.fill([10, 0, 4], [10, 3, 9], "stone");
  rig.step(3);
  expect(world.findPath({ body, to: FAR }).id).toBe(2);
  world.fill([10, 0, -4], [10, 3, 9], "stone");
  rig.step(3);
  expect(body.route.points[0].at[2]).toBeLessThan(-4);
  expect(travel(rig, body)).toMatchObject({ end: "arrived", plans: 0 });
});

test("a follower that is walled in reports it, and the failure stands for a second against the same order", async () => {
  const { rig, world, ends } = await trails();
  const body = world.spawn("walker", { at: START });
  body.goTo(FAR, { speed: 1 });
  rig.step(5);
  pen(world, 0, 0);
  expect(travel(rig, body).end).toBe("unreachable");
  const states = record(rig, 20, () => {
    body.goTo(FAR, { speed: 1 });
    return body.travel;
  });
  expect([new Set(states), ends]).toEqual([new Set(["failed"]), ["walker unreachable"]]);
  world.fill([2, 0, 0], [2, 1, 0], "air");
  rig.step(10);
  body.goTo(FAR, { speed: 1 });
  expect(travel(rig, body).end).toBe("arrived");
});

test("a follower held up by something that searches do not see tries a few times, and reports that it is stuck", async () => {
  const { rig, world } = await trails();
  world.spawnHull({ at: [6, 0, 0] }).fill([0, 0, -20], [0, 3, 20], "stone");
  const body = world.spawn("walker", { at: START });
  body.goTo(FAR);
  const { end, plans, ticks } = travel(rig, body);
  // One plan brings it up to the hull, and four get it no further.
  expect([end, plans]).toEqual(["stuck", 5]);
  expect(ticks).toBeLessThan(15 * 30);
});

test("a follower that is teleported plans from where it is", async () => {
  const { rig, world } = await trails();
  world.fill([-4, 0, 10], [30, 3, 10], "stone");
  const body = world.spawn("walker", { at: START });
  body.goTo(FAR);
  rig.step(20);
  body.teleport([15.5, 0, 14.5]);
  expect(travel(rig, body).end).toBe("arrived");
});

test("a goal beyond the node limit is reached in stages, and one in a pen is given up", async () => {
  const { rig, world } = await trails();
  for (let x = -24; x <= 24; x += 4) world.fill([x, 0, -1], [x, 3, 1], "stone");
  pen(world, 0, 12);
  const body = world.spawn("walker", { at: [-27.5, 0, 0.5] });
  body.goTo([27.5, 0, 0.5], { maxNodes: 100 });
  const { end, plans } = travel(rig, body);
  expect([end, plans > 1]).toEqual(["arrived", true]);
  body.goTo([0.5, 0, 12.5], { maxNodes: 1000 });
  expect(travel(rig, body).end).toBe("unreachable");
});

test("a follower waits a little at unloaded ground, goes on if it loads, and else reports it", async () => {
  const { rig, world } = await trails();
  const body = world.spawn("walker", { at: FAR });
  body.goTo([80.5, 0, 0.5]);
  rig.until(() => body.position[0] > 31);
  rig.step(20);
  load(rig, [32, -32, -32], [63, 31, 31]);
  expect(travel(rig, body).end).toBe("unloaded");
  expect(body.position[0]).toBeGreaterThan(63);
});

test("a chaser catches a slower quarry with few searches and no stop, and reports one that has gone", async () => {
  const { rig, world } = await trails();
  const hunter = world.spawn("walker", { at: [-20.5, 0, -10.5] });
  const prey = world.spawn("mouse", { at: [-5.5, 0, 5.5] });
  prey.walk([2, 0]);
  hunter.goTo(prey);
  expect(travel(rig, hunter)).toMatchObject({ end: "arrived", plans: 1 });
  expect(apart(hunter.position, prey.position)).toBeLessThan(1.1);
  expect(world.findPath({ body: hunter, to: FAR }).id).toBeLessThan(25);
  rig.step(30);
  hunter.goTo(prey);
  rig.step(2);
  prey.despawn();
  expect(travel(rig, hunter).end).toBe("gone");
});

test("a chaser comes within range of a quarry that it cannot get to", async () => {
  const { rig, world } = await trails();
  pen(world, 0, 0);
  const hunter = world.spawn("walker", { at: FAR });
  hunter.goTo(world.spawn("mouse", { at: START }), { within: 4 });
  expect(travel(rig, hunter).end).toBe("arrived");
});

test("a target that changes in every tick is still followed", async () => {
  const { rig, world } = await trails();
  const body = world.spawn("walker", { at: START });
  for (let tick = 0; tick < 90; tick++) {
    body.goTo([25, 0, tick / 10]);
    rig.step();
  }
  expect(body.position[0]).toBeGreaterThan(11);
});

test("a crowd gets through a door, and stands round its goal", async () => {
  const { rig, world, ends } = await trails();
  world.fill([8, 0, -31], [8, 3, 31], "stone");
  world.fill([8, 0, 0], [8, 1, 0], "air");
  const crowd = Array.from({ length: 60 }, (_, n) => world.spawn("walker", { at: [n % 6, 0, Math.floor(n / 6) - 4] }));
  for (const body of crowd) body.goTo(FAR, { within: 3 });
  rig.until(() => !crowd.some(isUnderWay));
  expect(ends).toEqual(crowd.map(() => "walker arrived"));
});

test("a body stops at its goal on ice, and a fast one takes corners on a narrow ledge", async () => {
  const { rig, world } = await trails();
  world.fill([-4, -1, -4], [24, -1, 4], "ice");
  world.fill([0, 8, 10], [20, 8, 10], "stone");
  world.fill([20, 8, 10], [20, 8, 25], "stone");
  const skater = world.spawn("walker", { at: START });
  const runner = world.spawn("walker", { at: [0.5, 9, 10.5] });
  skater.goTo(FAR);
  runner.goTo([20.5, 9, 25.5], { speed: 20 });
  expect(travel(rig, runner)).toMatchObject({ end: "arrived", plans: 1 });
  rig.step(300);
  expect(apart(skater.position, FAR)).toBeLessThan(0.25);
  expect(runner.position[1]).toBe(9);
});

test("a flier goes through a window, and catches a rider on a moving deck", async () => {
  const { rig, world } = await trails();
  world.fill([10, 0, -31], [10, 31, 31], "stone");
  world.setBlock([10, 6, 4], "air");
  const bird = world.spawn("bird", { at: [0.5, 3, 0.5] });
  bird.goTo([20.5, 3, 0.5]);
  expect(travel(rig, bird)).toMatchObject({ end: "arrived", gaits: ["fly"], plans: 1 });
  const ship = world.spawnHull({ at: [22, 1, -20] });
  ship.fill([-2, -1, -2], [2, -1, 2], "stone");
  ship.drive({ velocity: [0, 0, 2], turn: 0.1 });
  bird.goTo(world.spawn("mouse", { on: ship, at: START }), { within: 2 });
  expect(travel(rig, bird, 300).end).toBe("arrived");
});

test("on a turning deck, a hunter goes round a crate just as on land", async () => {
  const { rig, world } = await trails();
  const ship = world.spawnHull({ at: [0, 40, 0] });
  ship.fill([-8, -1, -8], [8, -1, 8], "stone");
  ship.drive({ velocity: [5, 0, 0], turn: 0.4 });
  const [aboard, ashore] = [ship, undefined].map((on) => {
    (on ?? world).fill([0, 0, -1], [1, 2, 2], "stone");
    const hunter = world.spawn("walker", { on, at: [-5.5, 0, 0.5] });
    return { hunter, prey: world.spawn("mouse", { on, at: [6.5, 0, 0.5] }) };
  });
  rig.step(5);
  for (const { hunter, prey } of [aboard, ashore]) hunter.goTo(prey);
  const gaps = record(rig, 120, () => apart(aboard.hunter.localPosition, ashore.hunter.position));
  expect([aboard.hunter.travel, ashore.hunter.travel, aboard.hunter.hull]).toEqual(["arrived", "arrived", ship]);
  expect(Math.max(...gaps)).toBeLessThan(0.25);
});

test.each([
  ["flush", 4, 0, 0],
  ["at an angle, and a little high", 4.9, 0.3, 0.3],
  ["across a gap", 4.9, 0, 0],
])("a walker boards a deck that is docked %s, and comes ashore again", async (_, x, y, yaw) => {
  const { rig, world } = await trails();
  world.fill([1, -8, -31], [31, -1, 31], "air");
  const ship = world.spawnHull({ at: [x, y, 0], yaw });
  ship.fill([-3, -1, -3], [3, -1, 3], "stone");
  ship.fill([0, 0, -1], [0, 2, 1], "stone");
  const body = world.spawn("walker", { at: [-10.5, 0, 8.5] });
  body.goTo([2.5, 0, 0.5], { on: ship });
  expect([travel(rig, body).end, body.hull]).toEqual(["arrived", ship]);
  body.goTo([-10.5, 0, -8.5]);
  expect([travel(rig, body).end, body.hull]).toEqual(["arrived", undefined]);
});

test("a deck that is not docked, or leaves before the walker gets there, is reported as apart", async () => {
  const { rig, world } = await trails();
  world.fill([1, -8, -31], [31, -1, 31], "air");
  const ship = world.spawnHull({ at: [4, 0, 0] });
  ship.fill([-3, -1, -3], [3, -1, 3], "stone");
  const body = world.spawn("walker", { at: [-10.5, 0, 0.5] });
  body.goTo(START, { on: ship });
  rig.step(10);
  ship.drive({ velocity: [3, 0, 0] });
  expect([travel(rig, body).end, body.position[1]]).toEqual(["apart", 0]);
});

const game = defineGame({ ...TRAIL_GAME, actions: { meddle: {} }, limits: { pathNodes: 100 } });
const rules = defineRules(game, {
  on: {
    start(world) {
      world.keepLoaded("all", [-32, -32, -32], [31, 31, 31]);
      world.fill([6, 0, -9], [6, 2, 9], "stone");
      world.fill([5, 0, 0], [5, 2, 0], "ladder");
      world.fill([9, -3, -6], [13, -1, 6], "water");
      for (let count = 0; count < 12; count++) {
        world.spawn(["hopper", "mouse", "ogre", "bird"][count % 4] as "mouse", { at: [-count, 0, count - 6] });
        // Leaves the slots in another order than a restart gives them.
        if (count % 3 === 2) world.entities()[0].despawn();
      }
    },
  },
  systems: {
    roam(world) {
      const { random } = world;
      const bodies = world.entities().filter(({ kind }) => kind !== "player");
      for (const body of bodies.filter((each) => !isUnderWay(each)))
        body.goTo(random.int(0, 3) === 0 ? random.pick(bodies) : [random.int(-9, 20), 0, random.int(-12, 12)]);
      if (world.tick % 7 === 0) world.setBlock([random.int(-9, 4), 0, random.int(-12, 12)], "fence");
    },
  },
  actions: {
    meddle(world, { refuse }) {
      const [first, second, third] = world.entities();
      world.fill([-20, 0, -1], [20, 2, 0], "stone");
      first.goTo([-20, 0, -20]);
      second.halt();
      third.despawn();
      refuse("No.");
    },
  },
});

test("followers go on after each restart exactly as they would have, and a recording of them replays", async () => {
  const [steady, restarted] = [await createRig(game, { rules }), await createRig(game, { rules })];
  const states = new Set();
  for (let round = 0; round < 12; round++) {
    for (const rig of [steady, restarted]) {
      rig.step(37);
      rig.world.setBlock([round - 6, 0, 0], "stone");
    }
    await restarted.restart();
    for (const body of restarted.world.entities()) states.add(body.travel);
    expect(restarted.hash()).toBe(steady.hash());
  }
  expect([...states]).toEqual(expect.arrayContaining(["planning", "moving"]));
  const recorded = await createRig(game, { rules });
  recorded.step(400);
  const replay = openRecording(game, recorded.recording(), { rules });
  for (const tick of [400, 100, 400]) replay.seek(tick);
  expect([replay.mismatch, replay.hashesChecked > 10]).toEqual([undefined, true]);
});

test("a refused action leaves every journey as it was", async () => {
  const trailsOf = async (meddles: boolean) => {
    const rig = await createRig(game, { rules });
    const ann = await rig.join("ann", { at: [25, 0, 25] });
    rig.step(40);
    const answer = meddles ? ann.act("meddle") : undefined;
    const seen = record(rig as never, 30, () => rig.world.entities().map((each) => [each.position, each.route]));
    return { seen, answer: await answer };
  };
  const [calm, meddled] = [await trailsOf(false), await trailsOf(true)];
  expect(JSON.stringify(meddled.answer)).toContain("No.");
  expect(meddled.seen).toEqual(calm.seen);
});

test("a follower that is put away with its chunk goes on when it is back", async () => {
  const { rig, world } = await trails();
  const { id } = world.spawn("walker", { at: START });
  world.entity(id).goTo(FAR, { speed: 1 });
  world.letUnload("-32,-32,-32 31,31,31");
  rig.until(() => world.entity(id) === undefined);
  rig.step(600);
  load(rig, [-32, -32, -32], [31, 31, 31]);
  expect(isUnderWay(world.entity(id))).toBe(true);
  expect(travel(rig, world.entity(id)).end).toBe("arrived");
});

test("a bad order is refused with its fault, and changes nothing", async () => {
  const { rig, world } = await trails();
  const body = world.spawn("walker", { at: START });
  const gone = world.spawn("walker", { at: START });
  gone.despawn();
  expect(() => body.goTo([1, Number.NaN, 2])).toThrow("goTo");
  expect(() => body.goTo(FAR, { sped: 1 } as never)).toThrow('Did you mean "speed"');
  expect(() => body.goTo(FAR, { weight: 0 })).toThrow("goTo.weight");
  expect(() => body.goTo(FAR, { maxDrop: 100 })).toThrow("goTo.maxDrop");
  expect(() => body.goTo(gone)).toThrow("is not in this world");
  expect(body.travel).toBe("idle");
  await rig.join("ann");
  expect(() => world.entities("player")[0].goTo(FAR)).toThrow("steered by its client");
  expect(() => defineGame({ ...TRAIL_GAME, components: { goTo: {} } })).toThrow("built in");
});
