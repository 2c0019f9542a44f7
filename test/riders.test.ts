import { defineGame, flat } from "keelstone";
import { createRig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { boatyard, boxIn, DEGREE, depthOf, expectNear } from "./boatyard.ts";
import { HALF, minus, record } from "./playground.ts";

const SKY = [0, 100, 0];

/** A rider at rest in the middle of a deck that is already cruising. */
async function cruising({ block = "stone", movement = {}, turn = 0 } = {}) {
  const yard = await boatyard();
  const ship = yard.raft({ at: SKY }, 6, block);
  ship.drive({ velocity: [15, 0, 0], turn });
  const rider = yard.world.spawn("walker", { on: ship, at: [0.5, 0, 0.5], movement });
  yard.rig.step(2);
  return { ...yard, ship, rider };
}

describe("standing on a deck", () => {
  test("a crate spawned on a turning ship stays on its spot", async () => {
    const game = defineGame({
      blocks: { stone: { color: "#888888" } },
      entities: { crate: { size: [0.6, 1.8] } },
      terrain: flat({ block: "stone", height: 0 }),
    });
    const rig = await createRig(game, { seed: 1, roundTripMs: 200 });
    const ship = rig.world.spawnHull({ at: [0, 20, 0] });
    ship.fill([-8, -1, -8], [8, -1, 8], "stone");
    ship.drive({ velocity: [10, 0, 0], turn: 0.2 });
    const rider = rig.world.spawn("crate", { on: ship, at: [4, 0, 4] });
    rig.step(90);
    expect(rider.localPosition).toEqual([4, 0, 4]);
    expectNear([...ship.position, ship.yaw, rider.yaw], [30, 20, 0, 0.6, 0.6], 1e-9);
    const [cos, sin] = [Math.cos(0.6), Math.sin(0.6)];
    expectNear(rider.position, [30 + 4 * cos + 4 * sin, 20, 4 * cos - 4 * sin], 1e-9);
    expect([rider.hull, ...ship.riders()]).toEqual([ship, rider]);
  });

  test("an idle rider never drifts or loses its footing in 10 minutes on a turning, bobbing deck tilted 15°", async () => {
    const { rig, world, raft } = await boatyard();
    const ship = raft({ at: SKY, roll: 15 * DEGREE });
    const steer = (tick) => ship.drive({ velocity: [15, 2 * Math.sin(tick / 10), 3], turn: 0.4 });
    steer(0);
    const spots = [
      [4.25, 0, -3.5],
      [-5.875, 0, 5.125],
    ];
    const riders = spots.map((at, index) => world.spawn("walker", { on: ship, at, size: [0.25 + index, 1] }));
    let faults = 0;
    for (let tick = 0; tick < 18_000; tick++) {
      steer(tick);
      rig.step();
      faults += riders.filter(
        (rider, index) => !rider.grounded || `${rider.localPosition}` !== `${spots[index]}`,
      ).length;
    }
    expect(faults).toBe(0);
    expectNear([ship.position[0], ship.toWorld([0, 1, 0])[1] - ship.position[1]], [9000, Math.cos(15 * DEGREE)]);
  });

  test("a rider keeps its footing under gentle braking, and slides when the ship stops dead", async () => {
    const { rig, ship, rider } = await cruising();
    ship.stop();
    rig.step(150);
    expect([ship.velocity, rider.localPosition]).toEqual([
      [0, 0, 0],
      [0.5, 0, 0.5],
    ]);
    expect(rider.asleep).toBe(true);
    const hard = await cruising();
    hard.ship.drive({});
    hard.rig.step(30);
    // 15 blocks/s is lost at 60 blocks/s², over v² / 2a less half a tick's travel.
    expectNear(hard.rider.localPosition, [0.5 + 1.875 - 0.25, 0, 0.5], 0.02);
  });

  test("on ice a rider slides under gentle braking, and off a tilted deck", async () => {
    const { rig, world, raft, ship, rider } = await cruising({ block: "ice" });
    ship.stop();
    const slope = raft({ at: [0, 20, 0], roll: 15 * DEGREE }, 6, "ice");
    const skater = world.spawn("walker", { on: slope, at: [0, 0, 0] });
    rig.step(60);
    expectNear(rider.localPosition, [2.5, 0, 0.5], 0.1);
    rig.step(90);
    expect([skater.hull, skater.position[1]]).toEqual([undefined, 0]);
    expect(skater.position[0]).toBeLessThan(-6);
  });

  test("a rider keeps its footing on a lift that rises, and on one that sinks", async () => {
    const { rig, world, raft } = await boatyard();
    const lift = raft({ at: [0, 1, 0], handling: { turn: 0, speed: 10, acceleration: 20 } }, 1);
    const rider = world.spawn("walker", { on: lift, at: [0, 0, 0] });
    lift.follow([{ at: [0, 25, 0], wait: 0.5 }, [0, 1, 0]]);
    const heights = record(rig, 240, () => (rider.grounded ? rider.position[1] : Number.NaN));
    expectNear([Math.max(...heights), heights[239]], [25, 1]);
  });
});

describe("decks in odd places", () => {
  test("an idle rider does not drift at the far end of the world, nor when its turning ship teleports", async () => {
    const { rig, ship, rider } = await cruising({ turn: 1.5 });
    rider.teleport([5, 0, 5], { on: ship });
    rig.step(10);
    ship.teleport([-33_000_000, 30_000_000, 33_000_000], { yaw: 3, roll: 0.2 });
    expect(record(rig, 300, () => `${rider.localPosition} ${rider.grounded}` === "5,0,5 true")).not.toContain(false);
  });

  test("a deck that rolls right over drops its rider, and never holds it upside down", async () => {
    const { rig, world, raft } = await boatyard();
    const ship = raft({ at: [0, 20, 0] });
    const rider = world.spawn("walker", { on: ship, at: [0, 0, 0] });
    ship.drive({ spin: [0, 0, 1] });
    rig.step(150);
    expect([rider.hull?.id, rider.position[1]]).toEqual([undefined, 0]);
  });

  test.each([Math.PI / 2, Math.PI])(
    "a body stands and jumps on the top of a hull that is rolled by %d",
    async (roll) => {
      const { rig, world } = await boatyard();
      world.spawnHull({ at: [0, 10, 0], roll }).fill([-4, -4, -4], [3, 3, 3], "stone");
      const walker = world.spawn("walker", { at: [0, 18, 0] });
      rig.step(60);
      const [, height] = walker.position;
      expect([walker.grounded, height > 13]).toEqual([true, true]);
      walker.jump();
      rig.step(8);
      expect(walker.position[1]).toBeGreaterThan(height + 1);
    },
  );

  test("a body that falls onto a spring on a deck bounces", async () => {
    const { rig, world, raft } = await boatyard();
    raft({ at: SKY }, 6, "cushion").drive({ velocity: [0, -3, 0] });
    const ball = world.spawn("walker", { at: [0, 110, 0] });
    const speeds = record(rig, 40, () => ball.velocity[1] + 3);
    expectNear([Math.max(...speeds.slice(10))], [-Math.min(...speeds) / 2], 0.01);
  });
});

describe("moving on a deck", () => {
  test("a rider walks up stairs and stops flush with a wall while the ship turns", async () => {
    const { rig, ship, rider } = await cruising({ turn: 0.5, movement: { stepHeight: 0.5 } });
    for (const step of [0, 1]) ship.setBlock([2 + step, step, 0], "stair");
    ship.fill([4, 1, 0], [5, 1, 0], "stone");
    ship.fill([5, 2, 0], [5, 4, 0], "stone");
    rider.walk([3, 0]);
    expect(record(rig, 60, () => rider.grounded)).not.toContain(false);
    expect(rider.localPosition).toEqual([5 - HALF, 2, expect.closeTo(0.5, 2)]);
  });

  test.each(["ladders", "walls"])("a rider that climbs %s reaches the upper deck", async (climbs) => {
    const { rig, ship, rider } = await cruising({ turn: 0.3, movement: { climbs } });
    ship.fill([2, 0, -2], [5, 3, 2], "stone");
    if (climbs === "ladders") ship.fill([1, 0, 0], [1, 3, 0], "ladder");
    rider.walk([2, 0]);
    rig.until(() => rider.localPosition[0] > 3, 120);
    rig.step(10);
    expect([rider.hull, rider.grounded, rider.localPosition[1]]).toEqual([ship, true, 4]);
  });

  test("a jump on a cruising ship lands where it began", async () => {
    const { rig, rider } = await cruising({ movement: { drag: 0.5 } });
    rider.jump();
    expect(Math.max(...record(rig, 30, () => rider.localPosition[1]))).toBeGreaterThan(1);
    expect([rider.localPosition, rider.grounded]).toEqual([[0.5, 0, 0.5], true]);
  });

  test("a jump off the side keeps the ship's speed, even while it steers through the air", async () => {
    const { rig, rider } = await cruising();
    rider.walk([0, 4]);
    rig.until(() => rider.localPosition[2] > 5.5);
    rider.jump();
    rig.until(() => rider.hull === undefined, 60);
    rig.step(20);
    expectNear([rider.velocity[0], rider.velocity[2]], [15, 4]);
  });

  test("a glider leaves a ship and trades height for distance", async () => {
    const { rig, rider } = await cruising({ movement: { glideRatio: 4 } });
    rider.glide();
    rider.walk([0, 4]);
    rig.until(() => rider.hull === undefined, 200);
    rig.step(90);
    expectNear(rider.velocity, [15, -2.5, 10], 0.01);
  });

  test("a rider's facing turns with the deck, and is kept when it leaves", async () => {
    const { rig, ship, rider } = await cruising({ turn: 0.5 });
    rider.look(1);
    rig.step(30);
    expectNear([rider.yaw], [1.5]);
    ship.despawn();
    rig.step(10);
    expectNear([rider.yaw], [1.5]);
  });

  test("a player who walks into a cabin wall that leans inward stops, and never overlaps it", async () => {
    const { rig, world, raft } = await boatyard();
    const ship = raft({ at: [0, 20, 0], roll: 5 * DEGREE });
    ship.fill([3, 0, -6], [3, 3, 5], "stone");
    const ann = await rig.join("ann", { at: ship.toWorld([0, 0.2, 0]) });
    const body = world.entity(ann.id);
    ann.look(-Math.PI / 2, 0);
    ann.steer(0, 1);
    expect(Math.max(...record(rig, 90, () => boxIn(ship, body).max[0]))).toBe(3);
    expect([body.hull, body.grounded, body.squeezed]).toEqual([ship, true, false]);
  });
});

describe("boarding and leaving", () => {
  test("a walker boards a passing ship from a dock without leaving the ground, and steps back", async () => {
    const { rig, world, raft } = await boatyard();
    world.fill([-30, 0, -10], [30, 2, -7], "stone");
    const ship = raft({ at: [0, 3, 0] });
    ship.drive({ velocity: [2, 0, 0] });
    const walker = world.spawn("walker", { at: [3, 3, -8] });
    rig.step(2);
    walker.walk([0, 4]);
    expect(record(rig, 30, () => walker.grounded)).not.toContain(false);
    expect(walker.hull).toBe(ship);
    expectNear(walker.velocity, [2, 0, 4]);
    walker.walk([0, -4]);
    expect(record(rig, 35, () => walker.grounded)).not.toContain(false);
    expect([walker.hull, walker.position[1], ship.blocked]).toEqual([undefined, 3, false]);
  });

  test("a crouching walker crosses between dock and deck, and stops at the deck's far edge", async () => {
    const { rig, world, raft } = await boatyard();
    world.fill([-30, 0, -10], [30, 2, -7], "stone");
    const ship = raft({ at: [0, 3, 0] });
    const walker = world.spawn("walker", { at: [3, 3, -8] });
    walker.crouch();
    walker.walk([0, 4]);
    rig.step(150);
    expect([walker.hull?.id, walker.position[2] > 6]).toEqual([ship.id, true]);
    walker.walk([0, -4]);
    rig.step(150);
    expect([walker.hull?.id, walker.position[1], walker.position[2] < -10]).toEqual([undefined, 3, true]);
  });

  test.each([5, 78, 600])("a body that falls at %d blocks/s lands on a moving, tilted deck", async (speed) => {
    const { rig, world, raft } = await boatyard();
    const ship = raft({ at: SKY, pitch: 10 * DEGREE, yaw: 1 });
    ship.drive({ velocity: [3, 4, 0], turn: 0.2 });
    const item = world.spawn("ghost", { at: [0, 110, 0], size: [0.25, 0.25], velocity: [0, -speed, 0] });
    rig.until(() => item.grounded, 60);
    expect([item.hull?.id, item.localPosition[1]]).toEqual([ship.id, expect.closeTo(0, 4)]);
  });

  test("a rider crosses to a ship that faces another way, and goes straight on", async () => {
    const { rig, world, raft } = await boatyard();
    const ships = [raft({ at: SKY }), raft({ at: [0, 100, 12], yaw: Math.PI / 2 })];
    for (const ship of ships) ship.drive({ velocity: [15, 0, 0] });
    const rider = world.spawn("walker", { on: ships[0], at: [0, 0, 4] });
    rider.walk([0, 4]);
    expect(record(rig, 45, () => rider.grounded)).not.toContain(false);
    expect(rider.hull).toBe(ships[1]);
    expectNear(rider.velocity, [15, 0, 4], 1e-3);
  });

  test("a walker on land climbs a ladder on a ship's side", async () => {
    const { rig, world } = await boatyard();
    const ship = world.spawnHull({ at: [0, 0, 0], yaw: 0.1 });
    ship.fill([2, 0, -3], [8, 3, 3], "stone");
    ship.fill([1, 0, -3], [1, 3, 3], "ladder");
    const walker = world.spawn("walker", { at: [-1, 0, 0] });
    walker.walk([2, 0]);
    rig.step(110);
    expect([walker.hull, walker.localPosition[1]]).toEqual([ship, 4]);
  });

  test("when a hull's lifetime ends its riders keep their place and velocity in the world", async () => {
    const { rig, world, ship, rider } = await cruising({ turn: 0.5 });
    const gone = [];
    world.on("hullDespawn", ({ hull }) => gone.push(hull.id));
    rider.teleport([4, 0, 0], { on: ship });
    ship.configure({ lifetime: 1 });
    rig.step(29);
    const { position, velocity } = rider;
    expect(ship.exists).toBe(true);
    rig.step();
    expect([ship.exists, rider.hull?.id, ...gone]).toEqual([false, undefined, ship.id]);
    expectNear([rider.velocity[0], rider.velocity[2]], [velocity[0], velocity[2]]);
    expectNear(minus(rider.position, position), [velocity[0] / 30, 0, velocity[2] / 30], 0.02);
  });

  test("a rider falls when the block under it is broken in flight", async () => {
    const { rig, ship, rider } = await cruising();
    ship.setBlock([0, -1, 0], "air");
    rig.until(() => rider.hull === undefined, 30);
    expectNear([rider.velocity[0]], [15]);
  });
});

describe("being caught", () => {
  async function watched() {
    const yard = await boatyard();
    const events = [];
    for (const name of ["squeeze", "crush"]) yard.world.on(name, ({ entity }) => events.push([name, entity.id]));
    return { ...yard, events };
  }

  test.each([2, 240])("a wall that comes at %d blocks/s pushes a body ahead of it", async (speed) => {
    const { rig, world, events } = await watched();
    const wall = world.spawnHull({ at: [-50, 0, 0] });
    wall.fill([-1, 0, -3], [-1, 3, 3], "stone");
    const walker = world.spawn("walker", { at: [-49.5, 0, 0] });
    rig.step(5);
    wall.drive({ velocity: [speed, 0, 0] });
    for (const gap of record(rig, 10, () => boxIn(wall, walker).min[0])) expect(gap).toBeGreaterThan(-(2 ** -16));
    expect([wall.position[0] > -49.5, events]).toEqual([true, []]);
  });

  test("a lift that comes down on a body squeezes and then crushes it, and never pushes it into the ground", async () => {
    const { rig, world, raft, events } = await watched();
    const lift = raft({ at: [0, 4, 0] }, 2);
    const walker = world.spawn("walker", { at: [0, 0, 0] });
    lift.drive({ velocity: [0, -2, 0] });
    rig.step(60);
    expect(events).toEqual(["squeeze", "crush"].map((name) => [name, walker.id]));
    expect([walker.position, walker.squeezed]).toEqual([[0, 0, 0], true]);
    walker.walk([4, 0]);
    rig.step(30);
    expect([walker.squeezed, walker.position[1], events.length]).toEqual([false, 0, 2]);
  });

  test("a low bridge sweeps a rider along the deck, and crushes it against the stern without unseating it", async () => {
    const { rig, world, raft, events } = await watched();
    world.fill([8, 6, -9], [9, 6, 9], "stone");
    const ship = raft({ at: [0, 5, 0] });
    ship.fill([-4, 0, -6], [-4, 0, 5], "stone");
    const rider = world.spawn("walker", { on: ship, at: [0, 0, 0] });
    ship.drive({ velocity: [4, 0, 0] });
    rig.step(150);
    expect(events.map(([name]) => name).slice(0, 2)).toEqual(["squeeze", "crush"]);
    expect([rider.hull?.id, rider.localPosition[1], rider.squeezed]).toEqual([ship.id, 0, false]);
    expectNear(rider.localPosition, [-3 + HALF, 0, 0], 4 / 30);
  });

  test("a body that falls between a wall and a leaning hull comes to rest there, and can jump", async () => {
    const { rig, world } = await boatyard();
    world.fill([1, 0, -3], [1, 20, 3], "stone");
    const ship = world.spawnHull({ at: [0.9, 5, 0], roll: 15 * DEGREE });
    ship.fill([-1, 0, -3], [-1, 9, 3], "stone");
    const walker = world.spawn("walker", { at: [0.5, 12, 0] });
    rig.step(90);
    const [, height] = walker.position;
    expect([height > 5, walker.grounded, walker.velocity]).toEqual([true, true, [0, 0, 0]]);
    expect(depthOf(boxIn(ship, walker), ship.bounds)).toBeLessThanOrEqual(2 ** -16);
    walker.jump();
    rig.step(8);
    expect(walker.position[1]).toBeGreaterThan(height + 1);
  });
});
