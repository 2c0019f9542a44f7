import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineGame, defineRules, flat, t } from "keelstone";
import { simulate } from "keelstone/testing";
import { expect, onTestFinished, test } from "vitest";
import game from "./games/archipelago/game.ts";
import rules from "./games/archipelago/server.ts";
import simulation from "./games/archipelago/simulation.ts";
import quarry from "./games/quarry/game.ts";
import quarryRules from "./games/quarry/server.ts";
import { COMMAND } from "./run-server.ts";

const plain = defineGame({
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone" }),
  actions: {
    order: { args: { count: t.int({ min: 100, max: 103 }), dish: t.oneOf(["soup", "pie"]), at: t.list(t.vec3()) } },
  },
  view: { terrain: 32 },
});

test.each([1, 2])("seed %i keeps every promise through a crash on each side of a write", async (seed) => {
  let mostAway = 0;
  const away = (_, { everything }) => {
    mostAway = Math.max(mostAway, everything().filter(({ exists }) => !exists).length);
  };
  const invariants = { ...simulation.invariants, away };
  const { faults } = await simulate(game, { ...simulation, invariants, rules, seed, ticks: 800 });
  for (const name of ["crashesBeforeWrite", "crashesAfterWrite", "stalls", "floods", "falseClaims"])
    expect(faults[name], name).toBeGreaterThan(0);
  expect(mostAway).toBeGreaterThan(4);
});

test("rules that bury, resize and teleport bodies and hulls raise no false alarm", async () => {
  await expect(simulate(quarry, { rules: quarryRules, seed: 20, ticks: 400, clients: 1 })).resolves.toBeDefined();
});

test("a seed gives the same run every time, and another seed gives another", async () => {
  const run = (seed) => simulate(game, { ...simulation, rules, seed, ticks: 150, clients: 2 });
  const first = await run(7);
  expect(await run(7)).toEqual(first);
  expect((await run(8)).hash).not.toBe(first.hash);
});

test("the built-in bots use a game's actions with varied arguments, unless they are dropped", async () => {
  const orders = async (bots) => {
    const seen = new Set();
    const order = (_, { player, args }) => player.name !== "cheat" && seen.add(`${args.count} ${args.dish}`);
    await simulate(plain, { rules: defineRules(plain, { actions: { order } }), bots, ticks: 300 });
    return seen.size;
  };
  expect(await orders({})).toBeGreaterThan(4);
  expect(await orders({ act: false, fight: false })).toBe(0);
  await expect(orders({ fihgt: false })).rejects.toThrow('Did you mean "fight"?');
});

test("an invariant keeps its state, and hears of a crash that takes the world back", async () => {
  const timeGoesOn = (world, { state, restart }) => {
    if (world.tick < state.tick)
      return `crash: ${restart.crash}, at the last tick: ${restart.stoppedAtTick === state.tick}`;
    state.tick = world.tick;
  };
  await expect(simulate(plain, { invariants: { timeGoesOn }, seed: 5, ticks: 200 })).rejects.toThrow(
    /^"timeGoesOn" failed at tick \d+ \(world tick \d+\) of seed 5: crash: true, at the last tick: true$/,
  );
});

test("an invariant cannot change the world, and an error in the rules fails the run", async () => {
  const meddles = (world) => world.setBlock([0, 5, 0], "stone");
  await expect(simulate(plain, { invariants: { meddles } })).rejects.toThrow("may read the world, but not change it");
  const broken = defineRules(plain, { systems: { typo: (world) => world.tick === 9 && world.spawn("nobody", {}) } });
  await expect(simulate(plain, { rules: broken })).rejects.toThrow(/"no errors" failed at tick 9 .* systems\.typo/);
});

test("the command sums up the faults, and gives a command that reproduces a failure", () => {
  const folder = mkdtempSync(join(tmpdir(), "keelstone-simulated-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(new URL("games/yard", import.meta.url), folder, { recursive: true });
  writeFileSync(
    join(folder, "simulation.ts"),
    'export default { invariants: { lucky: (world) => world.seed < 2 || world.tick < 40 || "at " + world.players()[0]?.position } };',
  );
  const run = (args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });
  const { status, stdout } = run(["simulate", folder, "--seeds", "2", "--ticks", "90", "--clients", "1"]);
  expect(status).toBe(2);
  expect(stdout).toMatch(/[1-9] crashes before write[\s\S]*1 of 2 seeds passed/);
  const [, failure, again] = /("lucky" failed .* seed 2: .*)\n {2}To reproduce it: keelstone (.*)/.exec(stdout);
  expect(run(again.split(" ")).stdout).toContain(failure);
});
