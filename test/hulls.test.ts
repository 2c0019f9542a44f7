import { readVox } from "keelstone";
import { describe, expect, test } from "vitest";
import { arena, outcome } from "./arena.ts";
import { boatyard, DEGREE, expectNear } from "./boatyard.ts";
import { boxesOf, record, UPS } from "./playground.ts";
import { palette, solidModel, voxFile } from "./vox-writer.ts";

/** How far a stopped hull may be from flush: a 64th of its last half block. */
const FLUSH = 1 / 128;

describe("making hulls", () => {
  test("an empty hull has no mass, and moves all the same", async () => {
    const { rig, world } = await boatyard();
    const hull = world.spawnHull({ at: [1, 20, 3], floats: true });
    hull.drive({ velocity: [3, 0, 0] });
    rig.step(30);
    expect([hull.mass, hull.blockCount, hull.block([5, 5, 5])]).toEqual([0, 0, "air"]);
    expectNear(hull.position, [4, 20, 3]);
  });

  test("a volume becomes a hull in its own colours, with the middle of its floor at the origin", async () => {
    const { world } = await boatyard();
    const materials = [{ color: "#ff0000" }, { color: "#00ff00" }];
    const volume = { size: [4, 2, 6], materials, cells: Int32Array.of(0, 0, 0, 0, 3, 1, 5, 1) };
    const hull = world.spawnHull({ at: [0, 9, 0], volume, block: "wood" });
    expect([hull.bounds, hull.mass]).toEqual([{ min: [-2, 0, -3], max: [2, 2, 3] }, 1]);
    expect(hull.blockState([1, 1, 2])).toMatchObject({ name: "wood", color: "#00ff00" });
  });

  test("a .vox file becomes a hull that a body stands on", async () => {
    const { rig, world } = await boatyard();
    const volume = readVox(voxFile(solidModel([4, 6, 2]), palette(["#ff0000"])));
    const hull = world.spawnHull({ at: [0, 9, 0], volume });
    expect([hull.blockCount, hull.bounds]).toEqual([48, { min: [-2, 0, -3], max: [2, 2, 3] }]);
    expect(hull.blockState([0, 1, 0]).color).toBe("#ff0000");
    const body = world.spawn("ghost", { at: [0.5, 12, 0.5] });
    rig.step(30);
    expect([body.hull?.id, body.grounded]).toEqual([hull.id, true]);
  });

  test("mass, centre of mass and bounds follow the blocks, and the origin stays put", async () => {
    const { rig, world } = await boatyard();
    const hull = world.spawnHull({ at: [0, 9, 0] });
    hull.fill([-1, 0, 0], [0, 0, 1], "wood");
    expect([hull.mass, hull.centreOfMass]).toEqual([2, [0, 0.5, 1]]);
    hull.setBlock([40, 0, 0], "lead");
    hull.setBlock([0, 1, 0], "slab");
    expect([hull.mass, hull.blockCount, hull.bounds.max]).toEqual([11, 6, [41, 2, 2]]);
    expectNear(hull.centreOfMass, [324.5 / 11, 6.5 / 11, 6.5 / 11], 1e-12);
    hull.fill([1, -500, -500], [500, 500, 500], "air");
    rig.step();
    expect([hull.mass, hull.bounds.max, hull.position]).toEqual([3, [1, 2, 2], [0, 9, 0]]);
  });

  test("a hull may be 128 blocks on each side and no more, and regains the room that it clears", async () => {
    const { world } = await boatyard();
    const hull = world.spawnHull({ at: [0, 200, 0] });
    hull.fill([-64, -64, -64], [63, 63, 63], "stone");
    expect(hull.blockCount).toBe(128 ** 3);
    for (const cell of [
      [64, 0, 0],
      [0, -65, 0],
      [0, 0, 64],
    ])
      expect(() => hull.setBlock(cell, "stone")).toThrow(/at most 128/);
    hull.fill([-64, -64, -64], [-64, 63, 63], "air");
    hull.setBlock([64, 0, 0], "stone");
    expect(hull.bounds).toEqual({ min: [-63, -64, -64], max: [65, 64, 64] });
  });

  test.each([0, 1, 2, 3])(
    "a region lifted and set down %d quarter turns round loses no block, rotation or data",
    async (quarters) => {
      const { rig, world } = await boatyard();
      const cells = UPS.map((up, index) => ({ up, turn: index & 3, cell: [index - 3, index & 1, 30 + index] }));
      for (const { up, turn, cell } of cells) {
        world.setBlock(cell, { name: "peg", up, turn });
        world.setBlockData(cell, "label", up);
      }
      const hull = world.liftHull([-3, 0, 30], [2, 1, 35]);
      const everywhere = { min: [-40, 0, -40], max: [40, 9, 40], mask: ["blocks"] };
      expect(world.queryBox(everywhere).blocks.map((found) => found.hull)).toEqual(cells.map(() => hull));
      expect([world.blockData(cells[0].cell, "label"), world.block([0, -1, 33])]).toEqual([undefined, "stone"]);
      const middle = ([{ min, max }]) => min.map((low, axis) => (low + max[axis]) / 2);
      const pegs = cells.map(({ up, turn, cell }) => hull.toLocal(middle(boxesOf("peg", up, turn, cell))));
      hull.teleport([10, 2, 0], { yaw: (quarters * Math.PI) / 2 });
      const wanted = pegs.map((peg) => hull.toWorld(peg));
      hull.teleport([10.3, 2.2, -0.4], { yaw: (quarters * Math.PI) / 2 + 0.3, roll: 0.05 });
      rig.step();
      expect([hull.setDown(), hull.exists, world.queryBox(everywhere).blocks.length]).toEqual([true, false, 6]);
      for (const [index, point] of wanted.entries()) {
        const cell = point.map(Math.floor);
        const { up, turn } = world.blockState(cell);
        expectNear(middle(boxesOf("peg", up, turn, cell)), point);
        expect(world.blockData(cell, "label")).toBe(UPS[index]);
      }
    },
  );

  test("a body rides up on ground that is lifted from under it, and is left standing when that is set down", async () => {
    const { rig, world } = await boatyard();
    const walker = world.spawn("walker", { at: [0, 0, 0] });
    rig.step(5);
    const hull = world.liftHull([-2, -3, -2], [1, -1, 1], { handling: { turn: 0 } });
    hull.follow([[0, 5, 0]]);
    rig.step(120);
    expect([walker.hull, hull.setDown()]).toEqual([hull, true]);
    rig.step(10);
    expect([walker.hull, walker.position, world.block([0, 7, 0])]).toEqual([undefined, [0, 8, 0], "stone"]);
  });

  test("a hull is not set down where it leans, where a cell is taken or where the ground is not loaded", async () => {
    const { world, raft } = await boatyard();
    world.setBlock([0, 4, 0], "slab");
    const hulls = [{ at: [20, 9, 0], roll: 20 * DEGREE }, { at: [0, 5, 0] }, { at: [500, -5, 0] }].map((at) =>
      raft(at),
    );
    for (const hull of hulls) expect([hull.setDown(), hull.exists, hull.blockCount]).toEqual([false, true, 144]);
    expect(world.block([1, 4, 0])).toBe("air");
  });
});

describe("steering", () => {
  test("a lift visits its stops exactly, waits at each, loops, and keeps to its handling", async () => {
    const { rig, raft } = await boatyard();
    const lift = raft({ at: [0, 1, 0], handling: { speed: 5, acceleration: 6, turn: 0 } }, 1);
    lift.follow(
      [
        { at: [0, 11, 0], wait: 2 },
        { at: [0, 1, 0], wait: 1 },
      ],
      { loop: true },
    );
    const heights = record(rig, 600, () => lift.position[1]);
    const stays = heights.map((y) => (Math.abs(y - 11) < 1e-6 ? "T" : Math.abs(y - 1) < 1e-6 ? "B" : " ")).join("");
    expect(stays).toMatch(/^ +T{60,62} +B{30,32} +T{60,62} +B{30,32} /);
    const speeds = heights.slice(1).map((y, tick) => 30 * (y - heights[tick]));
    expectNear([Math.min(...heights), Math.max(...heights), Math.max(...speeds)], [1, 11, 5]);
    expect(Math.max(...speeds.slice(1).map((speed, tick) => 30 * Math.abs(speed - speeds[tick])))).toBeLessThan(6.001);
  });

  test.each([{}, { speed: 30, acceleration: 2, turn: 0.1 }, { speed: 15, acceleration: 200, turn: 0.3 }])(
    "a ship with handling %j passes its points bow first and ends on the last",
    async (handling) => {
      const { rig, raft } = await boatyard();
      const ship = raft({ at: [0, 50, 0], handling }, 2);
      ship.follow([
        [200, 60, 0],
        [200, 50, 5],
        [200, 50, 200],
        [0, 50, 400],
      ]);
      const path = record(rig, 4000, () => ship.position);
      expect(path.some(([x, , z]) => x > 100 && z < 30)).toBe(true);
      expectNear([...ship.position, ...ship.velocity, ...ship.spin], [0, 50, 400, 0, 0, 0, 0, 0, 0]);
      expect(Math.cos(ship.yaw - 0.75 * Math.PI)).toBeGreaterThan(0.8);
    },
  );

  test("a door swings about its hinge until it meets the wall, and lets a body through only when open", async () => {
    const { rig, world } = await boatyard();
    world.fill([0, 0, -9], [0, 3, 9], "stone");
    world.fill([0, 0, 0], [0, 3, 1], "air");
    world.setBlock([3, 0, -2], "stone");
    const door = world.spawnHull({ at: [1, 0, 0] });
    door.fill([0, 0, 0], [0, 2, 1], { name: "trapdoor", up: "+x" });
    const walker = world.spawn("walker", { at: [-2, 0, 1] });
    walker.walk([3, 0]);
    rig.step(40);
    expect(walker.box.max[0]).toBeCloseTo(1, 4);
    door.drive({ turn: 2 });
    rig.step(60);
    expect([door.blocked, door.position, walker.position[0] > 4]).toEqual([true, [1, 0, 0], true]);
    expect(door.yaw).toBeGreaterThan(Math.PI / 2);
  });

  test("a hull waits for ground that is not loaded, and then goes on", async () => {
    const { rig, world, raft } = await boatyard();
    const ship = raft({ at: [500, 5, 0] }, 2);
    ship.drive({ velocity: [0, -6, 0] });
    rig.step(5);
    world.keepLoaded("there", [490, -9, -9], [510, 9, 9]);
    rig.step(60);
    expectNear(ship.position, [500, 1, 0], FLUSH);
  });
});

describe("stopping", () => {
  test.each([3, 240])(
    "at %d blocks/s a thin hull stops against the thinnest block, in the terrain or in a hull",
    async (speed) => {
      const { rig, world, raft } = await boatyard();
      world.setBlock([0, 10, 0], "film");
      const below = raft({ at: [20, 11, 0], yaw: 0.5 }, 1, "film");
      const falling = [0, 20].map((x) => raft({ at: [x, 20.3, 0] }, 1, "trapdoor"));
      for (const hull of falling) hull.drive({ velocity: [0, -speed, 0] });
      rig.step(120);
      for (const hull of falling) expectNear([hull.position[1], +hull.blocked], [11.5, 1], FLUSH);
      expect(below.position).toEqual([20, 11, 0]);
      falling[0].stop();
      rig.step();
      expect(falling[0].blocked).toBe(false);
    },
  );

  test.each(["terrain", "hull"])(
    "a fork passes either side of a post of %s until its crossbar meets it",
    async (kind) => {
      const { rig, world } = await boatyard();
      (kind === "hull" ? world.spawnHull({ at: [0, 0, 0] }) : world).fill([20, 0, 0], [20, 9, 0], "stone");
      const fork = world.spawnHull({ at: [0, 3, 0] });
      fork.fill([-1, 0, -1], [9, 0, 1], "stone");
      fork.fill([0, 0, 0], [9, 0, 0], "air");
      fork.drive({ velocity: [13, 0, 0] });
      rig.step(90);
      expectNear(fork.position, [20, 3, 0], FLUSH);
    },
  );

  test("a hull that is flush with a floor and a wall slides along both at full speed", async () => {
    const { rig, world, raft } = await boatyard();
    world.fill([2, 0, -60], [2, 3, 60], "stone");
    const sledge = raft({ at: [0, 1, -50] }, 2);
    sledge.drive({ velocity: [5, -5, 30] });
    rig.step(90);
    expectNear(sledge.position, [0, 1, 40], FLUSH);
  });

  test("two hulls that meet head on at top speed stop nose to nose", async () => {
    const { rig, raft } = await boatyard();
    const ships = [-1, 1].map((side) => raft({ at: [side * 45, 50, 0] }, 1));
    for (const ship of ships) ship.drive({ velocity: [-240 * Math.sign(ship.position[0]), 0, 0] });
    rig.step(20);
    expectNear([ships[1].position[0] - ships[0].position[0]], [2], FLUSH);
  });

  test("a hull with a block put inside it can leave that block, and still stops against the rest", async () => {
    const { rig, world, raft } = await boatyard();
    const [resting, driven] = [raft({ at: [0, 1, 0], floats: true }, 2), raft({ at: [20, 1, 0] }, 2)];
    world.fill([0, 0, 0], [20, 0, 0], "stone");
    world.fill([20, 0, 9], [20, 5, 9], "stone");
    driven.drive({ velocity: [0, -5, 5] });
    rig.step(90);
    expectNear([...resting.position, ...driven.position], [0, 1, 0, 20, 1, 7], FLUSH);
  });

  test("a wall that is made under the ground can rise out of it", async () => {
    const { rig, world } = await boatyard();
    const wall = world.spawnHull({ at: [0.3, -3, 0.2], yaw: 0.4, handling: { turn: 0 } });
    wall.fill([-3, 0, 0], [3, 2, 0], "stone");
    wall.follow([[0.3, 0, 0.2]]);
    rig.step(90);
    expectNear(wall.position, [0.3, 0, 0.2]);
  });
});

test("a refused action undoes all that it did to hulls and their riders", async () => {
  let meddle = () => {};
  const run = ({ refuse }) => {
    meddle();
    refuse("no");
  };
  const play = async (isMeddled) => {
    const { rig, world, raft } = await boatyard({ actions: { meddle: { run } } });
    const ann = await rig.join("ann", { at: [20, 0, 20] });
    const [ship, doomed, landing] = [10, 20, 26].map((y) => raft({ at: [0, y, 0], lifetime: 3 }));
    ship.setBlockData([0, -1, 0], "label", "keel");
    ship.drive({ velocity: [2, 0, 0], turn: 0.3 });
    const riders = [ship, doomed, landing].map((on) => world.spawn("walker", { on, at: [1, 0, 1] }));
    meddle = () => {
      if (!isMeddled) return;
      ship.fill([-2, -1, -2], [2, -1, 2], "air");
      ship.setBlock([70, 0, 0], "lead");
      ship.follow([[9, 9, 9]]);
      ship.configure({ floats: true, lifetime: 0.1, handling: { speed: 1 } });
      ship.teleport([0, 90, 0], { yaw: 2 });
      doomed.despawn();
      expect(landing.setDown()).toBe(true);
      riders[0].teleport([0, 3, 0], { on: world.liftHull([0, -2, 0], [3, -1, 3]) });
      raft({ at: [0, 15, 0] }).drive({ turn: 1 });
    };
    expect(outcome(rig, ann, "meddle", {})).toBe("no");
    return record(rig, 100, () => [
      world.hulls().map((hull) => [hull.id, hull.position, hull.rotation, hull.mass, hull.bounds, hull.handling]),
      riders.map((rider) => [rider.hull?.id, rider.position, rider.velocity]),
      [ship.blockData([0, -1, 0], "label"), world.block([0, -1, 0]), world.block([0, 25, 0])],
    ]);
  };
  expect(await play(true)).toEqual(await play(false));
});

test("bad arguments are refused with their name, and change nothing", async () => {
  const { world, raft } = await boatyard();
  const [ship, gone] = [raft({ at: [0, 9, 0] }), raft({ at: [0, 19, 0] })];
  gone.despawn();
  const at = [0, 0, 0];
  const cases = [
    [() => world.spawnHull({}), /spawnHull\.at/],
    [() => world.spawnHull({ at, yaw: Number.NaN }), /spawnHull\.yaw/],
    [() => world.spawnHull({ at, flaots: true }), /Did you mean "floats"/],
    [() => world.spawnHull({ at, volume: "ship.vox" }), /a volume/],
    [() => world.spawnHull({ at, volume: { size: [1, 1, 1] } }), /a volume/],
    [() => world.spawnHull({ at, lifetime: -1 }), /lifetime/],
    [() => world.spawnHull({ at, handling: { speed: 241 } }), /handling\.speed/],
    [() => world.liftHull([-64, -1, 0], [64, -1, 0]), /129 blocks long/],
    [() => world.liftHull([500, -1, 0], [501, -1, 0]), /not loaded/],
    [() => world.liftHull([0, -1, 0], [1, -1, 0], { floats: 1 }), /floats/],
    [() => world.spawn("walker", { at, on: gone }), /spawn\.on: hull \d+ is not in this world/],
    [() => world.spawn("walker", { at, on: 1 }), /spawn\.on.*a hull/],
    [() => ship.drive({ velocity: [241, 0, 0] }), /drive\.velocity/],
    [() => ship.drive({ turn: Infinity }), /drive\.turn/],
    [() => ship.drive({ turn: 6, spin: [0, 6, 0] }), /drive\.turn/],
    [() => ship.drive(), /drive/],
    [() => ship.follow([]), /1 to 4096 points/],
    [() => ship.follow([at, { at, wait: -1 }]), /follow\[1\]\.wait/],
    [() => ship.teleport([2 ** 25, 0, 0]), /teleport\.at/],
    [() => ship.setPilot({}), /setPilot.*a player/],
    [() => ship.toWorld([1, 2]), /toWorld/],
    [() => ship.setBlock([200, 0, 0], "stone"), /at most 128/],
    [() => gone.drive({}), /drive: hull \d+ no longer exists/],
    [() => gone.setBlock(at, "stone"), /no longer exists/],
  ];
  for (const [call, message] of cases) expect(call).toThrow(message);
  expect([world.hulls(), ship.velocity, ship.blockCount, world.block([0, -1, 0])]).toEqual([[ship], at, 144, "stone"]);
});

test("a deck that was put in the ground can rise out of it, and a hull that is buried deep is held fast", async () => {
  const rise = async (height) => {
    const rig = await arena();
    rig.world.keepLoaded("all", [-32, -64, -32], [31, 0, 31]);
    rig.until(() => rig.world.isLoaded([-32, -64, -32], [31, 0, 31]));
    const hull = rig.world.spawnHull({ at: [0, -height, 0] });
    hull.fill([-10, 0, -10], [9, height - 1, 9], "brick");
    hull.drive({ velocity: [0, 3, 0] });
    rig.step(10);
    return [hull.position[1] > -height + 0.9, hull.blocked];
  };
  expect([await rise(1), await rise(30)]).toEqual([
    [true, false],
    [false, true],
  ]);
});
