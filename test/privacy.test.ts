import { Random } from "keelstone";
import { expect, test } from "vitest";
import { arena, CLOAKING, heard, outcome, tapped } from "./arena.ts";

const holds = (messages, text) => Buffer.concat(messages).includes(text);

test("owner-only data reaches the owner's bytes alone, and server-only data nobody's", async () => {
  const rig = await arena();
  const [owner, other] = [rig.connect("owner"), rig.connect("other")];
  const taps = [owner, other].map((client) => tapped(rig.line(client).toClient));
  rig.step(10);
  const components = { purse: { note: "OWNED-1" }, plan: { note: "SECRET" }, label: { text: "PUBLIC" } };
  const crate = rig.world.spawn("crate", { at: [3, 0, 3], owner: rig.world.player(owner.id), components });
  rig.world.setBlockData([1, -1, 1], "lock", "SECRET");
  rig.step(2);
  crate.set("purse", { note: "OWNED-2" });
  crate.set("plan", { note: "SECRET too" });
  rig.world.player(owner.id).set("purse", { note: "OWNED-3" });
  crate.teleport([-3, 0, -3]);
  rig.step(2);
  taps.push(tapped(rig.line(rig.connect("late")).toClient));
  rig.step(10);

  const words = ["PUBLIC", "OWNED-1", "OWNED-2", "OWNED-3", "SECRET"];
  expect(taps.map((tap) => words.filter((word) => holds(tap, word)))).toEqual([
    words.slice(0, 4),
    ["PUBLIC"],
    ["PUBLIC"],
  ]);
});

test("whatever a cloaked unit does, a viewer who may not see it is sent the very same bytes", async () => {
  const run = async (isBusy) => {
    const rig = await arena({ rules: { visibility: CLOAKING } });
    const [blind, ally] = [rig.connect("blind", { at: [2, 0, 2] }), rig.connect("ally", { at: [4, 0, 4] })];
    const taps = [blind, ally].map((client) => tapped(rig.line(client).toClient));
    rig.step(10);
    const cloaked = (seenBy, at) => rig.world.spawn("ghost", { at, components: { cloak: { seenBy } } });
    const ghost = cloaked(ally.id, isBusy ? [1, 0, 5] : [5000, 0, 0]);
    rig.step(2);
    const friend = cloaked(blind.id, [6, 0, 1]);
    const crate = rig.world.spawn("crate", { at: [5, 0, 8] });
    const [own, shared] = [new Random(1), new Random(2)];
    const somewhere = (random) => [random.between(-20, 20), random.between(0, 40), random.between(-20, 20)];
    for (let tick = 0; tick < 200; tick++) {
      if (tick % 15 === 0) shared.pick([crate, friend]).teleport(somewhere(shared));
      if (isBusy) {
        own.pick([
          () => ghost.teleport(somewhere(own)),
          () => ghost.walk([own.between(-5, 5), 1]),
          () => ghost.resize([own.between(0.2, 2), 1]),
          () => ghost.set("health", { points: tick }),
        ])();
      }
      rig.step();
    }
    return taps.map((tap) => Buffer.concat(tap).toString("hex"));
  };
  const [quiet, busy] = [await run(false), await run(true)];
  expect(busy[0]).toBe(quiet[0]);
  expect(busy[1].length).toBeGreaterThan(quiet[1].length + 1000);
});

test("cloaking takes an entity out of view, and uncloaking brings it back as it is by then", async () => {
  const rig = await arena({ rules: { visibility: CLOAKING } });
  const ann = await rig.join("ann");
  const [enters, leaves] = [heard(ann, "enter"), heard(ann, "leave")];
  const crate = rig.world.spawn("crate", { at: [4, 0, 4] });
  rig.step();
  crate.set("cloak");
  rig.step();
  expect(ann.entity(crate.id)).toBeUndefined();
  crate.set("health", { points: 3 });
  rig.step();
  crate.remove("cloak");
  rig.step();
  expect(ann.entity(crate.id).get("health")).toEqual({ points: 3 });
  expect([enters.length, leaves.length]).toEqual([2, 1]);
});

test("aiming at a cloaked unit gets the same answer as aiming at one that does not exist", async () => {
  const actions = { hit: { target: ["ghost"] }, wave: {} };
  const rig = await arena({ game: { actions }, rules: { visibility: CLOAKING } });
  const ann = await rig.join("ann");
  const ghost = rig.world.spawn("ghost", { at: [2, 0, 0], components: { cloak: {} } });
  const answers = (id) => ["hit", "wave"].map((name) => outcome(rig, ann, name, {}, { entity: { id } }));
  expect(answers(ghost.id)).toEqual(answers(999));
  expect(answers(999)[0]).toBe("the target is not there");
});

test.each([
  ["throws", () => JSON.parse("{"), /JSON/],
  ["changes an entity", (entity) => entity.teleport([0, 9, 0]) ?? true, /may read the world/],
  ["sends a message", (_, viewer) => viewer.tell("hello") ?? true, /may read the world/],
  ["starts a timer", (_, __, world) => world.after(1, "ring", "") > 0, /may read the world/],
])("a visibility rule that %s is reported, and hides its entity", async (_, cloak, message) => {
  const errors = [];
  const rules = { visibility: { cloak }, timers: { ring() {} } };
  const rig = await arena({ rules, onError: (error, where) => errors.push([where, error.message]) });
  const ann = await rig.join("ann");
  const ghost = rig.world.spawn("ghost", { at: [2, 0, 0], components: { cloak: {} } });
  rig.step();
  expect(ann.entity(ghost.id)).toBeUndefined();
  expect(errors).toEqual([["visibility.cloak", expect.stringMatching(message)]]);
});
