import { type Box, type Entity, Random, type Vec3 } from "keelstone";
import { describe, expect, test } from "vitest";
import { type BlockName, isOnLattice, minus, ORIGIN, overlaps, playground, plus, scatter } from "./playground.ts";

const SHAPES: BlockName[] = ["stone", "stone", "slab", "stair", "trapdoor", "film", "fence", "peg"];
const EVERYTHING: BlockName[] = [...SHAPES, "ice", "ice", "spring", "cushion", "ladder", "trellis"];
const WIDTHS = [0.05, 0.25, 0.6, 0.6, 1, 1.4, 2.5];
const HEIGHTS = [0.1, 0.5, 1, 1.8, 1.8, 2.9];

interface Run {
  seed: number;
  blocks: BlockName[];
  blockCount?: number;
  bodyCount?: number;
  /** The pen runs this far each way from the origin. */
  reach?: number;
  ticks?: number;
  /** The chance that a body is told something new in a tick. */
  liveliness?: number;
  origin?: Vec3;
  /** Game code also edits blocks, and teleports, resizes and replaces bodies, which can bury them. */
  meddles?: boolean;
  shufflesSlots?: boolean;
  keepsAwake?: boolean;
  watch?: (bodies: Entity[], solids: Box[]) => void;
}

/** Runs random bodies in a walled pen of random blocks, and returns their motion relative to the origin. */
async function run(options: Run) {
  const { seed, blocks, blockCount = 260, bodyCount = 30, reach = 7, ticks = 240, origin = ORIGIN } = options;
  const { rig, world } = await playground(origin);
  const random = new Random(seed);
  const at = (x: number, y: number, z: number) => plus(origin, [x, y, z]);
  world.fill(at(-reach - 1, 0, -reach - 1), at(reach, 12, reach), "stone");
  world.fill(at(-reach, 0, -reach), at(reach - 1, 11, reach - 1), "air");
  const cells = { min: at(-reach, 0, -reach), max: at(reach - 1, 4, reach - 1) };
  const placed = scatter(world, random, blocks, blockCount, cells);
  const solids = placed.filter(({ name }) => name !== "ladder").flatMap(({ boxes }) => boxes);
  solids.push({ min: at(-99, -9, -99), max: at(99, 0, 99) });

  // Both orders use up the same ids, and only the free slots come out differently.
  const spares = Array.from({ length: 2 * bodyCount }, () => world.spawn("ghost", { at: origin }));
  const order = new Random(seed + 1);
  const keyed = spares.map((spare) => ({ spare, key: options.shufflesSlots ? order.next() : 0 }));
  for (const { spare } of keyed.sort((a, b) => a.key - b.key)) spare.despawn();

  // Quarters of a block make for ties and flush faces, and are the same numbers at any origin.
  const across = () => random.int(6 - 4 * reach, 4 * reach - 6) / 4;
  const size = () => [random.pick(WIDTHS), random.pick(HEIGHTS)] as const;
  const spawn = () =>
    world.spawn("walker", {
      at: at(across(), 6, across()),
      size: size(),
      movement: {
        stepHeight: random.pick([0, 0.5, 1, 1, 2.5]),
        climbs: random.pick(["ladders", "ladders", "nothing", "walls"]),
        flies: random.next() < 0.08,
        pushes: random.next() < 0.85,
      },
    });
  const bodies = Array.from({ length: bodyCount }, spawn);
  const speed = (most: number) => random.pick([0, most, -most, random.between(-most, most)]);
  const orders: ((body: Entity, index: number) => unknown)[] = [
    (body) => body.walk([speed(5), speed(5)]),
    (body) => body.walk([speed(5), speed(5)]),
    (body) => body.walk([speed(40), speed(40)]),
    (body) => body.walk([0, 0]),
    (body) => body.walk([0, 0]),
    (body) => body.jump(),
    (body) => body.crouch(random.next() < 0.5),
    (body) => body.setVelocity([speed(200), speed(200), speed(200)]),
  ];
  if (options.meddles) {
    orders.push(
      (body) => body.teleport(at(across(), random.int(0, 3), across())),
      (body) => body.resize(size()),
      (body) => body.setMovement({ pushes: !body.movement.pushes }),
      () => scatter(world, random, blocks, Math.min(1, blockCount), cells),
      (body) => world.setBlock(plus(body.position.map(Math.floor) as Vec3, [0, -1, 0]), "air"),
      (body, index) => {
        body.despawn();
        bodies[index] = spawn();
      },
    );
  }

  const motion: string[] = [];
  let sleeps = 0;
  for (let tick = 0; tick < ticks; tick++) {
    bodies.forEach((body, index) => {
      // A buried body can come out beyond the pen, where the loaded ground ends at a different place in each run.
      if (minus(body.position, origin).some((part) => Math.abs(part) > 13)) body.teleport(at(0, 6, 0));
      if (random.next() < (options.liveliness ?? 0.15)) random.pick(orders)(body, index);
    });
    if (options.keepsAwake) for (const body of bodies) body.setMovement({});
    rig.step();
    options.watch?.(bodies, solids);
    for (const [index, body] of bodies.entries()) {
      const { position, velocity, grounded, crouching } = body;
      motion.push(`tick ${tick} body ${index}: ${minus(position, origin)} ${velocity} ${grounded} ${crouching}`);
      sleeps += +body.asleep;
    }
  }
  return { motion, sleeps };
}

async function expectSameMotion(base: Run, change: Partial<Run>) {
  const [first, second] = [await run(base), await run({ ...base, ...change })];
  const at = first.motion.findIndex((line, index) => line !== second.motion[index]);
  expect(second.motion[at], `seed ${base.seed}`).toBe(first.motion[at]);
  return first;
}

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const seeds = (count: number) => Array.from({ length: count * SCALE }, (_, index) => index + 1);
/** In this run a crouching body rounds a corner and is turned back from an edge in one step. */
const CROUCHES_ROUND_A_CORNER = 59;
const CROWD = { blocks: SHAPES, blockCount: 6, bodyCount: 520, reach: 3, ticks: 40 };

describe("among random blocks", () => {
  test("bodies never overlap a solid box, stay on the lattice, and are grounded only on a floor", async () => {
    const seen = { crouching: 0, onShapes: 0, flushWithSides: 0 };
    for (const seed of [...seeds(11), CROUCHES_ROUND_A_CORNER]) {
      const watch = (bodies: Entity[], solids: Box[]) => {
        for (const body of bodies) {
          const { box } = body;
          const around = { min: plus(box.min, [-1e-9, -1e-9, -1e-9]), max: plus(box.max, [1e-9, 0, 1e-9]) };
          const touched = solids.filter((solid) => overlaps(solid, around));
          const isHeld = touched.some((solid) => overlaps(solid, { ...box, min: plus(box.min, [0, -1e-9, 0]) }));
          const isSound = isOnLattice(body) && (isHeld || !body.grounded);
          if (!isSound || touched.some((solid) => overlaps(solid, box))) {
            expect.fail(`seed ${seed}: ${JSON.stringify({ box, touched })}`);
          }
          seen.crouching += +body.crouching;
          seen.onShapes += +(body.grounded && !Number.isInteger(box.min[1]));
          seen.flushWithSides += +touched.some((solid) => solid.max[1] > box.min[1]);
        }
      };
      await run({ seed, blocks: seed % 2 ? SHAPES : EVERYTHING, watch });
    }
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(5000);
  });

  const far: Vec3[] = [
    [30_000_000, 0, 0],
    [-30_000_013, 29_999_997, 30_000_021],
    [11, -30_000_002, -33_554_300],
  ];
  test.each(far)("the same run gives the same motion at %d, %d, %d as at the origin", async (...origin) => {
    for (const seed of seeds(2)) {
      await expectSameMotion({ seed, blocks: seed % 2 ? EVERYTHING : ["stone"], meddles: true }, { origin });
    }
  });

  test("motion does not depend on which slots the bodies are in", async () => {
    for (const seed of seeds(2)) {
      await expectSameMotion({ seed, blocks: EVERYTHING, meddles: true, liveliness: 0.03 }, { shufflesSlots: true });
    }
  });

  test("sleeping and cruising give the motion of bodies that are woken in every tick", async () => {
    for (const seed of seeds(6)) {
      const blocks: BlockName[] = seed % 3 ? ["stone"] : EVERYTHING;
      const base = { seed, blocks, blockCount: 50, reach: 5, meddles: true, liveliness: 0.02, ticks: 300 };
      const { sleeps, motion } = await expectSameMotion(base, { keepsAwake: true });
      expect(sleeps / motion.length).toBeGreaterThan(0.1);
    }
  });
});

describe("in a dense crowd", () => {
  test("motion does not depend on which slots the bodies are in", async () => {
    for (const seed of seeds(1)) await expectSameMotion({ ...CROWD, seed, meddles: true }, { shufflesSlots: true });
  });

  test("sleeping changes nothing", async () => {
    for (const seed of seeds(1)) {
      await expectSameMotion({ ...CROWD, seed, liveliness: 0.002, ticks: 70 }, { keepsAwake: true });
    }
  });

  test("the same run gives the same motion far away", async () => {
    await expectSameMotion({ ...CROWD, seed: 1 }, { origin: [30_000_000, 30_000_000, -30_000_000] });
  });
});
