import { t } from "keelstone";
import { describe, expect, test } from "vitest";
import { arena, heard, outcome } from "./arena.ts";

const settled = () => new Promise(setImmediate);

describe("components", () => {
  test("start from their defaults, change by field, and are found by `with`", async () => {
    const entities = { crate: { size: [1, 1], components: { health: { points: 4 } } }, item: { size: [1, 1] } };
    const { world } = await arena({ game: { entities } });
    const crate = world.spawn("crate", { at: [0, 0, 0], components: { label: { text: "a" } } });
    const item = world.spawn("item", { at: [0, 0, 0] });
    item.set("health");
    crate.set("label", { marks: [1] });
    expect([crate.get("health"), item.get("health")]).toEqual([{ points: 4 }, { points: 10 }]);
    expect(crate.get("label")).toEqual({ text: "a", marks: [1] });
    expect([world.with("health"), world.with("health", "label")]).toEqual([[crate, item], [crate]]);
    crate.remove("health");
    expect([crate.has("health"), crate.get("health"), world.with("health")]).toEqual([false, undefined, [item]]);
  });

  test("cannot be changed through a value that was passed in or read out", async () => {
    const { world } = await arena();
    const marks = [1];
    const crate = world.spawn("crate", { at: [0, 0, 0], components: { label: { marks } } });
    marks.push(2);
    expect(() => crate.get("label").marks.push(3)).toThrow(TypeError);
    expect(crate.get("label").marks).toEqual([1]);
  });

  test("of every field type reach a client unchanged", async () => {
    const fields = {
      number: t.number(),
      int: t.int(),
      flag: t.boolean(),
      text: t.string(),
      choice: t.oneOf(["a", "b"]),
      at: t.vec3(),
      rows: t.list(t.object({ maybe: t.optional(t.int()) })),
    };
    const rig = await arena({ game: { components: { all: { fields, to: "everyone" } } } });
    const ann = await rig.join("ann");
    const crate = rig.world.spawn("crate", { at: [3, 0, 3] });
    for (const sign of [1, -1]) {
      const numbers = { number: sign * Number.MIN_VALUE, int: sign * (2 ** 52 - 1), at: [0.1, -0, sign * 1e300] };
      const value = { ...numbers, flag: sign > 0, text: "\uFEFF𝄞é\0", choice: "b", rows: [{ maybe: sign }, {}] };
      crate.set("all", value);
      rig.step();
      expect(ann.entity(crate.id).get("all")).toEqual({ ...value, at: [0.1, 0, sign * 1e300] });
    }
  });
});

test("a tick runs outside results, input, timers, systems in order, bodies, and then events", async () => {
  const log = [];
  const crates = [];
  const note = (name) => () =>
    crates.length > 0 && log.push(`${name}${crates[0].position[1] < 5 ? " after the fall" : ""}`);
  const rig = await arena({
    rules: {
      systems: { second: note("first system"), first: note("second system") },
      timers: { ring: note("timer") },
      on: { press: note("press"), spawn: note("spawn") },
    },
  });
  const ann = await rig.join("ann");
  ann.press("fire");
  rig.step();
  crates.push(rig.world.spawn("crate", { at: [5, 5, 5] }));
  rig.world.after(0, "ring", "");
  rig.world.external(Promise.resolve()).then(note("external"));
  await settled();
  rig.step();
  expect(log).toEqual(["external", "press", "timer", "first system", "second system", "spawn after the fall"]);
});

test("every event reaches the rules once, with what it is about", async () => {
  const log = [];
  const names = [
    "start",
    "join",
    "leave",
    "press",
    "release",
    "spawn",
    "despawn",
    "place",
    "break",
    "areaEnter",
    "areaLeave",
  ];
  const describeEvent = ({ player, entity, control, block, area }) => [
    player?.name,
    entity?.kind,
    control,
    block,
    area,
  ];
  const handler = (name) => (_, event) => log.push([name, ...describeEvent(event).filter(Boolean)].join(" "));
  const rig = await arena({ rules: { on: Object.fromEntries(names.map((name) => [name, handler(name)])) } });
  const ann = await rig.join("ann");
  ann.press("fire");
  rig.world.addArea("pen", { min: [4, 0, 4], max: [6, 2, 6], mask: ["crate"] });
  const crate = rig.world.spawn("crate", { at: [5, 0, 5] });
  rig.step(2);
  crate.despawn();
  crate.despawn();
  rig.step();
  outcome(rig, ann, "place", { block: "ice" }, { cell: [2, -1, 0], normal: [0, 1, 0] });
  outcome(rig, ann, "break", {}, { cell: [2, 0, 0] });
  ann.close();
  rig.step(2);
  expect(log).toEqual([
    ...["start", "join ann", "spawn crate", "areaEnter crate pen", "press ann fire", "despawn crate"],
    ...["areaLeave crate pen", "place ann ice", "break ann ice", "release ann fire", "leave ann"],
  ]);
});

test("handlers that feed each other take a tick for each round, and a listener can stop", async () => {
  const rig = await arena();
  const spawn = () => rig.world.spawn("item", { at: [0, 0, 0] });
  const stop = rig.world.on("spawn", spawn);
  spawn();
  rig.step(5);
  stop();
  rig.step(5);
  expect(rig.world.entities()).toHaveLength(6);
});

test("timers run on their tick in the order started, repeat, and can be cancelled even from each other", async () => {
  const log = [];
  const ids = {};
  const ring = (world, name) => {
    log.push(`${world.tick} ${name}`);
    if (name === "stop") world.cancel(ids.every);
  };
  const rig = await arena({ rules: { timers: { ring } } });
  rig.world.after(0.3, "ring", "stop");
  ids.every = rig.world.every(0.1, "ring", "every");
  rig.world.after(0.2, "ring", "once");
  rig.world.after(0, "ring", "soon");
  rig.world.cancel(rig.world.after(0.1, "ring", "never"));
  rig.step(30);
  expect(log).toEqual(["1 soon", "3 every", "6 every", "6 once", "9 stop"]);
});

test("an area notices its layers as they walk through, and as it is moved or removed", async () => {
  const rig = await arena();
  const { world } = rig;
  await rig.join("ann", { at: [5, 0, 5] });
  const log = [];
  for (const name of ["areaEnter", "areaLeave"])
    world.on(name, ({ entity, area }) => log.push(`${name} ${entity.kind} ${area}`));
  const gate = (x) => world.addArea("gate", { min: [x, 0, -9], max: [x + 2, 2, 9], mask: ["crate"] });
  gate(4);
  const crate = world.spawn("crate", { at: [0, 0, 0] });
  crate.walk([4, 0]);
  rig.until(() => log.length === 1);
  expect(crate.box.max[0] - 4).toBeGreaterThan(0);
  expect(crate.box.max[0] - 4).toBeLessThan(4 / 30);
  rig.until(() => log.length === 2);
  crate.walk([0, 0]);
  gate(6);
  rig.step(5);
  gate(5.5);
  rig.step(5);
  world.removeArea("gate");
  rig.step(5);
  expect(log).toEqual(["areaEnter", "areaLeave", "areaEnter", "areaLeave"].map((name) => `${name} crate gate`));
});

test("block data outlasts a change of state, and goes when the block becomes another type", async () => {
  const rig = await arena();
  const ann = await rig.join("ann");
  const cell = [3, 0, 3];
  const signsAfter = (change) => {
    change();
    rig.step();
    return [rig, ann].map(({ world }) => world.blockData(cell, "sign"));
  };
  rig.world.setBlock(cell, "trapdoor");
  expect(signsAfter(() => rig.world.setBlockData(cell, "sign", "hi"))).toEqual(["hi", "hi"]);
  expect(signsAfter(() => rig.world.setBlock(cell, { name: "trapdoor", properties: { open: true } }))).toEqual([
    "hi",
    "hi",
  ]);
  expect(signsAfter(() => rig.world.fill([0, 0, 2], [9, 9, 9], "stone"))).toEqual([undefined, undefined]);
});

test("each kind moves by its own settings, and a spawn can change them", async () => {
  const entities = {
    player: { size: [0.6, 1.8], movement: { speed: 9 } },
    crate: { size: [0.6, 1.8] },
    spider: { size: [0.6, 0.6], movement: { climbs: "walls" } },
  };
  const rig = await arena({ game: { entities } });
  const ann = await rig.join("ann");
  rig.world.fill([5, 0, 0], [5, 20, 12], "stone");
  const bodies = [["crate"], ["spider"], ["crate", { climbs: "walls" }]].map(([kind, movement], at) =>
    rig.world.spawn(kind, { at: [4, 0, 3 + 3 * at], movement }),
  );
  for (const body of bodies) body.walk([2, 0]);
  ann.press("forward");
  rig.step(45);
  expect(bodies.map(({ position }) => position[1] > 2)).toEqual([false, true, true]);
  expect(rig.world.player(ann.id).velocity[2]).toBeCloseTo(-9, 4);
});

test("a region that is kept loaded has moving bodies with no player near, until it is let go", async () => {
  const rig = await arena();
  const crate = rig.world.spawn("crate", { at: [1010, 3, 10] });
  rig.world.keepLoaded("farm", [1000, -5, 0], [1020, 5, 20]);
  rig.step(400);
  expect([crate.position[1], rig.world.isLoaded([1000, -5, 0], [1020, 5, 20])]).toEqual([0, true]);
  rig.world.letUnload("farm");
  rig.step(200);
  expect(rig.world.isLoaded([1010, -1, 10])).toBe(false);
});

test("messages and notices go to one player or to all, in order", async () => {
  const rig = await arena();
  const clients = [await rig.join("ann"), await rig.join("bob")];
  const logs = clients.map((client) => {
    const log = heard(client, "notice");
    client.onMessage("score", (value) => log.push(value));
    return log;
  });
  rig.world.broadcast("score", { points: 1 });
  rig.world.player(clients[1].id).send("score", { points: -2, by: "ann" });
  rig.world.tell("over");
  rig.step();
  expect(logs).toEqual([
    [{ points: 1 }, { text: "over" }],
    [{ points: 1 }, { points: -2, by: "ann" }, { text: "over" }],
  ]);
});

describe("outside work", () => {
  test("enters at the start of the next tick, and never between ticks", async () => {
    const rig = await arena();
    const log = [];
    const external = rig.world.external(Promise.resolve(20));
    external.then((value) => value + 1).then((value) => log.push([rig.world.tick, value]));
    await settled();
    expect([external.done, log]).toEqual([false, []]);
    rig.step(3);
    expect([external.done, log]).toEqual([true, [[1, 21]]]);
  });

  test("that fails goes to its handler, or else is reported", async () => {
    const log = [];
    const rig = await arena({ onError: (error, where) => log.push(`${where}: ${error.message}`) });
    const failing = (text) => rig.world.external(Promise.reject(new Error(text)));
    failing("caught")
      .then(() => log.push("skipped"))
      .catch((error) => log.push(error.message));
    failing("bare");
    failing("passed on").then(() => log.push("skipped"));
    await settled();
    rig.step();
    expect(log).toEqual(["caught", "external: bare", "external: passed on"]);
  });
});

describe("an error in the rules", () => {
  const broken = () => {
    throw new Error("broken");
  };

  test("is reported with its place, and everything else goes on", async () => {
    const places = new Set();
    let laterRuns = 0;
    const rig = await arena({
      rules: {
        systems: { bad: broken, later: () => laterRuns++ },
        on: { join: broken, press: broken, spawn: broken, leave: broken },
        timers: { ring: broken },
        commands: { bad: { permission: "everyone", run: broken } },
      },
      onError: (_, where) => places.add(where),
    });
    const ann = await rig.join("ann");
    const crate = rig.world.spawn("crate", { at: [4, 2, 4] });
    rig.world.every(0.1, "ring", "");
    ann.press("fire");
    ann.command("/bad");
    rig.step(30);
    expect([ann.entity(crate.id).position, laterRuns]).toEqual([[4, 0, 4], rig.world.tick]);
    ann.close();
    rig.step(2);
    expect(rig.world.players()).toEqual([]);
    const events = ["join", "press", "spawn", "leave"].map((name) => `on.${name}`);
    expect(places).toEqual(new Set([...events, "systems.bad", "timers.ring", "commands"]));
  });

  test("is thrown by the rig's step when nothing else takes it", async () => {
    const rig = await arena({ rules: { systems: { broken } } });
    expect(() => rig.step(5)).toThrow("broken");
    expect(rig.world.tick).toBe(1);
  });
});

test("a client's listener that throws does not cost the connection, nor other listeners their event", async () => {
  const rig = await arena();
  const ann = await rig.join("ann");
  ann.on("notice", () => JSON.parse("{"));
  const notices = heard(ann, "notice");
  rig.world.tell("hello");
  expect(() => rig.step()).toThrow(SyntaxError);
  rig.step();
  expect([ann.status, notices]).toEqual(["playing", [{ text: "hello" }]]);
});
