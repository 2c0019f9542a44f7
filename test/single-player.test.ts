import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { joinParts, readBundle, writeBundle } from "../src/server/save/bundle.ts";
import { decodeRecord, encodeRecord } from "../src/server/save/record.ts";
import { MAX_WORLD_FILE_MEBIBYTES, readWorldFile, writeWorldFile } from "../src/server/save/world-file.ts";
import { COMMAND, startCommand } from "./run-server.ts";
import { scratchFolder } from "./scratch.ts";
import { describeInChromium, gameFolder, openTab, SLOW } from "./tab.ts";

const YARD = gameFolder("yard");
const BRICK = [4, 0, -3];

const press = (page, name) => page.getByRole("button", { name }).click();
const choose = (page, path) => page.locator("input[type=file]").setInputFiles(path);
const stateOf = (tab) =>
  tab.until((cell) => {
    const block = window.client?.status === "playing" && client.world.blockState(cell)?.name;
    return block && { id: client.id, position: client.player.position, block };
  }, BRICK);

/** Walks away from the spawn point and places a brick. Returns the state that follows. */
async function settle(tab) {
  await tab.page.evaluate(() => client.command("/go 4.5 0.5"));
  await tab.until(() => client.pose().position[0] === 4.5);
  await tab.lookAt([4.5, 0, -2.5]);
  const attempt = await tab.page.evaluateHandle(() => client.act("place", { block: "brick" }, client.pick("place")));
  await tab.until(({ status }) => status === "accepted", attempt);
  return { id: tab.id, position: [4.5, 0, 0.5], block: "brick" };
}

async function afterReload(tab, cause) {
  await Promise.all([tab.page.waitForEvent("load"), cause()]);
  return stateOf(tab);
}

/** Reads a record of the page's only database, after writing it if `bytes` are given. */
const record = (page, key, bytes) =>
  page.evaluate(
    async ([name, value]) => {
      const result = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
      const writing = database.transaction("records", "readwrite");
      if (value) writing.objectStore("records").put(value, name);
      const found = result(writing.objectStore("records").get(name));
      await new Promise((resolve) => writing.addEventListener("complete", resolve));
      return found;
    },
    [`main/${key}`, bytes],
  );

async function untilSaved({ page }) {
  const tick = await page.evaluate(() => client.world.tick);
  const savedTick = async () => decodeRecord(await record(page, "r/head"), "head").tick;
  await expect.poll(savedTick, { timeout: 45_000 }).toBeGreaterThanOrEqual(tick);
}

describeInChromium("single-player worlds", (openProfile) => {
  let server: Awaited<ReturnType<typeof startCommand>>;
  let scratch: ReturnType<typeof scratchFolder>;
  let downloads = 0;
  beforeAll(async () => {
    scratch = scratchFolder();
    server = await startCommand([YARD, "--single-player"]);
  });
  afterAll(async () => {
    await server?.stop();
    scratch.remove();
  });

  /** It agrees to every question unless `answers` say otherwise. A refusal to start is logged, and is checked on the page. */
  async function newProfile(answers = []) {
    const profile = await openProfile({ expectedErrors: /cannot be opened|open in another tab/ });
    // Drawing in software is most of what a tab costs, and the game runs without it.
    await profile.addInitScript("requestAnimationFrame = () => 0");
    profile.on("dialog", (dialog) => (answers.shift() === false ? dialog.dismiss() : dialog.accept()));
    return profile;
  }

  async function download(page, label) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, label)]);
    const path = scratch.path(`${downloads++}-${file.suggestedFilename()}`);
    await file.saveAs(path);
    return path;
  }

  test(
    "hiding saves, a reload keeps the character, and a second tab is refused until the first closes",
    SLOW,
    async () => {
      const profile = await newProfile();
      const tab = await openTab(profile, server.url);
      const state = await settle(tab);
      // With the ticks stopped, no regular checkpoint can stand in for the one that hiding asks for.
      const worker = tab.page.workers().find((each) => each.url().endsWith("server-worker.js"));
      await worker.evaluate(() => new Promise((resolve) => Object.assign(self, { setTimeout: () => resolve() })));
      await tab.page.evaluate(() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
      });
      await untilSaved(tab);
      expect(await afterReload(tab, () => tab.page.reload())).toEqual(state);

      const second = await profile.newPage();
      await second.goto(server.url);
      expect(await second.getByRole("alert").textContent()).toContain("This world is open in another tab.");
      expect(await second.getByRole("button").allTextContents()).toEqual(["Try again"]);
      await tab.page.close();
      expect(await stateOf(await openTab(profile, server.url))).toEqual(state);
    },
  );

  test("without locks the newer tab takes the world, and the older is stopped", SLOW, async () => {
    const profile = await newProfile();
    await profile.route("**/server-worker.js", async (route) => {
      const script = await (await route.fetch()).text();
      await route.fulfill({ contentType: "text/javascript", body: `delete WorkerNavigator.prototype.locks;${script}` });
    });
    const older = await openTab(profile, server.url);
    const state = await settle(older);
    await untilSaved(older);
    expect(await stateOf(await openTab(profile, server.url))).toEqual(state);
    expect(await older.page.getByRole("alert").textContent()).toContain("opened in another tab");
    await press(older.page, "Export world");
    await older.page.getByText("Export world failed: the world has been opened in another tab.").waitFor();
  });

  test("another game on the same port has its own world, and another seed leaves a saved one alone", SLOW, async () => {
    const profile = await newProfile();
    cpSync(YARD, scratch.path("garden"), { recursive: true });
    let port = "0";
    async function visit(folder, seed, act) {
      const { url, stop } = await startCommand([folder, "--single-player", "--port", port, "--seed", seed]);
      onTestFinished(() => stop());
      port = new URL(url).port;
      const tab = await openTab(profile, url);
      const state = await act(tab);
      const { seed: saved } = decodeRecord(
        readWorldFile(readFileSync(await download(tab.page, "Export world"))).get("r/head"),
        "head",
      );
      await Promise.all([tab.page.close(), stop()]);
      return { ...state, seed: saved };
    }
    const first = await visit(YARD, "5", settle);
    expect(await visit(scratch.path("garden"), "6", stateOf)).toMatchObject({ block: "air", seed: 6 });
    expect(await visit(YARD, "7", stateOf)).toEqual({ ...first, seed: 5 });
  });

  test("an exported world brings its character to another browser, and its recording replays", SLOW, async () => {
    const home = await openTab(await newProfile(), server.url);
    const state = await settle(home);
    const file = await download(home.page, "Export world");
    const recording = await download(home.page, "Save recording");
    await home.page.close();
    expect(file).toMatch(/yard-.+\.keelworld$/);
    const report = execFileSync(process.execPath, [COMMAND, "replay", recording, "--game", YARD], { encoding: "utf8" });
    expect(report).toMatch(/^Replaying .+\nAll \d+ hashes match/);

    const away = await openTab(await newProfile(), server.url);
    expect(await afterReload(away, () => choose(away.page, file))).toEqual(state);
    const fresh = await afterReload(away, () => press(away.page, "New world"));
    expect(fresh).toMatchObject({ block: "air", position: [0.5, 0, 0.5] });
  });

  test("a bad file, or a no to the question, changes nothing", SLOW, async () => {
    const answers = [];
    const tab = await openTab(await newProfile(answers), server.url);
    const { page } = tab;
    const goodPath = await download(page, "Export world");
    const good = readFileSync(goodPath);
    const state = await settle(tab);
    const edited = (edit) => {
      const records = new Map(readWorldFile(good));
      edit(records);
      return joinParts(writeWorldFile(records));
    };
    const withoutToken = readBundle("world", good).filter(([key]) => key !== "guest");
    for (const [name, bytes, reason] of [
      ["&lt;text", Buffer.from("hello"), "it is not a Keelstone world"],
      ["short", good.subarray(0, -9), "cut short"],
      ["flipped", Uint8Array.from(good).with(-3, ~good.at(-3)), "does not match its checksum"],
      ["thinned", joinParts(writeBundle("world", withoutToken)), "not those that were exported"],
      [
        "newer",
        edited((records) => records.set("run", encodeRecord({ format: 99 }))),
        "format 99 by a newer Keelstone",
      ],
      ["headless", edited((records) => records.delete("r/head")), 'the record "r/head" is missing'],
      ["huge", good, `over the limit of ${MAX_WORLD_FILE_MEBIBYTES} MiB`],
    ]) {
      const path = scratch.path(name);
      writeFileSync(path, bytes);
      if (name === "huge") truncateSync(path, MAX_WORLD_FILE_MEBIBYTES * 2 ** 20 + 1);
      await choose(page, path);
      expect(await page.getByText(`${name} cannot be imported`).textContent()).toContain(reason);
    }
    for (const ask of [() => choose(page, goodPath), () => press(page, "New world")]) {
      answers.push(false);
      await Promise.all([page.waitForEvent("dialog"), ask()]);
    }
    await untilSaved(tab);
    expect(await afterReload(tab, () => page.reload())).toEqual(state);
  });

  test("a newer or damaged world is refused and kept, and can be exported or replaced", SLOW, async () => {
    const tab = await openTab(await newProfile(), server.url);
    const { page } = tab;
    const state = await settle(tab);
    await page.route("**/blank", (route) =>
      route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
    );
    const backup = await download(page, "Export world");
    for (const [key, bytes, reason, mend, outcome] of [
      ["run", encodeRecord({ format: 99 }), "format 99 by a newer Keelstone", () => choose(page, backup), state],
      ["r/head", Uint8Array.of(1, 2, 3, 4, 5), "it is damaged", () => press(page, "New world"), { block: "air" }],
    ]) {
      // The lock is free once the old server has ended.
      await page.goto(`${server.url}blank`);
      await page.evaluate(async () => navigator.locks.request((await indexedDB.databases())[0].name, () => {}));
      await record(page, key, bytes);
      await page.goto(server.url);
      expect(await page.getByRole("alert").textContent()).toMatch(new RegExp(`${reason}.+Nothing was changed`));
      const exported = new Map(readBundle("world", readFileSync(await download(page, "Export world"))));
      expect([[...exported.get(key)], exported.has("guest")]).toEqual([[...bytes], true]);
      expect(await afterReload(tab, mend)).toMatchObject(outcome);
    }
  });

  test(
    "a full store is shown, the unsaved world can be exported, and saving goes on once there is room",
    SLOW,
    async () => {
      const profile = await newProfile();
      const page = await profile.newPage();
      const session = await profile.newCDPSession(page);
      const setQuota = (quotaSize) =>
        session.send("Storage.overrideQuotaForOrigin", { origin: new URL(server.url).origin, quotaSize });
      // Chromium counts each write against the room that it last found, and looks again only when that is used up.
      await setQuota(2_000_000);
      const tab = await openTab(profile, server.url);
      await setQuota(1);
      await tab.page.evaluate(async () => {
        const opening = indexedDB.open("ballast");
        opening.onupgradeneeded = () => opening.result.createObjectStore("ballast").put(new Uint8Array(3_000_000), 0);
        await new Promise((resolve) => opening.addEventListener("error", (event) => resolve(event.preventDefault())));
      });
      const alert = tab.page.getByRole("alert");
      expect(await alert.textContent()).toContain(
        "The world is not being saved: the browser's storage for this site is full",
      );
      const state = await settle(tab);
      const file = await download(tab.page, "Export world");
      await setQuota(undefined);
      await alert.waitFor({ state: "hidden" });
      expect(await afterReload(tab, () => choose(tab.page, file))).toEqual(state);
    },
  );
});
