import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../src/node/listen.ts";
import { LmdbStore } from "../src/node/lmdb-store.ts";
import { servePage } from "../src/node/page-files.ts";
import { MemoryStore } from "../src/server/save/store.ts";
import { CHROMIUM_PATH, HOW_TO_GET_CHROMIUM, launchChromium } from "./chromium.ts";
import { describeWith } from "./needs.ts";
import { scratchFolder } from "./scratch.ts";
import { storeContract } from "./store-contract.ts";

describe("MemoryStore", () => storeContract({ open: () => new MemoryStore() }));

describe("LmdbStore", () => {
  let scratch: ReturnType<typeof scratchFolder>;
  beforeEach(() => {
    scratch = scratchFolder();
    onTestFinished(scratch.remove);
  });
  async function open() {
    const store = await LmdbStore.open(scratch.path("world"));
    onTestFinished(() => store.close());
    return store;
  }
  storeContract({ open, reopen: (old) => old.close().then(open), unwritable: ["k".repeat(5000), Uint8Array.of(1)] });
});

describeWith(CHROMIUM_PATH, "IndexedDbStore in Chromium", HOW_TO_GET_CHROMIUM, () => {
  const script = (path) => ({ type: "text/javascript", bytes: readFileSync(new URL(path, import.meta.url)) });
  const html = `<script type="importmap">{ "imports": { "idb": "/idb.js" } }</script>
    <script type="module">import { IndexedDbStore } from "/store.js"; window.IndexedDbStore = IndexedDbStore;</script>`;
  const http = createServer();
  let browser: Browser;
  let page: Page;
  let databases = 0;
  beforeAll(async () => {
    const files = new Map([
      ["/index.html", { type: "text/html", bytes: Buffer.from(html) }],
      ["/idb.js", script("../node_modules/idb/build/index.js")],
      ["/store.js", script("../dist/browser/indexed-db-store.js")],
    ]);
    const url = await listen(http.on("request", servePage(files)), 0, "127.0.0.1");
    browser = await launchChromium();
    page = await browser.newPage();
    await page.goto(url);
  });
  afterAll(async () => {
    await browser?.close();
    http.close();
  });
  beforeEach(() => {
    databases++;
  });

  /** Stands in for a store that is in the page. */
  async function open() {
    const handle = await page.evaluateHandle((name) => IndexedDbStore.open(name), `world ${databases}`);
    const change = (method) => (changes) =>
      handle.evaluate((store, [name, entries]) => store[name](new Map(entries)), [method, [...changes]]);
    return {
      read: (keys) => handle.evaluate((store, asked) => store.read(asked), keys),
      keys: (...range) => handle.evaluate((store, asked) => store.keys(...asked), range),
      write: change("write"),
      replace: change("replace"),
    };
  }
  const unwritable = [null, Uint8Array.of(1)];
  const one = (key) => new Map([[key, Uint8Array.of(1)]]);
  storeContract({ open, reopen: () => page.reload().then(open), unwritable });

  test("a store writes nothing once another has opened its database", async () => {
    const [older, newer] = [await open(), await open()];
    await expect(older.write(one("a"))).rejects.toThrow("opened in another tab");
    await expect(older.replace(one("b"))).rejects.toThrow("opened in another tab");
    await newer.write(one("c"));
    expect(await newer.keys("a", "z")).toEqual(["c"]);
  });

  test("a replacement is whole or not at all, and no late write follows it", async () => {
    const store = await open();
    await store.write(one("a"));
    await expect(store.replace(one("b").set(...unwritable))).rejects.toThrow();
    await store.write(one("c"));
    expect(await store.keys("a", "z")).toEqual(["a", "c"]);
    await store.replace(one("d"));
    await expect(store.write(one("e"))).rejects.toThrow();
    expect(await store.keys("a", "z")).toEqual(["d"]);
  });
});
