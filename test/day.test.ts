import { describe, expect, test } from "vitest";
import { defineGame, flat } from "../src/index.ts";
import { createRig } from "../src/testing/index.ts";

const gameWith = (day) =>
  defineGame({ blocks: { stone: { color: "#888" } }, terrain: flat({ block: "stone" }), view: { terrain: 32 }, day });

describe("the time of day", () => {
  test("goes round in the length of a day, and stands still for an endless one", async () => {
    const rigs = await Promise.all([4, Infinity].map((seconds) => createRig(gameWith({ seconds, start: 22 }))));
    for (const rig of rigs) rig.step(30 - rig.world.tick);
    expect(rigs.map(({ world }) => world.timeOfDay)).toEqual([4, 22]);
  });

  test("that rules set reaches players who are there and who come later, and lasts through a restart", async () => {
    const rig = await createRig(gameWith({ seconds: 2400 }));
    const ann = await rig.join("ann");
    rig.world.setTimeOfDay(20);
    const bob = await rig.join("bob");
    const hours = () => [rig, ann, bob].map(({ world }) => world.timeOfDay);
    expect(hours()).toEqual(Array(3).fill(expect.closeTo(20, 1)));
    await rig.restart();
    expect(hours()).toEqual(Array(3).fill(expect.closeTo(20, 1)));
    expect(() => rig.world.setTimeOfDay(25)).toThrow("setTimeOfDay: expected a number from 0 to 24, got 25");
  });
});
