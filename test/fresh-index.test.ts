import { type Box, type Entity, type Hit, Random, type Vec3 } from "keelstone";
import { expect, test } from "vitest";
import { BLOCKS, type BlockName, overlaps, type Placed, playground, plus, scatter } from "./playground.ts";

const AXES = [0, 1, 2];
const LAYERS = ["walker", "ghost", "team0", "team31", "team32", "team255", "team256", "team299"];
const ROUNDS = 250 * Number(process.env.KEELSTONE_TEST_SCALE ?? 1);

/** The slab method, with the documented rule for a ray that runs along a face or leaves one. */
function entry(from: Vec3, direction: Vec3, { min, max }: Box): number {
  const scale = 1 / Math.sqrt(direction.reduce((sum, part) => sum + part * part, 0));
  let [near, far] = [0, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0) {
      if (from[axis] < min[axis] || from[axis] >= max[axis]) return Infinity;
      continue;
    }
    const per = 1 / (direction[axis] * scale);
    const [low, high] = [(min[axis] - from[axis]) * per, (max[axis] - from[axis]) * per];
    near = Math.max(near, Math.min(low, high));
    far = Math.min(far, Math.max(low, high));
  }
  return far > 0 && near <= far ? near : Infinity;
}

function squaredGap([x, y, z]: Vec3, { min, max }: Box): number {
  const dx = Math.max(min[0] - x, 0, x - max[0]);
  const dy = Math.max(min[1] - y, 0, y - max[1]);
  const dz = Math.max(min[2] - z, 0, z - max[2]);
  return dx * dx + dy * dy + dz * dz;
}

const nameOf = (found: { entity?: Entity | undefined; cell?: Vec3 | undefined; block?: string | undefined }) =>
  found.entity ? `entity ${found.entity.id}` : `${found.block} ${found.cell}`;

const origins: Vec3[] = [
  [0, 0, 0],
  [4096, -13, -4096],
  [-30_000_000, 30_000_007, 33_554_000],
];

test.each(origins)("around %d, %d, %d every query agrees with brute force straight after any change", async (...at) => {
  const { rig, world } = await playground(at);
  const random = new Random(Math.abs(at[0]) + 1);
  // All of it is in the open sky, so that the scattered blocks are the only ones within reach.
  const centre = plus(at, [0, 256, 0]);
  world.keepLoaded("scene", plus(centre, [-9, -9, -9]), plus(centre, [9, 9, 9]));
  const cells = { min: plus(centre, [-8, -4, -8]), max: plus(centre, [7, 9, 7]) };
  const blocks = new Map<string, Placed>();
  const build = (count: number) => {
    for (const block of scatter(world, random, Object.keys(BLOCKS) as BlockName[], count, cells)) {
      blocks.set(`${block.cell}`, block);
    }
  };
  build(400);

  const number = (reach: number) => {
    const value = random.between(-reach, reach);
    return random.pick([value, Math.round(value), Math.round(value), Math.round(2 * value) / 2]);
  };
  const point = (reach = random.pick([6, 12, 70])) => plus(centre, [number(reach), number(reach), number(reach)]);
  const extent = () => random.pick([0.1, 0.5, 1, 1, 2, 2, 2.01, 5, 12, 12.1, 64, random.between(0.1, 30)]);
  const movement = { gravity: 0, pushes: false };
  const spawn = () =>
    world.spawn(random.pick(["walker", "ghost"]), { at: point(), size: [extent(), extent()], movement });
  const changes: ((entity: Entity) => unknown)[] = [
    spawn,
    (entity) => (world.entities().length > 40 ? entity.despawn() : spawn()),
    (entity) => entity.teleport(point()),
    (entity) => entity.resize([extent(), extent()]),
    (entity) => entity.setLayer(random.pick(LAYERS)),
    (entity) => {
      entity.setVelocity([number(300), number(300), number(300)]);
      rig.step();
      entity.setVelocity([0, 0, 0]);
    },
    () => build(1),
    () => {
      const { cell } = random.pick([...blocks.values()]);
      world.setBlock(cell, "air");
      blocks.delete(`${cell}`);
    },
  ];
  for (let done = 0; done < 60; done++) spawn().setLayer(random.pick(LAYERS));

  const seen = { rayEntities: 0, rayBlocks: 0, ties: 0, inBoxes: 0, inSpheres: 0, nearBlocks: 0, nearEntities: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const changed = random.pick(world.entities());
    random.pick(changes)(changed);
    const mask = [...LAYERS.filter(() => random.next() < 0.5), ...(random.next() < 0.7 ? ["blocks"] : [])];
    const ignore = random.next() < 0.3 ? random.pick(world.entities()) : undefined;
    const things = [
      ...world
        .entities()
        .filter((entity) => entity !== ignore && mask.includes(entity.layer))
        .map((entity) => ({ name: nameOf({ entity }), boxes: [entity.box] })),
      ...(mask.includes("blocks") ? [...blocks.values()] : []).map(({ name, cell, boxes }) => ({
        name: nameOf({ block: name, cell }),
        boxes,
      })),
    ];
    /** Nearest first. The sort is stable, so equals stay as entities by id and then blocks. */
    const measured = (measure: (box: Box) => number, limit: number) =>
      things
        .map(({ name, boxes }) => ({ name, distance: Math.min(...boxes.map(measure)) }))
        .filter(({ distance }) => distance <= limit)
        .sort((a, b) => a.distance - b.distance);
    const expectFirst = (
      found: Omit<Hit, "point" | "normal" | "unloaded"> | undefined,
      all: ReturnType<typeof measured>,
    ) => {
      expect(found?.distance).toBe(all[0]?.distance);
      if (found === undefined) return;
      const equals = all.filter(({ distance }) => distance === found.distance).map(({ name }) => name);
      expect(equals[0].startsWith("entity") ? [equals[0]] : equals).toContain(nameOf(found));
      seen.ties += +(equals.length > 1);
    };
    const near = () => (changed.exists && random.next() < 0.3 ? changed.box[random.pick(["min", "max"])] : point());
    const isAloft = (place: Vec3) => Math.abs(place[1] - centre[1]) < 140;

    for (let cast = 0; cast < 6; cast++) {
      const from = near();
      const aim = point(8);
      const direction = random.pick([
        AXES.map(() => random.int(-1, 1)),
        AXES.map(() => random.int(-2, 2)),
        AXES.map(() => random.pick([0, -0, 1e-17, -1e-9, 1, -1])),
        AXES.map((axis) => aim[axis] - from[axis]),
      ]) as Vec3;
      if (!isAloft(from) || direction.every((part) => part === 0)) continue;
      const query = { from, direction, distance: random.pick([0, 1, 3, 20, 110, 110]), mask, ignore };
      const expected = measured((box) => entry(from, direction, box), query.distance);
      const hits = world.raycastAll(query);
      const lines = (list: { name: string; distance: number }[]) => list.map((hit) => `${hit.name} ${hit.distance}`);
      const got = hits.map((hit) => ({ name: nameOf(hit), distance: hit.distance }));
      expect(lines(got).sort(), `${from} along ${direction}`).toEqual(lines(expected).sort());
      expect(got.map(({ distance }) => distance)).toEqual(expected.map(({ distance }) => distance));
      expect(world.raycast(query)).toEqual(hits[0]);
      expectFirst(hits[0], expected);
      for (const hit of hits) seen[hit.entity ? "rayEntities" : "rayBlocks"]++;
    }

    const expectContents = (contents: ReturnType<typeof world.queryBox>, names: string[]) => {
      const isEntity = (name: string) => name.startsWith("entity");
      expect(contents.entities.map((entity) => nameOf({ entity })).sort()).toEqual(names.filter(isEntity).sort());
      expect(contents.blocks.map(nameOf).sort()).toEqual(names.filter((name) => !isEntity(name)).sort());
      expect(contents.unloaded).toBe(false);
      return names.length;
    };
    const namesWhere = (meets: (box: Box) => boolean) =>
      things.filter(({ boxes }) => boxes.some(meets)).map(({ name }) => name);
    const min = near();
    if (!isAloft(min)) continue;
    const reach = random.pick([1, 6, 6, 60]);
    const region = { min, max: plus(min, AXES.map(() => Math.abs(number(reach))) as Vec3) };
    seen.inBoxes += expectContents(
      world.queryBox({ ...region, mask, ignore }),
      namesWhere((box) => overlaps(box, region)),
    );
    const sphere = { centre: min, radius: Math.abs(number(reach)), mask, ignore };
    const isInSphere = (box: Box) => squaredGap(min, box) <= sphere.radius * sphere.radius;
    seen.inSpheres += expectContents(world.querySphere(sphere), namesWhere(isInSphere));
    const nearest = world.nearest(sphere);
    expectFirst(
      nearest,
      measured((box) => (isInSphere(box) ? Math.sqrt(squaredGap(min, box)) : Infinity), Number.MAX_VALUE),
    );
    if (nearest) seen[nearest.entity ? "nearEntities" : "nearBlocks"]++;
  }
  for (const [name, count] of Object.entries(seen)) expect(count, name).toBeGreaterThan(10);
});
