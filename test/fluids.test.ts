import { describe, expect, test } from "vitest";
import { boatyard, DEGREE, expectNear } from "./boatyard.ts";
import { record, TALL } from "./playground.ts";

/** A pool 20 deep whose surface is level with the ground, at 0. */
async function pool(fluid = "water") {
  const yard = await boatyard();
  yard.world.fill([-30, -20, -30], [29, -1, 29], fluid);
  /** An open box of wood, 8 by 4 by 12 outside, whose keel is at its origin. Its mass is 102. */
  const boat = (options = {}) => {
    const hull = yard.world.spawnHull({ at: [0, 0, 0], floats: true, ...options });
    hull.fill([-4, 0, -6], [3, 3, 5], "wood");
    hull.fill([-3, 1, -5], [2, 3, 4], "air");
    return hull;
  };
  return { ...yard, boat };
}

const uprightness = (hull) => hull.toWorld([0, 1, 0])[1] - hull.position[1];

describe("bodies", () => {
  test.each([
    ["water", 0.8, 1.8],
    ["water", 0.5, 0.25],
    ["water", 0.05, 0.05],
    ["water", 0.97, 8],
    ["brine", 1.5, 1],
  ])(
    "in %s, a body of density %d and height %d floats at its share and falls asleep",
    async (fluid, density, height) => {
      const { rig, world } = await pool(fluid);
      const body = world.spawn("ghost", { at: [0, 3, 0], size: [0.5, height], movement: { density } });
      rig.until(() => body.asleep, 900);
      expectNear([-body.position[1] / body.size[1]], [density / (fluid === "water" ? 1 : 2)], 0.005);
      expect([body.inFluid, body.velocity]).toEqual([true, [0, 0, 0]]);
    },
  );

  test("a dense body sinks at a steady speed to the bottom, and floats no more once the pool is drained", async () => {
    const { rig, world } = await pool();
    const [anchor, cork] = [3, 0.5].map((density) => world.spawn("ghost", { at: [0, 0, 0], movement: { density } }));
    const speeds = record(rig, 300, () => anchor.velocity[1]);
    expectNear([speeds[80], speeds[120]], [-28 / 9, -28 / 9], 0.01);
    expect([anchor.position[1], anchor.asleep, cork.asleep]).toEqual([-20, true, true]);
    world.fill([-30, -20, -30], [29, -1, 29], "air");
    rig.step(60);
    expect([cork.position[1], cork.inFluid]).toEqual([-20, false]);
  });

  test("a player swims more slowly than they walk, dives, surfaces, and climbs out onto a bank", async () => {
    const { rig, world } = await pool();
    world.fill([-30, 0, -40], [29, 0, -31], "stone");
    const ann = await rig.join("ann", { at: [0, -1, -20] });
    const body = world.entity(ann.id);
    ann.press("crouch");
    rig.step(60);
    expect(body.position[1]).toBeLessThan(-5);
    ann.release("crouch");
    ann.press("jump");
    rig.step(75);
    expect(body.eye[1]).toBeGreaterThan(0);
    ann.release("jump");
    ann.steer(0, 1);
    rig.step(30);
    expectNear([body.velocity[2]], [-4.3 * 0.6]);
    rig.until(() => body.grounded, 200);
    expect([body.position[1], body.inFluid]).toEqual([1, false]);
  });

  test("a swimmer climbs into a low boat", async () => {
    const { rig, world, boat } = await pool();
    const hull = boat();
    hull.fill([-4, 2, -6], [3, 3, 5], "air");
    const swimmer = world.spawn("walker", { at: [-8, -1, 0] });
    rig.step(150);
    swimmer.walk([3, 0]);
    rig.until(() => swimmer.hull === hull && swimmer.localPosition[0] > -1, 200);
    rig.step(5);
    expect([swimmer.localPosition[1], swimmer.grounded, swimmer.inFluid]).toEqual([1, true, false]);
  });

  test("a swimmer climbs a ladder up a high boat's side", async () => {
    const { rig, world, boat } = await pool();
    const hull = boat();
    hull.fill([-5, 0, 0], [-5, 3, 0], { name: "ladder" });
    const swimmer = world.spawn("walker", { at: [-8, -1, 0.5] });
    rig.step(150);
    swimmer.walk([3, 0]);
    rig.until(() => swimmer.hull === hull && swimmer.localPosition[0] > -1 && swimmer.grounded, 200);
    expect([swimmer.localPosition[1], swimmer.inFluid]).toEqual([1, false]);
  });

  test("air drag gives a terminal speed, and slows a throw", async () => {
    const { rig, world } = await boatyard();
    const leaf = world.spawn("ghost", { at: [0, 500, 0], velocity: [20, 0, 0], movement: { drag: 4 } });
    rig.step(150);
    // The velocity is read after a tick's gravity, and before the next tick's drag.
    expectNear(leaf.velocity, [0, -28 / 4 - 28 / 30, 0], 0.01);
  });

  test("a body floats and swims in a hull of water, which carries it along", async () => {
    const { rig, world } = await boatyard();
    const bubble = world.spawnHull({ at: [0, 20, 0] });
    bubble.fill([-8, -8, -8], [7, -1, 7], "water");
    bubble.drive({ velocity: [5, 0, 0] });
    const swimmer = world.spawn("walker", { at: [4, 22, 0] });
    rig.step(300);
    expect([swimmer.hull, swimmer.inFluid]).toEqual([bubble, true]);
    expectNear([...swimmer.velocity, swimmer.localPosition[1]], [5, 0, 0, -0.8 * TALL], 0.01);
    swimmer.walk([0, 4]);
    rig.until(() => swimmer.hull === undefined, 200);
    expect(swimmer.inFluid).toBe(false);
  });
});

describe("hulls", () => {
  test.each([2, 20])(
    "a raft that reaches %d blocks floats half under, comes to a dead rest, and lets its rider sleep",
    async (reach) => {
      const { rig, world, raft } = await pool();
      const hull = raft({ at: [0, 3, 0], floats: true }, reach, "wood");
      const rider = world.spawn("walker", { on: hull, at: [1, 0, 1] });
      rig.step(300);
      expectNear(hull.position, [0, 0.5, 0], 0.01);
      expect([hull.velocity, hull.spin, rider.asleep, rider.hull]).toEqual([[0, 0, 0], [0, 0, 0], true, hull]);
    },
  );

  test.each([
    ["wood", [0, 0, 0]],
    ["cork", [0, 0, 0]],
    ["cork", [5, 0, 9]],
    ["cork", [2, 2, 2]],
    ["wood", [1, 7, 1]],
    ["wood", [0, 0, 11]],
    ["wood", [19, 5, 29]],
  ])("a lump of %s up to cell %j that is thrown in askew comes to a dead rest afloat", async (block, corner) => {
    const { rig, world } = await pool();
    const hull = world.spawnHull({ at: [-8, 8, -8], floats: true, roll: 0.3, pitch: 0.1, yaw: 0.2 });
    hull.fill([0, 0, 0], corner, block);
    rig.step(900);
    const placements = record(rig, 30, () => `${hull.position} ${hull.rotation}`);
    expect([new Set(placements).size, hull.blocked], `${hull.velocity} ${hull.spin}`).toEqual([1, false]);
    expectNear([hull.toWorld(hull.centreOfMass)[1]], [block === "wood" ? 0 : 0.48 * (corner[1] + 1)], 0.2);
  });

  test("a raft of stone sinks, and rests on the bottom", async () => {
    const { rig, raft } = await pool();
    const hull = raft({ at: [0, 3, 0], floats: true }, 2);
    rig.step(300);
    expectNear([...hull.position, ...hull.velocity], [0, -19, 0, 0, 0, 0], 0.01);
  });

  test("a boat displaces its mass, sits lower when loaded, and keeps its hold dry below the waterline", async () => {
    const { rig, world, boat } = await pool();
    const hull = boat();
    rig.step(300);
    expectNear([hull.position[1]], [-102 / 96], 0.01);
    hull.fill([-1, 1, -4], [0, 1, 3], "lead");
    const sailor = world.spawn("walker", { on: hull, at: [2, 1, 0] });
    expect(record(rig, 300, () => sailor.inFluid)).not.toContain(true);
    expectNear([hull.position[1], sailor.position[1]], [-230 / 96, 1 - 230 / 96], 0.01);
    expect([hull.velocity, sailor.grounded]).toEqual([[0, 0, 0], true]);
  });

  test.each([{ roll: 35 * DEGREE }, { pitch: -25 * DEGREE, yaw: 1 }])(
    "a boat launched at %j rights itself and rests",
    async (attitude) => {
      const { rig, boat } = await pool();
      const hull = boat(attitude);
      rig.step(600);
      expect(uprightness(hull)).toBeGreaterThan(Math.cos(0.5 * DEGREE));
      expect([...hull.velocity, ...hull.spin]).toEqual([0, 0, 0, 0, 0, 0]);
    },
  );

  test("a boat lists towards a load on one side", async () => {
    const { rig, boat } = await pool();
    const hull = boat();
    hull.fill([2, 1, -2], [2, 1, 1], "lead");
    rig.step(600);
    expect(hull.toWorld([-4, 0, 0])[1] - hull.toWorld([4, 0, 0])[1]).toBeGreaterThan(0.5);
    expect([...hull.velocity, ...hull.spin]).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test.each(["overloaded", "holed"])("a boat that is %s is swamped, and its sailor swims", async (fate) => {
    const { rig, world, boat } = await pool();
    const hull = boat();
    hull.fill([-2, 1, -4], [1, 1, -2], "lead");
    hull.fill([-2, 1, 1], [1, 1, 3], "lead");
    hull.teleport([0, -3, 0]);
    const sailor = world.spawn("walker", { on: hull, at: [0, 1, 0] });
    rig.step(150);
    expect([hull.position[1] > -4, sailor.inFluid]).toEqual([true, false]);
    if (fate === "holed") hull.setBlock([3, 1, 0], "air");
    else for (const z of [-4, 2]) hull.fill([-2, 2, z], [1, 2, z + 1], "lead");
    rig.step(600);
    expectNear([sailor.position[1]], [-0.8 * TALL], 0.01);
    expect([hull.position[1] < -19, hull.blocked]).toEqual([true, true]);
    expect([sailor.inFluid, sailor.hull]).toEqual([true, undefined]);
  });

  test("a sealed cabin stays dry on the bottom", async () => {
    const { rig, world, boat } = await pool();
    const hull = boat();
    hull.fill([-4, 4, -6], [3, 4, 5], "wood");
    hull.fill([-4, 0, -6], [3, 0, 5], "lead");
    const diver = world.spawn("walker", { on: hull, at: [0, 1, 0] });
    expect(record(rig, 400, () => diver.inFluid)).not.toContain(true);
    expectNear(diver.position, [0, -19, 0], 0.01);
  });

  test("a boat follows a route at its waterline, and drifts to rest when it is let go", async () => {
    const { rig, boat } = await pool();
    const hull = boat({ handling: { speed: 4 } });
    hull.follow([[15, 9, -15]]);
    rig.step(600);
    expectNear(hull.position, [15, -102 / 96, -15], 0.26);
    hull.drive({ velocity: [-5, 9, 5], turn: 0.3 });
    rig.step(30);
    hull.stop();
    rig.step(300);
    expectNear([hull.position[1], ...hull.velocity, ...hull.spin], [-102 / 96, 0, 0, 0, 0, 0, 0], 0.01);
  });
});
