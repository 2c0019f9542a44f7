import { Random } from "keelstone";
import { describe, expect, test } from "vitest";
import { outcome } from "./arena.ts";
import { camp, heldBy, kit, tally } from "./camp.ts";
import { spawnShip } from "./harbour.ts";

const points = (entity) => entity.get("health").points;

describe("weapons", () => {
  test("a blow shows at once, is lessened by armour, and waits for its cooldown", async () => {
    const { rig, ann, bob, real, wield } = await camp({ roundTripMs: 200 });
    wield(ann, "sword");
    wield(bob, "mail");
    rig.step(15);
    const first = ann.act("strike", {}, { entity: bob });
    expect([points(ann.entity(bob.id)), points(real(bob))]).toEqual([17, 20]);
    expect(ann.act("strike", {}, { entity: bob }).reason).toBe("it is not ready yet");
    rig.step(15);
    expect([first.status, points(ann.entity(bob.id)), points(bob.player)]).toEqual(["accepted", 17, 17]);
  });

  test("a refused shot gives back its health and its ammunition, and says why", async () => {
    const { rig, ann, bob, real, wield, give } = await camp({ roundTripMs: 200 });
    wield(ann, "rifle");
    give(ann, { coin: 1 });
    real(bob).teleport([10.5, 0, 0.5]);
    rig.step(30);
    const shot = ann.act("shoot", {}, { entity: bob });
    const seen = () => [points(ann.entity(bob.id)), tally(ann.player.get("bag").slots)];
    expect(seen()).toEqual([12, {}]);
    rig.world.fill([5, 0, -2], [5, 3, 2], "stone");
    rig.step(15);
    expect([shot.reason, ...seen()]).toEqual(["the target is out of sight", 20, { coin: 1 }]);
  });

  test("a corpse is hit by a mask that has corpses, and a shot passes through it", async () => {
    const { rig, ann, wield, give, ofKind } = await camp();
    rig.world.fill([0, 0, -3], [0, 0, -3], "stone");
    rig.world.setBlock([0, 1, -3], "slab");
    const dead = rig.world.spawn("bandit", { at: [0.5, 1.5, -2.5] });
    const behind = rig.world.spawn("bandit", { at: [0.5, 0, -8] });
    kit.damage(rig.world, dead, 99);
    wield(ann, "rifle");
    give(ann, { coin: 1 });
    ann.look(0, 0);
    rig.step(10);
    expect([ann.pick("open").entity.id, ann.pick("shoot").entity.id]).toEqual([ofKind("corpse")[0].id, behind.id]);
    expect([
      outcome(rig, ann, "open", {}, ann.pick("open")),
      outcome(rig, ann, "shoot", {}, ann.pick("shoot")),
    ]).toEqual(["accepted", "accepted"]);
    expect(points(behind)).toBe(2);
  });

  test("a bow takes an arrow, which hurts what it meets and stops at a wall", async () => {
    const { rig, ann, wield, give, has, ofKind } = await camp();
    const [near, far] = [-10, -14].map((z) => rig.world.spawn("bandit", { at: [0.5, 0, z] }));
    wield(ann, "bow");
    give(ann, { arrow: 2 });
    const loose = () => [outcome(rig, ann, "launch", {}), rig.step(20)][0];
    expect([loose(), points(near), points(far)]).toEqual(["accepted", 3, 10]);
    rig.world.setBlock([0, 1, -5], "stone");
    expect([loose(), points(near), ofKind("projectile"), has(ann)]).toEqual(["accepted", 3, [], {}]);
    expect(loose()).toBe("there is not enough arrow");
  });

  test("no projectile passes through a target that crosses its path, or hurts one that does not", async () => {
    const random = new Random(3);
    const { rig } = await camp();
    const { world } = rig;
    world.keepLoaded("range", [-64, -1, -96], [64, 40, 64]);
    rig.step(5);
    const results = [];
    for (let shot = 0; shot < 300; shot++) {
      const [speed, across, ticks] = [random.between(20, 400), random.between(-40, 40), random.between(2, 4)];
      const miss = random.pick([0, random.between(-2, 2)]);
      const start = [miss - (across * ticks) / 30, 10, -20];
      const bandit = world.spawn("bandit", { at: start, movement: { flies: true } });
      const arrow = kit.launch(world, { at: [0, 11, -20 + (speed * ticks) / 30], velocity: [0, 0, -speed], damage: 1 });
      for (let tick = 1; tick <= 6; tick++) {
        bandit.teleport([start[0] + (across * tick) / 30, 10, -20]);
        rig.step();
      }
      // The two overlap along z for this long on either side of the meeting, and the target moves on meanwhile.
      const leeway = 0.4 + (Math.abs(across) * 0.4) / speed;
      if (Math.abs(Math.abs(miss) - leeway) > 0.02) results.push([points(bandit) === 9, Math.abs(miss) < leeway]);
      for (const entity of [bandit, arrow]) if (entity.exists) entity.despawn();
    }
    expect(results.filter(([, isDue]) => !isDue).length).toBeGreaterThan(50);
    expect(results.filter(([isHit, isDue]) => isHit !== isDue)).toEqual([]);
  });

  test("a hull has health, and goes when it runs out", async () => {
    const { rig, ann, wield } = await camp();
    const raft = rig.world.spawnHull({ at: [0, 1, -2] });
    raft.setBlock([0, 0, 0], "brick");
    raft.set("health", { points: 10, max: 10 });
    wield(ann, "sword");
    const strike = () => [rig.step(15), outcome(rig, ann, "strike", {}, { hull: raft, cell: [0, 0, 0] })][1];
    expect([strike(), points(ann.world.hull(raft.id))]).toEqual(["accepted", 4]);
    strike();
    rig.step(2);
    expect([raft.exists, ann.world.hulls()]).toEqual([false, []]);
  });
});

describe("effects", () => {
  test("a stun stops moving and acting, and then wears off", async () => {
    const { rig, ann, bob, real, wield } = await camp();
    wield(ann, "mace");
    kit.applyEffect(rig.world, real(bob), "haste", 60);
    outcome(rig, ann, "strike", {}, { entity: bob });
    bob.press("forward");
    expect([outcome(rig, bob, "strike", {}, { entity: ann }), real(bob).position]).toEqual([
      "you are stunned",
      [2.5, 0, 0.5],
    ]);
    rig.step(45);
    expect(real(bob).velocity[2]).toBeCloseTo(-9, 2);
    kit.removeEffect(real(bob));
    expect(real(bob).movement).toEqual(real(ann).movement);
  });

  test("a cloak hides its bearer from others, and from their blows, for its time", async () => {
    const { rig, ann, bob, give } = await camp();
    give(bob, { smoke: 1 });
    outcome(rig, bob, "consume", { item: "smoke" });
    expect([outcome(rig, ann, "strike", {}, { entity: bob }), ann.entity(bob.id)]).toEqual([
      "the target is not there",
      undefined,
    ]);
    rig.step(60);
    expect(outcome(rig, ann, "strike", {}, { entity: bob })).toBe("accepted");
  });

  test("poison hurts each second, through a restart, and bread heals only the hurt", async () => {
    const { rig, ann, real, give, has } = await camp();
    give(ann, { bread: 2 });
    expect(outcome(rig, ann, "consume", { item: "bread" })).toBe("you are not hurt");
    kit.applyEffect(rig.world, real(ann), "poison", 3);
    rig.step(45);
    await rig.restart();
    rig.step(90);
    expect(points(real(ann))).toBe(14);
    expect([outcome(rig, ann, "consume", { item: "bread" }), points(real(ann)), has(ann)]).toEqual([
      "accepted",
      19,
      { bread: 1 },
    ]);
  });
});

describe("an effect that is renewed", () => {
  test.each([1, 10, 29])("every %i ticks hurts at its own rate", async (period) => {
    const swamp = (world) =>
      world.tick % period === 0 &&
      world
        .with("bag")
        .filter(({ kind }) => kind === "bandit")
        .map((bandit) => kit.applyEffect(world, bandit, "poison", 1));
    const { rig } = await camp({ rules: { systems: { swamp } } });
    const bandit = rig.world.spawn("bandit", { at: [9, 0, 9], components: { health: { points: 900, max: 900 } } });
    rig.step(30);
    const before = points(bandit);
    rig.step(300);
    expect(before - points(bandit)).toBe(20);
  });

  test("holds against a change of movement, which counts once it has ended", async () => {
    const { rig, ann, real } = await camp();
    kit.applyEffect(rig.world, real(ann), "stun", 1);
    real(ann).setMovement({ speed: 6 });
    rig.step();
    kit.applyEffect(rig.world, real(ann), "stun", 1);
    expect(real(ann).movement.speed).toBe(0);
    rig.step(31);
    expect([real(ann).movement.speed, real(ann).movement.jumpHeight]).toEqual([6, 1.25]);
  });
});

describe("harm from the world", () => {
  test.each([
    [3, 0],
    [4, 0],
    [10, 6],
    [20, 16],
  ])("a fall of %i blocks costs %i", async (blocks, cost) => {
    const { rig, ann, real } = await camp();
    real(ann).teleport([0.5, blocks, 0.5]);
    rig.step(60);
    expect(Math.abs(20 - points(real(ann)) - cost)).toBeLessThanOrEqual(blocks > 4 ? 1 : 0);
  });

  test("a hull that comes down on a body crushes it to death", async () => {
    const causes = [];
    const { rig } = await camp({ settings: { onDeath: (_, { cause }) => causes.push(cause) } });
    rig.world.spawn("bandit", { at: [10, 0, 10] });
    const press = rig.world.spawnHull({ at: [10, 2, 10] });
    press.fill([-4, 0, -4], [4, 0, 4], "stone");
    press.drive({ velocity: [0, -1, 0] });
    rig.step(150);
    expect(causes).toEqual(["crush"]);
  });
});

describe("death", () => {
  const settings = {
    loot: {
      bandit: [
        { item: "coin", count: [1, 1000] },
        { item: "bow", chance: 0.5 },
      ],
    },
    corpseSeconds: 10,
  };

  test("leaves a corpse with the bag and seeded loot, which is lootable until it is empty", async () => {
    const lootOf = async (seed) => {
      const { rig, give, ofKind } = await camp({ settings, seed });
      const bandit = rig.world.spawn("bandit", { at: [0, 0, 2] });
      give(bandit, { bread: 3 });
      kit.damage(rig.world, bandit, 10);
      rig.step();
      return heldBy(ofKind("corpse"));
    };
    const [first, again, other] = await Promise.all([1, 1, 2].map(lootOf));
    expect([first.bread, again]).toEqual([3, first]);
    expect(other.coin).not.toBe(first.coin);

    const { rig, ann, bob, give, has, ofKind } = await camp();
    give(bob, { coin: 5 });
    kit.damage(rig.world, rig.world.entity(bob.id), 20);
    rig.step(3);
    const [entity] = ofKind("corpse");
    expect([entity.layer, ann.entity(entity.id).has("lootable"), ann.entity(entity.id).has("bag")]).toEqual([
      "corpse",
      true,
      false,
    ]);
    expect([outcome(rig, ann, "loot", {}, { entity }), has(ann), ann.entity(entity.id).has("lootable")]).toEqual([
      "accepted",
      { coin: 5 },
      false,
    ]);
  });

  test("a corpse expires, and its items leave the count", async () => {
    const { rig, ofKind } = await camp({ settings });
    kit.damage(rig.world, rig.world.spawn("bandit", { at: [0, 0, 2] }), 10);
    rig.step(295);
    expect(rig.world.data("census").coin).toBe(heldBy(ofKind("corpse")).coin);
    rig.step(25);
    expect([ofKind("corpse"), rig.world.data("census").coin]).toEqual([[], 0]);
  });

  test("a dead player can do nothing, and respawns whole, also after leaving", async () => {
    const { rig, ann, bob, real } = await camp();
    rig.world.spawnPoint = [20, 0, 20];
    kit.damage(rig.world, real(ann), 20);
    expect([outcome(rig, ann, "strike", {}, { entity: bob }), bob.entity(ann.id)]).toEqual(["you are dead", undefined]);
    ann.close();
    rig.step(200);
    const back = await rig.join("ann", { token: ann.token });
    rig.step(5);
    expect([back.player.position, points(back.player), back.player.layer]).toEqual([[20, 0, 20], 20, "player"]);
    expect(real(back).movement).toEqual(real(bob).movement);
  });

  test("on a ladder, with that cell and the one above taken, leaves one corpse in reach with everything", async () => {
    const { rig, ann, bob, real, give, wield, has, ofKind } = await camp();
    rig.world.fill([0, 0, -1], [0, 8, -1], "stone");
    rig.world.fill([0, 0, 0], [0, 8, 0], "ladder");
    give(ann, { coin: 250, bread: 2 });
    wield(ann, "sword");
    ann.press("forward");
    rig.until(() => real(ann).position[1] > 5);
    kit.damage(rig.world, real(ann), 20);
    rig.step(45);
    const [entity, ...others] = ofKind("corpse");
    expect([others, heldBy([entity]), has(ann)]).toEqual([[], { coin: 250, bread: 2, sword: 1 }, {}]);
    expect([outcome(rig, bob, "loot", {}, { entity }), rig.world.block([0, 5, 0])]).toEqual(["accepted", "ladder"]);
  });

  test("on a sailing ship leaves the corpse on its deck", async () => {
    const { rig, ofKind } = await camp();
    const ship = spawnShip(rig, { at: [0, 5, 0] });
    const bandit = rig.world.spawn("bandit", { on: ship, at: [3, 0, 3] });
    ship.drive({ velocity: [4, 0, 0], turn: 0.2 });
    rig.step(30);
    const { localPosition: spot } = bandit;
    kit.damage(rig.world, bandit, 10);
    rig.step(60);
    expect(ofKind("corpse").map(({ hull, localPosition }) => [hull?.id, localPosition])).toEqual([[ship.id, spot]]);
  });
});
