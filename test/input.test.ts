import { hills, Random } from "keelstone";
import { describe, expect, test } from "vitest";
import { arena, TICK_MS, wired } from "./arena.ts";

const STEP_BLOCKS = 4.3 / 30;

function controlLog(world) {
  const log = [];
  for (const name of ["press", "release"]) world.on(name, ({ control }) => log.push(`${name} ${control}`));
  return log;
}

/** Walks in circles, jumping, and returns how many corrections that took. */
function correctionsOver(rig, client, ticks) {
  const before = client.stats.corrections;
  client.press("forward");
  for (let tick = 0; tick < ticks; tick++) {
    client.look(rig.world.tick / 10);
    client[tick % 25 === 0 ? "press" : "release"]("jump");
    rig.step();
  }
  return client.stats.corrections - before;
}

describe("presses and releases", () => {
  test.each([
    ["inside one client tick", 0],
    ["in two commands that arrive between two server ticks", 1],
  ])("a jump's press and release %s make exactly one jump, as predicted", async (_, ticksHeld) => {
    const rig = await arena({ roundTripMs: 100 });
    const ann = await rig.join("ann");
    const player = rig.world.player(ann.id);
    const log = controlLog(rig.world);
    rig.step(10);
    rig.line(ann).toServer.stall(170);
    ann.press("jump");
    rig.step(ticksHeld);
    ann.release("jump");
    let jumps = 0;
    for (let tick = 0; tick < 70; tick++) {
      const wasGrounded = player.grounded;
      rig.step();
      if (wasGrounded && !player.grounded) jumps++;
    }
    expect([jumps, ann.stats.corrections, log]).toEqual([1, 0, ["press jump", "release jump"]]);
  });

  test("events in one tick are handled by priority, and then in the order that they happened", async () => {
    const rig = await arena();
    const ann = await rig.join("ann");
    const log = controlLog(rig.world);
    ann.press("fire");
    ann.press("sprint");
    ann.release("fire");
    ann.press("shield");
    ann.press("fire");
    ann.release("shield");
    rig.step(2);
    expect(log).toEqual(["press shield", "release shield", "press fire", "press sprint", "release fire", "press fire"]);
    expect(["fire", "shield"].map((name) => rig.world.player(ann.id).holds(name))).toEqual([true, false]);
  });

  test("presses and releases alternate through floods, stalls and leaving", async () => {
    const rig = await arena({ roundTripMs: 100, jitterMs: 80 });
    const ann = await rig.join("ann");
    const log = controlLog(rig.world);
    const random = new Random(4);
    for (let tick = 0; tick < 300; tick++) {
      for (let count = random.pick([0, 1, 3, 201]); count > 0; count--) ann[random.pick(["press", "release"])]("fire");
      if (tick % 70 === 0) rig.line(ann).toServer.stall(900);
      rig.step();
    }
    ann.press("fire");
    rig.step(40);
    ann.close();
    rig.step(10);
    expect(log.length).toBeGreaterThan(1000);
    expect(log.filter((entry, at) => entry !== (at % 2 ? "release fire" : "press fire"))).toEqual([]);
    expect(log.at(-1)).toBe("release fire");
  });
});

describe("prediction", () => {
  test.each([0, 90])(
    "long random play on hills at 200 ms with %i ms of jitter needs no correction",
    async (jitterMs) => {
      const terrain = hills({ surface: "stone", rock: "stone", amplitude: 8, spacing: 40, caves: false });
      const rig = await arena({ game: { terrain }, roundTripMs: 200, jitterMs, seed: 7 + jitterMs });
      const { world } = rig;
      const random = new Random(jitterMs);
      for (let count = 0; count < 260; count++) {
        const [x, z] = [random.int(-16, 16), random.int(-16, 16)];
        const y = world.surface(x, z);
        const name = random.pick(["stair", "slab", "ladder", "ice", "spring"]);
        if (name === "ladder") world.fill([x, y, z], [x, y + 3, z], { name, turn: random.int(0, 3) });
        else if (name === "ice" || name === "spring") world.fill([x, y - 1, z], [x + 1, y - 1, z + 1], name);
        else world.setBlock([x, y, z], { name, turn: random.int(0, 3) });
      }
      const ann = await rig.join("ann", { at: [0.5, world.surface(0, 0) + 5, 0.5] });
      const player = world.player(ann.id);
      const reached = new Set();
      const attempts = [];
      for (let tick = 0; tick < 3000; tick++) {
        const [x, y, z] = ann.player.position;
        if (tick % 12 === 0) {
          ann.look(Math.hypot(x, z) > 12 ? Math.atan2(x, z) : random.between(-3, 3), random.between(-1.5, 0.2));
          ann.steer(random.between(-0.5, 0.5), random.between(0.2, 1));
        }
        if (random.next() < 0.15)
          ann[random.next() < 0.35 ? "press" : "release"](random.pick(["jump", "sprint", "crouch"]));
        if (tick % 500 === 440 || tick % 500 === 0) player.setMovement({ flies: tick % 500 === 440 });
        const hit = random.next() < 0.06 && ann.pick("place");
        const block = random.pick(["brick", "stair", "ice", "ladder"]);
        if (hit) attempts.push(random.next() < 0.5 ? ann.act("place", { block }, hit) : ann.act("break", {}, hit));
        rig.step();
        const touched = world.queryBox({
          min: [x - 0.3, y - 0.1, z - 0.3],
          max: [x + 0.3, y + 1, z + 0.3],
          mask: ["blocks"],
        });
        for (const each of touched.blocks) reached.add(each.block);
        if (player.crouching) reached.add("crouching");
        if (player.movement.flies && !player.grounded) reached.add("flying");
      }
      expect(ann.stats.corrections).toBe(0);
      for (const name of ["stair", "slab", "ladder", "ice", "spring", "crouching", "flying"])
        expect(reached).toContain(name);
      for (const name of ["place", "break"]) {
        expect(
          attempts.filter(({ action, status }) => action === name && status === "accepted").length,
        ).toBeGreaterThan(20);
      }
    },
  );

  test("a player builds a pillar under their own feet into open sky with no correction", async () => {
    const rig = await arena({ roundTripMs: 200, jitterMs: 50 });
    const ann = await rig.join("ann");
    ann.press("jump");
    for (let top = 0; top < 36; top++) {
      rig.until(() => ann.player.position[1] > top + 1);
      ann.act("place", { block: "brick" }, { cell: [0, top - 1, 0], normal: [0, 1, 0] });
    }
    ann.release("jump");
    rig.step(30);
    expect([rig.world.player(ann.id).position[1], ann.stats.corrections]).toEqual([36, 0]);
  });

  test("a boost from the rules comes and goes with no correction", async () => {
    const rig = await arena({ roundTripMs: 200, jitterMs: 40 });
    const ann = await rig.join("ann");
    const player = rig.world.player(ann.id);
    ann.press("forward");
    for (const speed of [4.3, 4.3 * 2.5, 4.3]) {
      player.setMovement({ speed });
      rig.step(30);
      expect(-player.velocity[2]).toBeCloseTo(speed, 4);
    }
    expect(ann.stats.corrections).toBe(0);
  });

  test.each([
    ["its commands stall for 400 ms", (line) => line.toServer.stall(400)],
    ["its commands stall for 3 s", (line) => line.toServer.stall(3000)],
    ["its frames stall for 5 s", (line) => line.toClient.stall(5000)],
    ["both ways stall for 6 s", (line) => [line.toClient, line.toServer].map((pipe) => pipe.stall(6000))],
    ["the round trip grows to 900 ms", (line) => Object.assign(line, { roundTripMs: 900 })],
    ["the round trip falls to nothing", (line) => Object.assign(line, { roundTripMs: 0 })],
    ["jitter sets in", (line) => Object.assign(line, { jitterMs: 150 })],
  ])("corrections stop again after %s, and no delay is left behind", async (_, disturb) => {
    const rig = await arena({ roundTripMs: 200 });
    const ann = await rig.join("ann");
    const line = rig.line(ann);
    expect(correctionsOver(rig, ann, 30)).toBe(0);
    disturb(line);
    correctionsOver(rig, ann, 240);
    expect(correctionsOver(rig, ann, 200)).toBe(0);
    ann.press("fire");
    const ticks = rig.until(() => rig.world.player(ann.id).holds("fire"));
    expect(ticks).toBeLessThanOrEqual((line.roundTripMs / 2 + line.jitterMs) / TICK_MS + 3);
  });
});

describe("the server's grant of movement", () => {
  test.each([2.5, 8])("a client whose clock runs %f times too fast gets one step a tick", async (factor) => {
    const rig = await arena();
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    ann.press("forward");
    for (let tick = 0; tick < 200; tick++) {
      ann.advance((factor - 1) * TICK_MS);
      rig.step();
    }
    const steps = -rig.world.player(ann.id).position[2] / STEP_BLOCKS;
    expect(steps).toBeGreaterThan(190);
    expect(steps).toBeLessThanOrEqual(200 + 8);
  });

  test("a stick and keys together go no faster than either", async () => {
    const rig = await arena();
    const ann = await rig.join("ann");
    ann.steer(1, 1);
    for (const control of ["forward", "right"]) ann.press(control);
    rig.step(20);
    expect(Math.hypot(...rig.world.player(ann.id).velocity)).toBeCloseTo(4.3, 4);
  });

  test("the backlog from three seconds of silence buys at most eight extra steps", async () => {
    const rig = await arena();
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    rig.step(20);
    rig.line(ann).toServer.stall(3000);
    ann.press("forward");
    rig.step(89 + 30);
    const steps = -rig.world.player(ann.id).position[2] / STEP_BLOCKS;
    expect(steps).toBeGreaterThan(25);
    expect(steps).toBeLessThanOrEqual(30 + 8);
  });

  test("a client that hides having heard of it keeps a withdrawn boost for under a second", async () => {
    const rig = await arena();
    const ann = await rig.join("ann");
    const player = rig.world.player(ann.id);
    player.setMovement({ speed: 10 });
    ann.press("forward");
    rig.step(20);
    rig.line(ann).toClient.stall(3000);
    player.setMovement({ speed: 4.3 });
    rig.step(28);
    expect(-player.velocity[2]).toBeCloseTo(4.3, 4);
  });

  /** How far a player falls in ten seconds, as a share of how far a crate does. */
  async function shareFallen(play) {
    const rig = await arena();
    const ann = await rig.join("ann");
    rig.step(2);
    rig.line(ann).paused = true;
    rig.world.player(ann.id).teleport([0, 2000, 0]);
    const crate = rig.world.spawn("crate", { at: [5, 2000, 0] });
    for (let tick = 0; tick < 300; tick++) {
      play(ann, tick, rig);
      rig.step();
    }
    return (2000 - rig.world.player(ann.id).position[1]) / (2000 - crate.position[1]);
  }

  test.each([2, 4, 7, 1000])("a client that sends one command in %i ticks cannot hover", async (period) => {
    expect(await shareFallen((ann, tick) => tick % period === 0 && ann.advance(TICK_MS))).toBeGreaterThan(0.75);
  });

  test("a client cannot hover by holding its commands back behind a queue of requests", async () => {
    const share = await shareFallen((ann, tick) => {
      for (let batches = tick === 0 ? 3 : +(tick % 6 === 0); batches > 0; batches--) {
        for (let count = 0; count < 48; count++) ann.command("/help");
        ann.advance(TICK_MS);
      }
    });
    expect(share).toBeGreaterThan(0.75);
  });

  test("a client cannot hover by taking over its own character again and again", async () => {
    for (const period of [3, 100]) {
      const play = (ann, tick, rig) => tick % period === 0 && wired(rig.server, ann.game, { token: ann.token });
      expect(await shareFallen(play)).toBeGreaterThan(0.75);
    }
  });
});

describe("the picture", () => {
  test("the simulation takes a correction at once, and only the pose eases", async () => {
    const rig = await arena({ roundTripMs: 100 });
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    rig.world.player(ann.id).teleport([2, 0, 0]);
    rig.until(() => ann.stats.corrections === 1);
    const drawn = [];
    for (let tick = 0; tick < 25; tick++) {
      expect(ann.player.position).toEqual([2, 0, 0]);
      drawn.push(ann.pose().position[0]);
      rig.step();
    }
    expect(drawn[0]).toBeLessThan(1);
    expect(drawn).toEqual(drawn.toSorted((a, b) => a - b));
    expect(drawn.at(-1)).toBeCloseTo(2, 3);
    expect(ann.stats).toMatchObject({ corrections: 1, lastCorrectionBlocks: 2 });
  });

  test("a long teleport is drawn at once, for the player and for others", async () => {
    const rig = await arena();
    const [ann, bob] = [await rig.join("ann", { at: [0, 0, 0] }), await rig.join("bob", { at: [5, 0, 5] })];
    rig.world.player(ann.id).teleport([12, 0, 0]);
    const drawn = new Set();
    for (let tick = 0; tick < 10; tick++) {
      rig.step();
      bob.advance(TICK_MS / 7);
      drawn.add(ann.pose().position[0]).add(bob.pose(bob.entity(ann.id)).position[0]);
    }
    expect(drawn).toEqual(new Set([0, 12]));
  });

  test.each([0, 100])("others glide at an even pace between ticks with %i ms of jitter", async (jitterMs) => {
    const rig = await arena({ roundTripMs: 200, jitterMs });
    const ann = await rig.join("ann", { at: [0, 0, 0] });
    const crate = rig.world.spawn("crate", { at: [-15, 0, 4] });
    crate.walk([3, 0]);
    rig.step(90);
    rig.line(ann).paused = true;
    const drawn = [];
    for (let frame = 0; frame < 800; frame++) {
      if (frame % 4 === 0) rig.step();
      ann.advance(TICK_MS / 4);
      drawn.push(ann.pose(ann.entity(crate.id)).position[0]);
    }
    const paces = drawn.slice(1).map((x, at) => (x - drawn[at]) / (3 / 120));
    expect(Math.min(...paces)).toBeGreaterThan(0.88);
    expect(Math.max(...paces)).toBeLessThan(1.12);
  });

  test("others are drawn only a few ticks late straight after a slow load or a stall of any length", async () => {
    for (let delayMs = 200; delayMs < 1500; delayMs += 170) {
      const rig = await arena({ chunkDelayMs: () => delayMs });
      const crate = rig.world.spawn("crate", { at: [-10, 9, 4], movement: { flies: true } });
      crate.fly([3, 0, 0]);
      const ann = await rig.join("ann");
      const ticksLate = () => (crate.position[0] - ann.pose(ann.entity(crate.id)).position[0]) * 10;
      rig.step(3);
      expect(ticksLate(), `after loading for ${delayMs} ms`).toBeLessThan(7);
      rig.line(ann).toClient.stall(delayMs + 300);
      rig.step(Math.ceil((delayMs + 300) / TICK_MS) + 3);
      expect(ticksLate(), `after stalling for ${delayMs + 300} ms`).toBeLessThan(7);
    }
  });
});
