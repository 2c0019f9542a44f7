import { Pacer } from "keelstone/server";
import { expect, test } from "vitest";
import { playground, record } from "./playground.ts";

/** The default of 28, as the lattice rounds half a tick's worth of it. */
const GRAVITY = (Math.round((28 / 1800) * 2 ** 24) / 2 ** 24) * 1800;
const energy = (y: number, speed: number) => GRAVITY * y + (speed * speed) / 2;

test("a stall of the host does not change a bounce under a roof, and no bounce gains energy", async () => {
  async function path(stallMs: number) {
    const { rig, world } = await playground();
    world.setBlock([0, -1, 0], "spring");
    world.setBlock([0, 5, 0], "stone");
    const body = world.spawn("walker", { at: [0.5, 2, 0.5], velocity: [0, -30, 0] });
    const states: [y: number, speed: number][] = [];
    const pacer = new Pacer(0);
    for (let nowMs = 0; states.length < 300; nowMs += nowMs === 1000 ? 1 + stallMs : 1) {
      pacer.run(nowMs, () => {
        rig.step();
        states.push([body.position[1], body.velocity[1]]);
      });
    }
    return states;
  }
  const steady = await path(0);
  expect(await path(500)).toEqual(steady);
  expect(steady.filter(([y, speed]) => y === 0 && speed > 0).length).toBeGreaterThan(8);
  expect(Math.max(...steady.map(([y]) => y))).toBeCloseTo(5 - 1.8, 2);
  const energies = [energy(2, 30), ...steady.map(([y, speed]) => energy(y, speed))];
  expect(Math.max(...energies.slice(1).map((now, tick) => now - energies[tick]))).toBeLessThan(1e-11);
});

test("a full bounce returns a body to the height that it fell from, for as long as it goes on", async () => {
  const { rig, world } = await playground();
  world.setBlock([0, -1, 0], "spring");
  const body = world.spawn("walker", { at: [0.5, 4, 0.5] });
  const heights = record(rig, 3000, () => body.position[1]);
  expect(Math.max(...heights)).toBeLessThanOrEqual(4);
  expect(Math.max(...heights.slice(-60))).toBeGreaterThan(3.99);
});

test("half a bounce returns a quarter of the height, and dies away", async () => {
  const { rig, world } = await playground();
  world.setBlock([0, -1, 0], "cushion");
  const body = world.spawn("walker", { at: [0.5, 8, 0.5] });
  rig.until(() => body.velocity[1] > 0, 60);
  expect(Math.max(...record(rig, 90, () => body.position[1]))).toBeCloseTo(2, 2);
  expect([body.grounded, body.asleep]).toEqual([true, true]);
});

test("a crouching body lands on a spring without a bounce", async () => {
  const { rig, world } = await playground();
  world.setBlock([0, -1, 0], "spring");
  const body = world.spawn("walker", { at: [0.5, 4, 0.5] });
  body.crouch();
  expect(Math.max(...record(rig, 40, () => body.velocity[1]))).toBe(0);
  expect(body.grounded).toBe(true);
});
