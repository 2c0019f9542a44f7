import type { Vec3 } from "keelstone";
import { createRig, type Rig } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { gameAtHeight, HALF, load, playground, record } from "./playground.ts";

describe("a sleeping body", () => {
  test.each(["stone", "fence"] as const)("falls in the tick after the %s under it goes", async (block) => {
    const { rig, world } = await playground();
    world.setBlock([0, 3, 0], block);
    const body = world.spawn("walker", { at: [0.5, 5, 1.25] });
    rig.until(() => body.asleep, 30);
    const [, rest] = body.position;
    expect(rest).toBeGreaterThanOrEqual(4);
    world.setBlock([0, 3, 0], "air");
    rig.step();
    expect(body.position[1]).toBeLessThan(rest);
  });

  test("walks on when the wall that stopped it goes", async () => {
    const { rig, world } = await playground();
    world.fill([2, 0, 0], [2, 2, 0], "stone");
    const body = world.spawn("walker", { at: [0.5, 0, 0.5] });
    body.walk([4, 0]);
    rig.until(() => body.asleep, 30);
    world.fill([2, 0, 0], [2, 2, 0], "air");
    rig.step();
    expect(body.box.max[0]).toBeGreaterThan(2);
  });

  test("is lifted onto a slab that is put at its feet", async () => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: [0.5, 0, 0.5] });
    rig.until(() => body.asleep, 5);
    world.setBlock([0, 0, 0], "slab");
    rig.step(2);
    expect([body.position, body.grounded]).toEqual([[0.5, 0.5, 0.5], true]);
  });
});

describe("a buried body", () => {
  test("leaves a wall by the shortest way", async () => {
    const { rig, world } = await playground();
    world.fill([2, 0, -3], [4, 5, 3], "stone");
    const body = world.spawn("walker", { at: [2.125, 0, 0.5] });
    rig.step();
    expect(body.position).toEqual([2 - HALF, 0, 0.5]);
  });

  test("rises to the surface in one step from deep in the ground", async () => {
    const { rig, world } = await playground();
    const body = world.spawn("walker", { at: [0.5, -4.5, 0.5] });
    expect(record(rig, 2, () => body.position[1])).toEqual([0, 0]);
    expect(body.grounded).toBe(true);
  });
});

describe("on ground that is not loaded", () => {
  test("a player falling down a shaft waits with its velocity kept, and lands as if nothing were late", async () => {
    async function fall(delayMs: number) {
      const chunkDelayMs = ([, y]: Vec3) => (y === -96 ? delayMs : 0);
      const rig = (await createRig(gameAtHeight(), { chunkDelayMs })) as unknown as Rig;
      await rig.join("ann", { at: [8.5, 0, 8.5] });
      const [player] = rig.world.players();
      rig.step(5);
      rig.world.fill([8, -64, 8], [8, -1, 8], "air");
      // An edit orders its chunk, so the last stretch is dug only as the player nears it.
      const states = record(rig, 220, () => {
        if (player.position[1] < -40) rig.world.fill([8, -90, 8], [8, -65, 8], "air");
        return { waiting: player.waiting, motion: [player.position, player.velocity] };
      });
      return { states, player };
    }
    const prompt = await fall(0);
    const late = await fall(2000);
    const waits = late.states.filter(({ waiting }) => waiting);
    expect(prompt.states.some(({ waiting }) => waiting)).toBe(false);
    expect(waits.length).toBeGreaterThan(25);
    expect(new Set(waits.map(({ motion }) => `${motion}`)).size).toBe(1);
    expect(waits[0].motion[1][1]).toBeLessThan(-50);
    const moves = late.states.filter(({ waiting }) => !waiting);
    expect(moves).toEqual(prompt.states.slice(0, moves.length));
    expect([late.player.position, late.player.grounded]).toEqual([[8.5, -90, 8.5], true]);
  });

  test("a creature is where it was spawned when a player comes a minute later", async () => {
    const { rig, world } = await playground();
    const creature = world.spawn("walker", { at: [5000.5, 0, 0.5] });
    rig.step(1800);
    expect([creature.position, creature.waiting, creature.asleep]).toEqual([[5000.5, 0, 0.5], true, true]);
    const ann = await rig.join("ann", { at: [5004.5, 0, 0.5] });
    rig.step(5);
    expect([creature.position, creature.waiting, creature.grounded]).toEqual([[5000.5, 0, 0.5], false, true]);
    expect(ann.entity(creature.id)?.position).toEqual([5000.5, 0, 0.5]);
  });

  test.each([4, 100, 450, 3000])("a body going at %d stops short of it, and goes on when it loads", async (speed) => {
    const { rig, world } = await playground();
    const body = world.spawn("ghost", { at: [-10.5, 0, 0.5], movement: { grip: 1e9, airGrip: 1e9 } });
    body.walk([speed, 0]);
    rig.until(() => body.waiting, 400);
    expect(body.box.max[0]).toBeLessThanOrEqual(32);
    expect(body.velocity[0]).toBeCloseTo(speed, 5);
    load(rig, [32, -1, 0], [63, -1, 0]);
    rig.step(2);
    expect(body.box.max[0]).toBeGreaterThan(32);
  });

  test("a fast body that waits moves on once a new wall makes that ground needless", async () => {
    const { rig, world } = await playground();
    const body = world.spawn("ghost", { at: [20.5, 0, 0.5], velocity: [450, 0, 0] });
    rig.step(3);
    expect(body.waiting).toBe(true);
    world.fill([30, 0, -2], [30, 3, 2], "stone");
    rig.step();
    expect(body.box.max[0]).toBe(30);
  });

  test("a body that climbs far within one step still wakes for the ground that it waits for", async () => {
    const { rig, world } = await playground();
    for (let step = 0; step < 12; step++) world.fill([20 + step, 0, 0], [20 + step, 8 * step + 7, 0], "stone");
    world.setBlock([32, 100, 0], "stone");
    world.keepLoaded("stairs", [0, 0, 0], [31, 127, 0]);
    rig.until(() => world.block([32, 100, 0]) === undefined);
    load(rig, [32, -1, 0], [32, -1, 0]);
    const body = world.spawn("ghost", { at: [19.5, 0, 0.5], movement: { stepHeight: 8, grip: 1e9 } });
    rig.step();
    body.walk([450, 0]);
    rig.step(3);
    expect([body.waiting, body.position[1]]).toEqual([true, 0]);
    load(rig, [32, 100, 0], [32, 100, 0]);
    rig.step();
    expect(body.position[0]).toBeGreaterThan(32);
  });
});
