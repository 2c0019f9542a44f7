import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { bundlePage } from "../dist/node/bundle-page.js";
import { findGameFolder } from "../dist/node/game-folder.js";

test("the scripts that the sandbox's page starts with are under 350 kB gzipped, and leave out the debug overlay", async () => {
  const folder = findGameFolder(fileURLToPath(new URL("../examples/sandbox", import.meta.url)));
  const files = await bundlePage({ folder, singlePlayer: false, seed: 1 });
  const textOf = (path) => Buffer.from(files.get(path).bytes).toString();
  const needed = new Set(["/page.js", "/mesh-worker.js"]);
  for (const path of needed)
    for (const [, imported] of textOf(path).matchAll(/(?:from|import)\s*["'`](\.[^"'`]+\.js)["'`]/g))
      needed.add(posix.join(posix.dirname(path), imported));
  const scripts = [...needed].map(textOf);
  const withOverlay = [...files.keys()].filter((path) => textOf(path).includes("Index cells"));
  expect(scripts.join()).toContain("WebGLRenderer");
  expect(withOverlay.map((path) => needed.has(path))).toEqual([false]);
  expect(scripts.reduce((bytes, script) => bytes + gzipSync(script).length, 0)).toBeLessThan(350_000);
});
