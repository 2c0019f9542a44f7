import { distance } from "keelstone";
import { action, attackers, flee, follow, hunt, idle, patrol, selector, talk, wander } from "keelstone/kit";
import { describe, expect, test } from "vitest";
import { outcome } from "./arena.ts";
import { hamlet, kit, overheard } from "./hamlet.ts";

async function meeting(folk, { at = [10.5, 0, 0.5], ...options } = {}) {
  const rig = await hamlet({ creatures: { folk } }, options);
  const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
  const { id } = rig.world.spawn("folk", { at });
  const real = (whom) => rig.world.entity(whom.id);
  const doing = () => kit.explain(rig.world, rig.world.entity(id)).doing.at(-1);
  return { rig, ann, npc: () => rig.world.entity(id), real, doing, hurt: () => 1000 - real(ann).get("health").points };
}

test("a wanderer keeps near its home, and out of water", async () => {
  const { rig, npc } = await meeting({ brain: wander({ radius: 5, pause: 0 }) });
  rig.world.fill([12, -1, -8], [20, -1, 8], "water");
  const cells = new Set();
  for (let tick = 0; tick < 900; tick++) {
    rig.step();
    cells.add(npc().position.map(Math.floor).join());
    expect(distance(npc().position, [10.5, 0, 0.5])).toBeLessThan(6);
    expect(npc().inFluid).toBe(false);
  }
  expect(cells.size).toBeGreaterThan(15);
});

test("a patrol goes round its points from the nearest, and skips one that is walled in", async () => {
  const points = [
    [-5.5, 0, 5.5],
    [20.5, 0, 20.5],
    [8.5, 0, 4.5],
    [8.5, 0, -6.5],
  ];
  const { rig, npc } = await meeting({ brain: patrol(points, { speed: 6 }) });
  rig.world.fill([19, 0, 19], [21, 3, 21], "brick");
  const visits = [];
  rig.until(() => {
    const at = points.findIndex((point) => distance(point, npc().position) < 1);
    if (at >= 0 && at !== visits.at(-1)) visits.push(at);
    return visits.length === 5;
  });
  expect(visits).toEqual([2, 3, 0, 2, 3]);
});

test("a follower keeps up with a player who sprints away", async () => {
  const { rig, ann, npc, real } = await meeting({ brain: follow({ distance: 2 }) });
  ann.press("forward");
  ann.press("sprint");
  rig.step(450);
  ann.releaseAll();
  rig.step(120);
  expect(real(ann).position[2]).toBeLessThan(-80);
  expect(distance(npc().position, real(ann).position)).toBeLessThanOrEqual(3);
});

describe("a hunter", () => {
  const HUNTER = { brain: selector("live", hunt({ cry: "Halt!" }), idle()), carries: { sword: 1 } };

  test("cries out, closes in, and strikes at its weapon's pace", async () => {
    const { rig, ann, hurt } = await meeting(HUNTER);
    const lines = overheard(ann);
    rig.until(hurt, 120);
    rig.step(90);
    expect(hurt()).toBe(3 * 6);
    expect(lines).toEqual(["folk: Halt!"]);
  });

  test("does not see past its range, through a wall or through a cloak, but does through flowers", async () => {
    const { rig, ann, npc, real, doing } = await meeting(HUNTER, { at: [20.5, 0, 0.5] });
    const after = (change) => {
      change();
      rig.step(12);
      return doing();
    };
    expect(after(() => rig.world.fill([5, 0, -5], [5, 3, 5], "brick"))).toBe("idle");
    expect(after(() => npc().teleport([10.5, 0, 0.5]))).toBe("idle");
    kit.applyEffect(rig.world, real(ann), "cloak", 60);
    expect(after(() => rig.world.fill([5, 0, -5], [5, 3, 5], "flower"))).toBe("idle");
    expect(after(() => kit.removeEffect(real(ann)))).toBe("attack");
  });

  test("gives up on prey that it has lost", async () => {
    const { rig, ann, real, doing } = await meeting(HUNTER);
    rig.step(12);
    real(ann).teleport([-30.5, 0, -30.5]);
    rig.step(120);
    expect(doing()).toBe("attack");
    rig.step(45);
    expect(doing()).toBe("idle");
  });

  test("aims a bow high enough, and stops when it has no arrows", async () => {
    const { rig, npc, doing, hurt } = await meeting(
      { ...HUNTER, carries: { bow: 1, arrow: 3 } },
      { at: [12.5, 0, 0.5] },
    );
    rig.step(150);
    expect([hurt(), doing()]).toEqual([3 * 2, "idle"]);
    expect(kit.explain(rig.world, npc()).why).toContain("can fight: no");
  });

  test("shoots over cover, and then draws its sword", async () => {
    const { rig, npc, hurt } = await meeting({ ...HUNTER, carries: { bow: 1, arrow: 3, sword: 1 } });
    rig.world.fill([2, 0, -3], [2, 0, 3], "brick");
    rig.world.fill([2, 1, -3], [2, 1, 3], "slab");
    rig.step(65);
    expect(hurt()).toBe(3 * 2);
    rig.until(() => hurt() === 3 * 2 + 3, 200);
    expect(npc().get("equipment").hand.item).toBe("sword");
  });

  test("goes round a crate on a turning deck as it does on land", async () => {
    const chase = async (isAboard) => {
      const { rig, ann, npc, real, hurt } = await meeting(HUNTER, { at: [25.5, 0, 25.5] });
      const on = isAboard ? rig.world.spawnHull({ at: [0, 10, 0] }) : undefined;
      on?.fill([-9, -1, -9], [9, -1, 9], "stone");
      on?.drive({ turn: 0.3 });
      // It is low enough to see over, and the roof leaves no room to climb over.
      (on ?? rig.world).fill([0, 0, -3], [1, 0, 3], "brick");
      (on ?? rig.world).fill([0, 2, -3], [1, 3, 3], "brick");
      real(ann).teleport([-5.5, 0, 0.5], { on });
      npc().teleport([6.5, 0, 0.5], { on });
      let widest = 0;
      const ticks = rig.until(() => {
        widest = Math.max(widest, Math.abs(npc().localPosition[2] - 0.5));
        return hurt();
      }, 200);
      return { ticks, widest, hull: npc().hull };
    };
    const [land, deck] = [await chase(false), await chase(true)];
    expect([land.widest > 3.5, deck.widest > 3.5, deck.hull !== undefined]).toEqual([true, true, true]);
    expect(Math.abs(deck.ticks - land.ticks)).toBeLessThanOrEqual(6);
  });
});

test("a villager flees from a robe, and greets the same player without it", async () => {
  const brain = selector(
    "live",
    flee({ that: (other) => kit.wears(other, "robe"), cry: "A cultist!" }),
    talk(),
    idle(),
  );
  const { rig, ann, npc, real } = await meeting({ brain, names: ["Baker"] }, { at: [3.5, 0, 0.5] });
  const lines = overheard(ann);
  const robe = { item: "robe", count: 1 };
  kit.transfer(rig.world, [{ ...robe, to: kit.equipment(real(ann)) }]);
  rig.step(120);
  expect(distance(npc().position, real(ann).position)).toBeGreaterThan(12);
  kit.transfer(rig.world, [{ ...robe, from: kit.equipment(real(ann)), to: kit.bag(real(ann)) }]);
  npc().teleport([3.5, 0, 0.5]);
  rig.step(300);
  expect(lines).toEqual(["Baker: A cultist!", "Baker: Hello, stranger."]);
  expect(outcome(rig, ann, "talk", {}, { entity: npc() })).toBe("accepted");
  rig.step(12);
  expect(lines.at(-1)).toBe("Baker: Good to see you again, ann.");
});

describe("memory", () => {
  test("a creature flees another that has hurt it", async () => {
    const { rig, npc, doing } = await meeting({});
    const bully = rig.world.spawn("traveller", { at: [11.5, 0, 0.5] });
    rig.step();
    rig.world.act(bully, "strike", { target: npc() });
    rig.step(7);
    expect(doing()).toBe("run");
  });

  test("an attacker is attacked on sight, after unloading and a restart too, until the grudge fades", async () => {
    const brain = selector("live", hunt({ that: attackers }), idle());
    const { rig, ann, npc, real, doing } = await meeting(
      { brain, grudgeSeconds: 30 },
      { at: [2.5, 0, 0.5], bare: true },
    );
    const bob = await rig.join("bob", { at: [2.5, 0, 2.5] });
    expect(outcome(rig, ann, "strike", {}, { entity: npc() })).toBe("accepted");
    const struckAt = rig.world.tick;
    for (const player of [ann, bob]) real(player).teleport([500, 0, 0]);
    rig.until(() => npc() === undefined);
    await rig.restart();
    real(bob).teleport([2.5, 0, 2.5]);
    rig.until(npc);
    rig.step(30);
    expect(doing()).toBe("idle");
    real(ann).teleport([-4.5, 0, 0.5]);
    rig.until(() => doing() === "attack", 30);
    rig.until(() => doing() === "idle");
    expect(Math.abs(rig.world.tick - struckAt - 900)).toBeLessThan(9);
    expect(real(bob).get("health").points).toBe(1000);
  });

  test("it is bounded, and the weakest goes first", async () => {
    const told = [
      [1, 5, 100],
      [2, 9, 1.2],
      [3, 3, 100],
      [4, 4, 100],
      [5, 1, 100],
      [1, 2, 100],
    ];
    const recalled = [];
    const brain = action("listen", (agent) => {
      const [id, strength, seconds] = told.shift() ?? [];
      if (id) agent.remember({ id }, "tale", { strength, seconds });
      recalled.push([1, 2, 3, 4, 5].filter((each) => agent.recall({ id: each }, "tale") > 0).join(""));
      if (!id) expect(agent.recall({ id: 1 }, "tale")).toBeGreaterThan(4);
    });
    const { rig } = await meeting({ brain, memories: 3, thinkSeconds: 0.5 });
    rig.until(() => recalled.length === 7);
    expect(recalled).toEqual(["1", "12", "123", "134", "134", "134", "134"]);
  });
});

describe("wildlife", () => {
  const folk = { carries: { coin: 5 } };

  test("appears round a player on the blocks that it likes, and goes with the ground", async () => {
    const rig = await hamlet(
      {
        creatures: { folk: { ...folk, brain: idle() } },
        wildlife: { herd: { kind: "folk", count: 4, on: ["brick"] } },
      },
      { bare: true },
    );
    const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
    rig.world.fill([0, -1, -40], [40, -1, 40], "brick");
    rig.step(400);
    const places = rig.world.entities("folk").map(({ position }) => position);
    expect(places.map(([x, y, z]) => x > 0 && y === 0 && distance([x, y, z], [0, 0, 0]) > 16)).toEqual(
      Array(4).fill(true),
    );
    expect(rig.world.data("census").coin).toBe(20);
    const ids = rig.world.entities("folk").map(({ id }) => id);
    rig.world.entity(ann.id).teleport([900, 0, 0]);
    rig.step(200);
    expect([rig.world.entities("folk"), rig.world.data("census").coin]).toEqual([[], 0]);
    rig.world.entity(ann.id).teleport([0, 0, 0]);
    rig.step(60);
    expect(ids.filter((id) => rig.world.entity(id))).toEqual([]);
  });

  test("a lair fills when a player comes near, and stays quiet for a time after a death", async () => {
    const lair = { at: [25, 0, 0], radius: 3, quietSeconds: 10 };
    const rig = await hamlet({ creatures: { folk }, wildlife: { camp: { kind: "folk", count: 2, lair } } });
    const count = () => rig.world.entities("folk").length;
    rig.step(90);
    expect(count()).toBe(0);
    await rig.join("ann", { at: [0.5, 0, 0.5] });
    rig.step(150);
    expect(count()).toBe(2);
    kit.damage(rig.world, rig.world.entities("folk")[0], 10);
    rig.step(280);
    expect(count()).toBe(1);
    rig.step(60);
    expect(count()).toBe(2);
  });
});
