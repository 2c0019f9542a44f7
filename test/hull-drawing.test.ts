import { describe, expect, test } from "vitest";
import { boardAndLeave, harbour, headFor, joinAboard, spawnShip, voyage, waitAhead } from "./harbour.ts";

/** Follows a drawn point from frame to frame, and keeps the largest change in its level velocity, in blocks/s. */
function tracker(read) {
  const points = [];
  return {
    jolt: 0,
    frames: 0,
    draw() {
      points.push(read());
      const [a, b, c] = points.slice(-3);
      if (!a || !b || !c) return;
      this.frames++;
      this.jolt = Math.max(this.jolt, 60 * Math.hypot(a[0] - 2 * b[0] + c[0], a[2] - 2 * b[2] + c[2]));
    },
    cut: () => points.splice(0),
  };
}

const drawnHull = (client, ship) => client.hullPose(client.world.hull(ship.id)).position;
const drawnOther = (client, id) => client.entity(id) && client.pose(client.entity(id)).position;

// A body's own grip changes its velocity by 2 blocks/s in a tick, and a frame that is dropped or repeated by 15.
describe.each([50, 200, 400])("at %i ms with jitter, drawn at 60 Hz", (roundTripMs) => {
  test.each(["on a route", "flown by another player"])("a ship %s and all aboard move smoothly", async (steering) => {
    const { rig, ship, ann, random, sail } = await voyage(steering, { seed: roundTripMs, roundTripMs });
    const rider = rig.world.spawn("ghost", { on: ship, at: [-4, 0, 4] });
    sail(20);
    const hull = tracker(() => drawnHull(ann, ship));
    const own = tracker(() => ann.pose().position);
    const other = tracker(() => drawnOther(ann, rider.id));
    for (let leg = 0; leg < 12; leg++) {
      headFor(ann, ship, [random.between(-4, 4), 0, random.between(2, 8)]);
      rider.walk([0, leg % 2 ? 3 : -3]);
      sail(20, () => [hull, own, other].map((each) => each.draw()));
    }
    expect(other.frames).toBeGreaterThan(400);
    expect(hull.jolt).toBeLessThan(1);
    expect(own.jolt).toBeLessThan(3);
    expect(other.jolt).toBeLessThan(3);
  });

  test("a player who boards and leaves moves smoothly, in their own view and in a passenger's", async () => {
    const trip = await voyage("under changing drive", { seed: 2, roundTripMs });
    const { rig, ship, ann, sail } = trip;
    const bob = await joinAboard(rig, "bob", ship, [0.5, 0, -9.5]);
    rig.world.player(bob.id).setMovement({ pushes: false });
    // Walking into the helm or the ship's side stops a body dead, which is not the picture's doing.
    ship.setBlock([0, 0, -5], "air");
    sail(30);
    const own = tracker(() => ann.pose().position);
    const other = tracker(() => drawnOther(bob, ann.id));
    const jolts = [];
    for (let attempt = 0; attempt < 6; attempt++) {
      waitAhead(trip, ann, 30);
      for (const each of [own, other]) Object.assign(each, { jolt: 0 }).cut();
      if (boardAndLeave(trip, ann, () => [own, other].map((each) => each.draw()))) jolts.push([own.jolt, other.jolt]);
    }
    expect(jolts.length).toBeGreaterThanOrEqual(3);
    expect(Math.max(...jolts.map(([mine]) => mine))).toBeLessThan(4);
    expect(Math.max(...jolts.map(([, theirs]) => theirs))).toBeLessThan(6);
  });
});

describe("when a cruising ship's line stalls for 400 ms", () => {
  test.each([[["toClient"]], [["toServer"]], [["toClient", "toServer"]]])(
    "%j, it keeps its course and everyone stays on deck",
    async (pipes) => {
      const { rig, ship, ann, sail } = await voyage("on a route", { seed: 5, roundTripMs: 200 });
      const rider = rig.world.spawn("ghost", { on: ship, at: [-4, 0, 4] });
      sail(20);
      const hull = tracker(() => drawnHull(ann, ship));
      const lead = () => Math.hypot(...drawnHull(ann, ship).map((part, axis) => part - ship.position[axis]));
      const leadBefore = lead();
      for (const pipe of pipes) rig.line(ann)[pipe].stall(400);
      sail(60, () => {
        hull.draw();
        const deck = ship.position[1];
        expect(drawnHull(ann, ship)[1]).toBeCloseTo(deck, 6);
        expect(ann.pose().position[1]).toBeCloseTo(deck, 6);
        expect(drawnOther(ann, rider.id)[1]).toBeCloseTo(deck, 6);
        expect(Math.abs(lead() - leadBefore)).toBeLessThan(2);
      });
      expect(hull.jolt).toBeLessThan(3);
      expect(rig.world.player(ann.id).localPosition).toEqual(ann.player.localPosition);
    },
  );
});

test("with no word from the server, a ship stops after 2 s and a rider after 4 ticks", async () => {
  const rig = await harbour();
  const ship = spawnShip(rig, { at: [0, 40, 0] });
  const ann = await joinAboard(rig, "ann", ship, [3.5, 0, 3.5]);
  const rider = rig.world.spawn("ghost", { on: ship, at: [-4, 0, 4] });
  ship.drive({ velocity: [3, 0, 0] });
  rider.walk([0, -3]);
  rig.step(30);
  const [shipX, riderZ] = [ship.position[0], rider.position[2]];
  rig.line(ann).toClient.stall(10_000);
  rig.animate(200);
  expect(drawnHull(ann, ship)[0] - shipX).toBeCloseTo(6, 3);
  expect(drawnOther(ann, rider.id)[2] - riderZ).toBeCloseTo(-0.4, 2);
  expect([ann.player.grounded, ann.player.localPosition[1]]).toEqual([true, 0]);
});

test("riders are drawn without a jump when their ship goes from under them", async () => {
  const rig = await harbour({ roundTripMs: 200, jitterMs: 30 });
  const ship = spawnShip(rig, { at: [0, 60, 0] });
  const ann = await joinAboard(rig, "ann", ship, [3.5, 0, 3.5]);
  const rider = rig.world.spawn("ghost", { on: ship, at: [-4, 0, 4] });
  ship.drive({ velocity: [15, 0, 0] });
  rig.animate(60);
  const trackers = [tracker(() => ann.pose().position), tracker(() => drawnOther(ann, rider.id))];
  const draw = () => trackers.map((each) => each.draw());
  rig.animate(3, draw);
  ship.despawn();
  rig.animate(30, draw);
  expect(ann.world.hulls()).toEqual([]);
  expect(trackers[1].frames).toBe(64);
  expect(trackers[0].jolt).toBeLessThan(1);
  expect(trackers[1].jolt).toBeLessThan(4);
});

test("facing turns with the deck, for the player, the server and an onlooker", async () => {
  const rig = await harbour({ roundTripMs: 200, jitterMs: 30 });
  const ship = spawnShip(rig);
  const ann = await joinAboard(rig, "ann", ship, [3.5, 0, 3.5]);
  const bob = await rig.join("bob", { at: [18, 0, 0] });
  ann.look(0.5);
  ship.drive({ turn: 0.4 });
  rig.animate(20);
  const deckYaw = (client) => {
    const [, y, , w] = client.hullPose(client.world.hull(ship.id)).rotation;
    return 2 * Math.atan2(y, w);
  };
  rig.animate(90, () => {
    expect(ann.pose().yaw - deckYaw(ann)).toBeCloseTo(0.5, 6);
    expect(bob.pose(bob.entity(ann.id)).yaw - deckYaw(bob)).toBeCloseTo(0.5, 2);
    expect(rig.world.player(ann.id).yaw - ship.yaw).toBeCloseTo(0.5, 3);
  });
  expect(ship.yaw).toBeGreaterThan(1.4);
});
