import { defineRules, flat } from "keelstone";
import { createRig, openRecording } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { arena, arenaGame, outcome } from "./arena.ts";
import { createSky, FLIER } from "./voxel-maps.ts";

const BUDGET = 4000;
const ROUND_THE_WALL = { body: FLIER, from: [-20.5, 60, 0.5], to: [20.5, 60, 0.5], method: "grid" };
const OUT_OF_THE_ROOM = { body: FLIER, from: [100.5, 50, 0.5], to: [200.5, 50, 0.5], within: 1, method: "grid" };
const SHORT = { body: FLIER, from: [0.5, 200, 0.5], to: [5.5, 200, 0.5] };

/** A wall that takes a search some ticks to get round, and a sealed room that takes longer to exhaust. */
function build(world) {
  world.keepLoaded("site", [-32, 0, -40], [130, 100, 40]);
  world.fill([0, 30, -30], [0, 90, 30], "stone");
  world.fill([79, 29, -21], [121, 71, 21], "stone");
  world.fill([80, 30, -20], [120, 70, 20], "air");
}

async function createSite(game = {}) {
  const rig = await createSky(game);
  build(rig.world);
  return rig;
}

const totalNodes = (searches) => searches.reduce((sum, { nodes }) => sum + nodes, 0);
const summary = (search) => search && [search.status, search.nodes, search.length, search.points];

describe("the budget", () => {
  test.each(["grid", "rrt"])("a search by %s over many ticks ends as one that is finished at once", async (method) => {
    const rig = await createSite({ limits: { pathNodes: 100 } });
    const other = await createSite();
    const search = rig.world.findPath({ ...ROUND_THE_WALL, method });
    rig.step(2);
    expect([search.status, search.points]).toEqual(["searching", []]);
    rig.until(() => search.status !== "searching");
    expect(search.status).toBe("found");
    expect(summary(search)).toEqual(summary(other.world.findPath({ ...ROUND_THE_WALL, method }).finish()));
  });

  test("500 impossible searches keep to it, hold little memory, and do not hold up those asked after them", async () => {
    const rig = await createSite();
    const { world } = rig;
    const alone = world.findPath(OUT_OF_THE_ROOM).finish();
    expect(alone.status).toBe("impossible");
    expect(alone.nodes).toBeGreaterThan(2 * BUDGET);
    rig.step(40);
    const bytes = process.memoryUsage().arrayBuffers;
    const searches = Array.from({ length: 500 }, () => world.findPath(OUT_OF_THE_ROOM));
    for (let tick = 0; tick < 240; tick++) {
      const short = world.findPath(SHORT);
      const before = totalNodes(searches);
      rig.step();
      expect(short.status).toBe("found");
      expect(totalNodes(searches) - before).toBeLessThan(1.05 * BUDGET);
      expect(totalNodes(searches) - before).toBeGreaterThan(0.9 * BUDGET);
    }
    const longer = world.findPath(ROUND_THE_WALL);
    rig.step(90);
    expect(longer.status).toBe("found");
    expect(searches[0].status).toBe("impossible");
    expect(searches.filter(({ status }) => status === "searching").length).toBeGreaterThan(400);
    expect(process.memoryUsage().arrayBuffers - bytes).toBeLessThan(30e6);
  });

  test("a search ends as partial at its limit of nodes, with the way to the nearest place", async () => {
    const rig = await createSite();
    const search = rig.world.findPath({ ...OUT_OF_THE_ROOM, maxNodes: 1000 });
    rig.step();
    expect([search.status, search.points.at(-1).at]).toEqual(["partial", [120.5, 50, 0.5]]);
    expect(search.nodes).toBeLessThan(1050);
  });

  test("a world refuses more than 20,000 unfinished searches", async () => {
    const { world } = await createSky();
    const searches = Array.from({ length: 20_000 }, () => world.findPath(SHORT));
    expect(() => world.findPath(SHORT)).toThrow("its limit of 20000 unfinished searches");
    searches[7].cancel();
    expect(world.findPath(SHORT).status).toBe("searching");
  });
});

describe("a search's life", () => {
  test("an answer is kept for ten seconds, and a search that is cancelled is forgotten at once", async () => {
    const rig = await createSite();
    const [kept, dropped] = [SHORT, OUT_OF_THE_ROOM].map((options) => rig.world.findPath(options));
    rig.step();
    dropped.cancel();
    const { nodes } = dropped;
    rig.step(299);
    expect([dropped.status, dropped.nodes, rig.world.search(dropped.id)]).toEqual(["cancelled", nodes, undefined]);
    expect(rig.world.search(kept.id)).toBe(kept);
    rig.step();
    expect([rig.world.search(kept.id), kept.status]).toEqual([undefined, "found"]);
  });

  test("it starts again when ground that it has read changes, and only then", async () => {
    const answers = [];
    for (const cell of [undefined, [100, 99, 39], [0, 60, 0]]) {
      const rig = await createSite({ limits: { pathNodes: 500 } });
      const search = rig.world.findPath(ROUND_THE_WALL);
      rig.step(2);
      if (cell) rig.world.setBlock(cell, "grass");
      rig.until(() => search.status !== "searching");
      answers.push(summary(search));
    }
    expect(answers[1]).toEqual(answers[0]);
    expect(answers[2][2]).toBe(41);
  });

  test("it takes in ground that loads while it goes on", async () => {
    const rig = await createSky({ terrain: flat({ block: "stone" }), limits: { pathNodes: 500 } });
    const [low, high] = [
      [8, -9, 8],
      [8, -1, 8],
    ];
    const search = rig.world.findPath({ body: FLIER, from: [0.5, 5, 0.5], to: [8.5, -9, 8.5] });
    rig.step();
    rig.world.fill(low, high, "air");
    rig.until(() => search.status !== "searching");
    expect(search.status).toBe("found");
  });

  test("ground that never stops changing ends it as partial", async () => {
    const rig = await createSite({ limits: { pathNodes: 500 } });
    const search = rig.world.findPath(ROUND_THE_WALL);
    for (let tick = 0; tick < 4; tick++) {
      expect(search.status).toBe("searching");
      rig.step();
      rig.world.setBlock([-20, 55 - tick, 0], "stone");
    }
    expect([search.status, search.points.at(-1).at]).toEqual(["partial", [-0.5, 60, 0.5]]);
  });

  test("it is impossible once its hull has gone", async () => {
    const rig = await createSky({ limits: { pathNodes: 100 } });
    const ship = rig.world.spawnHull({ at: [0, 0, 0] });
    ship.fill([0, 30, -30], [0, 90, 30], "stone");
    const searches = [0, 1].map(() => rig.world.findPath({ ...ROUND_THE_WALL, on: ship }));
    rig.step();
    ship.despawn();
    rig.step();
    expect(searches.map(({ status }) => status)).toEqual(["impossible", "impossible"]);
  });

  test("an action that is refused leaves searches as they were", async () => {
    const asked = [];
    const meddle = (world, { refuse }) => {
      asked.push(world.findPath(SHORT));
      world.search(1).finish();
      world.search(2).cancel();
      refuse("no");
    };
    const states = [];
    for (const run of [meddle, (_, { refuse }) => refuse("no")]) {
      const game = { actions: { meddle: {} }, limits: { pathNodes: 400 } };
      const rig = await arena({ game, rules: { actions: { meddle: run } } });
      const ann = await rig.join("ann");
      build(rig.world);
      const searches = [ROUND_THE_WALL, OUT_OF_THE_ROOM].map((options) => rig.world.findPath(options));
      expect(outcome(rig, ann, "meddle")).toBe("no");
      rig.step(3);
      states.push([searches.map(summary), rig.world.search(3), rig.hash()]);
    }
    expect(asked.map(({ status }) => status)).toEqual(["cancelled"]);
    expect(states[0]).toEqual(states[1]);
  });
});

describe("saving", () => {
  const game = arenaGame({
    limits: { pathNodes: 1500 },
    actions: {
      scribble: {
        run({ world, refuse }) {
          world.setBlock([90, 50, 0], "brick");
          refuse("no");
        },
      },
    },
  });
  const rules = defineRules(game, {
    on: {
      start(world) {
        build(world);
        world.spawnHull({ at: [0, 300, 0] }).fill([0, 40, -20], [0, 80, 20], "slab");
        world.hulls()[0].drive({ velocity: [0, 0, 1] });
      },
    },
    systems: {
      ask(world) {
        const { random } = world;
        const options = random.pick([
          ROUND_THE_WALL,
          OUT_OF_THE_ROOM,
          SHORT,
          { ...ROUND_THE_WALL, on: world.hulls()[0] },
        ]);
        if (world.tick % 4 === 0) world.findPath({ ...options, method: random.pick(["grid", "rrt"]), maxNodes: 9000 });
        if (world.tick % 17 === 0) world.setBlock([0, random.int(30, 90), random.int(-30, 30)], "slab");
      },
    },
  });

  test("a world that is stopped and started in the middle of searches goes on as if it had not been", async () => {
    const [steady, restarted] = [await createRig(game, { rules }), await createRig(game, { rules })];
    const searchesIn = ({ world }) => Array.from({ length: 40 }, (_, id) => world.search(id));
    let midway = 0;
    for (let round = 0; round < 14; round++) {
      for (const rig of [steady, restarted]) rig.step(11);
      await restarted.restart();
      midway += searchesIn(steady).filter((search) => search?.status === "searching" && search.nodes > 0).length;
      expect(searchesIn(restarted).map(summary)).toEqual(searchesIn(steady).map(summary));
      expect(restarted.hash()).toBe(steady.hash());
    }
    expect(midway).toBeGreaterThan(10);
  });

  test("searches replay, among edits that are made and edits that are refused", async () => {
    const rig = await createRig(game, { rules });
    const ann = await rig.join("ann");
    for (let round = 0; round < 20; round++) expect(outcome(rig, ann, "scribble")).toBe("no");
    const replay = openRecording(game, rig.recording(), { rules });
    replay.seek(replay.lastTick);
    expect(replay.mismatch).toBeUndefined();
    expect(replay.hashesChecked).toBeGreaterThan(2);
  });
});

test.each([
  [{ to: undefined }, "findPath.to: expected [x, y, z]"],
  [{ from: undefined }, "findPath.from: expected [x, y, z], since the body is not an entity"],
  [{ maxNode: 5 }, 'Did you mean "maxNodes"?'],
  [{ weight: 0.5 }, "findPath.weight: expected a number from 1 to 8"],
  [{ method: "rtt" }, 'findPath.method: expected one of "grid", "rrt"'],
  [{ body: { size: [1, 1] }, method: "rrt" }, "this body does not fly"],
  [{ body: { ...FLIER, size: [200, 1] } }, "findPath.body.size[0]: expected a number from"],
  [{ bounds: { min: [1, 1, 1], max: [0, 0, 0] } }, "findPath.bounds.max: expected no part below that of min"],
  [{ on: 3 }, "findPath.on: expected a hull"],
])("the options %j are refused with the reason", async (changes, message) => {
  const { world } = await createSky();
  expect(() => world.findPath({ ...SHORT, ...changes })).toThrow(message);
});
