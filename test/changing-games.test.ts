import fc from "fast-check";
import { defineRules, flat, t } from "keelstone";
import { createRig, MemoryStore } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { arenaGame, BLOCKS } from "./arena.ts";

/** One world, which each call of the result stops and starts under another game. */
function lineage() {
  const store = new MemoryStore();
  let rig = null;
  return async (changes = {}, rules = {}) => {
    await rig?.server.close();
    const game = arenaGame(changes);
    rig = await createRig(game, { store, rules: defineRules(game, rules) });
    return rig;
  };
}

const AT = [3.5, 0, 3.5];
const withBag = (fields, more = {}) => ({ components: { bag: { fields, ...more } } });
const without = (table, name) => Object.fromEntries(Object.entries(table).filter(([key]) => key !== name));

test("reordering and adding blocks, kinds, layers, fields and names changes nothing", async () => {
  const open = lineage();
  const first = await open({
    ...withBag({ a: t.int(), b: t.oneOf(["x", "y"]), c: t.object({ p: t.int(), q: t.string() }) }),
    layers: ["one", "two"],
  });
  first.world.setBlock([0, 1, 0], { name: "trapdoor", properties: { open: true } });
  const crate = first.world.spawn("crate", { at: AT, components: { bag: { a: 1, b: "y", c: { p: 2, q: "q" } } } });
  crate.setLayer("two");
  const trapdoor = { ...BLOCKS.trapdoor, color: "#010203", properties: { wet: [0, 1], open: [true, false] } };
  const { world, server } = await open({
    ...withBag({
      c: t.object({ q: t.string(), n: t.int({ default: 7 }), p: t.int() }),
      z: t.int(),
      b: t.oneOf(["w", "y", "x"]),
      a: t.number(),
    }),
    blocks: Object.fromEntries(Object.entries({ ...BLOCKS, trapdoor, gold: { color: "#ffcc00" } }).reverse()),
    entities: { imp: { size: [1, 1] }, crate: { size: [0.6, 1.8] } },
    layers: ["zero", "two", "one"],
  });
  expect(world.blockState([0, 1, 0])).toMatchObject({
    name: "trapdoor",
    color: "#010203",
    properties: { open: true, wet: 0 },
  });
  expect([world.entity(crate.id).kind, world.entity(crate.id).layer]).toEqual(["crate", "two"]);
  expect(world.entity(crate.id).get("bag")).toEqual({ a: 1, b: "y", c: { p: 2, q: "q", n: 7 }, z: 0 });
  expect(server.undeclared).toEqual([]);
});

test("an entity follows its kind's new settings and components, and keeps what was its own", async () => {
  const open = lineage();
  const first = await open({ entities: { crate: { size: [1, 1], components: { plan: {} } } } });
  const crate = first.world.spawn("crate", { at: AT, movement: { grip: 5 } });
  const big = first.world.spawn("crate", { at: [9, 0, 9], size: [2, 2] });
  crate.remove("plan");
  const components = { plan: {}, health: { points: 4 } };
  const { world } = await open({
    entities: { crate: { size: [0.5, 0.5], movement: { grip: 9, drag: 2 }, components } },
  });
  const loaded = world.entity(crate.id);
  expect([loaded.size, world.entity(big.id).size]).toEqual([
    [0.5, 0.5],
    [2, 2],
  ]);
  expect([loaded.movement.grip, loaded.movement.drag, loaded.has("plan"), loaded.get("health")]).toEqual([
    5,
    2,
    false,
    { points: 4 },
  ]);
});

describe("what a game stops declaring is kept and reported, and comes back", () => {
  test("a block and a property, through edits to their chunk and a ride on a hull", async () => {
    const open = lineage();
    const first = await open();
    first.world.setBlock([0, 1, 0], { name: "stair", turn: 1, color: "#123456" });
    first.world.setBlock([1, 1, 0], { name: "trapdoor", properties: { open: true } });
    first.world.setBlock([900, -1, 0], "stair");
    const second = await open({ blocks: { ...without(BLOCKS, "stair"), trapdoor: { color: "#96703f" } } });
    expect(second.server.undeclared).toEqual(['block "stair"', 'block property "trapdoor.open=true"']);
    const ann = await second.join("ann", { at: [5, 0, 5] });
    expect(ann.world.blockState([0, 1, 0])).toMatchObject({ name: "painted", color: "#ff00ff" });
    const hull = second.world.liftHull([0, 1, 0], [1, 1, 0]);
    hull.teleport([1, 3, 0]);
    expect(hull.setDown()).toBe(true);
    const third = await open();
    expect(third.world.blockState([0, 3, 0])).toEqual({
      name: "stair",
      up: "+y",
      turn: 1,
      properties: {},
      color: "#123456",
    });
    expect(third.world.blockState([1, 3, 0]).properties).toEqual({ open: true });
    expect([third.world.block([900, -1, 0]), third.server.undeclared]).toEqual(["stair", []]);
  });

  test("a kind: in memory, unloaded, and on a hull that has unloaded since", async () => {
    const open = lineage();
    const first = await open();
    const ship = first.world.spawnHull({ at: [0, 20, 0] });
    ship.fill([-2, -1, -2], [2, -1, 2], "stone");
    first.world.setBlock([500, -1, 0], "brick");
    const places = [{ at: AT }, { on: ship, at: [1, 0, 1] }, { at: [500, -1, 0] }];
    const ids = places.map(
      (place) => first.world.spawn("crate", { ...place, components: { health: { points: 2 } } }).id,
    );
    first.step(200);
    expect(first.world.entity(ids[2])).toBeUndefined();
    const second = await open({ entities: {} });
    const ann = await second.join("ann");
    second.world.player(ann.id).teleport([500, 0, 0]);
    second.step(200);
    expect([second.world.entities().length, second.world.hulls()]).toEqual([1, []]);
    expect((await open({ entities: {} })).server.undeclared).toEqual(['kind "crate"']);
    const { world } = await open();
    expect(ids.map((id) => world.entity(id).get("health").points)).toEqual([2, 2, 2]);
    expect([world.entity(ids[1]).hull.id, world.entity(ids[1]).localPosition]).toEqual([ship.id, [1, 0, 1]]);
    expect((await open()).world.entities()).toHaveLength(3);
  });

  test("a component, a layer, block data, world data and a timer", async () => {
    const rung = [];
    const rules = { timers: { ring: (_, text) => rung.push(text) } };
    const open = lineage();
    const first = await open({ worldData: { round: t.int() } }, rules);
    const ann = await first.join("ann");
    first.world.player(ann.id).set("purse", { note: "mine" });
    const crate = first.world.spawn("crate", { at: AT, components: { plan: { note: "secret" } } });
    crate.setLayer("corpse");
    first.world.setBlockData([0, -1, 0], "lock", "1234");
    first.world.setData("round", 3);
    first.world.after(1, "ring", "late");
    first.world.addArea("yard", { min: [0, 0, 0], max: [9, 9, 9], mask: ["corpse"] });
    first.step();

    const second = await open({ components: {}, layers: [], blockData: {}, timers: {} });
    await second.join("ann", { token: ann.token });
    second.world.entity(crate.id).walk([1, 0]);
    second.step(60);
    expect(second.server.undeclared.sort()).toEqual([
      'block data "lock"',
      'component "plan"',
      'component "purse"',
      'layer "corpse"',
      'timer "ring"',
      'world data "round"',
    ]);

    const entered = [];
    const third = await open(
      { worldData: { round: t.int() } },
      { ...rules, on: { areaEnter: (_, { entity }) => entered.push(entity.id) } },
    );
    await third.join("ann", { token: ann.token });
    const { world } = third;
    expect([world.entity(crate.id).get("plan"), world.entity(crate.id).layer]).toEqual([{ note: "secret" }, "corpse"]);
    expect([world.player(ann.id).get("purse").note, world.blockData([0, -1, 0], "lock"), world.data("round")]).toEqual([
      "mine",
      "1234",
      3,
    ]);
    expect([rung, entered, third.server.undeclared]).toEqual([["late"], [crate.id], []]);
  });

  test("an item in a list that the game changes meanwhile, once and only once", async () => {
    const bag = (names) => withBag({ slots: t.list(t.object({ item: t.oneOf(names), count: t.int() })) });
    const open = lineage();
    const slots = [
      { item: "bread", count: 2 },
      { item: "sword", count: 1 },
    ];
    const { id } = (await open(bag(["bread", "sword"]))).world.spawn("crate", {
      at: AT,
      components: { bag: { slots } },
    });
    const second = await open(bag(["bread"]));
    expect([second.world.entity(id).get("bag").slots, second.server.undeclared]).toEqual([
      [slots[0]],
      ['component "bag.slots[]"'],
    ]);
    second.world.entity(id).set("bag", { slots: [] });
    for (const _ of [0, 1])
      expect((await open(bag(["sword", "bread"]))).world.entity(id).get("bag").slots).toEqual([slots[1]]);
  });

  test("any value, whatever its fields were declared as in between", async () => {
    const { shape } = fc.letrec((tie) => ({
      shape: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(
          [t.int(), fc.integer({ min: -3, max: 9 })],
          [t.int({ min: 0, max: 2 }), fc.nat(2)],
          [t.string(), fc.constantFrom("a", "b", "c")],
          [t.oneOf(["a", "b"]), fc.constantFrom("a", "b")],
          [t.vec3(), fc.constant([1, 2, 3])],
        ),
        fc
          .tuple(tie("shape"), fc.integer({ min: 1, max: 4 }))
          .map(([[field, values], max]) => [t.list(field, { max }), fc.array(values, { maxLength: max })]),
        fc.dictionary(fc.constantFrom("p", "q"), tie("shape"), { noNullPrototype: true }).map((table) => {
          const part = (index) => Object.fromEntries(Object.entries(table).map(([key, pair]) => [key, pair[index]]));
          return [t.object(part(0)), fc.record(part(1), { noNullPrototype: true })];
        }),
      ),
    }));
    const declared = shape.chain(([field, values]) => fc.tuple(fc.constant(field), values));
    await fc.assert(
      fc.asyncProperty(
        declared,
        fc.array(fc.option(shape), { minLength: 1, maxLength: 2 }),
        async ([field, value], others) => {
          const open = lineage();
          const { id } = (await open(withBag({ value: field }))).world.spawn("crate", {
            at: AT,
            components: { bag: { value } },
          });
          for (const other of others) await open(withBag(other ? { value: other[0] } : {}));
          expect((await open(withBag({ value: field }))).world.entity(id).get("bag").value).toEqual(value);
        },
      ),
      { seed: 4, numRuns: 300 },
    );
  });
});

describe("a component's migrations", () => {
  const one = withBag({ gold: t.int() });
  const three = withBag(
    { pence: t.int(), owner: t.string() },
    { version: 3, migrations: { 2: ({ gold }) => ({ pence: 100 * gold }), 3: (old) => ({ ...old, owner: "crown" }) } },
  );

  test("run in order and once, also for a player who comes back releases later", async () => {
    const open = lineage();
    const first = await open(one);
    const ann = await first.join("ann");
    first.world.player(ann.id).set("bag", { gold: 2 });
    const { id } = first.world.spawn("crate", { at: AT, components: { bag: { gold: 5 } } });
    await open(three);
    const last = await open(three);
    await last.join("ann", { token: ann.token });
    expect([id, ann.id].map((each) => last.world.entity(each).get("bag"))).toEqual([
      { pence: 500, owner: "crown" },
      { pence: 200, owner: "crown" },
    ]);
  });

  test("that fail, or are rolled back, lose nothing", async () => {
    const open = lineage();
    const { id } = (await open(one)).world.spawn("crate", { at: AT, components: { bag: { gold: 5 } } });
    const broken = await open(withBag({}, { version: 2, migrations: { 2: (old) => old.coins.length } }));
    expect(broken.server.undeclared[0]).toMatch(/^component "bag", whose migration to version 2 failed: Cannot read/);
    expect((await open(three)).world.entity(id).get("bag").pence).toBe(500);
    expect((await open(one)).server.undeclared).toEqual(['component "bag" at version 3']);
    expect((await open(three)).world.entity(id).get("bag").pence).toBe(500);
  });

  test("are named by versions that the component has reached", () => {
    expect(() => arenaGame(withBag({}, { migrations: { 2: (old) => old } }))).toThrow("components.bag.migrations.2:");
  });
});

describe("nobody is buried", () => {
  test.each([100, -100])(
    "by a generator of height %i, which leaves the ground and sky that were seen",
    async (height) => {
      const open = lineage();
      const first = await open();
      const ann = await first.join("ann");
      ann.close();
      first.step(200);
      const second = await open({ terrain: flat({ block: "brick", height }) });
      await second.join("ann", { token: ann.token });
      second.step(30);
      const { world } = second;
      expect([world.player(ann.id).position, world.block([9, -1, 9]), world.block([9, 20, 9])]).toEqual([
        [0.5, 0, 0.5],
        "stone",
        "air",
      ]);
      world.keepLoaded("new", [900, height - 1, 0], [900, height, 0]);
      second.step(3);
      expect([world.block([900, height - 1, 0]), world.block([900, height, 0])]).toEqual(["brick", "air"]);
    },
  );

  test("by growing in a tunnel", async () => {
    const open = lineage();
    const first = await open();
    first.world.fill([0, -20, 0], [9, -19, 0], "air");
    const ann = await first.join("ann", { at: [0.5, -20, 0.5] });
    const { id } = first.world.spawn("crate", { at: [5.5, -20, 0.5] });
    first.step(10);
    const second = await open({ entities: { crate: { size: [1.5, 3] }, player: { size: [1.5, 3] } } });
    const overlaps = ({ box }) => second.world.queryBox({ ...box, mask: ["blocks"] }).blocks;
    expect([second.world.entity(id).size, overlaps(second.world.entity(id))]).toEqual([[1.5, 3], []]);
    await second.join("ann", { token: ann.token });
    expect([second.world.player(ann.id).size, overlaps(second.world.player(ann.id))]).toEqual([[1.5, 3], []]);
  });
});
