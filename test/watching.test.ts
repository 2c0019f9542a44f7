import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { fileURLToPath } from "node:url";
import { createRig, openRecording } from "keelstone/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Playhead } from "../src/browser/playhead.ts";
import { ReplayStage } from "../src/browser/replay-stage.ts";
import game from "./games/village/game.ts";
import rules from "./games/village/server.ts";
import yard from "./games/yard/game.ts";
import { describeWith } from "./needs.ts";
import { COMMAND, serveCommand } from "./run-server.ts";
import { scratchFolder } from "./scratch.ts";
import { describeInChromium, shows } from "./tab.ts";
import { play } from "./village-play.ts";

const [VILLAGE, YARD] = ["village", "yard"].map((name) => fileURLToPath(new URL(`games/${name}`, import.meta.url)));
const NEWEST_NODE = process.env.KEELSTONE_NEWEST_NODE;
const HOW_TO_GET_NODE =
  "Run npm install --prefix FOLDER node@latest, and set KEELSTONE_NEWEST_NODE to FOLDER/node_modules/node/bin/node.";
const [RED, GREEN] = [0, 1];
const SLOW = { timeout: 180_000 };
const TICKS = 1200;

const scratch = scratchFolder();
const villagePath = scratch.path("village.keelrec");
let village: Uint8Array;
let hashCount: number;
beforeAll(async () => {
  village = (await play(TICKS)).rig.recording();
  writeFileSync(villagePath, village);
  const replay = openRecording(game, village, { rules });
  replay.seek(TICKS);
  hashCount = replay.hashesChecked;
  expect([replay.mismatch, hashCount > TICKS / 30]).toEqual([undefined, true]);
});
afterAll(scratch.remove);

test("a stage's events keep a copy of the world true through steps and seeks, and change no hash", () => {
  const replay = openRecording(game, village, { rules });
  const stage = new ReplayStage(replay);
  const [entities, hulls, cells] = [new Set(), new Set(), new Map()];
  const rail = Array.from({ length: 9 }, (_, index) => [index - 4, 0, -4]);
  stage.on("enter", ({ entity }) => entities.add(entity));
  stage.on("leave", ({ entity }) => entities.delete(entity));
  stage.on("hullEnter", ({ hull }) => hulls.add(hull) && cells.clear());
  stage.on("hullLeave", ({ hull }) => hulls.delete(hull));
  stage.on("blocks", ({ hull, min, max }) => {
    const touched = rail.filter((cell) => cell.every((part, axis) => part >= min[axis] && part <= max[axis]));
    for (const cell of hull ? touched : []) cells.set(cell, hull.blockState(cell).name);
  });
  const ids = (items) => [...items].map((item) => item.exists && item.id).sort((a, b) => a - b);
  for (const tick of [...Array(400).keys(), 399, 50, 1000, 999, TICKS]) {
    replay.seek(tick);
    stage.catchUp();
    const { world } = replay;
    expect([ids(entities), ids(hulls)]).toEqual([ids(world.entities()), ids(world.hulls())]);
    for (const hull of hulls) {
      expect(rail.map((cell) => cells.get(cell) ?? "air")).toEqual(rail.map((cell) => hull.blockState(cell).name));
      // Drawing water asks for this, which fills caches that the simulation shares.
      expect(hull.vessel.hold.size[0]).toBeGreaterThan(0);
    }
  }
  expect(replay.mismatch).toBeUndefined();
});

test("a playhead steps over a gap in the recording, both ways", async () => {
  const rig = await createRig(yard);
  for (let tick = 0; tick < 70; tick++) {
    rig.world.setBlock([0, 40, 0], tick % 2 ? "air" : "brick");
    rig.step();
  }
  const replay = openRecording(yard, rig.recording());
  const playhead = new Playhead(replay);
  const walk = (by, end) => {
    const ticks = [replay.tick];
    while (replay.tick !== end && ticks.length < 100) {
      playhead.step(by);
      playhead.advance(0, () => false);
      ticks.push(replay.tick);
    }
    return ticks;
  };
  const forwards = walk(1, replay.lastTick);
  expect(forwards.length).toBeLessThan(60);
  expect(walk(-1, replay.firstTick)).toEqual(forwards.toReversed());
});

test("--watch refuses a file that is no recording, and --port needs --watch", () => {
  const fault = (...args) =>
    spawnSync(process.execPath, [COMMAND, "replay", ...args, "--game", YARD], { encoding: "utf8" }).stderr;
  expect(fault(COMMAND, "--watch")).toContain("it is not a Keelstone recording");
  expect(fault(villagePath, "--port", "0")).toContain("Add --watch");
});

describeWith(NEWEST_NODE, "a recording on the newest Node", HOW_TO_GET_NODE, () => {
  test("hashes match across engines", () => {
    const run = (...args) => execFileSync(NEWEST_NODE, args, { encoding: "utf8" });
    expect(run(COMMAND, "replay", villagePath, "--game", VILLAGE)).toContain(`All ${hashCount} hashes match.`);
  });
});

describeInChromium("a recording", (newProfile) => {
  let server: Awaited<ReturnType<typeof serveCommand>>;
  const serve = (path, folder) => serveCommand(["replay", path, "--game", folder, "--watch"]);
  beforeAll(async () => {
    server = await serve(villagePath, VILLAGE);
  });
  afterAll(() => server?.stop());

  async function open(url) {
    const page = await (await newProfile()).newPage();
    await page.goto(url);
    const tick = async () => Number(/\d+/.exec(await page.getByText(/^Tick \d/).textContent()));
    return {
      page,
      tick,
      reaches: (wanted) => page.getByText(`Tick ${wanted} of`).waitFor(),
      press: (name) => page.getByRole("button", { name, exact: true }).click(),
      frames: async (count) => {
        for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
      },
    };
  }

  test("hashes match across engines, while it is played and drawn", SLOW, async () => {
    const { page, tick, reaches, press } = await open(server.url);
    await press("Play");
    await expect.poll(tick, { timeout: 45_000 }).toBeGreaterThan(60);
    await page.getByRole("slider").press("End");
    await reaches(TICKS);
    expect(await page.locator(".replay-verdict").textContent()).toBe(`Hashes checked: ${hashCount}, all matching`);
    expect(await page.locator(".replay-notes").textContent()).toBe("");
  });

  test("it pauses, steps both ways, seeks, and goes to a player who has not joined yet", SLOW, async () => {
    const { page, tick, reaches, press, frames } = await open(server.url);
    await reaches(0);
    await page.getByRole("combobox").selectOption({ index: 1 });
    await press("Go to player");
    await page.locator(".name-tag", { hasText: "bob" }).waitFor();
    expect(await page.getByRole("option").allTextContents()).toEqual([
      expect.stringMatching(/^ann/),
      expect.stringMatching(/^bob/),
    ]);
    const joined = await tick();
    await page.keyboard.press("p");
    await expect.poll(tick, { timeout: 45_000 }).toBeGreaterThan(joined + 3);
    await press("Pause");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    const paused = Number(await page.getByRole("slider").inputValue());
    await frames(5);
    await reaches(paused);
    await press("Step forward");
    await reaches(paused + 1);
    await press("Step back");
    await page.keyboard.press(",");
    await reaches(paused - 1);
    for (const wanted of [300, 100]) {
      await page.getByRole("slider").fill(String(wanted));
      await reaches(wanted);
    }
    await page.keyboard.press(".");
    await reaches(101);
    expect(await page.locator(".replay-verdict").textContent()).toContain("all matching");
  });

  test("one with no players is drawn as it was at each tick, and its mismatch is shown", SLOW, async () => {
    const rig = await createRig(yard);
    rig.world.keepLoaded("lawn", [-32, -8, -32], [31, 8, 31]);
    rig.step(20);
    rig.world.fill([-8, 0, -8], [8, 0, 8], "brick");
    rig.step(20);
    // The game's folder has no such handler.
    rig.world.on("hullDespawn", () => rig.world.setBlock([20, 0, 20], "cork"));
    rig.world.spawnHull({ at: [0, 50, 0], lifetime: 0.2 });
    rig.step(20);
    writeFileSync(scratch.path("yard.keelrec"), rig.recording());
    const { url, stop } = await serve(scratch.path("yard.keelrec"), YARD);
    onTestFinished(() => stop());
    const { page, reaches } = await open(url);
    for (const [tick, color] of [
      [15, GREEN],
      [30, RED],
      [15, GREEN],
      [30, RED],
    ]) {
      await page.getByRole("slider").fill(String(tick));
      await reaches(tick);
      await shows(page, color);
    }
    expect(await page.getByRole("combobox").count()).toBe(0);
    await page.keyboard.down("d");
    await shows(page, GREEN);
    await page.keyboard.up("d");
    await page.getByRole("slider").press("End");
    await reaches(60);
    expect(await page.getByRole("status").textContent()).toMatch(
      /between ticks 40 and 60.+the cell \[20, 0, 20\]: block/s,
    );
  });

  test("the page is refused under any name but this machine's", async () => {
    const status = (host) =>
      new Promise((resolve) => get(server.url, { headers: { host } }, (answer) => resolve(answer.resume().statusCode)));
    expect([await status("localhost:1"), await status("localhost.example")]).toEqual([200, 403]);
  });
});
