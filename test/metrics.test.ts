import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dial } from "keelstone/node";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { CHROMIUM_PATH, HOW_TO_GET_CHROMIUM, launchChromium } from "./chromium.ts";
import game from "./games/rickety/game.ts";
import { describeWith } from "./needs.ts";
import { playOn, serveCommand, soon } from "./run-server.ts";
import { scratchFolder } from "./scratch.ts";

const scratch = scratchFolder();
const world = scratch.path("world");
const start = (...args) => serveCommand(["start", "test/games/rickety", "--world", world, ...args]);
const keyIn = (name) => readFileSync(join(world, `${name}.key`), "utf8").trim();
const MARKUP = '<img src=x>"\n\u001b[2JPlay at home';
let server = null;
let ann = null;

function ask(path, key = keyIn("admin"), options = {}) {
  return fetch(server.url + path, { ...options, headers: { authorization: `Bearer ${key}`, ...options.headers } });
}

async function scrape() {
  const lines = (await (await ask("metrics", keyIn("metrics"))).text()).split("\n").filter((line) => /^\w/.test(line));
  return Object.fromEntries(lines.map((line) => /^(.*) (\S+)$/.exec(line)).map(([, name, value]) => [name, +value]));
}

beforeAll(async () => {
  server = await start("--port", "0");
  ann = await playOn(game, server.url, { name: "ann", redial: (attach) => dial(server.url, attach) });
  const attempts = [ann.act("ask", { words: MARKUP }), ann.act("trip", { words: MARKUP })];
  await soon(() => expect(attempts.map(({ status }) => status)).toEqual(["refused", "refused"]));
  await soon(() => expect(ann.world.tick).toBeGreaterThan(40));
});
afterAll(async () => {
  ann?.close();
  await server?.stop();
  scratch.remove();
});

test("figures need a key even from this machine, and the key for metrics opens nothing else", async () => {
  const paths = ["metrics", "dashboard/report", "dashboard/trace", "dashboard/recording"];
  const statuses = (key, options) => Promise.all(paths.map(async (path) => (await ask(path, key, options)).status));
  expect(await statuses("", { headers: { "x-forwarded-for": "127.0.0.1" } })).toEqual([401, 401, 401, 401]);
  expect(await statuses(`${keyIn("admin")}x`)).toEqual([401, 401, 401, 401]);
  expect(await statuses(keyIn("metrics"))).toEqual([200, 401, 401, 401]);
  expect(await statuses(keyIn("admin"))).toEqual([200, 200, 200, 405]);
  expect(await (await fetch(`${server.url}health`)).text()).toBe("ok\n");
  expect(["admin", "metrics"].map((name) => statSync(join(world, `${name}.key`)).mode & 0o077)).toEqual([0, 0]);
});

test("Prometheus is told of systems, workers, players, bytes, refusals and errors", async () => {
  const before = ann.stats.bytesReceived;
  const figures = await scrape();
  expect(figures).toMatchObject({
    keelstone_players: 1,
    keelstone_entities: 2,
    'keelstone_errors_total{where="actions.trip"}': 1,
    'keelstone_errors_total{where="systems.graze"}': figures.keelstone_tick_seconds_count,
    'keelstone_refusals_total{of="actions.trip",reason="the game could not do that"}': 1,
  });
  for (const [thread, name] of [
    ["tick", "systems.dawdle"],
    ["tick", "replication"],
    ["terrain 1", "generate"],
    ["store", "write"],
  ])
    expect(figures[`keelstone_busy_seconds_total{thread="${thread}",name="${name}"}`]).toBeGreaterThan(0);
  expect(figures['keelstone_received_bytes_total{kind="intent"}']).toBeGreaterThan(2 * MARKUP.length);
  expect(figures.keelstone_save_lag_seconds * 30).toBeLessThan(figures.keelstone_tick_seconds_count);
  const sent = Object.entries(figures).filter(([name]) => name.startsWith("keelstone_sent_bytes_total"));
  const total = sent.reduce((sum, [, bytes]) => sum + bytes, 0);
  const { tick } = ann.world;
  await soon(() => expect(ann.world.tick).toBeGreaterThan(Math.max(tick, figures.keelstone_tick_seconds_count)));
  // The welcome, of under 80 bytes, is not a frame.
  expect([total > before - 80, total < ann.stats.bytesReceived]).toEqual([true, true]);
});

test("a trace has each tick's phases in order within it, and the workers' jobs on the same clock", async () => {
  const { traceEvents } = await (await ask("dashboard/trace")).json();
  const slicesOn = (thread) => {
    const { tid } = traceEvents.find(({ name, args }) => name === "thread_name" && args.name === thread);
    return traceEvents.filter((event) => event.ph === "X" && event.tid === tid);
  };
  const ticks = slicesOn("tick").filter(({ name }) => name === "tick");
  for (const tick of ticks) {
    const phases = slicesOn("tick").filter(
      ({ name, ts }) => name !== "tick" && ts >= tick.ts && ts <= tick.ts + tick.dur,
    );
    expect(phases.map(({ name }) => name).join(" ")).toMatch(
      /^arrivals .*input .*systems.graze systems.dawdle .*physics .*replication .*checkpoint$/,
    );
    expect(phases.map(({ ts, dur }) => ts + dur)).toEqual([...phases.slice(1).map(({ ts }) => ts), tick.ts + tick.dur]);
  }
  const write = slicesOn("store").findLast(({ name }) => name === "write");
  const [job] = slicesOn("terrain 1");
  for (const { ts } of [write, job]) expect([ts > ticks[0].ts, ts < ticks.at(-1).ts + 1e6]).toEqual([true, true]);
});

test("an exception is logged once with its place and entity, and a player's words in it stay on their line", () => {
  expect(server.output().match(/^Error in .*?: /gm)).toEqual([
    expect.stringMatching(/^Error in systems.graze at tick 1, with goat 1: /),
    expect.stringMatching(new RegExp(`^Error in actions.trip at tick \\d+, with player ${ann.id}: `)),
  ]);
  expect(server.output()).toContain('<img src=x>"\n  \uFFFD[2JPlay at home');
});

test("a game's reasons for refusing are counted in bounded memory", async () => {
  const clients = await Promise.all([1, 2, 3, 4].map(() => playOn(game, server.url, { name: "asker" })));
  const attempts = clients.flatMap((client) =>
    Array.from({ length: 55 }, (_, index) => client.act("ask", { words: `${client.id} ${index}` })),
  );
  await soon(() => expect(attempts.filter(({ status }) => status === "pending")).toEqual([]));
  for (const client of clients) client.close();
  const counts = Object.entries(await scrape()).filter(([name]) => name.includes('of="actions.ask"'));
  expect(counts.length).toBeLessThanOrEqual(201);
  expect(counts.reduce((sum, [, count]) => sum + count, 0)).toBe(221);
});

describeWith(CHROMIUM_PATH, "in a browser", HOW_TO_GET_CHROMIUM, () => {
  test("the dashboard asks for the key, draws the tick, shows players' words as text and saves the recording", async () => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 400, height: 600 } });
    await page.goto(`${server.url}dashboard#admin=wrong`);
    await page.getByText("That key is wrong").waitFor();
    await page.getByLabel("Admin key").fill(keyIn("admin"));
    await page.keyboard.press("Enter");
    await page.getByTitle(/^systems.dawdle: /).waitFor({ state: "attached" });
    await page.getByText("ask: no to <img src=x>").waitFor();
    expect(page.url()).toBe(`${server.url}dashboard`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save recording").click()]);
    const kept = readFileSync(join(world, "recordings", download.suggestedFilename()));
    expect(readFileSync(await download.path()).equals(kept)).toBe(true);
  });
});

test("after a restart a client comes back as its character, the key for metrics still works, and logs can be JSON", async () => {
  const [{ id }, admin, metrics] = [ann, keyIn("admin"), keyIn("metrics")];
  await server.stop();
  await soon(() => expect(ann.status).toBe("reconnecting"));
  writeFileSync(join(world, "metrics.key"), `\uFEFF${metrics}\r\n`);
  server = await start("--port", new URL(server.url).port, "--log", "json");
  await soon(() => expect([ann.status, ann.id]).toEqual(["playing", id]));
  expect([(await ask("metrics", metrics)).status, (await ask("metrics", admin)).status]).toEqual([200, 401]);
  const entries = server
    .output()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entries.find(({ level }) => level === 50)).toMatchObject({
    where: "systems.graze",
    entity: "goat 1",
    err: { message: "there is no grass", stack: expect.stringContaining("server.ts") },
  });
  expect(server.output()).not.toContain(keyIn("admin"));
});
