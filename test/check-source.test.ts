import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";

const script = fileURLToPath(new URL("../scripts/check-source.js", import.meta.url));
const manifest = JSON.stringify({ exports: { ".": "", "./browser": "", "./testing": "" } });

function check(files) {
  const root = mkdtempSync(join(tmpdir(), "keelstone-check-"));
  try {
    for (const [path, text] of Object.entries({ "package.json": manifest, ...files })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const { status, stderr } = spawnSync(process.execPath, [script, root], { encoding: "utf8" });
    return { status, faults: stderr.split("\n").filter(Boolean) };
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** A `*` in a path becomes the case's number, so that one run of the script serves every case. */
const REFUSED = [
  ["src/math/*.ts", 'import { a } from "../voxel/a.ts";', "math may not import voxel"],
  ["src/math/*.ts", 'import type { A } from "../voxel/a.ts";', "math may not import voxel"],
  ["src/math/*.ts", 'export { a } from "../voxel/a.ts";', "math may not import voxel"],
  ["src/math/*.ts", 'export * from "../voxel/a.ts";', "math may not import voxel"],
  ["src/math/*.ts", "const load = () => import(`../voxel/a.ts`);", "math may not import voxel"],
  ["src/math/*.ts", 'let a: import("../voxel/a.ts").A;', "math may not import voxel"],
  ["src/math/deep/*.ts", 'import "../../math/../voxel/a.ts";', "math may not import voxel"],
  ["src/math/*.ts", "import(name);", "a computed import"],
  ["src/server/*.ts", 'import "../client/a.ts";', "server may not import client"],
  ["src/client/*.ts", 'import "keelstone/server";', "client may not import server"],
  ["src/browser/*.ts", 'import "../node/a.ts";', "browser may not import node"],
  ["src/testing/*.ts", 'import "../cli/a.ts";', "testing may not import cli"],
  ["src/kit/*.ts", 'import "../browser/a.ts";', "only in src/kit/ui/"],
  ["src/index.ts", 'export * from "./protocol/a.ts";', "index.ts may not import protocol"],
  ["src/server/*.ts", 'import "../index.ts";', "may not import the main entry"],
  ["src/node/*.ts", 'import "keelstone";', "may not import the main entry"],
  ["src/misc/*.ts", "export {};", "misc is not in the layout"],
  ["src/stray.ts", "export {};", "stray.ts is not in the layout"],
  ["src/cli/*.ts", 'import "../../test/a.ts";', "not in a known folder"],
  ["src/cli/*.ts", "let = = ;", "cannot be parsed"],
  ["examples/*/client.ts", 'import "../../src/index.ts";', "an example may not import"],
  ["examples/*/client.ts", 'import "../other/game.ts";', "an example may not import"],
  ["examples/*/client.ts", 'import "keelstone/physics";', "an example may not import"],
  ["examples/*/client.ts", 'import "fflate";', "an example may not import"],
  ["examples/*/game.ts", "Math.random();", "Math.random is not seeded"],
  ["examples/*/game.ts", 'import "three";', "belongs to one platform"],
  ["examples/*/server.ts", "Date.now();", "Date reads a clock"],
  ["src/kit/*.ts", "Math.hypot(1, 2);", "Math.hypot differs"],
  ["src/testing/*.ts", "setTimeout(run);", "setTimeout is a timer"],
  ["src/server/*.ts", "performance.now();", "performance reads a clock"],
  ["src/client/*.ts", "new WebSocket(url);", "WebSocket belongs to one platform"],
  ...[
    ["Math.sin(1);", "Math.sin differs"],
    ["const f = Math?.pow as Power;", "Math.pow differs"],
    ["const m = Math;", "only be used as Math.name"],
    ["const { cos } = Math;", "only be used as Math.name"],
    ['Math["sin"](1);', "only be used as Math.name"],
    ["(Math as any).sin(1);", "only be used as Math.name"],
    ["globalThis.Math.sin(1);", "globalThis reaches any global"],
    ["const a = 2 ** 3;", "** differs"],
    ["a **= 2;", "** differs"],
    ["crypto.randomUUID();", "crypto is not seeded"],
    ["const a = { process };", "process belongs"],
    ["const a = table[window];", "window belongs"],
    ["function f(a = document) {}", "document belongs"],
    ["function f(fetch) {} fetch(url);", "fetch belongs"],
    ["declare const process: Process; process.exit();", "process belongs"],
    ["a.localeCompare(b);", "localeCompare depends on the locale"],
    ['a["toLocaleString"]();', "toLocaleString depends on the locale"],
    ["new Intl.Collator();", "Intl depends on the locale"],
    ...["node:fs", "fs", "ws", "three/webgpu", "vite"].map((name) => [`import "${name}";`, "belongs to one platform"]),
  ].map(([code, fault]) => ["src/physics/*.ts", code, fault]),
].map(([path, code, fault], index) => [path.replace("*", `case-${index}`), code, fault]);

describe("a project that breaks the rules", () => {
  let result = { status: 0, faults: [] };
  beforeAll(() => {
    result = check(Object.fromEntries(REFUSED));
  });

  test("it fails the check", () => expect(result.status).toBe(1));

  test.each(REFUSED)("%s may not hold %s", (path, _, fault) => {
    expect(result.faults.filter((line) => line.startsWith(`${path}:1: `))).toEqual([expect.stringContaining(fault)]);
  });
});

test("files that a game's rules import are held to the same rules, and faults give their line", () => {
  const { faults } = check({
    "examples/a/game.ts": 'import "./rules/loot.ts";',
    "examples/a/rules/loot.ts": 'import "../dice.ts";',
    "examples/a/dice.ts": `// ${"é".repeat(40)}\n\nMath.random();\n\n\n`,
  });
  expect(faults).toEqual(["examples/a/dice.ts:3: Math.random is not seeded"]);
});

test("a project that keeps the rules passes, even where its own names match a global's", () => {
  const result = check({
    "src/index.ts": 'export * from "./world/a.ts"; export * from "./math/a.ts";',
    "src/world/a.ts": `
      import { zlibSync } from "fflate";
      import { process as run, fetch } from "../voxel/a.ts";
      import "./b.ts";
      // Math.sin(Date.now()) ** 2
      interface Clock { setTimeout(window: number): Date }
      type Sine = typeof Math.sin;
      const text = "Math.random()" + Math.floor(Math.sqrt(Math.PI)) + fetch();
      const options = { window: 3, performance: job.process };
      function recent({ window }: Options, [document = 1], ...self: number[]) { return window + document + self[0]; }
      for (const location of places) visit(location);
      class Queue { process(socket: WebSocket): void {} }
      export { options as crypto };`,
    "src/browser/a.ts": 'import "three"; import "../client/a.ts"; window.x = Math.sin(performance.now());',
    "src/node/a.ts": 'import "node:fs"; import "ws"; await import(process.argv[2]);',
    "src/kit/a.ts": 'import "../index.ts";',
    "src/kit/ui/a.ts": 'import "../../browser/a.ts"; document.title = "Bag";',
    "src/testing/a.ts": 'import "../index.ts"; import "../server/a.ts"; import "../client/a.ts";',
    "src/cli/a.ts": 'import "../index.ts"; import "../node/a.ts"; import "../testing/a.ts";',
    "examples/a/game.ts": 'import "keelstone";',
    "examples/a/client.ts": 'import "keelstone/browser"; import "three"; import "./game.ts"; Math.random();',
    "examples/a/node_modules/b/index.js": 'import "node:fs";',
  });
  expect(result).toEqual({ status: 0, faults: [] });
});
