import { describe, expect, test } from "vitest";
import { outcome } from "./arena.ts";
import { camp, kit } from "./camp.ts";

/** Ann offers 4 stone, and bob 10 coins. */
async function trading(options = {}) {
  const scene = await camp(options);
  const { rig, ann, bob, give } = scene;
  give(ann, { stone: 6 });
  give(bob, { coin: 30 });
  rig.step(10);
  outcome(rig, ann, "invite", {}, { entity: bob });
  outcome(rig, bob, "joinTrade", { from: bob.player.get("invitation").from });
  outcome(rig, ann, "offer", { item: "stone", count: 4 });
  outcome(rig, bob, "offer", { item: "coin", count: 10 });
  const accept = (client) =>
    [rig.step(8), outcome(rig, client, "accept", { version: client.player.get("trade").version })][1];
  return { ...scene, accept, bags: () => [ann, bob].map(scene.has) };
}

const UNTOUCHED = [{ stone: 6 }, { coin: 30 }];

describe("a trade", () => {
  test("swaps when both accept, and what can be crafted follows", async () => {
    const { ann, bob, accept, bags } = await trading();
    expect(ann.player.get("trade")).toMatchObject({
      name: "bob",
      mine: [{ item: "stone", count: 4 }],
      theirs: [{ item: "coin", count: 10 }],
    });
    expect([accept(ann), bags(), bob.player.get("trade").theyAccepted, kit.craftable(bob.player).size]).toEqual([
      "accepted",
      UNTOUCHED,
      true,
      0,
    ]);
    expect([accept(bob), bags()]).toEqual([
      "accepted",
      [
        { stone: 2, coin: 10 },
        { coin: 20, stone: 4 },
      ],
    ]);
    expect([ann.player.has("trade"), bob.player.has("trade"), [...kit.craftable(bob.player)]]).toEqual([
      false,
      false,
      [["arrows", 2]],
    ]);
  });

  test("refuses an accept of an offer that has just been changed, and moves nothing", async () => {
    const { rig, ann, bob, bags } = await trading({ roundTripMs: 200 });
    rig.step(10);
    const { version } = bob.player.get("trade");
    ann.act("offer", { item: "stone", count: 1 });
    ann.act("accept", { version: version + 1 });
    rig.step();
    const late = bob.act("accept", { version });
    rig.step(15);
    expect([late.reason, bags()]).toEqual(["the offer is out of date", UNTOUCHED]);
  });

  test("clears both accepts when an offer changes, or its items leave the bag", async () => {
    const { rig, ann, bob, accept } = await trading();
    const accepts = () =>
      [ann, bob].flatMap(({ player }) => [player.get("trade").accepted, player.get("trade").theyAccepted]);
    accept(ann);
    outcome(rig, bob, "offer", { item: "coin", count: 9 });
    expect(accepts()).not.toContain(true);
    accept(bob);
    outcome(rig, ann, "drop", { item: "stone", count: 5 });
    expect(accepts()).not.toContain(true);
    expect(bob.player.get("trade").theirs).toEqual([{ item: "stone", count: 1 }]);
  });

  test("stops whole if a bag has no room, or an offer is more than is held", async () => {
    const { rig, ann, bob, give, accept, has } = await trading();
    give(bob, { sword: 3 });
    expect(outcome(rig, ann, "offer", { item: "stone", count: 7 })).toBe("there is not enough stone");
    expect([accept(ann), accept(bob), has(ann), has(bob)]).toEqual([
      "accepted",
      "there is no room for the stone",
      { stone: 6 },
      { coin: 30, sword: 3 },
    ]);
  });

  test.each([
    ["leaves", ({ bob }) => bob.close()],
    ["dies", ({ rig, real, bob }) => kit.damage(rig.world, real(bob), 20)],
    ["moves away", ({ real, bob }) => real(bob).teleport([20, 0, 0])],
    ["cancels", ({ bob }) => bob.act("cancelTrade", {})],
  ])("ends if a party %s", async (_, happen) => {
    const scene = await trading();
    const { rig, ann, bob, accept, has } = scene;
    const { version } = ann.player.get("trade");
    accept(bob);
    happen(scene);
    expect([outcome(rig, ann, "accept", { version }), ann.player.has("trade"), has(ann)]).toEqual([
      "you are not trading",
      false,
      { stone: 6 },
    ]);
  });

  test("cannot be joined without an invitation", async () => {
    const { rig, ann, bob } = await camp();
    expect(outcome(rig, bob, "joinTrade", { from: ann.id })).toBe("the invitation has lapsed");
  });
});

test("chat reaches everyone or those near, as one line under the speaker's own name", async () => {
  const { rig, ann, bob } = await camp();
  const cat = await rig.join("cat", { at: [100, 0, 0] });
  const logs = [ann, bob, cat].map((client) => {
    const lines = [];
    client.onMessage("chat", ({ name, text }) => lines.push(`${name}: ${text}`));
    return lines;
  });
  const say = (args) => [rig.step(10), outcome(rig, ann, "say", args)][1];
  expect([say({ text: "hi\nbob: <b>" }), say({ text: "psst", range: "near" }), say({ text: " " })]).toEqual([
    "accepted",
    "accepted",
    "there is nothing to say",
  ]);
  const [all, near] = ["ann: hi bob: <b>", "ann: psst"];
  expect(logs).toEqual([[all, near], [all, near], [all]]);
});
