import { defineRules, Random } from "keelstone";
import { Pacer, Server, terrainGenerator } from "keelstone/server";
import { createRig, openRecording } from "keelstone/testing";
import { describe, expect, test } from "vitest";
import { ByteWriter } from "../src/schema/bytes.ts";
import { Details } from "../src/server/details.ts";
import { arena, arenaGame, CLOAKING, heard, roundedToOdd, tapped } from "./arena.ts";
import { swarmOn } from "./swarm.ts";

/** Runs a pacer on a fake clock, and returns each tick's start and strain. */
function paced(seconds, costMs) {
  const pacer = new Pacer(0);
  const ticks = [];
  for (let nowMs = 0; nowMs < 1000 * seconds; ) {
    const dueMs = pacer.run(nowMs, (strain) => {
      ticks.push({ second: nowMs / 1000, strain });
      nowMs += costMs(strain, nowMs / 1000);
    });
    nowMs = Math.max(nowMs, dueMs);
  }
  return ticks;
}

const changesIn = (ticks) => ticks.filter(({ strain }, index) => index > 0 && strain !== ticks[index - 1].strain);

describe("strain", () => {
  test("does not rise for a stall, or for ticks that only just fit", () => {
    expect(changesIn(paced(30, (_, second) => (Math.floor(second * 30) % 150 === 0 ? 400 : 20)))).toEqual([]);
    expect(changesIn(paced(30, () => 33))).toEqual([]);
  });

  test("rises until ticks fit, and falls once the load has gone", () => {
    const ticks = paced(30, (strain, second) => (second < 5 ? 50 - 15 * strain : 10));
    expect(changesIn(ticks).map(({ strain }) => strain)).toEqual([1, 2, 1, 0]);
  });

  test("tries a lower level ever less often while that does not hold", () => {
    const falls = changesIn(paced(200, (strain) => (strain > 0 ? 15 : 45))).filter(({ strain }) => strain === 0);
    expect(falls.length).toBeGreaterThan(2);
    expect(falls.length).toBeLessThan(7);
  });

  test("after a minute of hopeless overload, no more than a few ticks are made up", () => {
    const ticks = paced(62, (_, second) => (second < 60 ? 100 : 1));
    expect(ticks.filter(({ second }) => second >= 60).length).toBeLessThanOrEqual(60 + 9);
  });

  test("from a host is announced, reaches the rules, and replays", async () => {
    const game = arenaGame();
    const think = (world) => world.tick % (1 + world.strain) === 0 && world.random.next();
    const rules = defineRules(game, { systems: { think } });
    const warnings = [];
    const generate = terrainGenerator(game);
    const server = await Server.open(game, {
      rules,
      secret: new Uint8Array(16).fill(7),
      jobs: { generate: (request, done) => done(generate(request)) },
      onError: (error) => expect.unreachable(String(error)),
      onWarning: (text) => warnings.push(text),
    });
    for (const strain of [0, 2, 3, 0]) for (let tick = 0; tick < 25; tick++) server.tick(strain);
    expect(warnings).toEqual(
      [/strain 2 of 3/, /strain 3 of 3/, /keeping up/].map((text) => expect.stringMatching(text)),
    );
    expect(() => server.tick(4)).toThrow(/^strain: /);
    const replay = openRecording(game, Buffer.concat(server.recording()), { rules });
    replay.seek(60);
    expect(replay.world.strain).toBe(3);
    replay.seek(100);
    expect([replay.mismatch, [...replay.notes]]).toEqual([undefined, []]);
    expect(replay.hashesChecked).toBeGreaterThan(3);
  });

  test("is saved", async () => {
    const rig = await arena();
    rig.world.strain = 2;
    await rig.restart();
    expect(rig.world.strain).toBe(2);
  });
});

describe("under strain", () => {
  test.each([1, 2, 3])(
    "clients know who is there at once, and where each truly was just now (seed %i)",
    async (seed) => {
      const random = new Random(seed);
      const rig = await arena({ game: { view: { terrain: 64, entities: 64 } }, rules: { visibility: CLOAKING } });
      const { world } = rig;
      const anywhere = () => [random.between(-8, 8), random.between(0, 2), random.between(-8, 8)];
      const clients = [await rig.join("ann"), await rig.join("bob")];
      const truths = new Map();
      let bodies = [];
      for (let tick = 0; tick < 300; tick++) {
        if (tick % 17 === 0) world.strain = random.int(0, 3);
        if (tick === 150) clients.push(rig.connect("cat"));
        if (bodies.length < 20) bodies.push(world.spawn("crate", { at: anywhere() }));
        const body = random.pick(bodies);
        random.pick([
          () => body.despawn(),
          () => body.teleport(anywhere()),
          () => body.jump(),
          () => body.walk([random.between(-4, 4), random.between(-4, 4)]),
          () => (body.has("cloak") ? body.remove("cloak") : body.set("cloak", { seenBy: clients[0].id })),
          () => body.set("health", { points: tick }),
          () => world.player(clients[1].id).teleport(anywhere()),
        ])();
        bodies = bodies.filter(({ exists }) => exists);
        rig.step();
        const described = (each) => ({
          at: String(each.position.map(roundedToOdd)),
          points: each.get("health")?.points,
          isHidden: each.has("cloak"),
        });
        truths.set(world.tick, new Map(bodies.map((each) => [each.id, described(each)])));
        for (const client of clients.filter(
          ({ status, world: seen }) => status === "playing" && truths.has(seen.tick),
        )) {
          const at = client.world.tick;
          const visible = [...truths.get(at)].filter(([, { isHidden }]) => !isHidden || client === clients[0]);
          const seen = client.world.entities().filter(({ kind }) => kind === "crate");
          expect(world.tick - at).toBeLessThan(5);
          expect(seen.map((each) => [each.id, each.get("health")?.points])).toEqual(
            visible.map(([id, { points }]) => [id, points]),
          );
          for (const { id, position } of seen)
            expect([0, 1, 2, 3].map((ago) => truths.get(at - ago)?.get(id)?.at)).toContain(String(position));
        }
      }
      expect(clients.map(({ status }) => status)).toEqual(["playing", "playing", "playing"]);
    },
  );

  test("others are drawn as smoothly as ever, the player is not corrected, and fewer bytes go in fewer writes", async () => {
    const measure = async (strain) => {
      const rig = await arena({ roundTripMs: 100 });
      const ann = await rig.join("ann", { at: [16, 0, 16] });
      const random = new Random(1);
      const [steady, ...restless] = Array.from({ length: 30 }, () => rig.world.spawn("ghost", { at: [4, 0, 16] }));
      rig.world.strain = strain;
      steady.walk([2, 0]);
      ann.steer(0, 0.3);
      rig.animate(90);
      const writes = tapped(rig.line(ann).toClient);
      const drawn = [];
      rig.animate(90, () => {
        drawn.push(ann.pose(ann.entity(steady.id)).position[0]);
        for (const each of restless) each.walk([random.between(0, 4), random.between(-2, 2)]);
      });
      for (const [index, x] of drawn.slice(1).entries())
        expect(Math.abs((x - drawn[index]) * 60 - 2)).toBeLessThan(0.3);
      expect(ann.stats.corrections).toBe(0);
      return { writes: writes.length, bytes: Buffer.concat(writes).length };
    };
    const [calm, strained] = [await measure(0), await measure(3)];
    expect([calm.writes, strained.writes]).toEqual([90, 30]);
    expect(strained.bytes).toBeLessThan(0.6 * calm.bytes);
  });

  test("a listener that throws loses no frame of a bundle, and a kicked player hears all that came before", async () => {
    const rig = await arena();
    const ann = await rig.join("ann");
    const notices = heard(ann, "notice");
    rig.world.strain = 3;
    ann.on("notice", ({ text }) => text === "0" && JSON.parse(""));
    rig.until(() => (rig.world.tick + ann.id) % 3 === 0);
    for (const text of ["0", "1", "2", "3"]) {
      rig.world.tell(text);
      if (text === "2") expect(() => rig.step()).toThrow(SyntaxError);
      else rig.step();
    }
    rig.world.player(ann.id).kick("Out.");
    rig.step();
    expect([notices.map(({ text }) => text), ann.closeReason]).toEqual([["0", "1", "2", "3"], "Out."]);
  });
});

describe("a slow reader", () => {
  test.each([0, 3])("is sent a bounded backlog and then a snapshot, at strain %i", async (strain) => {
    const rig = await arena();
    const ann = await rig.join("ann");
    const crate = rig.world.spawn("crate", { at: [3, 0, 3] });
    const { toClient } = rig.line(ann);
    rig.world.strain = strain;
    toClient.stall(8000);
    rig.step(120);
    const backlog = toClient.queued;
    crate.teleport([5, 0, 5]);
    rig.step(110);
    expect([backlog <= 90, toClient.queued]).toEqual([true, backlog]);
    rig.step(30);
    expect([ann.status, ann.entity(crate.id).position]).toEqual(["playing", [5, 0, 5]]);
  });

  test("is dropped once too many messages wait for it, and nobody else is", async () => {
    const rig = await arena();
    const [ann, bob] = [await rig.join("ann"), await rig.join("bob")];
    rig.line(ann).toClient.stall(9000);
    rig.step(100);
    for (let tick = 0; tick < 100; tick++) {
      for (let left = 200; left > 0; left--) rig.world.player(ann.id)?.tell("x".repeat(250));
      rig.step();
    }
    expect(rig.world.players().map(({ id }) => id)).toEqual([bob.id]);
    rig.until(() => ann.status === "closed");
    expect(ann.closeReason).toBe("The client fell too far behind.");
  });
});

describe("a crowd", () => {
  /** A count of the steps that go into frames: each copy, and each look at an entity's details. */
  function workOf(run) {
    let work = 0;
    const counted = [
      [ByteWriter.prototype, "append"],
      [Details.prototype, "writePresent"],
    ].map(([owner, name]) => {
      const plain = owner[name];
      owner[name] = function (...parameters) {
        work++;
        return plain.apply(this, parameters);
      };
      return () => Object.assign(owner, { [name]: plain });
    });
    try {
      run();
    } finally {
      for (const restore of counted) restore();
    }
    return work;
  }

  async function gathered(count) {
    const game = arenaGame({ spawn: [16, 0, 16] });
    const rig = await createRig(game);
    const light = ({ client, random }) => {
      client.look(random.between(-Math.PI, Math.PI));
      client.steer(0, 1);
    };
    const { swarm, step } = swarmOn(rig, game, { count, full: 0, joinsPerSecond: 1000, light });
    step(count / 8 + 10);
    expect(swarm.report().playing).toBe(count);
    return { rig, swarm, step };
  }

  test("of 500 players costs as much work for each as one of 125, and sends each under twice the bytes", async () => {
    const costs = [];
    for (const count of [125, 500]) {
      const { swarm, step } = await gathered(count);
      swarm.forget();
      costs.push({ work: workOf(() => step(24)) / count, bytes: swarm.report().bytesPerSecond.received });
    }
    expect(costs[1].work).toBeLessThan(1.2 * costs[0].work);
    expect(costs[1].bytes).toBeLessThan(2 * costs[0].bytes);
  });

  test("of 10,000 items in one block is encoded once, however many are watching", async () => {
    const { rig, swarm, step } = await gathered(40);
    for (let left = 10_000; left > 0; left--) rig.world.spawn("item", { at: [16.5, 0, 16.5] });
    swarm.forget();
    expect(workOf(() => step(2))).toBeLessThan(2 * 10_000);
    expect(swarm.report().bytesPerSecond.received / 15).toBeGreaterThan(10_000 * 10);
  });

  test("that joins at once is let in and out over many ticks", async () => {
    const game = arenaGame({ view: { terrain: 128 } });
    const rig = await createRig(game);
    const { swarm, step } = swarmOn(rig, game, { count: 200, full: 0, joinsPerSecond: 20_000 });
    const counts = [0];
    const run = (ticks) => {
      for (let left = ticks; left > 0; left--) {
        step(1);
        counts.push(rig.world.players().length);
      }
    };
    run(30);
    expect(counts.at(-1)).toBe(200);
    swarm.stop();
    run(10);
    const changes = counts.slice(1).map((count, index) => count - counts[index]);
    expect([Math.max(...changes), Math.min(...changes), counts.at(-1)]).toEqual([8, -32, 0]);
  });
});

test("account checks that never end are forgotten with their connections", async () => {
  const rig = await arena({ rules: { authenticate: () => new Promise(() => {}) } });
  for (let left = 20; left > 0; left--) {
    const client = rig.connect("ann", { credential: "x" });
    rig.step(2);
    client.close();
  }
  expect(rig.server.checks.length).toBe(1);
});
