import { defineGame, defineRules, flat, InputError } from "keelstone";
import { defineKit } from "keelstone/kit";
import { createRig, MemoryStore } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { outcome, tapped } from "./arena.ts";
import { camp, campGame, heldBy, kit, tally } from "./camp.ts";
import { joinAboard, spawnShip } from "./harbour.ts";

const FULL = { sword: 1, mace: 1, bow: 1, coin: 99 };

describe("a transfer", () => {
  test("makes all of its moves or none", async () => {
    const { rig, ann, bob, real, give, has } = await camp();
    give(ann, { coin: 10, bread: 1 });
    give(bob, FULL);
    const [from, to] = [ann, bob].map((owner) => kit.bag(real(owner)));
    const send = (counts) =>
      kit.transfer(
        rig.world,
        Object.entries(counts).map(([item, count]) => ({ item, count, from, to })),
      );
    expect([send({ coin: 1, bread: 1 }), send({ coin: 1, arrow: 1 }), send({ coin: 2 })]).toEqual([
      "there is no room for the bread",
      "there is not enough arrow",
      "there is no room for the coin",
    ]);
    expect([has(ann), has(bob)]).toEqual([{ coin: 10, bread: 1 }, FULL]);
    expect([send({ coin: 1 }), has(ann).coin, has(bob).coin]).toEqual([undefined, 9, 100]);
  });

  test.each([-1, 0, 0.5, 1e6 + 1, 2 ** 53, Number.NaN, Infinity, "2"])(
    "of a count of %s is refused everywhere",
    async (count) => {
      const { rig, ann, real, give, has } = await camp();
      give(ann, { coin: 10 });
      const stack = { item: "coin", count };
      const tries = [
        () => kit.transfer(rig.world, [{ ...stack, from: kit.bag(real(ann)) }]),
        () => kit.give(rig.world, real(ann), stack),
        () => kit.drop(rig.world, stack, { at: [0, 0, 0] }),
        () => ann.act("drop", stack),
        () => ann.act("move", { ...stack, from: "bag", to: "bag" }),
        () => ann.act("craft", { recipe: "arrows", times: count }),
      ];
      for (const attempt of tries) expect(attempt).toThrow(InputError);
      expect([has(ann), rig.world.entities().length]).toEqual([{ coin: 10 }, 2]);
    },
  );

  test("with a count that a changed client has forged ends that client, and moves nothing", async () => {
    const { rig, ann, give, has } = await camp();
    give(ann, { coin: 10 });
    const pipe = rig.line(ann).toServer;
    const send = pipe.send.bind(pipe);
    const sent = tapped(pipe);
    for (const count of [5, 6]) outcome(rig, ann, "move", { item: "coin", count, from: "equipment", to: "bag" });
    const [five, six] = sent.filter(({ length }) => length === Math.max(...sent.map((each) => each.length))).slice(-2);
    const at = five.findLastIndex((byte, index) => byte !== six[index] && byte === six[index] - 2);
    send(Uint8Array.from(five, (byte, index) => (index === at ? 1 : byte)));
    rig.step(3);
    expect(ann.closeReason).toMatch(/malformed/);
    const again = await rig.join("ann", { token: ann.token });
    expect(has(again)).toEqual({ coin: 10 });
  });
});

test("a misspelt move, a wrong holder and a chest that has gone are errors that move nothing", async () => {
  const { rig, ann, bob, real, give, has } = await camp();
  give(ann, { coin: 5 });
  rig.world.setBlock([0, 0, 2], "chest");
  const [from, to, chest] = [kit.bag(real(ann)), kit.bag(real(bob)), kit.chest(rig.world, [0, 0, 2])];
  rig.world.setBlock([0, 0, 2], "stone");
  const send = (ends) => () => kit.transfer(rig.world, [{ item: "coin", count: 5, ...ends }]);
  expect(send({ form: from, to })).toThrow(/transfer\[0\].*"form"/);
  expect(send({ from, to: real(bob) })).toThrow("transfer[0].to: expected a holder");
  expect(send({ from, to: chest })).toThrow("chest: there is none");
  expect([has(ann), has(bob)]).toEqual([{ coin: 5 }, {}]);
});

test("an item that is removed from the kit is carried on, and an effect that is removed ends", async () => {
  const store = new MemoryStore();
  const open = async (definition) => {
    const kit = defineKit({ chests: ["chest"], ...definition });
    const blocks = { stone: { color: "#888888" }, chest: { color: "#c08030" } };
    const game = defineGame({ with: [kit], blocks, terrain: flat({ block: "stone" }), view: { terrain: 32 } });
    return { kit, rig: await createRig(game, { store, rules: defineRules(game, { with: [kit.rules()] }) }) };
  };
  const whole = { items: { wood: {}, gem: {} }, effects: { frozen: { hides: true, movement: { speed: 0 } } } };
  const first = await open(whole);
  const { token, id } = await first.rig.join("ann", { at: [0.5, 0, 1.5] });
  first.rig.world.setBlock([0, 0, 2], "chest");
  first.kit.transfer(first.rig.world, [{ item: "gem", count: 7, to: first.kit.chest(first.rig.world, [0, 0, 2]) }]);
  first.kit.applyEffect(first.rig.world, first.rig.world.player(id), "frozen", 60);
  await first.rig.server.close();

  const { rig } = await open({ items: { wood: {} } });
  const ann = await rig.join("ann", { token });
  outcome(rig, ann, "break", {}, { cell: [0, 0, 2] });
  rig.step(60);
  expect([tally(ann.player.get("bag").slots), ann.player.has("hidden"), ann.player.movement.speed]).toEqual([
    { gem: 7 },
    false,
    4.3,
  ]);
  expect(outcome(rig, ann, "move", { item: "gem", count: 3, from: "bag", to: "bag", toSlot: 5 })).toBe("accepted");
  expect(rig.server.undeclared.join()).toContain("gem");
  await rig.server.close();

  const last = await open(whole);
  const { player } = await last.rig.join("ann", { token });
  expect([last.kit.count(last.kit.bag(player), "gem"), last.rig.world.data("census").gem]).toEqual([7, 7]);
});

describe("looting", () => {
  async function withCorpse() {
    const scene = await camp({ settings: { loot: { bandit: [{ item: "coin", count: 150 }, { item: "sword" }] } } });
    kit.damage(scene.rig.world, scene.rig.world.spawn("bandit", { at: [1.5, 0, 2] }), 10);
    scene.rig.step(5);
    return { ...scene, entity: scene.ofKind("corpse")[0] };
  }

  test("by two players in one tick gives each item once", async () => {
    const { rig, ann, bob, real, entity } = await withCorpse();
    const attempts = [ann, bob].map((client) => client.act("loot", {}, { entity }));
    rig.step();
    expect(attempts.map(({ status, reason }) => reason ?? status)).toEqual(["accepted", "it is empty"]);
    expect(heldBy([ann, bob, entity].map(real))).toEqual({ coin: 150, sword: 1 });
  });

  test("one stack from two open windows gives it once, and both windows follow", async () => {
    const { rig, ann, bob, has, entity } = await withCorpse();
    for (const client of [ann, bob]) outcome(rig, client, "open", {}, { entity });
    for (const client of [ann, bob]) client.act("move", { item: "sword", count: 1, from: "opened", to: "bag" });
    rig.step(2);
    expect([has(ann), has(bob), tally(bob.player.get("opened").slots)]).toEqual([{ sword: 1 }, {}, { coin: 150 }]);
    expect(outcome(rig, ann, "move", { item: "sword", count: 1, from: "bag", to: "opened" })).toBe(
      "nothing can be put in there",
    );
  });

  test("into a full bag takes what fits and leaves the rest", async () => {
    const { rig, ann, give, has, entity } = await withCorpse();
    give(ann, FULL);
    expect([0, 1].map(() => outcome(rig, ann, "loot", {}, { entity }))).toEqual(["accepted", "your bag is full"]);
    expect([has(ann).coin, heldBy([entity]), entity.has("lootable")]).toEqual([100, { coin: 149, sword: 1 }, true]);
  });
});

test("no byte that a client is sent depends on another player's bag, or on a closed chest", async () => {
  const bytesWith = async (counts) => {
    const { rig, ann, bob, give } = await camp();
    const sent = tapped(rig.line(ann).toClient);
    rig.world.setBlock([1, 0, 2], "chest");
    give(bob, counts);
    for (const [item, count] of Object.entries(counts))
      kit.transfer(rig.world, [{ item, count, to: kit.chest(rig.world, [1, 0, 2]) }]);
    rig.step(30);
    expect(tally(bob.player.get("bag").slots)).toEqual(counts);
    return sent;
  };
  expect(await bytesWith({ coin: 77, sword: 1 })).toEqual(await bytesWith({}));
});

test("equipping swaps with what was worn, even from a full bag, and others see it", async () => {
  const { rig, ann, bob, give, wield, has } = await camp();
  give(ann, FULL);
  wield(ann, "rifle");
  expect(outcome(rig, ann, "move", { item: "sword", count: 1, from: "bag", to: "equipment" })).toBe("accepted");
  expect([has(ann), bob.entity(ann.id).get("equipment").hand.item]).toEqual([
    { rifle: 1, mace: 1, bow: 1, coin: 99 },
    "sword",
  ]);
  expect(outcome(rig, ann, "move", { item: "coin", count: 1, from: "bag", to: "equipment" })).toBe(
    "that cannot be equipped",
  );
});

describe("dropped items", () => {
  test("are picked up by whoever comes, but not through a wall", async () => {
    const { rig, ann, bob, real, give, has, ofKind } = await camp();
    give(ann, { coin: 10 });
    outcome(rig, ann, "drop", { item: "coin", count: 4 });
    rig.step(60);
    const [drop] = ofKind("drop");
    expect([has(ann), bob.entity(drop.id).get("dropped").count]).toEqual([{ coin: 6 }, 4]);
    rig.world.fill([8, 0, 8], [12, 2, 8], "ladder");
    drop.teleport([10, 0, 7.7]);
    real(bob).teleport([10, 0, 8.5]);
    rig.step(10);
    expect(has(bob)).toEqual({});
    real(bob).teleport([10, 0, 7]);
    rig.step(10);
    expect([has(bob), ofKind("drop")]).toEqual([{ coin: 4 }, []]);
  });

  test("exist exactly once, whichever write the process dies at", async () => {
    const store = new MemoryStore();
    const { rig, ann, bob, real, give, ofKind } = await camp({ store });
    give(ann, { sword: 1 });
    await Promise.all([rig.world.saved(), rig.step(35)]);
    const images = [];
    rig.disk.onWrite = () => images.push([...store.records]);
    outcome(rig, ann, "drop", { item: "sword", count: 1 });
    rig.step(90);
    real(bob).teleport(ofKind("drop")[0].position);
    rig.step(60);
    bob.close();
    rig.step(70);
    const places = new Set();
    for (const records of images) {
      const later = await createRig(campGame, {
        store: new MemoryStore(records),
        rules: rig.server.realm.simulation.rules,
      });
      for (const { token } of [ann, bob]) await later.join("", { token });
      const holders = later.world.entities().filter((entity) => heldBy([entity]).sword);
      expect(heldBy(holders)).toEqual({ sword: 1 });
      places.add(holders[0].kind);
    }
    expect(places).toEqual(new Set(["drop", "player"]));
  });
});

describe("blocks as items", () => {
  test("breaking gives one, placing takes one, and a full bag loses nothing", async () => {
    const { rig, ann, give, has, ofKind } = await camp();
    const floor = (x) => ({ cell: [x, -1, 2], normal: [0, 1, 0] });
    const place = () => outcome(rig, ann, "place", { block: "stone" }, floor(1));
    expect([place(), rig.world.block([1, 0, 2])]).toEqual(["there is not enough stone", "air"]);
    expect([outcome(rig, ann, "break", {}, floor(0)), has(ann)]).toEqual(["accepted", { stone: 1 }]);
    expect([place(), has(ann), rig.world.block([1, 0, 2])]).toEqual(["accepted", {}, "stone"]);
    give(ann, FULL);
    expect([outcome(rig, ann, "break", {}, floor(-1)), has(ann), heldBy(ofKind("drop"))]).toEqual([
      "accepted",
      FULL,
      { stone: 1 },
    ]);
  });

  test("one that is refused in its placer's own legs, on a ship, is kept", async () => {
    const { rig, give, has } = await camp();
    const ship = spawnShip(rig, { at: [0, 6, 0] });
    const cat = await joinAboard(rig, "cat", ship, [2.5, 0, 2.5]);
    give(cat, { stone: 1 });
    expect(
      outcome(rig, cat, "place", { block: "stone" }, { hull: ship, cell: [2, -1, 2], normal: [0, 1, 0] }),
    ).not.toBe("accepted");
    expect([has(cat), tally(cat.player.get("bag").slots), ship.block([2, 0, 2])]).toEqual([
      { stone: 1 },
      { stone: 1 },
      "air",
    ]);
  });
});

describe("a chest", () => {
  test("on a sailing ship takes items, keeps them through a restart, and spills them on deck when broken", async () => {
    const { rig, give, has, ofKind } = await camp();
    const ship = spawnShip(rig, { at: [0, 6, 0] });
    ship.setBlock([0, 0, 0], "chest");
    ship.drive({ velocity: [2, 0, 0], turn: 0.1 });
    const cat = await joinAboard(rig, "cat", ship, [3.5, 0, 0.5]);
    const aim = { hull: ship, cell: [0, 0, 0] };
    give(cat, { coin: 150 });
    outcome(rig, cat, "open", {}, aim);
    expect(outcome(rig, cat, "move", { item: "coin", count: 120, from: "bag", to: "opened" })).toBe("accepted");
    await rig.restart();
    rig.step(10);
    outcome(rig, cat, "open", {}, aim);
    expect(tally(cat.player.get("opened").slots)).toEqual({ coin: 120 });
    outcome(rig, cat, "break", {}, aim);
    rig.step(30);
    expect([cat.player.has("opened"), has(cat), heldBy(ofKind("drop"))]).toEqual([
      false,
      { coin: 30, chest: 1 },
      { coin: 120 },
    ]);
    expect(ofKind("drop").map(({ hull }) => hull?.id)).toEqual([ship.id, ship.id]);
  });

  test("closes when its user walks away", async () => {
    const { rig, ann, real } = await camp();
    rig.world.setBlock([0, 0, 2], "chest");
    kit.transfer(rig.world, [{ item: "coin", count: 1, to: kit.chest(rig.world, [0, 0, 2]) }]);
    outcome(rig, ann, "open", {}, { cell: [0, 0, 2] });
    real(ann).teleport([20, 0, 0]);
    expect([outcome(rig, ann, "takeAll", {}), ann.player.has("opened")]).toEqual(["nothing is open", false]);
  });
});

test("crafting takes what it needs, and nothing if the result has no room", async () => {
  const { rig, ann, give, has } = await camp();
  give(ann, { stone: 9, coin: 5 });
  rig.step(2);
  expect([...kit.craftable(ann.player)]).toEqual([["arrows", 4]]);
  expect([3, 2].map((times) => outcome(rig, ann, "craft", { recipe: "arrows", times }))).toEqual([
    "there is no room for the arrow",
    "accepted",
  ]);
  expect([has(ann), [...kit.craftable(ann.player)]]).toEqual([{ stone: 5, coin: 3, arrow: 32 }, [["arrows", 2]]]);
});

test("a new character gets the look and the start that it chose, and none that was not offered", async () => {
  const starter = defineKit({
    items: { axe: { weapon: { damage: 2 } }, bread: {} },
    looks: { red: "#ff0000", blue: "#0000ff" },
    starts: { baker: { bread: 3 }, logger: { axe: 1, bread: 1 } },
  });
  const game = defineGame({
    with: [starter],
    blocks: { stone: { color: "#888888" } },
    terrain: flat({ block: "stone" }),
    view: { terrain: 32 },
  });
  const rig = await createRig(game, { rules: defineRules(game, { with: [starter.rules()] }) });
  await expect(rig.join("eve", { choices: { start: "king" } })).rejects.toThrow(/choices\.start.*baker.*logger/);
  const { player } = await rig.join("ann", { choices: { look: "blue", start: "logger" } });
  expect([player.get("look").color, player.get("equipment").hand.item, tally(player.get("bag").slots)]).toEqual([
    "#0000ff",
    "axe",
    { bread: 1 },
  ]);
});

test.each([
  [{ items: { axe: { weapon: { damage: 1, ammo: "arow" } } } }, /items\.axe\.weapon\.ammo/],
  [{ items: { axe: {} }, effects: { fast: { movement: { sped: 9 } } } }, /effects\.fast\.movement.*sped/],
  [{ items: { axe: { stack: 0 } } }, /items\.axe\.stack/],
  [{ items: { axe: {} }, recipes: { free: { needs: {}, gives: { axe: 1 } } } }, /recipes\.free\.needs/],
  [{ items: { axe: { stack: 1 } }, starts: { rich: { axe: 25 } } }, /starts\.rich/],
])("a wrong definition names its field: %j", (definition, message) => {
  expect(() => defineKit(definition)).toThrow(message);
});
