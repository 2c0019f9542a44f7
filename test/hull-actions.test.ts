import { t } from "keelstone";
import { describe, expect, test } from "vitest";
import { outcome } from "./arena.ts";
import { HELM, harbour, joinAboard, mount, spawnShip } from "./harbour.ts";

async function underway(options = {}) {
  const rig = await harbour({ roundTripMs: 200, jitterMs: 30, ...options });
  rig.world.keepLoaded("sea", [-96, -1, -96], [96, -1, 96]);
  const ship = spawnShip(rig);
  const ann = await joinAboard(rig, "ann", ship, [0.5, 0, -2.5]);
  rig.step(20);
  return { rig, ship, ann };
}

/** Turns a client's drawn eye to a point of a hull as it is drawn. The hull must be level. */
function lookAt(client, ship, [x, y, z]) {
  const { position, rotation } = client.hullPose(client.world.hull(ship.id));
  const yaw = 2 * Math.atan2(rotation[1], rotation[3]);
  const turned = [x * Math.cos(yaw) + z * Math.sin(yaw), y, z * Math.cos(yaw) - x * Math.sin(yaw)];
  const [dx, dy, dz] = client.pose().position.map((part, axis) => position[axis] + turned[axis] - part);
  client.look(Math.atan2(-dx, -dz), Math.atan2(dy - 0.9 * client.player.size[1], Math.hypot(dx, dz)));
}

describe("the helm", () => {
  test("its pilot predicts the ship exactly, from the tick of mounting", async () => {
    const { rig, ship, ann } = await underway();
    lookAt(ann, ship, [0.5, 0.5, -4.5]);
    const attempt = ann.act("mount", {}, ann.pick("mount"));
    const replica = ann.world.hull(ship.id);
    expect(replica.pilot?.id).toBe(ann.id);
    const [predicted, real] = [[], []];
    const corrections = ann.stats.corrections;
    ann.press("forward");
    for (let tick = 0; tick < 150; tick++) {
      if (tick % 30 === 10) ann.press(["left", "jump", "right", "crouch", "back"][(tick - 10) / 30]);
      if (tick === 120) ann.release("left");
      rig.step();
      predicted.push(String([replica.position, replica.rotation]));
      real.push(String([ship.position, ship.rotation]));
    }
    const lead = real.indexOf(predicted[20]) - 20;
    expect(lead).toBeGreaterThan(2);
    expect(predicted.slice(0, -lead)).toEqual(real.slice(lead));
    expect([attempt.status, ship.pilot?.id, ann.stats.corrections]).toEqual(["accepted", ann.id, corrections]);
    expect(Math.hypot(...ship.position)).toBeGreaterThan(30);
    expect(rig.world.player(ann.id).localPosition).toEqual([0.5, 0, -2.5]);
  });

  test("of two who reach for it at once, one gets it and the other's prediction is undone", async () => {
    const { rig, ship, ann } = await underway();
    const bob = await joinAboard(rig, "bob", ship, [2.5, 0, -4.5]);
    const attempts = [mount(ann, ship), mount(bob, ship)];
    expect(bob.world.hull(ship.id).pilot.id).toBe(bob.id);
    rig.step(15);
    expect(attempts.map(({ status, reason }) => reason ?? status)).toEqual(["accepted", "someone else is at the helm"]);
    expect(outcome(rig, bob, "dismount", {})).toBe("accepted");
    expect([ship.pilot.id, bob.world.hull(ship.id).pilot.id]).toEqual([ann.id, ann.id]);
    expect(outcome(rig, ann, "dismount", {})).toBe("accepted");
    expect(outcome(rig, bob, "mount", {}, { hull: ship, cell: HELM })).toBe("accepted");
  });

  test("it cannot be taken at another block, or from the shore", async () => {
    const { rig, ship, ann } = await underway();
    expect(outcome(rig, ann, "mount", {}, { hull: ship, cell: [0, -1, -2] })).toBe("that is not a helm");
    ship.setBlock([8, 0, 0], "helm");
    const bob = await rig.join("bob", { at: [11.5, 0, 0.5] });
    expect(outcome(rig, bob, "mount", {}, { hull: ship, cell: [8, 0, 0] })).toBe("you have to be aboard");
  });

  test.each([
    ["dismounts", (ann) => ann.act("dismount", {})],
    ["logs out", (ann) => ann.close()],
    ["is taken ashore", (ann, rig) => rig.world.player(ann.id).teleport([60, 0, 60])],
  ])("the route resumes when its pilot %s", async (_, leave) => {
    const { rig, ship, ann } = await underway();
    ship.follow([[0, 6, -40]]);
    mount(ann, ship);
    ann.press("back");
    rig.step(90);
    expect(ship.position[2]).toBeGreaterThan(5);
    ann.releaseAll();
    leave(ann, rig);
    rig.step(600);
    expect(ship.pilot).toBeUndefined();
    for (const [axis, part] of [0, 6, -40].entries()) expect(ship.position[axis]).toBeCloseTo(part, 3);
  });
});

describe("building on a moving hull", () => {
  test("from its deck, a block is placed and broken at once, and the server agrees", async () => {
    const { rig, ship, ann } = await underway();
    const events = [];
    for (const name of ["place", "break"]) rig.world.on(name, ({ cell, hull }) => events.push([name, cell, hull.id]));
    ship.drive({ velocity: [15, 0, 0], turn: 0.4 });
    rig.animate(60);
    const replica = ann.world.hull(ship.id);
    const [x, , z] = ann.player.localPosition.map(Math.floor);
    const cell = [x + 2, 0, z];
    for (const [action, args, block] of [
      ["place", { block: "brick" }, "brick"],
      ["break", {}, "air"],
    ]) {
      lookAt(ann, ship, [x + 2.5, 0, z + 0.5]);
      const attempt = ann.act(action, args, ann.pick(action));
      expect(ship.block(cell)).not.toBe(block);
      rig.animate(15, () => expect(replica.block(cell)).toBe(block));
      expect([attempt.status, ship.block(cell)]).toEqual(["accepted", block]);
    }
    expect(events).toEqual(["place", "break"].map((name) => [name, cell, ship.id]));
  });

  test("from the shore, the block that is picked on a passing ship is the one that changes", async () => {
    const rig = await harbour({ roundTripMs: 200, jitterMs: 30 });
    const ship = spawnShip(rig, { at: [0, 1.0625, 40] });
    const ann = await rig.join("ann", { at: [12.5, 0, 0.5] });
    rig.world.keepLoaded("sea", [-32, -1, -96], [32, -1, 96]);
    ship.drive({ velocity: [0, 0, -15] });
    rig.until(() => ann.world.hull(ship.id)?.position[2] < 9);
    for (const [action, args, z, cell, block] of [
      ["place", { block: "brick" }, -8, [9, -1, -8], "brick"],
      ["break", {}, 0, [8, -1, 0], "air"],
    ]) {
      lookAt(ann, ship, [9, -0.5, z + 0.5]);
      const attempt = ann.act(action, args, ann.pick(action));
      rig.animate(16, () => expect(ann.world.hull(ship.id).block(cell)).toBe(block));
      expect([attempt.status, ship.block(cell)]).toEqual(["accepted", block]);
    }
  });

  test("a block in the cell of the player's own legs is refused, as on land, and the item is kept", async () => {
    const spend = (_, { player }) => player.set("bag", { bricks: player.get("bag").bricks - 1 });
    const { rig, ship, ann } = await underway({
      game: { components: { bag: { fields: { bricks: t.int() }, to: "owner" } } },
      rules: { actions: { place: spend } },
    });
    rig.world.player(ann.id).set("bag", { bricks: 5 });
    ship.drive({ velocity: [3, 0, 0], turn: 0.4 });
    rig.animate(60);
    const [x, , z] = ann.player.localPosition.map(Math.floor);
    ann.look(0, -Math.PI / 2);
    const hit = ann.pick("place");
    expect(hit.cell).toEqual([x, -1, z]);
    const attempt = ann.act("place", { block: "brick" }, hit);
    rig.animate(15, () => expect(ann.world.hull(ship.id).block([x, 0, z])).toBe("air"));
    expect([attempt.reason, ship.block([x, 0, z])]).toEqual(["a body is in the way", "air"]);
    expect(ann.player.get("bag")).toEqual({ bricks: 5 });
    ann.act("place", { block: "brick" }, { hull: ship, cell: [x + 2, -1, z], normal: [0, 1, 0] });
    rig.animate(15);
    expect([ship.block([x + 2, 0, z]), ann.player.get("bag")]).toEqual(["brick", { bricks: 4 }]);
  });

  test("a block that the rules refuse is taken back, with the mass and bounds that it added", async () => {
    const { rig, ship, ann } = await underway({ rules: { actions: { place: (_, { refuse }) => refuse("no") } } });
    const replica = ann.world.hull(ship.id);
    const attempt = ann.act("place", { block: "brick" }, { hull: ship, cell: HELM, normal: [0, 1, 0] });
    expect(replica.bounds.max[1]).toBe(2);
    rig.step(15);
    expect([attempt.reason, replica.mass, replica.bounds]).toEqual(["no", ship.mass, ship.bounds]);
  });
});

test("a player keeps walking the same way when the turned ship that their commands name has gone", async () => {
  const rig = await harbour({ roundTripMs: 400 });
  const ship = spawnShip(rig, { yaw: 2 });
  const ann = await joinAboard(rig, "ann", ship, [0.5, 0, 0.5]);
  ann.look(0);
  ann.press("forward");
  rig.step(20);
  const player = rig.world.player(ann.id);
  const [x, , z] = player.position;
  ship.despawn();
  rig.step(30);
  expect(player.position[0]).toBeCloseTo(x, 1);
  expect(player.position[2]).toBeCloseTo(z - 4.3, 1);
});

describe("at 200 ms with jitter there is no correction for a player who", () => {
  test("swims, dives and climbs out", async () => {
    const rig = await harbour({ roundTripMs: 200, jitterMs: 30 });
    const ann = await rig.join("ann", { at: [0.5, 0, 6.5] });
    rig.world.fill([-6, -8, -6], [6, -1, 4], "water");
    rig.step(15);
    const player = rig.world.player(ann.id);
    let deepest = 0;
    ann.press("forward");
    for (const control of ["sprint", "crouch", "jump"]) {
      ann.press(control);
      rig.animate(control === "jump" ? 120 : 40, () => (deepest = Math.min(deepest, player.position[1])));
      ann.release(control);
    }
    rig.animate(40);
    expect(deepest).toBeLessThan(-3);
    expect([player.position[1], player.inFluid, ann.stats.corrections]).toEqual([0, false, 0]);
  });

  test("glides off a moving ship and lands", async () => {
    const rig = await harbour({ roundTripMs: 200, jitterMs: 30 });
    const ship = spawnShip(rig, { at: [0, 14, 0] });
    const ann = await joinAboard(rig, "ann", ship, [4.5, 0, 0.5]);
    const player = rig.world.player(ann.id);
    player.setMovement({ glideRatio: 4, drag: 0.2 });
    ship.drive({ velocity: [0, 0, -5] });
    rig.animate(40);
    const corrections = ann.stats.corrections;
    ann.look(-Math.PI / 2);
    ann.press("forward");
    ann.press("jump");
    let ticks = 0;
    for (; player.position[1] > 0; ticks++) rig.animate(1);
    expect(ticks).toBeGreaterThan(150);
    expect(player.position[0]).toBeGreaterThan(30);
    expect(ann.stats.corrections).toBe(corrections);
  });
});
