import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { defineGame, defineRules, flat } from "keelstone";
import { defineKit } from "keelstone/kit";
import { runBots } from "keelstone/node";
import { createRig } from "keelstone/testing";
import { expect, test } from "vitest";
import { arenaGame } from "./arena.ts";
import { COMMAND, startCommand } from "./run-server.ts";
import { swarmOn } from "./swarm.ts";

const kit = defineKit({
  items: { stone: { block: "stone" }, coin: {} },
  starts: { mason: { stone: 20 }, banker: { coin: 20 } },
});
const market = defineGame({
  with: [kit],
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone" }),
  view: { terrain: 32 },
});

async function playing(game, rules, options) {
  const rig = await createRig(game, { rules: defineRules(game, rules) });
  return { rig, ...swarmOn(rig, game, options) };
}

test("full bots make characters, and walk, build, fight and trade", async () => {
  const starts = new Set();
  const on = { join: (_, { choices }) => starts.add(choices.start) };
  const notices = [];
  const listen = ({ client, state }) => {
    state.stop ??= client.on("notice", ({ text }) => notices.push(text));
  };
  const { rig, swarm, step } = await playing(
    market,
    { with: [kit.rules({})], on },
    { count: 6, bots: { act: false, listen } },
  );
  step(600);
  const report = swarm.report();
  expect([...starts].sort()).toEqual(["banker", "mason"]);
  expect(report).toMatchObject({ joins: 6, playing: 6, refusedJoins: {}, disconnections: {} });
  expect(report.errors).toEqual({});
  expect(Object.keys(report.acceptedActions)).toEqual(expect.arrayContaining(["place", "break", "strike", "offer"]));
  expect(notices).toContain("The trade has ended: it is done.");
  expect(rig.world.players().some(({ position: [x, , z] }) => Math.hypot(x, z) > 3)).toBe(true);
  expect(report.corrections).toBeGreaterThan(0);
  expect(report.bytesPerSecond.apartFromChunks).toBeLessThan(report.bytesPerSecond.received);
});

test.each([0, 3])("light bots know where they are, and count what the server counts, at strain %i", async (strain) => {
  const seen = [];
  const light = ({ client, index }) => {
    client.steer(index, 0);
    seen[index] = client.confirmedPosition;
  };
  const { rig, swarm, step } = await playing(arenaGame(), {}, { count: 2, full: 0, light });
  rig.world.strain = strain;
  const sentBytes = () => Object.values(rig.server.status.traffic.sent).reduce((sum, bytes) => sum + bytes);
  step(30);
  const before = sentBytes();
  swarm.forget();
  step(90);
  const { latencyMs, framesPerSecond, commandsPerSecond, bytesPerSecond } = swarm.report();
  const [still, walker] = rig.world.players();
  expect(seen[0]).toEqual(still.position);
  expect(walker.position[0]).toBeGreaterThan(10);
  expect(walker.position[0] - seen[1][0]).toBeLessThan(1);
  expect(latencyMs.p99).toBe(strain === 0 ? 33 : 100);
  for (const rate of [framesPerSecond, commandsPerSecond]) expect(Math.abs(rate - 30)).toBeLessThan(1);
  // A bundle adds a byte, and one for each of its three frames.
  const expected = (sentBytes() - before) / (2 * 3) + (strain === 0 ? 0 : 40);
  expect(Math.abs(bytesPerSecond.received / expected - 1)).toBeLessThan(0.05);
});

test("bots that stay a while come back, as their characters and as new ones, and all leave at the end", async () => {
  const joins = [];
  const on = { join: (_, { isNew }) => joins.push(isNew) };
  const { rig, swarm, step } = await playing(arenaGame(), { on }, { count: 6, full: 2, staySeconds: 0.5 });
  step(120);
  expect(swarm.report().disconnections).toEqual({});
  expect(joins.filter((isNew) => isNew).length).toBeGreaterThan(10);
  expect(joins.filter((isNew) => !isNew).length).toBeGreaterThan(5);
  swarm.stop();
  step(3);
  expect(rig.world.players()).toEqual([]);
});

test("the report gives the reasons for refusals and kicks, and the errors in an author's behaviour", async () => {
  const rules = { newCharacter: (_, { name, refuse }) => name !== "bot 0" && refuse("Not today.") };
  const broken = () => JSON.parse("");
  const { rig, swarm, step } = await playing(arenaGame(), rules, { count: 3, full: 2, bots: { broken } });
  step(20);
  rig.world.players()[0].kick("Out.");
  step(5);
  const { refusedJoins, disconnections, errors } = swarm.report();
  expect([refusedJoins, disconnections]).toEqual([{ "Not today.": 2 }, { "Out.": 1 }]);
  expect(Object.keys(errors)).toEqual(["broken: Unexpected end of JSON input"]);
});

test("wrong options are refused by name", async () => {
  await expect(runBots(market, { count: 0, seconds: 1 })).rejects.toThrow(/^count: /);
  await expect(runBots(market, { count: 1, seconds: 1, url: "localhost:3000" })).rejects.toThrow(/^url: /);
  await expect(runBots(market, { count: 1, seconds: 1, cuont: 2 })).rejects.toThrow(/cuont/);
});

test("keelstone bots plays a served game and stops by itself, and fails once the server has gone", async () => {
  const folder = fileURLToPath(new URL("games/archipelago", import.meta.url));
  const server = await startCommand([folder]);
  const words = [COMMAND, "bots", server.url, "--game", folder, "--count", "4", "--full", "1", "--seconds", "4"];
  const run = () => promisify(execFile)(process.execPath, words);
  try {
    const { stdout, stderr } = await run();
    expect(stderr).toMatch(/ of 4 s: \d of 4 playing/);
    expect(stdout).toMatch(
      /Joins: 4, with at most 4 playing at once\nRefused joins: 0\nDisconnections: 0\nLatency: p50 \d+/,
    );
  } finally {
    await server.stop();
  }
  await expect(run()).rejects.toMatchObject({ code: 2, stdout: expect.stringContaining("ECONNREFUSED") });
}, 60_000);
