import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { bundlePage } from "../dist/node/bundle-page.js";
import { findGameFolder } from "../dist/node/game-folder.js";

/** A copy of a game where no node_modules is in reach, with lines added to its files. */
function yardWith(additions = {}) {
  const path = mkdtempSync(join(tmpdir(), "keelstone-page-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  cpSync(new URL("games/yard", import.meta.url), path, { recursive: true });
  for (const [file, text] of Object.entries(additions)) appendFileSync(join(path, file), text);
  return findGameFolder(path);
}

const bundle = (folder, singlePlayer = false) => bundlePage({ folder, singlePlayer, seed: 918_273_645 });
const textOf = (...files) => files.map(({ bytes }) => Buffer.from(bytes).toString()).join("\n");

describe("a game's page", () => {
  test("holds server.ts and the seed in single-player, and neither in multiplayer", async () => {
    const folder = yardWith();
    const single = textOf(...(await bundle(folder, true)).values());
    const multi = textOf(...(await bundle(folder)).values());
    for (const secret of ["under the flowerpot", "918273645"]) {
      expect([single.includes(secret), multi.includes(secret)]).toEqual([true, false]);
    }
    expect(multi.includes(folder.path)).toBe(false);
  });

  test.each([
    ["game.ts", 'import "./server.ts";'],
    ["client.ts", 'import("./server.ts");'],
    ["client.ts", 'import text from "./server.ts?raw"; console.log(text);'],
    ["client.ts", 'console.log(new URL("./server.ts", import.meta.url));'],
    ["client.ts", 'new Worker(new URL("./server.ts", import.meta.url));'],
  ])("is refused in multiplayer when %s has %s", async (file, line) => {
    const outcome = await bundle(yardWith({ [file]: line })).then(() => "built", String);
    expect(outcome).toContain("server.ts is imported by code that players are sent");
  });

  test("names a file that needs Node, where the rules are to run in the browser", async () => {
    const folder = yardWith({ "server.ts": 'import "keelstone/node";' });
    await expect(bundle(folder, true)).rejects.toThrow("server.ts imports keelstone/node");
  });

  test("has the schematic readers only if the game imports them", async () => {
    const reads = 'import { readSchematic } from "keelstone/formats"; console.log(readSchematic);';
    const pages = [await bundle(yardWith(), true), await bundle(yardWith({ "game.ts": reads }))];
    expect(pages.map((files) => textOf(...files.values()).includes("BlockStatePalette"))).toEqual([false, true]);
  });

  test("lets client.ts import three.js and style sheets, and links files by relative URLs", async () => {
    const folder = yardWith({ "client.ts": 'import "./ui.css"; import { Mesh } from "three"; console.log(Mesh);' });
    writeFileSync(join(folder.path, "ui.css"), ".hotbar { top: 0 }");
    const files = await bundle(folder);
    const links = [...textOf(files.get("/index.html")).matchAll(/(?:src|href)="(?!data:)(.+?)"/g)];
    const types = links.map(([, url]) => files.get(`/${url}`).type.split(";")[0]);
    expect(types).toEqual(["text/css", "text/javascript"]);
  });
});
