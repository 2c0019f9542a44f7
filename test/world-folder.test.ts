import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Random } from "keelstone";
import { LmdbStore } from "keelstone/node";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { decodeRecord, encodeRecord } from "../src/server/save/record.ts";
import mint from "./games/mint/game.ts";
import { describeWith } from "./needs.ts";
import { COMMAND, playOn, soon, startCommand } from "./run-server.ts";

const MINT = "test/games/mint";
const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const scratch = mkdtempSync(join(tmpdir(), "keelstone worlds é "));
afterAll(() => rmSync(scratch, { recursive: true }));

const start = (world) => startCommand([MINT, "--world", world]);
const keelstone = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });
const newFolder = () => mkdtempSync(join(scratch, "world "));

/** The tick that a server resumed at, once all its stamps are seen to be of that tick. */
function wholeTickOf(server) {
  const found = JSON.parse(/Resumed (.*)/.exec(server.output())[1]);
  expect(found).toEqual({ tick: found.tick, stamps: [found.tick], coins: 1, runners: 2000 });
  return found.tick;
}

async function playPast(server, tick, options) {
  const client = await playOn(mint, server.url, options);
  await soon(() => expect(client.world.tick).toBeGreaterThan(tick));
  return client;
}

test.each(["SIGINT", "SIGTERM"])("%s saves everything, and a guest returns to the same place", async (signal) => {
  const world = newFolder();
  const first = await start(world);
  const ann = await playPast(first, 5);
  ann.press("back");
  await soon(() => expect(ann.confirmedPosition[2]).toBeGreaterThan(2));
  ann.release("back");
  await soon(() => expect([ann.player.velocity, ann.confirmedPosition]).toEqual([[0, 0, 0], ann.player.position]));
  expect(await first.stop(signal)).toBe(0);
  await soon(() => expect(ann.status).toBe("closed"));
  const second = await start(world);
  expect(wholeTickOf(second)).toBeGreaterThanOrEqual(ann.world.tick);
  const back = await playOn(mint, second.url, { token: ann.token });
  expect([back.id, back.confirmedPosition]).toEqual([ann.id, ann.confirmedPosition]);
  await second.stop();
});

test("a server that is killed under load comes back at one whole, recent tick", {
  timeout: 60_000 * SCALE,
}, async () => {
  const world = newFolder();
  const random = new Random(SCALE);
  let server = await start(world);
  let worstMs = 0;
  for (let run = 0; run < 4 * SCALE; run++) {
    const bots = await Promise.all([0, 1, 2].map(() => playPast(server, 40)));
    const seenMs = new Map();
    const watch = setInterval(
      () => seenMs.has(bots[0].world.tick) || seenMs.set(bots[0].world.tick, performance.now()),
      5,
    );
    for (const bot of bots) bot.press("forward");
    await setTimeout(random.between(100, 1800));
    const killedMs = performance.now();
    await server.stop("SIGKILL");
    clearInterval(watch);
    server = await start(world);
    const tick = wholeTickOf(server);
    expect(bots[0].world.tick - tick).toBeLessThanOrEqual(60);
    const [seenTick, ms] = [...seenMs].find(([each]) => each >= tick) ?? [tick, killedMs];
    worstMs = Math.max(worstMs, killedMs - ms + ((seenTick - tick) * 1000) / 30);
  }
  if (SCALE > 1) console.log(`The oldest save was ${worstMs.toFixed(0)} ms old.`);
  await server.stop();
});

describe("a running world", () => {
  const world = newFolder();
  let server = null;
  beforeAll(async () => {
    server = await start(world);
    await playPast(server, 45);
  });
  afterAll(() => server.stop());

  test("refuses a second server", async () => {
    await expect(start(world)).rejects.toThrow(/exit 1: .*another server has this world open/);
    await expect(LmdbStore.open(world)).rejects.toThrow("another server has this world open");
    await expect(start(world)).rejects.toThrow("another server has this world open");
  });

  test("is backed up whole, and never over anything", async () => {
    const copy = join(scratch, "backups", "monday");
    expect(keelstone("backup", world, copy)).toMatchObject({ status: 0, stderr: "" });
    expect(keelstone("backup", world, copy)).toMatchObject({ status: 1, stderr: expect.stringContaining("not empty") });
    expect(keelstone("backup", scratch, newFolder()).stderr).toContain("there is no saved world in it");
    const restored = await start(copy);
    expect(wholeTickOf(restored)).toBeGreaterThan(0);
    await restored.stop();
  });

  test("writes its recording for an admin and on an error, and that replays", async () => {
    const notices = [];
    const guest = await playOn(mint, server.url);
    const admin = await playOn(mint, server.url, { adminKey: /admin=(\S+)/.exec(server.output())[1] });
    for (const client of [guest, admin]) {
      client.on("notice", ({ text }) => notices.push(text));
      client.command("/recording");
    }
    await soon(() =>
      expect(notices.sort()).toEqual([
        expect.stringMatching(/^The recording is in .*asked/),
        expect.stringMatching(/^There is no command/),
      ]),
    );
    guest.command("/trip");
    await soon(() => expect(server.output()).toMatch(/The recording is in .*error/));
    const [file] = /(?<=The recording is in ).*/.exec(server.output());
    for (const secret of [admin.token, /admin=(\S+)/.exec(server.output())[1]])
      expect(readFileSync(file).includes(secret)).toBe(false);
    const same = keelstone("replay", file, "--game", MINT);
    expect(same).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Replaying.*\nAll \d+ hashes match/) });
    expect(same.stderr).toMatch(/Error in commands at tick \d+, with player \d+: TypeError/);

    const changed = newFolder();
    cpSync(MINT, changed, { recursive: true });
    const source = readFileSync(join(changed, "server.ts"), "utf8");
    writeFileSync(join(changed, "server.ts"), source.replaceAll("\n", "\r\n"));
    expect(keelstone("replay", file, "--game", changed).stdout).not.toContain("code has changed");
    writeFileSync(
      join(changed, "server.ts"),
      source.replace("{ tick });", "{ tick: tick + +(runner.id === 9 && tick > 40) });"),
    );
    const other = keelstone("replay", file, "--game", changed);
    expect(other.status).toBe(2);
    expect(other.stdout).toMatch(
      /code has changed.*\n.*in second 1,.*\n.*\n {2}runner 9: stamp.tick was \d+ in the recording/,
    );
  });
});

describe("a world that cannot be opened is refused, and left as it is", () => {
  const sound = newFolder();
  beforeAll(async () => {
    const server = await start(sound);
    await playPast(server, 35);
    await server.stop();
  });

  async function expectRefusal(spoil, message) {
    const world = newFolder();
    const file = join(world, "data.mdb");
    cpSync(sound, world, { recursive: true });
    await spoil(file, world);
    const before = readFileSync(file);
    await expect(start(world)).rejects.toThrow(message);
    expect(readFileSync(file).equals(before)).toBe(true);
  }

  test.each([
    ["empty", () => ""],
    ["cut short", (bytes) => bytes.subarray(0, 20_000)],
    ["some other file", () => "hello ".repeat(9999)],
    ["zeroed after its first pages", (bytes) => bytes.fill(0, 8192)],
    ["spoilt in every page", (bytes) => bytes.map((byte, at) => (at > 8192 && at % 4096 === 4000 ? ~byte : byte))],
  ])("with its file %s", (_, change) =>
    expectRefusal(
      (file) => writeFileSync(file, change(readFileSync(file))),
      /exit 1: .*is damaged.*Nothing was changed/,
    ),
  );

  test("in a newer format", () =>
    expectRefusal(async (_, world) => {
      const store = await LmdbStore.open(world);
      const run = decodeRecord((await store.read(["main/run"]))[0], "run");
      await store.write(new Map([["main/run", encodeRecord({ ...run, format: 2 })]]));
      await store.close();
    }, "saved in format 2 by a newer Keelstone"));
});

describeWith(!spawnSync("prlimit", ["--version"]).error, "a disk that fills", "Install util-linux for prlimit.", () => {
  test("is reported, leaves the last whole save, and is written to again when there is room", async () => {
    const world = newFolder();
    const server = await start(world);
    const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", String(server.pid), `--fsize=${bytes}:unlimited`]);
    // By then a save of a tick that has run is on disk.
    const ann = await playPast(server, 100);
    limitFiles(Math.floor(statSync(join(world, "data.mdb")).size / 4));
    ann.command("/litter 4");
    await soon(() => expect(server.output()).toMatch(/The world could not be saved: .*The last save is whole/));
    const failedAt = ann.world.tick;
    await soon(() => expect(ann.world.tick).toBeGreaterThan(failedAt + 40));
    const copy = newFolder();
    cpSync(join(world, "data.mdb"), join(copy, "data.mdb"));
    const old = await start(copy);
    expect(wholeTickOf(old)).toBeLessThan(failedAt + 1);
    await old.stop();

    const stopped = server.stop();
    await soon(() => expect(server.output()).toContain("Trying again"));
    limitFiles("unlimited");
    expect([await stopped, readdirSync(join(world, "recordings")).length]).toEqual([0, 1]);
    expect(server.output()).toContain("Saving works again");
    const next = await start(world);
    expect(wholeTickOf(next)).toBeGreaterThan(failedAt + 40);
    await next.stop();
  });
});
