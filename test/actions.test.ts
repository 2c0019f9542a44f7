import { t } from "keelstone";
import { describe, expect, test } from "vitest";
import { arena, heard, outcome, tapped } from "./arena.ts";

const top = (x, y, z) => ({ cell: [x, y, z], normal: [0, 1, 0] });

async function withPlayer(options) {
  const rig = await arena(options);
  const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
  const tries = (name, args, aim) => outcome(rig, ann, name, args, aim);
  return { rig, ann, world: rig.world, tries, place: (aim, block = "brick") => tries("place", { block }, aim) };
}

describe("placing and breaking", () => {
  test("a player places and breaks what they look at, and the rules hear of both", async () => {
    const { ann, world, tries } = await withPlayer();
    const log = [];
    for (const name of ["place", "break"])
      world.on(name, ({ player, cell, block }) => log.push([name, player.id, cell, block]));
    ann.look(0, -0.7);
    expect(tries("place", { block: "stair", turn: 2 }, ann.pick("place"))).toBe("accepted");
    expect(world.blockState([0, 0, -2])).toMatchObject({ name: "stair", turn: 2 });
    expect(tries("break", {}, ann.pick("break"))).toBe("accepted");
    expect(world.block([0, 0, -2])).toBe("air");
    expect(log).toEqual(["place", "break"].map((name) => [name, ann.id, [0, 0, -2], "stair"]));
  });

  test("reach runs from the eye to the nearest point of the target", async () => {
    const { place } = await withPlayer();
    expect([place(top(7, -1, 0)), place(top(6, -1, 0))]).toEqual(["the target is out of reach", "accepted"]);
    expect(place(top(30_000_000, -1, 0))).toBe("the target is out of reach");
  });

  test("a target behind a wall is refused, whatever point the client claims", async () => {
    const { world, place, tries } = await withPlayer();
    world.fill([2, 0, -4], [2, 4, 4], "stone");
    for (const point of [undefined, [4.5, 0, 0.5], [0.5, 0, 0.5], [0.5, 1.62, 0.5]]) {
      expect(place({ ...top(4, -1, 0), point })).toBe("the target is out of sight");
    }
    expect(tries("break", {}, { cell: [0, -3, 0] })).toBe("the target is out of sight");
  });

  test("a block goes only on a face that is turned towards the player", async () => {
    const { world, place } = await withPlayer();
    world.setBlock([3, 1, 0], "stone");
    expect(place({ cell: [3, 1, 0], normal: [1, 0, 0] })).toBe("the target is out of sight");
    expect(place({ cell: [3, 1, 0], normal: [-1, 0, 0] })).toBe("accepted");
    expect([world.block([4, 1, 0]), world.block([2, 1, 0])]).toEqual(["air", "brick"]);
  });

  test("air, a taken cell, an entity and no target at all are refused", async () => {
    const { world, place } = await withPlayer();
    const crate = world.spawn("crate", { at: [-2, 0, 0] });
    world.setBlock([2, 0, 0], "slab");
    world.setBlock([2, 1, 0], { name: "slab", up: "-y" });
    expect([top(0, 3, 0), top(2, 0, 0), { entity: crate }, undefined].map((aim) => place(aim))).toEqual([
      "the target is not there",
      "there is no room there",
      "that cannot be its target",
      "it needs a target",
    ]);
  });

  test("a solid block cannot go in a body on a blocking layer, the player's own included", async () => {
    const { world, place } = await withPlayer({ game: { building: { blockedBy: ["player", "crate"] } } });
    world.spawn("crate", { at: [2.5, 0, 0.5] });
    world.spawn("item", { at: [0.5, 0, 2.5] });
    expect([place(top(0, -1, 0)), place(top(2, -1, 0))]).toEqual(["a body is in the way", "a body is in the way"]);
    expect([place(top(0, -1, 2)), place(top(2, -1, 0), "flower")]).toEqual(["accepted", "accepted"]);
  });

  test("the permission rule decides on both ends, so a forbidden edit is never even shown", async () => {
    const allow = ({ world, cell }) => cell[0] >= 0 && world.block(cell) !== "bedrock";
    const { rig, ann, world, place, tries } = await withPlayer({ game: { building: { allow } }, roundTripMs: 200 });
    world.setBlock([2, -1, 2], "bedrock");
    rig.step(5);
    const changes = heard(ann, "blocks");
    expect([place(top(-2, -1, 0)), tries("break", {}, top(2, -1, 2))]).toEqual(Array(2).fill("you may not build here"));
    expect(changes).toEqual([]);
    expect(place(top(2, -1, 0))).toBe("accepted");
  });
});

describe("a predicted action", () => {
  test("shows at once, and does not flicker when the server agrees", async () => {
    const { rig, ann, world } = await withPlayer({ roundTripMs: 200 });
    const changes = heard(ann, "blocks");
    const attempt = ann.act("break", {}, top(2, -1, 0));
    expect(world.block([2, -1, 0])).toBe("stone");
    for (let tick = 0; tick < 15; tick++) {
      expect(ann.world.block([2, -1, 0])).toBe("air");
      rig.step();
    }
    expect([attempt.status, changes]).toEqual(["accepted", [{ min: [2, -1, 0], max: [2, -1, 0] }]]);
  });

  test("is taken back when the server refuses, along with what was built on it", async () => {
    const rules = { actions: { place: (_, { args, refuse }) => args.block === "ice" && refuse("no ice") } };
    const { rig, ann } = await withPlayer({ rules, roundTripMs: 200 });
    const refusals = heard(ann, "refused");
    const cells = [
      [3, 0, 0],
      [3, 1, 0],
      [0, 0, 3],
    ];
    ann.act("place", { block: "ice" }, top(3, -1, 0));
    ann.act("place", { block: "brick" }, top(3, 0, 0));
    ann.act("place", { block: "brick" }, top(0, -1, 3));
    expect(cells.map((cell) => ann.world.block(cell))).toEqual(["ice", "brick", "brick"]);
    rig.step(15);
    for (const { world } of [ann, rig]) expect(cells.map((cell) => world.block(cell))).toEqual(["air", "air", "brick"]);
    expect(refusals.map(({ reason }) => reason)).toEqual(["no ice", "the target is not there"]);
  });

  test("that digs through a protected wall during a silence leaves the player outside", async () => {
    const rules = { actions: { break: (_, { refuse }) => refuse("protected") } };
    const { rig, ann, world } = await withPlayer({ rules });
    world.fill([-5, 0, -2], [5, 3, -2], "stone");
    rig.step(2);
    rig.line(ann).toServer.stall(2000);
    for (const y of [1, 0]) ann.act("break", {}, { cell: [0, y, -2] });
    ann.press("forward");
    rig.step(50);
    expect(ann.player.position[2]).toBeLessThan(-4);
    rig.step(50);
    for (const player of [ann.player, world.player(ann.id)]) expect(player.box.min[2]).toBe(-1);
  });

  test("that throws the player and changes components needs no correction, and counts once", async () => {
    const run = ({ player }) => {
      player.setVelocity([8, 6, 0]);
      player.set("health", { points: (player.get("health")?.points ?? 10) - 1 });
    };
    const { rig, ann, world } = await withPlayer({
      game: { actions: { dash: { predicted: true, run } } },
      roundTripMs: 200,
    });
    ann.act("dash", {});
    for (let tick = 0; tick < 30; tick++) {
      expect(ann.player.get("health")).toEqual({ points: 9 });
      rig.step();
    }
    expect(world.player(ann.id).position[0]).toBeGreaterThan(3);
    expect(ann.stats.corrections).toBe(0);
  });

  test("is taken back and refused when the connection ends first", async () => {
    const { ann } = await withPlayer({ roundTripMs: 200 });
    const attempt = ann.act("break", {}, top(2, -1, 0));
    ann.closed();
    expect([attempt.reason, ann.world.block([2, -1, 0])]).toEqual(["the connection ended", "stone"]);
  });
});

describe("cooldowns", () => {
  const counting = (uses) => ({
    game: { actions: { zap: { cooldown: 0.5 } } },
    rules: { actions: { zap: (world) => uses.push(world.tick) } },
  });

  test("a use that an honest client sends is never refused as too early, whatever the jitter", async () => {
    const uses = [];
    const { rig, ann } = await withPlayer({ ...counting(uses), roundTripMs: 200, jitterMs: 120 });
    const sent = [];
    for (let tick = 0; tick < 300; tick++) {
      const attempt = ann.act("zap", {});
      if (attempt.status === "pending") sent.push(attempt);
      rig.step();
    }
    rig.step(20);
    expect(sent.length).toBeGreaterThanOrEqual(19);
    expect(sent.map(({ status }) => status)).toEqual(uses.map(() => "accepted"));
  });

  test("the server holds a client that repeats its message, or reconnects, to the cooldown", async () => {
    const uses = [];
    const { rig, ann } = await withPlayer(counting(uses));
    const { toServer } = rig.line(ann);
    const sent = tapped(toServer);
    ann.act("zap", {});
    const [intent] = sent;
    for (let count = 0; count < 20; count++) toServer.send(intent);
    rig.step(4);
    const again = await rig.join("ann", { token: ann.token });
    expect(outcome(rig, again, "zap", {})).toBe("it is not ready yet");
    expect(uses).toHaveLength(1);
  });

  test("a refused use starts no cooldown", async () => {
    const game = {
      actions: { zap: { cooldown: 60, args: { ok: t.boolean() }, run: ({ args, refuse }) => args.ok || refuse("no") } },
    };
    const { tries } = await withPlayer({ game });
    expect([false, true, true].map((ok) => tries("zap", { ok }))).toEqual(["no", "accepted", "it is not ready yet"]);
  });
});

test("an entity is a target by its layer, its collider's distance and a clear line", async () => {
  const hits = [];
  const game = {
    actions: { loot: { target: ["corpse"], reach: 3, run: ({ target }) => hits.push(target.entity.id) } },
  };
  const { rig, ann, world, tries } = await withPlayer({ game });
  const crate = world.spawn("ghost", { at: [0.5, 0, -2] });
  const loot = () => tries("loot", {}, { entity: crate });
  expect([loot(), ann.pick("loot")]).toEqual(["that cannot be its target", undefined]);
  crate.setLayer("corpse");
  expect([loot(), ann.pick("loot").entity.id]).toEqual(["accepted", crate.id]);
  crate.teleport([0.5, 0, -4]);
  expect(loot()).toBe("the target is out of reach");
  crate.resize([4, 2]);
  expect(loot()).toBe("accepted");
  world.fill([-5, 0, -1], [5, 4, -1], "stone");
  rig.step();
  expect([loot(), ann.pick("loot")]).toEqual(["the target is out of sight", undefined]);
  expect(tries("loot", {}, top(0, -1, 0))).toBe("that cannot be its target");
  expect(hits).toEqual([crate.id, crate.id]);
});

describe("an action that does everything", () => {
  async function play(ending) {
    const log = [];
    const errors = [];
    const scene = {};
    const everything = (world, { player, refuse }) => {
      world.fill([2, -2, 2], [40, 40, 6], "brick");
      world.setBlock([9000, -1, 0], "brick");
      world.setBlockData([1, -1, 1], "sign", "new");
      world.spawn("item", { at: [-3, 0, -3] }).set("health");
      scene.doomed.set("health", { points: 1 });
      scene.doomed.despawn();
      world.spawn("item", { at: [-4, 0, -3] });
      scene.kept.remove("health");
      scene.kept.set("label", { text: "new" });
      scene.kept.resize([2, 2]);
      scene.kept.setLayer("corpse");
      scene.kept.setMovement({ gravity: 1 });
      scene.kept.walk([1, 0]);
      player.teleport([-8, 0, 8]);
      player.setRole("hero");
      player.tell("new");
      world.broadcast("score", { points: 1 });
      world.after(0.1, "ring", "new");
      world.cancel(scene.timer);
      world.addArea("new", { min: [-99, -9, -99], max: [99, 9, 99], mask: ["player"] });
      world.removeArea("old");
      world.keepLoaded("far", [5000, -1, 0], [5000, -1, 0]);
      world.spawnPoint = [9, 9, 9];
      world.external(Promise.resolve()).then(() => log.push("external"));
      world.on("press", () => log.push("listener"));
      scene.stopListening();
      if (ending === "refuses") refuse("no");
      if (ending === "throws") throw new Error("broken");
    };
    const { rig, ann, world, tries } = await withPlayer({
      game: { actions: { all: {} } },
      rules: {
        actions: { all: ending === "is not used" ? () => {} : everything },
        timers: { ring: (_, text) => log.push(text) },
      },
      onError: (error, where) => errors.push(`${where}: ${error.message}`),
    });
    const spawn = (x) => world.spawn("crate", { at: [x, 0, -6], components: { health: {} } });
    const stopListening = world.on("press", () => log.push("old listener"));
    Object.assign(scene, { doomed: spawn(0), kept: spawn(3), timer: world.after(0.3, "ring", "old"), stopListening });
    world.setBlockData([3, -1, 3], "sign", "old");
    world.addArea("old", { min: [-99, -9, -99], max: [99, 9, 99], mask: ["player"] });
    rig.step(2);
    for (const name of ["spawn", "despawn", "areaEnter", "areaLeave"]) world.on(name, () => log.push(name));
    for (const name of ["notice", "enter", "leave"]) ann.on(name, () => log.push(name));
    ann.onMessage("score", () => log.push("score"));
    const answer = tries("all", {});
    await Promise.resolve();
    ann.press("fire");
    rig.step(12);
    const isFarLoaded = world.isLoaded([5000, -1, 0]);
    world.keepLoaded("check", [9000, -1, 0], [9000, -1, 0]);
    rig.step(3);
    const viewOf = (view) => ({
      entities: view.entities().map((e) => [e.id, e.position, e.size, e.layer, e.get("health"), e.get("label")]),
      blocks: [
        [3, -1, 3],
        [20, 35, 4],
      ].map((cell) => view.block(cell)),
      signs: [
        [1, -1, 1],
        [3, -1, 3],
      ].map((cell) => view.blockData(cell, "sign")),
    });
    const state = {
      log,
      server: viewOf(world),
      client: viewOf(ann.world),
      isFarLoaded,
      queuedBlock: world.block([9000, -1, 0]),
      spawnPoint: world.spawnPoint,
      isHero: world.player(ann.id).hasRole("hero"),
      gravity: scene.kept.movement.gravity,
      isDoomedAlive: scene.doomed.exists,
    };
    return { answer, errors, state };
  }

  test("changes every part of the state when it is accepted", async () => {
    const [done, unused] = [await play("succeeds"), await play("is not used")];
    expect([done.answer, done.errors]).toEqual(["accepted", []]);
    for (const [key, value] of Object.entries(unused.state)) expect(done.state[key], key).not.toEqual(value);
  });

  test.each([
    ["refuses", "no", []],
    ["throws", "the game could not do that", ["actions.all: broken"]],
  ])("leaves nothing behind when it %s", async (ending, answer, errors) => {
    expect(await play(ending)).toEqual({ answer, errors, state: (await play("is not used")).state });
  });
});
