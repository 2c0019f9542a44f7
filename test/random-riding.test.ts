import { type Box, type Entity, type Hull, Random, type Vec3 } from "keelstone";
import { expect, test } from "vitest";
import { boatyard, boxIn, centreOf, DEGREE, depthOf, toLocal, toWorld } from "./boatyard.ts";
import { type BlockName, boxesOf, load, minus } from "./playground.ts";

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const SEEDS = 4 * SCALE;
const BODIES = 50;
const TICKS = 500;
/** The promised 2^-16, and the rounding of a converted centre to the lattice. */
const ALLOWED_DEPTH = 2 ** -16 + 2 ** -23;
const PEN = 18;
const SIZES = [
  [0.25, 0.25],
  [0.6, 1.8],
  [0.6, 1.8],
  [1, 1],
  [1.4, 0.9],
  [0.9, 2.9],
] as const;
const CLUTTER: BlockName[] = ["stone", "stone", "slab", "slab", "stair", "trapdoor", "ice"];

/** The test's own record of a grid's solid boxes. */
class Solids {
  private readonly cells = new Map<number, Box[]>();
  readonly hull: Hull | undefined;
  private readonly blocks;

  constructor(blocks, hull?: Hull) {
    this.blocks = blocks;
    this.hull = hull;
  }

  fill(from: Vec3, to: Vec3, name: BlockName | "air", turn = 0) {
    this.blocks.fill(from, to, name === "air" ? name : { name, turn });
    for (let x = from[0]; x <= to[0]; x++)
      for (let y = from[1]; y <= to[1]; y++)
        for (let z = from[2]; z <= to[2]; z++)
          this.cells.set(x + 256 * z + 65_536 * y, name === "air" ? [] : boxesOf(name, "+y", turn, [x, y, z]));
  }

  depth(box: Box): number {
    if (this.hull && (box.min[0] > 3 || box.max[0] < -3 || box.min[2] > 4 || box.max[2] < -4)) return 0;
    let depth = this.hull ? 0 : Math.max(0, -box.min[1]);
    for (let x = Math.floor(box.min[0]); x <= box.max[0]; x++)
      for (let y = Math.floor(box.min[1]); y <= box.max[1]; y++)
        for (let z = Math.floor(box.min[2]); z <= box.max[2]; z++)
          for (const solid of this.cells.get(x + 256 * z + 65_536 * y) ?? [])
            depth = Math.max(depth, depthOf(box, solid));
    return depth;
  }

  /** Whether a box is on the other side of a floor or a roof that covered its centre at both ends of a move. */
  liesBetween(from: Vec3, to: Vec3): boolean {
    const [low, high] = [Math.min(from[1], to[1]), Math.max(from[1], to[1])];
    return [from, to].every(([x, , z]) => this.depth({ min: [x, low, z], max: [x, high, z] }) > 0);
  }
}

async function walk(seed: number, seen: Record<string, number>) {
  const { rig, world } = await boatyard();
  const random = new Random(seed);
  const land = new Solids(world);
  land.fill([-PEN - 2, 0, -PEN - 2], [PEN + 1, 24, PEN + 1], "stone");
  land.fill([-PEN, 0, -PEN], [PEN - 1, 22, PEN - 1], "air");
  // Two docks, one topped with slabs, and a bridge that a deck passes under with no room for a tall rider.
  land.fill([-PEN, 0, -PEN], [-PEN + 3, 2, PEN - 1], "stone");
  land.fill([PEN - 4, 0, -PEN], [PEN - 1, 1, PEN - 1], "stone");
  land.fill([PEN - 4, 2, -PEN], [PEN - 1, 2, PEN - 1], "slab");
  land.fill([-PEN, 5, 7], [PEN - 1, 5, 9], "stone");

  const attitudes = [{}, { roll: 15 * DEGREE }, { pitch: -5 * DEGREE, yaw: 1 }];
  const ships = attitudes.map((attitude, index) => {
    const hull = world.spawnHull({ at: [index === 1 ? 4 : -4, 3, index === 2 ? 2 : -8], ...attitude });
    const ship = new Solids(hull, hull);
    ship.fill([-3, -1, -4], [2, -1, 3], "stone");
    ship.fill([-3, 0, -4], [0, index === 0 ? 0 : 2, -4], "stone");
    ship.fill([2, 0, -2], [2, 0, 2], "slab");
    if (index === 2) ship.fill([-3, 2, -3], [0, 2, -2], "stone");
    return Object.assign(ship, { goal: [0, 3, 0], speed: 0, turn: 0 });
  });
  const grids = [land, ...ships];
  const clutterCell = ({ hull }: Solids): Vec3 =>
    hull
      ? [random.int(-3, 2), random.int(-1, 0), random.int(-4, 3)]
      : [random.int(-PEN, PEN - 1), random.pick([0, 0, 3]), random.int(-PEN, PEN - 1)];

  const putAnywhereFree = (body: Entity) => {
    do {
      const { hull } = random.pick(grids);
      const at: Vec3 = hull
        ? [random.between(-3, 3), random.pick([0, 0, 1, 4]), random.between(-4, 4)]
        : [random.between(-PEN, PEN), random.pick([0, 3, 3, 6, 12]), random.between(-PEN, PEN)];
      if (at[1] > 0 && random.next() < 0.5) body.teleport(toWorld(hull, at));
      else body.teleport(at, { on: hull });
    } while (
      !isInPen(centreOf(boxIn(undefined, body))) ||
      grids.some((grid) => grid.depth(boxIn(grid.hull, body)) > 0)
    );
  };
  const centresOf = (body: Entity) => grids.map(({ hull }) => centreOf(boxIn(hull, body)));
  const bodies = Array.from({ length: BODIES }, () => {
    const movement = { pushes: random.next() < 0.5 };
    const body = world.spawn("walker", { at: [0, 0, 0], size: random.pick(SIZES), movement });
    putAnywhereFree(body);
    return { body, hangingTicks: 0, centres: centresOf(body) };
  });
  world.on("squeeze", () => seen.squeezes++);
  world.on("crush", () => seen.crushes++);

  for (let tick = 0; tick < TICKS; tick++) {
    for (const [index, ship] of ships.entries()) {
      const hull = ship.hull as Hull;
      if (tick % 60 === 20 * index) {
        const rammed = random.next() < 0.3 ? random.pick(ships).hull?.position : undefined;
        ship.goal = rammed ?? [random.between(-PEN, PEN), random.pick([1, 3, 3, 3, 4, 7]), random.between(-PEN, PEN)];
        ship.speed = random.pick([0, 2, 5, 15]);
        ship.turn = random.pick([0, 0, 0.3, -0.6]);
      }
      const velocity = ship.goal.map((part, axis) => ship.speed * Math.tanh(part - hull.position[axis])) as Vec3;
      if (index === 2) velocity[1] += 2 * Math.sin(tick / 8);
      hull.drive({ velocity, turn: ship.turn, spin: [0, 0, index === 2 ? 0.15 * Math.cos(tick / 15) : 0] });
      seen.blockedHullTicks += +hull.blocked;
    }
    if (random.next() < 0.2) {
      const grid = random.pick(grids);
      const cell = clutterCell(grid);
      const box = { min: cell, max: cell.map((part) => part + 1) as Vec3 };
      const isTaken =
        bodies.some(({ body }) => depthOf(boxIn(grid.hull, body), box) > 0) ||
        world.queryBox({ ...box, on: grid.hull, mask: ["blocks"] }).blocks.some(({ hull }) => hull !== grid.hull);
      const clears = random.next() < (cell[1] < 0 ? 0.15 : 0.6);
      if (clears || !isTaken) grid.fill(cell, cell, clears ? "air" : random.pick(CLUTTER), random.int(0, 3));
      seen.edits += +(clears || !isTaken);
    }
    const before = bodies.map(({ body, centres: lastCentres }) => {
      const chance = random.next();
      if (chance < 0.02) {
        const [x, , z] = minus(toLocal(body.hull, (random.pick(ships).hull as Hull).position), body.localPosition);
        body.walk([6 * Math.tanh(x / 4), 6 * Math.tanh(z / 4)]);
      } else if (chance < 0.04) body.walk([random.between(-6, 6), random.between(-6, 6)]);
      else if (chance < 0.06) body.walk([0, 0]);
      else if (chance < 0.09) body.jump();
      else if (chance < 0.095) body.crouch(random.next() < 0.3);
      else if (chance < 0.1) putAnywhereFree(body);
      const centres = chance < 0.1 ? centresOf(body) : [...lastCentres];
      return { home: body.hull, wasSqueezed: body.squeezed, centres, position: body.position };
    });
    rig.step();

    for (const [index, each] of bodies.entries()) {
      const { body } = each;
      const { home, wasSqueezed, centres, position } = before[index];
      const fault = (what: string) => {
        const state = JSON.stringify([body.size, home?.id, body.hull?.id, position, body.position, wasSqueezed]);
        throw new Error(`Seed ${seed}, tick ${tick}: body ${body.id} ${what}. ${state}`);
      };
      for (const [at, grid] of grids.entries()) {
        const box = boxIn(grid.hull, body);
        const depth = grid.depth(box);
        const isHome = grid.hull === body.hull;
        if (isHome && depth > 0) fault(`is in its home by ${depth}`);
        each.centres[at] = centreOf(box);
        if (body.squeezed && !isHome) continue;
        if (depth > ALLOWED_DEPTH) fault(`is in another grid, ${grid.hull?.id}, by ${depth}`);
        if ((grid.hull === home || !wasSqueezed) && grid.liesBetween(centres[at], each.centres[at]))
          fault("went through a floor");
      }
      if (!isInPen(each.centres[0])) fault("left the pen");
      const hangs = !body.grounded && !body.squeezed && body.position.every((part, axis) => part === position[axis]);
      each.hangingTicks = hangs ? each.hangingTicks + 1 : 0;
      if (each.hangingTicks > 30 || body.waiting) fault("is stuck in the air");
      seen.bodyTicks++;
      seen.ridingTicks += +(body.hull !== undefined);
      seen.squeezedTicks += +body.squeezed;
      if (body.hull !== home) seen[home ? (body.hull ? "crossings" : "leavings") : "boardings"]++;
    }
  }

  // Once the hulls have parted, nothing may still hold a body.
  for (const [index, { hull }] of ships.entries()) {
    hull?.drive({});
    hull?.teleport([40 * index - 40, 28, 40]);
  }
  for (const { body } of bodies) body.walk([0, 0]);
  // A rider that slides off a parked hull needs ground to land on.
  load(rig, [-96, -1, -96], [95, 31, 127]);
  rig.step(90);
  // One that has slid off a tilted deck may still be falling.
  const heights = bodies.map(({ body }) => body.position[1]);
  rig.step();
  const held = bodies.filter(
    ({ body }, index) => body.squeezed || (!body.grounded && body.position[1] === heights[index]),
  );
  expect(held.map(({ body }) => `seed ${seed}, body ${body.id}`)).toEqual([]);
}

function isInPen([x, y, z]: Vec3): boolean {
  return Math.max(Math.abs(x), Math.abs(z)) < PEN + 2 && y > 0 && y < 25;
}

test(
  "bodies among docks, a bridge and three ramming hulls never overlap, fall through or stick",
  async () => {
    const counts =
      "bodyTicks ridingTicks boardings leavings crossings squeezes crushes squeezedTicks blockedHullTicks edits";
    const seen = Object.fromEntries(counts.split(" ").map((name) => [name, 0]));
    for (let seed = 1; seed <= SEEDS; seed++) await walk(seed, seen);
    if (SCALE > 1) process.stdout.write(`${JSON.stringify(seen)}\n`);
    for (const [name, count] of Object.entries(seen)) expect(count, name).toBeGreaterThan(SEEDS);
    expect(seen.ridingTicks).toBeGreaterThan(seen.bodyTicks / 5);
    expect(seen.squeezedTicks).toBeLessThan(seen.bodyTicks / 10);
  },
  60_000 * SCALE,
);
