import { createRig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { BEHIND_HELM, CARGO_CHEST, GATE } from "../examples/sandbox/airship.ts";
import game, { SEA_LEVEL } from "../examples/sandbox/game.ts";
import { kit } from "../examples/sandbox/kit.ts";
import rules from "../examples/sandbox/server.ts";
import { FLOCK_SIZE, NEW_SHEEP_SECONDS } from "../examples/sandbox/sheep.ts";
import { DOCK_HEIGHT, GANGWAY_BLOCKS } from "../examples/sandbox/tower.ts";

const LAP_TICKS = 3600;

async function openSandbox(seed = 1) {
  const rig = await createRig(game, { rules, seed, roundTripMs: 100 });
  const [lift, boat, ferry] = rig.world.hulls();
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
  const takeHelm = (hull, [x, y, z]) => {
    face(client.world.hull(hull.id).toWorld([x + 0.5, y + 0.6, z + 0.5]));
    const attempt = client.act("mount", {}, client.pick("mount"));
    rig.until(() => attempt.status !== "pending");
    expect(attempt.reason).toBeUndefined();
  };
  const hold = (controls, ticks) => {
    for (const control of controls) client.press(control);
    rig.step(ticks);
    client.releaseAll();
  };
  const [towerX, , towerZ] = lift.position;
  const gangwayEnd = [towerX + GANGWAY_BLOCKS + 1, DOCK_HEIGHT, towerZ + 0.5];
  const isDocked = () =>
    ferry.velocity.every((part) => part === 0) &&
    ferry.toWorld(GATE).every((part, axis) => Math.abs(part - gangwayEnd[axis]) < 0.5);
  return { rig, client, player, lift, boat, ferry, walkTo, takeHelm, hold, isDocked };
}

describe("the sandbox", () => {
  test("a player rides the lift, boards the airship, goes below, takes it away, and it comes back", async () => {
    const { rig, client, player, lift, ferry, walkTo, takeHelm, hold, isDocked } = await openSandbox();
    const [x, , z] = lift.position;
    const ground = rig.world.spawnPoint[1];
    walkTo([rig.world.spawnPoint[0], ground, z + 0.5]);
    walkTo([x - 3, ground, z + 0.5]);
    rig.until(() => lift.position[1] > ground);
    rig.until(() => lift.position[1] === ground - 1);
    walkTo([x + 0.5, ground, z + 0.5]);
    rig.until(() => lift.position[1] === DOCK_HEIGHT - 1);
    expect(player.hull).toBe(lift);
    walkTo([x + GANGWAY_BLOCKS, DOCK_HEIGHT, z + 0.5]);
    expect([player.hull, player.position[1]]).toEqual([undefined, DOCK_HEIGHT]);

    rig.until(isDocked, LAP_TICKS);
    const walkAboard = (...places) => {
      for (const [across, along] of places) walkTo([across, 0, along], ferry);
      return player.localPosition[1];
    };
    expect(walkAboard([-2.5, 2.5])).toBe(6);
    expect(player.hull).toBe(ferry);
    expect(walkAboard([-2.5, -6], [0.5, -6], [0.5, 2])).toBe(2);
    expect(walkAboard([0.5, -6], [-2.5, -6], [-2.5, 2.5], [-1.5, 8], [0.5, BEHIND_HELM[2]])).toBe(7);
    takeHelm(ferry, [0, 7, 6]);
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
    const { rig, client, player, boat, walkTo, takeHelm, hold } = await openSandbox();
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
    const { rig, client } = await openSandbox();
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

  test.each([
    ["knight", "melee"],
    ["archer", "projectile"],
    ["rogue", "hitscan"],
  ])("a new %s has a %s weapon in hand, and a hotbar of blocks to place", async (start, kind) => {
    const rig = await createRig(game, { rules, seed: 1 });
    const client = await rig.join("ann", { choices: { start } });
    const hotbar = kit.bag(client.player).read().slice(0, 10);
    expect(kit.weapon(client.player).kind).toBe(kind);
    expect(hotbar.filter(({ item, count }) => game.placeable.includes(item) && count >= 32)).toHaveLength(10);
    client.look(0, -0.7);
    rig.step(5);
    const attempt = client.act("place", { block: "planks" }, client.pick("place"));
    rig.until(() => attempt.status !== "pending");
    expect([attempt.status, kit.count(kit.bag(client.player), "planks")]).toEqual(["accepted", 255]);
  });

  test("the chests are stocked, a dead sheep leaves wool and is replaced, and so is a wrecked boat", async () => {
    const { rig, boat, ferry } = await openSandbox();
    const { world } = rig;
    const [x, y, z] = world.spawnPoint.map(Math.floor);
    rig.step(30);
    expect(kit.count(kit.chest(world, [x - 1, y, z + 1]), "arrow")).toBe(64);
    expect(kit.count(kit.chest(ferry, CARGO_CHEST), "potion")).toBe(3);
    kit.damage(world, world.entities("sheep")[0], 100);
    kit.damage(world, boat, 1000);
    rig.step(5);
    expect(kit.count(kit.bag(world.entities("corpse")[0]), "wool")).toBeGreaterThan(0);
    expect(world.entities("sheep")).toHaveLength(FLOCK_SIZE - 1);
    expect([boat.exists, world.hulls().filter(({ floats }) => floats).length]).toEqual([false, 1]);
    rig.step(30 * NEW_SHEEP_SECONDS);
    expect(world.entities("sheep")).toHaveLength(FLOCK_SIZE);
  });

  test("the airship gets past a wall across its route", async () => {
    const { rig, ferry, isDocked } = await openSandbox();
    const [x, y, z] = ferry.position.map(Math.floor);
    rig.world.fill([x - 40, y - 2, z - 25], [x - 40, y + 8, z + 25], "brick");
    rig.until(() => ferry.blocked, 600);
    rig.until(isDocked, 2 * LAP_TICKS);
    expect(rig.world.block([x - 40, y, z])).toBe("brick");
  });

  test.each([2, 3])("with seed %i a player starts on land, the boat floats and the airship docks", async (seed) => {
    const { rig, player, boat, isDocked } = await openSandbox(seed);
    rig.until(isDocked, LAP_TICKS);
    expect([player.position[1], player.inFluid]).toEqual([rig.world.spawnPoint[1], false]);
    expect(boat.blocked).toBe(false);
    expect(boat.toWorld([0.5, 2, 0])[1]).toBeGreaterThan(SEA_LEVEL + 0.5);
    expect(boat.position[1]).toBeLessThan(SEA_LEVEL);
  });
});
