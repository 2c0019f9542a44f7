import { distance, type Entity } from "keelstone";
import { expect, onTestFinished, test } from "vitest";
import { RegionSearch } from "../src/space/region-search.ts";
import { overlaps, playground, record } from "./playground.ts";

test("two bodies in one spot ease apart evenly and fall asleep", async () => {
  const { rig, world } = await playground();
  const [a, b] = [0, 1].map(() => world.spawn("walker", { at: [0, 0, 0] }));
  rig.step();
  expect(overlaps(a.box, b.box)).toBe(true);
  expect(distance(a.position, [0, 0, 0])).toBeLessThanOrEqual(0.125);
  rig.step(30);
  expect(overlaps(a.box, b.box)).toBe(false);
  expect([a.position[0] + b.position[0], a.position[2] + b.position[2]]).toEqual([0, 0]);
  expect([a.asleep, b.asleep]).toEqual([true, true]);
});

test("a walker shoulders past a sleeper, and passes through one that does not push", async () => {
  const { rig, world } = await playground();
  const sleeper = world.spawn("walker", { at: [3, 0, 0.125] });
  const ghost = world.spawn("ghost", { at: [2, 0, 0.125] });
  rig.until(() => sleeper.asleep, 5);
  const walker = world.spawn("walker", { at: [0, 0, 0] });
  walker.walk([2, 0]);
  rig.step(90);
  expect(walker.position[0]).toBeGreaterThan(sleeper.position[0]);
  expect(sleeper.box.min[2]).toBeGreaterThanOrEqual(walker.box.max[2]);
  expect(sleeper.position[2]).toBeGreaterThan(0.125);
  expect(ghost.position).toEqual([2, 0, 0.125]);
});

test("the smaller body gives more way", async () => {
  const { rig, world } = await playground();
  const giant = world.spawn("walker", { at: [0, 0, 0], size: [4, 6] });
  const small = world.spawn("walker", { at: [1, 0, 0] });
  rig.step(40);
  expect(small.position[0]).toBeGreaterThan(2.2);
  expect(giant.position[0]).toBeGreaterThan(-0.05);
});

test("a body is no floor for another", async () => {
  const { rig, world } = await playground();
  world.spawn("walker", { at: [0, 0, 0], size: [8, 1] });
  const dropped = world.spawn("walker", { at: [0.25, 2, 0] });
  rig.until(() => dropped.grounded, 30);
  expect(dropped.position[1]).toBe(0);
});

const departures: [string, (body: Entity) => void][] = [
  ["despawns", (body) => body.despawn()],
  ["is teleported", (body) => body.teleport([9, 0, 9])],
  ["shrinks", (body) => body.resize([0.1, 0.1])],
  ["stops pushing", (body) => body.setMovement({ pushes: false })],
];
test.each(departures)("a body held between two others moves when one %s", async (_, depart) => {
  const { rig, world } = await playground();
  world.fill([-2, 0, -1], [1, 3, 1], "stone");
  world.fill([-1, 0, 0], [0, 3, 0], "air");
  const [left, middle, right] = [-0.5, 0, 0.5].map((x) => world.spawn("walker", { at: [x, 0, 0.5], size: [1, 2] }));
  rig.step(10);
  expect(middle.position[0]).toBe(0);
  depart(right);
  rig.step(30);
  expect(overlaps(left.box, middle.box)).toBe(false);
});

test("a player who stands still and grows into a sleeping body pushes it away", async () => {
  const { rig, world } = await playground();
  const sleeper = world.spawn("walker", { at: [5, 0, 5] });
  await rig.join("ann", { at: [6, 0, 5] });
  const [player] = world.players();
  rig.step(10);
  player.resize([3, 3]);
  rig.step(30);
  expect(overlaps(player.box, sleeper.box)).toBe(false);
  expect(sleeper.position[0]).toBeLessThan(5);
});

test("a heap of bodies that do not push leaves the pushing of others as it was", async () => {
  async function parting(heap: number) {
    const { rig, world } = await playground();
    const [body] = [1.75, 2].map((x) => world.spawn("walker", { at: [x, 0, 2] }));
    for (let done = 0; done < heap; done++) world.spawn("ghost", { at: [2, 0, 2] });
    return record(rig, 20, () => body.position);
  }
  expect(await parting(500)).toEqual(await parting(0));
});

test("each of 10,000 bodies in one spot looks at a bounded number of others, and they spread out", async () => {
  const { rig, world } = await playground();
  const bodies = Array.from({ length: 10_000 }, () => world.spawn("walker", { at: [0, 0, 0] }));
  const search = RegionSearch.prototype as unknown as {
    count: number;
    keepMeeting(first: number, layers: Uint8Array): void;
  };
  const { keepMeeting } = search;
  let looks = 0;
  search.keepMeeting = function (first, layers) {
    looks += this.count - first;
    keepMeeting.call(this, first, layers);
  };
  onTestFinished(() => {
    search.keepMeeting = keepMeeting;
  });
  const perBody = record(rig, 6, () => {
    const mean = looks / bodies.length;
    looks = 0;
    return mean;
  });
  expect(Math.min(...perBody)).toBeGreaterThan(20);
  expect(Math.max(...perBody)).toBeLessThanOrEqual(4 * 64);
  expect(bodies.filter((body) => distance(body.position, [0, 0, 0]) > 0.25).length).toBeGreaterThan(5000);
});
