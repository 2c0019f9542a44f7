import { type Box, type Hull, Random, type Vec3 } from "keelstone";
import { expect, test } from "vitest";
import { boatyard, expectNear, toLocal, toWorld } from "./boatyard.ts";
import { minus, plus, scatter } from "./playground.ts";

const ROUNDS = 150 * Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const AXES = [0, 1, 2];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) =>
  AXES.map((axis) => a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3]);

function entry(from: Vec3, direction: Vec3, { min, max }: Box): number {
  const times = AXES.map((axis) => [min, max].map((face) => (face[axis] - from[axis]) / direction[axis]));
  const enters = Math.max(0, ...times.map((pair) => Math.min(...pair)));
  return enters <= Math.min(...times.map((pair) => Math.max(...pair))) ? enters : Infinity;
}

const gap = (point: Vec3, { min, max }: Box) =>
  Math.hypot(...AXES.map((axis) => Math.max(min[axis] - point[axis], 0, point[axis] - max[axis])));

const cornersOf = (hull: Hull | undefined, { min, max }: Box) =>
  Array.from({ length: 8 }, (_, bits) =>
    toWorld(hull, AXES.map((axis) => ((bits >> axis) & 1 ? max : min)[axis]) as Vec3),
  );

/** The least overlap of two sets of corners along any axis that could part them. */
function overlapOf(a: Vec3[], b: Vec3[]): number {
  const [first, second] = [a, b].map((corners) => [1, 2, 4].map((at) => minus(corners[at], corners[0])));
  const axes = [...first, ...second, ...first.flatMap((edge) => second.map((other) => cross(edge, other)))];
  let least = Infinity;
  for (const axis of axes.filter((each) => dot(each, each) > 1e-14)) {
    const [p, q] = [a, b].map((corners) => corners.map((corner) => dot(corner, axis) / Math.hypot(...axis)));
    least = Math.min(least, Math.max(...p) - Math.min(...q), Math.max(...q) - Math.min(...p));
    if (least < 0) break;
  }
  return least;
}

test("rays, boxes, spheres and nearest agree with brute force over moving hulls and their riders", async () => {
  const { rig, world } = await boatyard();
  const random = new Random(7);
  const vector = (reach) => AXES.map(() => random.between(-reach, reach)) as Vec3;
  const hulls = [-9, 0, 9].map((x) => world.spawnHull({ at: [x, 16, 0], yaw: x, roll: x / 5, pitch: 0.2 }));
  const grids = [undefined, ...hulls];
  const nameOf = ({ entity, hull, cell }) => (entity ? `entity ${entity.id}` : `${hull?.id} ${cell}`);
  const blocks = grids.flatMap((hull) => {
    const cells = hull ? { min: [-3, -3, -3], max: [2, 2, 2] } : { min: [-9, 12, 6], max: [9, 20, 8] };
    const placed = scatter(hull ?? world, random, ["stone", "slab", "stair", "fence", "peg"], 25, cells);
    return placed.map(({ cell, boxes }) => ({ name: nameOf({ hull, cell }), hull, boxes }));
  });
  const bodies = Array.from({ length: 24 }, () => world.spawn("ghost", { at: [0, 9, 0], movement: { flies: true } }));
  const seen = { rayRiders: 0, rayHullBlocks: 0, inBoxes: 0, inSpheres: 0, nearRiders: 0, nearHullBlocks: 0 };
  const mask = ["blocks", "ghost"];

  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, hull] of hulls.entries()) {
      hull.drive({ velocity: plus(vector(3), minus([9 * index - 9, 16, 0], hull.position)), spin: vector(2) });
    }
    rig.step();
    if (round % 7 === 0) random.pick(hulls).teleport(plus([0, 16, 0], vector(3)));
    for (const body of round === 0 ? bodies : [random.pick(bodies)])
      body.teleport(vector(4), { on: random.pick(hulls) });
    const things = [
      ...blocks,
      ...bodies.map((entity) => ({ name: nameOf({ entity }), hull: entity.hull, boxes: [entity.box] })),
    ];
    const measured = (measure, limit) =>
      things
        .map(({ name, hull, boxes }) => ({ name, distance: Math.min(...boxes.map((box) => measure(hull, box))) }))
        .filter(({ distance }) => distance <= limit)
        .sort((a, b) => a.distance - b.distance);
    const names = (list) => list.map(({ name }) => name).sort();
    const found = ({ entities, blocks }) =>
      [...entities.map((entity) => nameOf({ entity })), ...blocks.map(nameOf)].sort();
    const point = plus(random.pick(hulls).position, vector(4));

    const from = plus(point, vector(3));
    const length = Math.hypot(...minus(point, from));
    const direction = minus(point, from).map((part) => part / length) as Vec3;
    const along = (hull, box) =>
      entry(toLocal(hull, from), minus(toLocal(hull, plus(from, direction)), toLocal(hull, from)), box);
    const ray = { from, direction, distance: 7, mask };
    const hits = world.raycastAll(ray).filter(({ hull, cell }) => hull || !cell || cell[1] >= 0);
    const crossed = measured(along, ray.distance);
    expect(hits.map(nameOf).sort()).toEqual(names(crossed));
    expect(world.raycast(ray)?.distance).toBe(hits[0]?.distance);
    for (const [index, hit] of hits.entries()) {
      const frame = hit.hull ?? hit.entity?.hull;
      expectNear([hit.distance], [crossed[index].distance], 1e-9);
      expectNear(
        hit.point,
        plus(
          from,
          direction.map((part) => part * hit.distance),
        ),
        1e-9,
      );
      expectNear(hit.normal, minus(toWorld(frame, hit.localNormal), toWorld(frame, [0, 0, 0])), 1e-9);
      if (frame) seen[hit.entity ? "rayRiders" : "rayHullBlocks"]++;
    }

    const sphere = { centre: point, radius: random.between(0, 4), mask };
    const within = measured((hull, box) => gap(toLocal(hull, point), box), sphere.radius);
    const nearest = world.nearest(sphere);
    expect(found(world.querySphere(sphere))).toEqual(names(within));
    expectNear([nearest?.distance ?? -1], [within[0]?.distance ?? -1], 1e-9);
    seen.inSpheres += within.length;
    seen.nearRiders += +!!nearest?.entity?.hull;
    seen.nearHullBlocks += +!!nearest?.hull;

    const on = random.pick(grids);
    const region = { min: toLocal(on, point), max: plus(toLocal(on, point), vector(3).map(Math.abs)) };
    const corners = cornersOf(on, region);
    const inside = found(world.queryBox({ ...region, on, mask }));
    const overlapping = measured((hull, box) => -overlapOf(corners, cornersOf(hull, box)), 0);
    expect(names(overlapping)).toEqual(expect.arrayContaining(inside));
    expect(inside).toEqual(expect.arrayContaining(names(overlapping.filter(({ distance }) => distance < -1 / 4096))));
    seen.inBoxes += inside.length;
  }
  for (const [name, count] of Object.entries(seen)) expect(count, name).toBeGreaterThan(10);
});

test("fluids are on their own layer, in the terrain and in a hull", async () => {
  const { world } = await boatyard();
  world.setBlock([0, 0, 0], "water");
  const hull = world.spawnHull({ at: [0, 5, 0] });
  hull.setBlock([0, 0, 0], "brine");
  const met = (mask) => world.raycastAll({ from: [0.5, 9, 0.5], direction: [0, -1, 0], distance: 9.5, mask });
  expect(met(["blocks"]).map(({ block }) => block)).toEqual(["stone"]);
  expect(met(["fluids"])).toMatchObject([{ block: "brine", hull: { id: hull.id } }, { block: "water" }]);
  expect(world.nearest({ centre: [0.5, 0, 3], radius: 9, mask: ["fluids"] })).toMatchObject({
    block: "water",
    distance: 2,
  });
});

test("nearest says when ground that is not loaded lies nearer than its answer", async () => {
  const { world } = await boatyard();
  const walker = world.spawn("walker", { at: [70, 1, 0] });
  const near = (centre, radius, mask = ["blocks", "walker"]) => world.nearest({ centre, radius, mask });
  expect(near([60, 3, 0], 20)).toMatchObject({ block: "stone", distance: 3, unloaded: false });
  expect(near([67, 4, 0], 20)).toMatchObject({ entity: { id: walker.id }, unloaded: false });
  expect(near([80, 2, 0], 20)).toMatchObject({ entity: { id: walker.id }, unloaded: true });
  expect(near([80, 2, 0], 20, ["walker"])).toMatchObject({ unloaded: false });
  expect(near([500.5, 2, 0.5], 20)).toEqual({ distance: 2, cell: [500, -1, 0], unloaded: true });
  expect(near([500, 30, 0], 20)).toBeUndefined();
});
