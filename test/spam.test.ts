import { t } from "keelstone";
import { expect, test } from "vitest";
import { encodeClientMessage } from "../src/protocol/client-messages.ts";
import { arena, tapped } from "./arena.ts";

async function range(options = {}) {
  const done = [];
  const run =
    (name) =>
    (_, { target, args }) =>
      void done.push(`${name} ${target?.entity.id ?? args.n ?? ""}`.trim());
  const actions = {
    poke: { target: ["crate"], window: 1 },
    wave: { target: ["crate"], window: 1 },
    count: { args: { n: t.int() } },
    cancel: { essential: true },
  };
  const rules = { actions: Object.fromEntries(Object.keys(actions).map((name) => [name, run(name)])) };
  const rig = await arena({ game: { actions }, rules, ...options });
  const ann = await rig.join("ann", { at: [0, 0, 0] });
  const crates = [2, -2].map((x) => rig.world.spawn("crate", { at: [x, 0, 0] }));
  rig.step(30);
  /** Sends an action as a client with no filter of its own would. */
  const force = (name, args, target) => {
    const claim = target && { entityId: target.id, point: undefined };
    const moment = { bodiesTick: ann.world.tick, hullsTick: ann.world.tick };
    const intent = { action: ann.game.actions.get(name, "force"), args, claim };
    rig.line(ann).toServer.send(encodeClientMessage({ type: "intent", intent, moment }));
  };
  return { rig, ann, crates, done, force };
}

test("a client drops a repeat within its window, and sends another action or target", async () => {
  const {
    rig,
    ann,
    crates: [one, other],
    done,
  } = await range();
  const sent = tapped(rig.line(ann).toServer);
  const uses = [
    ["poke", one],
    ["poke", one],
    ["poke", other],
    ["wave", one],
    ["poke", one],
  ];
  const attempts = uses.map(([name, entity]) => ann.act(name, {}, { entity }));
  expect(sent).toHaveLength(3);
  rig.step(29);
  attempts.push(ann.act("poke", {}, { entity: one }));
  rig.step();
  attempts.push(ann.act("poke", {}, { entity: one }));
  rig.step(3);
  expect(attempts.map(({ status }) => status).join(" ")).toBe(
    "accepted dropped accepted accepted dropped dropped accepted",
  );
  expect(done).toEqual([`poke ${one.id}`, `poke ${other.id}`, `wave ${one.id}`, `poke ${one.id}`]);
});

test("the server drops them again", async () => {
  const {
    rig,
    ann,
    crates: [one, other],
    done,
    force,
  } = await range();
  rig.line(ann).toClient.stall(10_000);
  for (const [name, target] of [
    ["poke", one],
    ["poke", one],
    ["poke", other],
    ["wave", one],
    ["poke", one],
  ])
    force(name, {}, target);
  rig.step(5);
  expect(done).toEqual([`poke ${one.id}`, `poke ${other.id}`, `wave ${one.id}`]);
});

test("different actions share a budget, which an essential one does not need", async () => {
  const { rig, ann, done, force } = await range();
  rig.line(ann).toClient.stall(10_000);
  for (let tick = 0; tick < 60; tick++) {
    for (let n = 0; n < 3; n++) force("count", { n: 3 * tick + n });
    force("cancel", {});
    rig.step();
  }
  rig.step(20);
  const cancels = done.filter((line) => line === "cancel").length;
  expect(cancels).toBe(60);
  expect(done.length - cancels).toBeGreaterThan(110);
  expect(done.length - cancels).toBeLessThanOrEqual(120);
});

test("essential actions are bounded too", async () => {
  const { rig, ann, done, force } = await range();
  const attempts = Array.from({ length: 1000 }, () => ann.act("cancel", {}));
  expect(attempts.filter(({ reason }) => reason === "too many actions are waiting")).toHaveLength(750);
  for (let left = 100_000; left > 0; left--) force("cancel", {});
  rig.step(60);
  expect(done.length).toBeLessThan(300);
  expect(ann.closeReason).toBe("The client had more than 256 actions waiting.");
});

test("the server drops nothing that an honest client sent, however the network bunches it", async () => {
  const {
    rig,
    ann,
    crates: [entity],
  } = await range({ roundTripMs: 200, jitterMs: 150 });
  const attempts = [];
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 100 === 0) rig.line(ann).toServer.stall(200);
    attempts.push(ann.act("poke", {}, { entity }), ann.act("count", { n: tick }), ann.act("count", { n: -1 }));
    rig.step();
  }
  rig.step(60);
  expect(new Set(attempts.map(({ status }) => status))).toEqual(new Set(["accepted", "dropped"]));
});
