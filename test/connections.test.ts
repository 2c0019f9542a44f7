import { MessageChannel } from "node:worker_threads";
import { Client, overPort } from "keelstone/client";
import { Pacer, Server, terrainGenerator } from "keelstone/server";
import { describe, expect, test } from "vitest";
import { arena, arenaGame, heard, reply, TICK_MS, wired } from "./arena.ts";

function serve(game, options = {}) {
  const generate = terrainGenerator(game);
  return Server.open(game, {
    seed: 1,
    secret: new Uint8Array(16).fill(7),
    jobs: { generate: (request, done) => done(generate(request)) },
    onError: (error) => expect.unreachable(String(error)),
    ...options,
  });
}

function logOf(world, ...names) {
  const log = [];
  for (const name of names) world.on(name, ({ control }) => log.push(control ? `${name} ${control}` : name));
  return log;
}

describe("a guest's token", () => {
  test("brings back the same character, where it was and with what it had", async () => {
    const rig = await arena();
    const joins = [];
    rig.world.on("join", ({ isNew }) => joins.push(isNew));
    const ann = await rig.join("ann", { at: [7, 0, 7] });
    rig.world.player(ann.id).set("purse", { note: "gold" });
    rig.world.player(ann.id).setRole("builder");
    ann.close();
    rig.step(5);
    expect(rig.world.players()).toEqual([]);

    const again = await rig.join("", { token: ann.token });
    expect([again.id, again.player.name, again.player.position]).toEqual([ann.id, "ann", [7, 0, 7]]);
    expect(again.player.get("purse")).toEqual({ note: "gold" });
    expect(rig.world.player(ann.id).hasRole("builder")).toBe(true);
    expect(joins).toEqual([true, false]);
  });

  test("gives nothing when it is altered, signed elsewhere or left out", async () => {
    const rig = await arena();
    const ann = await rig.join("ann", { admin: true });
    const bob = await rig.join("bob");
    const foreign = await (await arena({ seed: 2 })).join("ann");
    expect(foreign.id).toBe(ann.id);
    const flipped = ann.token.replace(/.$/, (digit) => (digit === "0" ? "1" : "0"));
    const forged = [undefined, `${ann.id}`, `${ann.id}.`, flipped, `0${ann.token}`, bob.token.replace(/^\d+/, ann.id)];
    for (const token of [...forged, foreign.token]) {
      const other = await rig.join("ann", { token });
      expect(other.id).toBeGreaterThan(bob.id);
      expect(other.player.name).toMatch(/^ann \d$/);
      expect(rig.world.player(other.id).hasRole("admin")).toBe(false);
    }
    expect(ann.status).toBe("playing");
  });

  test("moves a character to a new connection with no leave, though the old one's close comes late", async () => {
    const rig = await arena();
    const bob = await rig.join("bob", { at: [5, 0, 5] });
    const old = await rig.join("ann");
    old.press("fire");
    rig.step(2);
    const log = logOf(rig.world, "join", "leave", "release");
    const leaves = heard(bob, "leave");
    rig.line(old).toServer.stall(1000);
    const fresh = await rig.join("ann", { token: old.token });
    rig.step(60);
    expect(old.closeReason).toMatch(/played somewhere else/);
    expect([fresh.status, fresh.id]).toEqual(["playing", old.id]);
    expect(rig.world.players()).toHaveLength(2);
    expect([log, leaves]).toEqual([["release fire"], []]);
    fresh.press("back");
    rig.step(15);
    expect(bob.entity(old.id).position[2]).toBeGreaterThan(1);
  });

  test("makes a new character if its own is being played and the client would not take over", async () => {
    const game = arenaGame();
    const server = await serve(game);
    const first = wired(server, game);
    server.tick();
    const second = wired(server, game, { token: first.token, takeOver: false });
    server.tick();
    expect(server.world.players().map(({ id }) => id)).toEqual([first.id, second.id]);
  });
});

test("the admin key makes an admin of one connection, and is not kept with the character", async () => {
  const game = arenaGame();
  const isAdmin = (server, options) => {
    const client = wired(server, game, options);
    server.tick();
    return [server.world.player(client.id).hasRole("admin"), client.token];
  };
  const server = await serve(game, { adminKey: "sesame" });
  const [withKey, token] = isAdmin(server, { adminKey: "sesame" });
  expect(withKey).toBe(true);
  for (const options of [{ token }, { adminKey: "sesam" }, { name: "admin" }])
    expect(isAdmin(server, options)[0]).toBe(false);
  for (const adminKey of [undefined, ""]) expect(isAdmin(await serve(game, { adminKey }), { adminKey })[0]).toBe(false);
});

test("a full server refuses a newcomer, and closing it tells everyone why", async () => {
  const game = arenaGame();
  const server = await serve(game, { maxPlayers: 1 });
  const [first, second] = [wired(server, game), wired(server, game)];
  server.tick();
  server.close("Back soon.");
  expect([first.closeReason, second.closeReason]).toEqual(["Back soon.", "The server is full."]);
  expect(server.world.players()).toEqual([]);
});

test("a kicked player hears what was said first, and then the reason", async () => {
  const rig = await arena();
  const ann = await rig.join("ann");
  const notices = heard(ann, "notice");
  rig.world.player(ann.id).tell("Last warning");
  rig.world.player(ann.id).kick("Out");
  rig.step(2);
  expect([notices, ann.closeReason, rig.world.players()]).toEqual([[{ text: "Last warning" }], "Out", []]);
});

test("a tab that is hidden for ten minutes lets go of its keys, queues nothing, and plays on when shown", async () => {
  const rig = await arena({ roundTripMs: 100 });
  const ann = await rig.join("ann");
  const crate = rig.world.spawn("crate", { at: [5, 0, 5] });
  const line = rig.line(ann);
  const log = logOf(rig.world, "release");
  ann.press("forward");
  rig.step(10);
  line.paused = true;
  rig.step(30);
  const stopped = rig.world.player(ann.id).position;
  rig.step(18_000);
  expect(log).toEqual(["release forward"]);
  expect(rig.world.player(ann.id).position).toEqual(stopped);
  expect(line.toClient.queued + line.toServer.queued).toBeLessThan(5);

  line.paused = false;
  ann.advance(600_000);
  crate.walk([3, 0]);
  rig.step(20);
  const { corrections } = ann.stats;
  rig.step(30);
  expect(ann.stats.corrections).toBe(corrections);
  expect(rig.world.player(ann.id).position[2]).toBeLessThan(stopped[2] - 5);
  expect(ann.entity(crate.id).position[0] - ann.pose(ann.entity(crate.id)).position[0]).toBeLessThan(0.5);
});

test("a frozen tab is sent a bounded backlog, and then catches up in one frame", async () => {
  const rig = await arena();
  const ann = await rig.join("ann");
  const line = rig.line(ann);
  line.paused = true;
  line.toClient.stall(60_000);
  rig.step(1700);
  const crate = rig.world.spawn("crate", { at: [5, 0, 5] });
  expect(line.toClient.queued).toBeLessThanOrEqual(90);
  rig.until(() => line.toClient.queued === 0);
  line.paused = false;
  rig.step();
  expect([ann.world.tick, ann.entity(crate.id).position]).toEqual([rig.world.tick, [5, 0, 5]]);
  expect(reply(rig, ann, "/help")).toMatch(/no commands/);
});

test("a client plays over a real MessageChannel, and the server sees it close", async () => {
  const game = arenaGame();
  const server = await serve(game);
  const { port1, port2 } = new MessageChannel();
  overPort(port1, (link) => server.connect(link));
  const ann = overPort(port2, (link) => new Client(game, link, { name: "ann" }));
  const until = async (condition) => {
    for (let ticks = 0; !condition(); ticks++) {
      expect(ticks).toBeLessThan(2000);
      server.tick();
      ann.advance(TICK_MS);
      await new Promise(setImmediate);
    }
  };
  await until(() => ann.status === "playing");
  const attempt = ann.act("place", { block: "brick" }, { cell: [2, -1, 0], normal: [0, 1, 0] });
  ann.press("forward");
  await until(() => attempt.status !== "pending" && ann.confirmedPosition[2] < -2);
  expect([server.world.block([2, 0, 0]), ann.world.block([2, 0, 0])]).toEqual(["brick", "brick"]);
  ann.close();
  await until(() => server.world.players().length === 0);
});

test("the pacer runs thirty ticks to a second of its clock, and makes up only a few after a stall", () => {
  const pacer = new Pacer(0);
  let ticks = 0;
  const runAt = (nowMs) => {
    while (pacer.run(nowMs, () => ticks++) <= nowMs);
  };
  for (let nowMs = 0; nowMs < 995; nowMs += 7) runAt(nowMs);
  expect(ticks).toBe(30);
  runAt(60_000);
  expect(ticks - 30).toBeGreaterThanOrEqual(8);
  expect(ticks - 30).toBeLessThanOrEqual(9);
});
