import { wrapAngle } from "keelstone";
import { createRig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { BEHIND_HELM, CARGO_CHEST, GATE, HELM } from "../examples/sandbox/airship.ts";
import { FLOCK_SIZE } from "../examples/sandbox/folk/map.ts";
import game from "../examples/sandbox/game.ts";
import { kit } from "../examples/sandbox/kit.ts";
import {
  BOAT_MOORING,
  CAVE,
  DOCK_HEIGHT,
  LIGHTHOUSE,
  ROAD,
  SEA_LEVEL,
  START,
  STORE_CHEST,
  TOWNS,
} from "../examples/sandbox/places.ts";
import rules from "../examples/sandbox/server.ts";

const LAP_TICKS = 6000;

/** The boat costs a sixth of each tick, so it stays only for the tests that use it. */
async function openSandbox({ seed = 1, hasBoat = false } = {}) {
  const rig = await createRig(game, { rules, seed, roundTripMs: 100 });
  const [lift, boat, ferry] = rig.world.hulls();
  if (!hasBoat) boat.despawn();
  const client = await rig.join("ann");
  const player = rig.world.player(client.id);
  const face = ([x, y, z]) => {
    const [east, up, south] = [x, y, z].map((part, axis) => part - client.player.eye[axis]);
    client.look(Math.atan2(-east, -south), Math.atan2(up, Math.hypot(east, south)));
    return Math.hypot(east, south);
  };
  /** To a place in the world, or in the frame of `hull`. */
  const walkTo = (place, hull) => {
    rig.until(() => {
      const blocks = face(hull ? client.world.hull(hull.id).toWorld(place) : place);
      client.steer(0, Math.min(1, blocks));
      return blocks < 0.2;
    }, 600);
    client.steer(0, 0);
    rig.step(10);
  };
  const act = (...request) => {
    const attempt = client.act(...request);
    rig.until(() => attempt.status !== "pending");
    expect(attempt.reason).toBeUndefined();
  };
  const takeHelm = (hull, [x, y, z]) => {
    face(client.world.hull(hull.id).toWorld([x + 0.5, y + 0.6, z + 0.5]));
    act("mount", {}, client.pick("mount"));
  };
  const hold = (controls, ticks) => {
    for (const control of controls) client.press(control);
    rig.step(ticks);
    client.releaseAll();
  };
  const isDocked = ({ gangway: [x, y, z] } = TOWNS[0]) =>
    ferry.velocity.every((part) => part === 0) &&
    ferry.toWorld(GATE).every((part, axis) => Math.abs(part - [x, y, z - 1.5][axis]) < 0.5);
  return { rig, client, player, lift, boat, ferry, face, walkTo, act, takeHelm, hold, isDocked };
}

describe("the sandbox", () => {
  test("the hints lead from a bandit's sword to the market, and by airship to the other town", async () => {
    const { rig, client, player, ferry, face, walkTo, act, takeHelm, isDocked } = await openSandbox();
    const objective = () => client.player.get("objective");
    const comesTo = (text) => rig.until(() => objective()?.text === text, 60);
    const aimAt = ({ position: [x, y, z] }, height) => face([x, y + height, z]);
    const marked = () => client.world.entity(objective().entity);
    comesTo("Find the bandits' cave");
    for (const place of CAVE.trail.slice(0, -1)) walkTo(place);
    comesTo("Defeat a bandit");
    rig.until(() => {
      const blocks = objective().entity && marked() ? aimAt(marked(), 1) : Infinity;
      client.steer(0, blocks > 2 && blocks < Infinity ? 1 : 0);
      if (blocks < 3 && rig.world.tick % 20 === 0) client.act("strike", {}, client.pick("strike"));
      return objective().text === "Take the bandit's sword";
    }, 1800);
    walkTo(objective().at);
    aimAt(client.world.entities("corpse")[0], 0.1);
    act("loot", {}, client.pick("loot"));
    comesTo("Sell the sword in Keelhaven");

    client.command("/home");
    rig.step(30);
    walkTo(TOWNS[0].stalls[3].customer);
    aimAt(marked(), 1.5);
    act("talk", {}, client.pick("talk"));
    rig.until(() => client.player.get("trade"));
    act("offer", { item: "sword", count: 1 });
    rig.until(() => client.player.get("trade").theirs.length > 0);
    act("accept", { version: client.player.get("trade").version });
    comesTo("Take the airship's helm");
    expect(objective().at).toEqual(TOWNS[0].gangway);

    for (const place of [[4.5, 0, 0.5], [4.5, 0, -13], [TOWNS[0].steps[0], 0, -13], TOWNS[0].gangway]) walkTo(place);
    rig.until(isDocked, LAP_TICKS);
    for (const [across, along] of [
      [-2.5, 2.5],
      [-1.5, 8],
      [0.5, BEHIND_HELM[2]],
    ])
      walkTo([across, 0, along], ferry);
    takeHelm(ferry, HELM);
    comesTo("Fly to Saltmarket");
    const coins = kit.count(kit.bag(player), "coin");
    const hold = (control, isHeld) => (isHeld ? client.press(control) : client.release(control));
    rig.until(() => {
      const [east, , south] = TOWNS[1].gangway.map((part, axis) => part - ferry.position[axis]);
      const bearing = wrapAngle(Math.atan2(-east, -south) - ferry.yaw);
      const isClear = ferry.position[1] > 45;
      hold("jump", !isClear);
      hold("forward", isClear && Math.abs(bearing) < 0.5);
      hold("left", isClear && bearing > 0.1);
      hold("right", isClear && bearing < -0.1);
      return objective().text === "Wear the cultist's robe";
    }, 3000);
    expect(kit.count(kit.bag(player), "coin")).toBe(coins + 100);

    client.releaseAll();
    act("dismount", {});
    kit.transfer(rig.world, [{ item: "coat", count: 1, from: kit.equipment(player) }]);
    kit.transfer(rig.world, [{ item: "cultistRobe", count: 1, to: kit.equipment(player) }]);
    comesTo("Open the bandits' hoard");
    player.teleport([CAVE.chest[0] + 0.5, CAVE.chest[1], CAVE.chest[2] - 2]);
    rig.step(60);
    face(objective().at);
    act("open", {}, client.pick("open"));
    rig.until(() => objective() === undefined, 60);
  });

  test("a player rides the lift to the top of the lighthouse", async () => {
    const { rig, player, lift, walkTo } = await openSandbox();
    const [x, y, z] = LIGHTHOUSE;
    player.teleport([x + 0.5, y, z + 12]);
    rig.step(10);
    walkTo([x + 0.5, y, z + 3]);
    rig.until(() => lift.position[1] > y);
    rig.until(() => lift.position[1] === y - 1);
    walkTo([x + 0.5, y, z + 0.5]);
    rig.until(() => lift.position[1] === y + 23);
    walkTo([x + 0.5, y, z - 2.5]);
    expect([player.hull, player.position[1]]).toEqual([undefined, y + 24]);
  });

  test("a player climbs the steps, boards the airship, goes below, takes it away, and it comes back", async () => {
    const { rig, client, player, ferry, walkTo, takeHelm, hold, isDocked } = await openSandbox();
    for (const place of [[START[0], 0, -13], [TOWNS[0].steps[0], 0, -13], TOWNS[0].gangway]) walkTo(place);
    expect([player.hull, player.position[1], isDocked()]).toEqual([undefined, DOCK_HEIGHT, true]);
    const walkAboard = (...places) => {
      for (const [across, along] of places) walkTo([across, 0, along], ferry);
      return player.localPosition[1];
    };
    expect(walkAboard([-2.5, 2.5])).toBe(6);
    expect(player.hull).toBe(ferry);
    expect(walkAboard([-2.5, -6], [0.5, -6], [0.5, 2])).toBe(2);
    expect(walkAboard([0.5, -6], [-2.5, -6], [-2.5, 2.5], [-1.5, 8], [0.5, BEHIND_HELM[2]])).toBe(7);
    takeHelm(ferry, HELM);
    const [height, yaw] = [ferry.position[1], ferry.yaw];
    hold(["forward", "jump"], 120);
    hold(["forward", "right"], 90);
    expect(ferry.position[1]).toBeGreaterThan(height + 10);
    expect(Math.cos(ferry.yaw - yaw)).toBeLessThan(0.7);
    client.act("dismount", {});
    rig.until(isDocked, LAP_TICKS);
    expect([ferry.pilot, player.hull]).toEqual([undefined, ferry]);
  });

  test("a player swims to the boat, climbs in, stays dry below the waterline, and sails it", async () => {
    const { rig, client, player, boat, walkTo, takeHelm, hold } = await openSandbox({ hasBoat: true });
    const [x, , z] = boat.position;
    player.teleport([x - 5, SEA_LEVEL, z + 3]);
    rig.step(30);
    expect(player.inFluid).toBe(true);
    client.look(-Math.PI / 2);
    client.press("forward");
    client.press("jump");
    rig.until(() => player.position[0] > x - 1.5, 300);
    client.releaseAll();
    walkTo([0.5, 1, 3], boat);
    rig.step(60);
    expect([player.hull, player.inFluid]).toEqual([boat, false]);
    expect(player.position[1]).toBeLessThan(SEA_LEVEL);
    takeHelm(boat, [0, 1, 1]);
    hold(["forward"], 120);
    expect(boat.position[2]).toBeLessThan(z - 15);
    expect([player.hull, player.inFluid]).toEqual([boat, false]);
  });

  test("/airship puts an admin on a new ship each time, and does nothing for anyone else", async () => {
    const { rig, client } = await openSandbox({ hasBoat: true });
    const notices = [];
    client.on("notice", ({ text }) => notices.push(text));
    client.command("/airship");
    rig.step(10);
    expect(notices).toContain("You do not have permission to use /airship.");
    expect(rig.world.hulls()).toHaveLength(3);
    const admin = await rig.join("bob", { admin: true });
    for (const count of [4, 5]) {
      admin.command("/airship");
      rig.step(20);
      const { hull, grounded, localPosition } = rig.world.player(admin.id);
      expect([hull.id, grounded, localPosition[1]]).toEqual([rig.world.hulls()[count - 1].id, true, 7]);
    }
    const [lower, upper] = rig.world.hulls().slice(3);
    expect(upper.position[1]).toBeGreaterThan(lower.position[1] + lower.bounds.max[1]);
  });

  test("each kind of new character has its weapon in hand, and a hotbar of blocks to place", async () => {
    const rig = await createRig(game, { rules, seed: 1 });
    for (const [index, [start, kind]] of Object.entries({
      knight: "melee",
      archer: "projectile",
      rogue: "hitscan",
    }).entries()) {
      const client = await rig.join(start, { choices: { start } });
      const hotbar = kit.bag(client.player).read().slice(0, 10);
      expect(kit.weapon(client.player).kind).toBe(kind);
      expect(hotbar.filter(({ item, count }) => game.placeable.includes(item) && count >= 32)).toHaveLength(10);
      client.look(2 * index, -0.6);
      rig.step(5);
      const attempt = client.act("place", { block: "planks" }, client.pick("place"));
      rig.until(() => attempt.status !== "pending");
      expect([attempt.status, kit.count(kit.bag(client.player), "planks")]).toEqual(["accepted", 255]);
    }
  });

  test("the chests are stocked, a dead sheep leaves wool and is replaced, and so is a wrecked boat", async () => {
    const { rig, boat, ferry } = await openSandbox({ hasBoat: true });
    const { world } = rig;
    const flock = () => world.entities("sheep").filter((sheep) => sheep.get("wild").group === "flock");
    rig.until(() => flock().length === FLOCK_SIZE);
    expect(kit.count(kit.chest(world, STORE_CHEST), "arrow")).toBe(64);
    expect(kit.count(kit.chest(world, CAVE.chest), "pistol")).toBe(1);
    expect(kit.count(kit.chest(ferry, CARGO_CHEST), "potion")).toBe(3);
    kit.damage(world, flock()[0], 100);
    kit.damage(world, boat, 1000);
    rig.step(5);
    expect(kit.count(kit.bag(world.entities("corpse")[0]), "wool")).toBeGreaterThan(0);
    expect(flock()).toHaveLength(FLOCK_SIZE - 1);
    expect([boat.exists, world.hulls().filter(({ floats }) => floats).length]).toEqual([false, 1]);
    expect(rig.until(() => flock().length === FLOCK_SIZE)).toBeGreaterThan(30 * 29);
  });

  test("the airship goes round a wall, and travellers walk on at one town and off at the other", async () => {
    const { rig, player, ferry, isDocked } = await openSandbox();
    const { world } = rig;
    world.fill([120, 30, -60], [120, 75, -25], "brick");
    player.teleport(BEHIND_HELM, { on: ferry });
    const { id } = kit.addTraveller(world, "traveller", { from: TOWNS[0].name });
    world.stowed(id).set("journey", { to: TOWNS[1].name, ferry: ferry.id, leaveTick: world.tick + 60 });
    rig.until(() => world.entity(id)?.hull === ferry, 1200);
    rig.until(() => ferry.blocked || isDocked(TOWNS[1]), LAP_TICKS);
    expect([ferry.blocked, world.entity(id).hull]).toEqual([false, ferry]);
    rig.until(() => world.entity(id).get("journey").from === TOWNS[1].name, 1200);
    expect(world.entity(id).position[1]).toBe(TOWNS[1].square[1]);
  });

  test("with another seed, the road, the cave and every house can be walked without a jump", async () => {
    const { rig, player, walkTo } = await openSandbox({ seed: 2 });
    kit.applyEffect(rig.world, player, "cloak", 3600);
    const walkFrom = (start, places) => {
      player.teleport(start);
      rig.step(10);
      for (const place of places) {
        walkTo(place);
        expect(Math.abs(player.position[1] - place[1])).toBeLessThanOrEqual(0.5);
      }
    };
    player.setMovement({ speed: 9 });
    walkFrom(CAVE.trail[0], [...CAVE.trail, ...CAVE.tunnel]);
    walkFrom(ROAD[0], ROAD);
    for (const { door, inside } of TOWNS.flatMap(({ houses }) => houses).reverse()) walkFrom(door, [inside]);
  });

  test("whatever the seed, the ground is level with every place, and the berths and the boat are over deep water", () => {
    const places = [START, ...ROAD, ...CAVE.trail, ...TOWNS.flatMap(({ houses }) => houses.map(({ door }) => door))];
    for (let seed = 0; seed < 200; seed++) {
      const groundAt = ([x, , z]) => game.terrain.surface(x, z, seed);
      expect(places.map(groundAt)).toEqual(places.map(([, y]) => y));
      expect(Math.max(...[BOAT_MOORING, ...TOWNS.map(({ berth }) => berth.at)].map(groundAt))).toBeLessThan(
        SEA_LEVEL - 3,
      );
    }
  });
});
