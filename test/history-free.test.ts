import { Random } from "keelstone";
import { expect, test } from "vitest";
import { playground, record } from "./playground.ts";

test("a region's entities come in the same order, however they got where they are", async () => {
  async function orders(historySeed) {
    const { world } = await playground();
    const [places, history] = [new Random(1), new Random(historySeed)];
    const anywhere = (random) => [random.between(-12, 12), random.between(40, 60), random.between(-12, 12)];
    const spares = Array.from({ length: 200 }, () => world.spawn("ghost", { at: anywhere(history) }));
    for (const spare of spares.sort(() => history.next() - 0.5)) spare.despawn();
    const bodies = Array.from({ length: 900 }, (_, index) =>
      world.spawn("ghost", { at: anywhere(history), size: [index % 50 === 0 ? 9 : 0.6, 1.8] }),
    );
    const moves = bodies.map((body) => [body, anywhere(places)]);
    for (const [body, at] of moves.sort(() => history.next() - 0.5)) body.teleport(at);
    return [
      world.querySphere({ centre: [1, 50, 2], radius: 9, mask: ["ghost"] }),
      world.querySphere({ centre: [1, 50, 2], radius: 9000, mask: ["ghost"] }),
      world.queryBox({ min: [-5, 45, -9], max: [9, 56, 3], mask: ["ghost"] }),
    ].map(({ entities }) => entities.map(({ id }) => id));
  }
  const first = await orders(2);
  expect(Math.min(...first.map((ids) => ids.length))).toBeGreaterThan(100);
  expect(await orders(3)).toEqual(first);
});

test("bodies push each other the same whether or not there is a crowd elsewhere in the world", async () => {
  // Without a crowd, pushes come from one pass over pairs, and with one from a search for each body.
  async function run(crowdSize) {
    const { rig, world } = await playground();
    const random = new Random(4);
    world.fill([-14, 0, -14], [-6, 50, -6], "stone");
    const bodies = Array.from({ length: 300 }, (_, index) => {
      const isHigh = index % 4 === 0;
      const at = isHigh
        ? [random.between(-13, -7), 51, random.between(-13, -7)]
        : [random.between(-5, 12), 0, random.between(-9, 9)];
      const width = index % 60 === 1 ? 5 : random.between(0.2, 1.5);
      const body = world.spawn("walker", { at, size: [width, random.between(0.5, 3.5)] });
      if (index % 3 > 0) body.walk([random.between(-2, 2), random.between(-2, 2)]);
      return body;
    });
    for (let count = 0; count < crowdSize; count++) world.spawn("ghost", { at: [500.5, 0, 500.5] });
    const start = bodies[0].position;
    const motion = record(rig, 40, () => bodies.map((body) => body.position));
    expect(bodies[0].position).not.toEqual(start);
    return motion;
  }
  expect(await run(100)).toEqual(await run(0));
});

test("riders move the same whether or not they remember their deck from step to step", async () => {
  async function run(forgets) {
    const { rig, world } = await playground();
    const random = new Random(5);
    const ship = world.spawnHull({ at: [0, 30, 0], roll: 0.2 });
    ship.fill([-9, -1, -9], [8, 2, 8], "stone");
    ship.fill([-8, 0, -8], [7, 2, 7], "air");
    for (let count = 0; count < 20; count++) ship.setBlock([random.int(-8, 7), 0, random.int(-8, 7)], "stone");
    const riders = Array.from({ length: 30 }, () =>
      world.spawn("walker", { on: ship, at: [random.between(-7, 7), 1, random.between(-7, 7)] }),
    );
    // The ship sinks towards the ground, so it is first alone and then not.
    const motion = record(rig, 240, () => {
      ship.drive({ velocity: [random.between(-1, 1), -3.5, 1], turn: 0.4 });
      for (const [index, rider] of riders.entries()) {
        if (index > 4 && random.next() < 0.03) rider.walk([random.between(-4, 4), random.between(-4, 4)]);
        if (forgets) rider.setMovement({});
      }
      return riders.map((rider) => [rider.localPosition, rider.velocity, rider.grounded]);
    });
    expect(ship.position[1]).toBeLessThan(6);
    expect(ship.riders()).toHaveLength(30);
    return motion;
  }
  expect(await run(false)).toEqual(await run(true));
});
