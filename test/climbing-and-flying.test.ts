import type { MovementSettings } from "keelstone";
import { describe, expect, test } from "vitest";
import { playground, record, TALL } from "./playground.ts";

/** A cliff 5 high from x = 2 on, with a body before it. */
async function cliff(face: "ladder" | "trellis" | "bare", movement: Partial<MovementSettings> = {}) {
  const { rig, world } = await playground();
  world.fill([2, 0, -3], [30, 4, 3], "stone");
  if (face === "ladder") world.fill([1, 0, 0], [1, 4, 0], "ladder");
  if (face === "trellis") world.fill([2, 0, 0], [2, 4, 0], "trellis");
  return { rig, world, body: world.spawn("walker", { at: [0.5, 0, 0.5], movement }) };
}

describe.each(["ladder", "trellis"] as const)("on a %s", (face) => {
  test("a body that walks at it goes up at climbSpeed and over the top", async () => {
    const { rig, body } = await cliff(face);
    body.walk([4, 0]);
    rig.until(() => body.position[1] > 2, 60);
    expect(body.velocity[1]).toBeCloseTo(3, 5);
    rig.step(60);
    expect([body.position[1], body.grounded]).toEqual([5, true]);
    expect(body.position[0]).toBeGreaterThan(4);
  });

  test("a body holds on while it crouches, and otherwise slides down at climbSpeed", async () => {
    const { rig, body } = await cliff(face);
    body.walk([4, 0]);
    rig.until(() => body.position[1] > 3, 60);
    body.walk([0, 0]);
    body.crouch();
    rig.step(2);
    const held = body.position;
    rig.step(30);
    expect(body.position).toEqual(held);
    body.crouch(false);
    rig.step(10);
    expect(body.position[1]).toBeCloseTo(held[1] - 1, 5);
    rig.step(30);
    expect([body.position[1], body.grounded]).toEqual([0, true]);
    body.crouch();
    expect(record(rig, 3, () => body.grounded)).toEqual([true, true, true]);
  });

  test("a body that climbs nothing stays at the foot", async () => {
    const { rig, body } = await cliff(face, { climbs: "nothing" });
    body.walk([4, 0]);
    rig.step(40);
    expect([body.box.max[0], body.position[1]]).toEqual([2, 0]);
  });
});

test("a body climbs a hanging ladder by jumping, and falls when it walks off the side", async () => {
  const { rig, world } = await playground();
  world.fill([0, 0, 0], [0, 9, 0], "ladder");
  const body = world.spawn("walker", { at: [0.5, 0, 0.5] });
  rig.step();
  record(rig, 50, () => body.jump());
  expect(body.position[1]).toBeGreaterThan(4.7);
  body.walk([0, 4]);
  expect(Math.min(...record(rig, 40, () => body.velocity[1]))).toBeLessThan(-10);
});

test("only a wall climber goes up a bare wall, and it falls when it lets go", async () => {
  const { rig, world, body } = await cliff("bare", { climbs: "walls" });
  const [quitter, walker] = [{ climbs: "walls" } as const, {}].map((movement) =>
    world.spawn("ghost", { at: [0.5, 0, 2.5], movement }),
  );
  for (const each of [body, quitter, walker]) each.walk([4, 0]);
  rig.until(() => quitter.position[1] > 3, 60);
  quitter.walk([0, 0]);
  rig.step(60);
  expect([body, quitter, walker].map((each) => each.position[1])).toEqual([5, 0, 0]);
});

test("a flying body hovers, steers on three axes, stops at a roof, and falls when it can fly no more", async () => {
  const { rig, world } = await playground();
  world.fill([-20, 10, -20], [20, 10, 20], "stone");
  const body = world.spawn("walker", { at: [0.5, 3, 0.5], movement: { flies: true } });
  rig.step(10);
  expect([body.position, body.asleep]).toEqual([[0.5, 3, 0.5], true]);
  body.fly([3.75, 7.5, -3.75]);
  rig.step(10);
  expect(body.velocity).toEqual([3.75, 7.5, -3.75]);
  rig.step(30);
  expect(body.position[1]).toBe(10 - TALL);
  body.setMovement({ flies: false });
  rig.step(40);
  expect(body.grounded).toBe(true);
  expect(() => body.fly([0, 1, 0])).toThrow(/cannot fly/);
});
