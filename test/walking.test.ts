import { defineGame, hills, Random, type Vec3 } from "keelstone";
import { createRig, type Rig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { HALF, load, place, playground, record, TALL } from "./playground.ts";

const START: Vec3 = [0.5, 0, 0.5];

describe("walking", () => {
  test("a body reaches the wanted velocity, and comes to a full stop", async () => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: START });
    body.walk([3.75, -7.5]);
    rig.step(10);
    expect(body.velocity).toEqual([3.75, 0, -7.5]);
    body.walk([0, 0]);
    rig.step(10);
    expect([body.velocity, body.asleep]).toEqual([[0, 0, 0], true]);
  });

  test("a player walks, sprints and crouches at the speeds in its settings", async () => {
    const { rig, world } = await playground();
    const ann = await rig.join("ann", { at: [0.5, 0, 20.5] });
    const speed = () => record(rig, 20, () => -(world.player(ann.id)?.velocity[2] ?? 0))[19];
    ann.press("forward");
    expect(speed()).toBeCloseTo(4.3, 5);
    ann.press("sprint");
    expect(speed()).toBeCloseTo(4.3 * 1.4, 5);
    ann.press("crouch");
    expect(speed()).toBeCloseTo(4.3 * 0.35, 5);
  });

  test("a body slides twenty times as far on ice, and still stops", async () => {
    const { rig, world } = await playground();
    world.fill([-2, -1, 4], [30, -1, 6], "ice");
    const [onStone, onIce] = [0.5, 5.5].map((z) => world.spawn("walker", { at: [0, 0, z] }));
    rig.step();
    for (const body of [onStone, onIce]) body.setVelocity([10, 0, 0]);
    rig.step(120);
    // The distance is v² / 2a, less half a tick of the starting speed.
    expect(onStone.position[0]).toBeCloseTo(100 / 120 - 1 / 6, 2);
    expect(onIce.position[0]).toBeCloseTo(100 / 6 - 1 / 6, 2);
    expect(onIce.asleep).toBe(true);
  });

  test.each([0, 31, 32])("a body evenly on ice and stone at x = %d grips as it does anywhere else", async (x) => {
    const { rig, world } = await playground([x, 0, 0]);
    const bodies = [x - 8, x].map((at) => {
      world.setBlock([at - 1, -1, 4], "air");
      world.setBlock([at, -1, 5], "air");
      world.setBlock([at, -1, 4], "ice");
      return world.spawn("walker", { at: [at, 0, 5] });
    });
    rig.step(2);
    for (const body of bodies) body.walk([4, 0]);
    rig.step();
    expect(bodies[1].velocity).toEqual(bodies[0].velocity);
  });
});

describe("jumping", () => {
  test.each([0.5, 1.25, 6])("a jump of height %d peaks there and lands", async (jumpHeight) => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: START, movement: { jumpHeight } });
    rig.step();
    body.jump();
    const heights = record(rig, 60, () => body.position[1]);
    expect(Math.max(...heights)).toBeGreaterThan(jumpHeight - 0.004);
    expect(Math.max(...heights)).toBeLessThan(jumpHeight + 1e-5);
    expect([heights.at(-1), body.grounded]).toEqual([0, true]);
  });

  test("a jump asked for in the air is forgotten", async () => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: [0.5, 1, 0.5] });
    body.jump();
    const heights = record(rig, 30, () => body.position[1]);
    expect(heights).toEqual(heights.toSorted((a, b) => b - a));
  });

  test("a fence can be neither stepped on nor jumped, except from a slab", async () => {
    const { rig, world } = await playground();
    world.fill([2, 0, -4], [2, 0, 8], "fence");
    world.fill([0, 0, 5], [1, 0, 5], "slab");
    const bodies = [START, [0.5, 0.5, 5.5] as Vec3].map((at) => world.spawn("walker", { at }));
    record(rig, 90, () => {
      for (const body of bodies) body.walk([4, 0]);
      for (const body of bodies) body.jump();
    });
    expect(bodies[0].box.max[0]).toBe(2.375);
    expect(bodies[1].position[0]).toBeGreaterThan(5);
  });

  test("a fall stops speeding up at fallSpeed", async () => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: [0.5, 1000, 0.5] });
    rig.step(30);
    expect(body.position[1]).toBeCloseTo(1000 - 14, 3);
    rig.step(90);
    expect(body.velocity[1]).toBeCloseTo(-78, 5);
  });
});

describe("steps", () => {
  test("a body crosses hills at full speed, grounded on every tick", async () => {
    const game = defineGame({
      blocks: { grass: { color: "#44aa44" } },
      entities: { walker: { size: [0.6, 1.8], movement: { pushes: false } } },
      terrain: hills({ surface: "grass", rock: "grass", caves: false }),
    });
    const rig = (await createRig(game, { seed: 3 })) as unknown as Rig;
    load(rig, [-64, -32, -64], [63, 31, 63]);
    const random = new Random(1);
    const bodies = Array.from({ length: 24 }, () => rig.world.spawn("walker", { at: [0.5, 17, 0.5] }));
    rig.step(60);
    for (const body of bodies) {
      const angle = random.between(0, 2 * Math.PI);
      body.walk([6 * Math.cos(angle), 6 * Math.sin(angle)]);
    }
    const ticks = record(rig, 290, () => bodies.map(({ grounded, position }) => ({ grounded, y: position[1] })));
    expect(ticks.flat().filter(({ grounded }) => !grounded)).toEqual([]);
    const changes = ticks.slice(1).flatMap((now, tick) => now.map(({ y }, index) => y - ticks[tick][index].y));
    expect(changes.filter((change) => change === 1).length).toBeGreaterThan(30);
    expect(changes.filter((change) => change === -1).length).toBeGreaterThan(30);
    for (const { position } of bodies) expect(Math.hypot(position[0], position[2])).toBeGreaterThan(56);
  });

  test("a body climbs a flight of stairs and comes down again without leaving the ground", async () => {
    const { rig, world } = await playground();
    for (let step = 0; step < 5; step++) place(world, "stair", [2 + step, step, 0]);
    world.fill([7, 0, 0], [7, 8, 0], "stone");
    const body = world.spawn("walker", { at: START, movement: { stepHeight: 0.5 } });
    body.walk([4, 0]);
    const up = record(rig, 60, () => body.grounded);
    expect(body.position[1]).toBe(5);
    body.walk([-4, 0]);
    expect(new Set([...up, ...record(rig, 60, () => body.grounded)])).toEqual(new Set([true]));
    expect(body.position[1]).toBe(0);
  });

  test("a ledge above stepHeight stops a body, and a drop beyond it is a fall", async () => {
    const { rig, world } = await playground();
    world.fill([2, 0, -1], [4, 0, 1], "stone");
    world.fill([2, 1, -1], [4, 1, 1], "trapdoor");
    const [below, above] = [START, [3.5, 1.1875, 0.5] as Vec3].map((at) => world.spawn("walker", { at }));
    for (const body of [below, above]) body.walk([4, 0]);
    expect(record(rig, 40, () => above.grounded)).toContain(false);
    expect(below.position).toEqual([2 - HALF, 0, 0.5]);
  });

  test("a body steps onto a slab under a ceiling only if it fits", async () => {
    const { rig, world } = await playground();
    world.fill([2, 0, -1], [20, 0, 1], "slab");
    world.fill([-1, 2, -1], [20, 2, 1], "stone");
    const [fits, tooTall] = [1.5, 1.501].map((height) =>
      world.spawn("ghost", { at: START, size: [0.6, height], movement: { stepHeight: 1 } }),
    );
    for (const body of [fits, tooTall]) body.walk([4, 0]);
    rig.step(40);
    expect(fits.position[0]).toBeGreaterThan(5);
    expect(fits.position[1]).toBe(0.5);
    expect(tooTall.position).toEqual([2 - HALF, 0, 0.5]);
  });
});

describe("corners", () => {
  async function doorway() {
    const { rig, world } = await playground();
    world.fill([3, 0, -5], [4, 4, 5], "stone");
    world.fill([3, 0, 0], [4, 1, 0], "air");
    return { rig, world };
  }

  test.each([0, 0.03, -0.099, 0.099])("a body 1 wide passes a door 1 wide when it is %d off", async (off) => {
    const { rig, world } = await doorway();
    const body = world.spawn("walker", { at: [0.5, 0, 0.5 + off], size: [1, 2] });
    body.walk([4, 0]);
    rig.step(60);
    expect(body.position[0]).toBeGreaterThan(8);
    expect(body.position[2]).toBe(0.5);
  });

  test.each([
    ["catches the frame by more than 0.1", 1, 0.625],
    ["is a little wider than the door", 1.0625, 0.5625],
    ["is narrow and meets the wall at a seam", 0.0625, 2.0625],
  ])("a body that %s stops and holds still", async (_, width, z) => {
    const { rig, world } = await doorway();
    const body = world.spawn("walker", { at: [0.5, 0, z], size: [width, 2] });
    body.walk([4, 0]);
    rig.step(40);
    expect([body.position, body.asleep]).toEqual([[3 - width / 2, 0, z], true]);
  });
});

describe("crouching", () => {
  test("a crouching body is shorter, and stands again only once it is clear of a roof", async () => {
    const { rig, world } = await playground();
    world.fill([2, 1, -1], [4, 1, 1], { name: "slab", up: "-y" });
    const body = world.spawn("walker", { at: START });
    body.crouch();
    body.walk([3, 0]);
    rig.step(25);
    expect(body.size[1]).toBeCloseTo(0.8 * 1.8, 2);
    body.crouch(false);
    rig.until(() => !body.crouching, 60);
    expect(body.box.min[0]).toBeGreaterThanOrEqual(5);
    expect(body.box.min[0]).toBeLessThan(5.25);
    expect(body.size[1]).toBe(TALL);
  });

  test.each([2, 60])("a body %d tall that is held down by a roof stands when the roof goes", async (height) => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: START, size: [0.6, height], movement: { crouchHeight: 0.5 } });
    body.crouch();
    rig.step(3);
    world.setBlock([0, height - 1, 0], "stone");
    body.crouch(false);
    rig.step(5);
    expect(body.crouching).toBe(true);
    world.setBlock([0, height - 1, 0], "air");
    rig.step();
    expect(body.crouching).toBe(false);
  });

  test("a crouching body keeps to a ledge in every direction, but goes down a slab", async () => {
    const { rig, world } = await playground();
    world.fill([0, 0, 0], [1, 0, 1], "stone");
    world.fill([0, 0, 10], [1, 0, 11], "slab");
    const bodies = [-4, 0, 4].flatMap((x) =>
      [-4, 0, 4].map((z) => {
        const body = world.spawn("ghost", { at: [1, 1, 1] });
        body.walk([x, z]);
        return body;
      }),
    );
    const onSlab = world.spawn("ghost", { at: [1, 0.5, 11] });
    onSlab.walk([4, 0]);
    for (const body of [...bodies, onSlab]) body.crouch();
    rig.step(40);
    expect(bodies.map((body) => body.position[1])).toEqual(Array(9).fill(1));
    expect(bodies[8].position[0]).toBeGreaterThan(2.2);
    expect(onSlab.position[1]).toBe(0);
  });

  test("a crouching body that is turned back from an edge beyond a step does not pass through the roof", async () => {
    const { rig, world } = await playground();
    world.setBlock([0, 0, 0], "film");
    place(world, "film", [1, 0, 0], "+x");
    world.setBlock([1, -1, 0], "air");
    const body = world.spawn("walker", { at: [0.875, 0, 0.5], size: [0.125, 0.25], movement: { grip: 1e9 } });
    body.crouch();
    rig.step(2);
    body.walk([27, 0]);
    expect(record(rig, 3, () => body.position[1])).toEqual([0, 0, 0]);
  });
});
