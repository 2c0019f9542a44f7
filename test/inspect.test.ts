import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { nbtFile, spongeTags } from "./schematic-writer.ts";
import { model, scene, solidModel, voxFile } from "./vox-writer.ts";

const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "keelstone-inspect-"));
afterAll(() => rmSync(folder, { recursive: true }));

function keelstone(args, env = {}) {
  const options = { cwd: folder, encoding: "utf8", env: { ...process.env, KEELSTONE_DEBUG: "", ...env } };
  const { status, stdout, stderr } = spawnSync(process.execPath, [main, ...args], options);
  return { status, stdout, stderr };
}

const boat = voxFile(
  model(
    [8, 8, 8],
    [
      [1, 1, 1, 1],
      [2, 1, 1, 1],
      [1, 4, 1, 2],
      [1, 1, 3, 2],
    ],
  ),
);
writeFileSync(join(folder, "my båt.vox"), boat);
writeFileSync(join(folder, "hidden.vox"), voxFile(solidModel([2, 2, 2]), scene([{ hidden: true }])));
writeFileSync(join(folder, "cut.vox"), boat.subarray(0, -1));
writeFileSync(join(folder, "empty.vox"), "");
writeFileSync(join(folder, "huge.vox"), "");
truncateSync(join(folder, "huge.vox"), 513 << 20);

test("--json prints the blocks, size and centre and nothing else", () => {
  expect(keelstone(["inspect", "my båt.vox", "--json"])).toEqual({
    status: 0,
    stdout: '{"blocks":4,"size":[2,3,4],"centre":[0.75,1,2.75]}\n',
    stderr: "",
  });
});

test("the summary names the file and gives its measures and colours", () => {
  const { status, stdout } = keelstone(["inspect", "my båt.vox"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^my båt.vox\n.*blocks +4\n.*2 x 3 x 4.*\n.*0.75, 1.00, 2.75.*\n.*colours +2\n$/);
});

test("a schematic is known by its contents, and its names are counted and the unknown ones listed", () => {
  writeFileSync(join(folder, "hut.dat"), nbtFile(spongeTags(3, [4, 1, 1], ["air", "stone", "mod:gear", "stone"])));
  expect(JSON.parse(keelstone(["inspect", "hut.dat", "--json"]).stdout)).toEqual({
    ...{ blocks: 3, size: [3, 1, 1], centre: [1.5, 0.5, 0.5] },
    ...{ format: "sponge", names: { stone: 2, "mod:gear": 1 }, unknown: ["mod:gear"] },
  });
  expect(keelstone(["inspect", "hut.dat"]).stdout).toMatch(/unknown +mod:gear\n.*\n +2 stone\n +1 mod:gear\n$/);
});

test("a scene with nothing visible measures zero, and the summary says why", () => {
  const measures = JSON.parse(keelstone(["inspect", "--json", "hidden.vox"]).stdout);
  expect(measures).toEqual({ blocks: 0, size: [0, 0, 0], centre: [0, 0, 0] });
  expect(keelstone(["inspect", "hidden.vox"]).stdout).toContain("all of it is hidden");
});

test.each([
  ["missing.vox", "no such file or directory"],
  [".", "it is a directory, not a model"],
  ["empty.vox", "the file is empty"],
  ["cut.vox", `the file is truncated: it declares ${boat.length} bytes, but has ${boat.length - 1}`],
  ["huge.vox", "the file is too large: it has 513 MiB, and the limit is 512 MiB"],
])("inspecting %s fails with one line: %s", (path, cause) => {
  const stderr = `keelstone: ${path}: ${cause}\n`;
  expect(keelstone(["inspect", path, "--json"])).toEqual({ status: 1, stdout: "", stderr });
});

test.each([
  [["inspect"], /^keelstone: missing required argument 'file'/],
  [["inspect", "cut.vox", "--jsno"], /^keelstone: unknown option '--jsno'\n.*--json/],
  [["inspcet"], /^keelstone: unknown command 'inspcet'\n.*inspect/],
])("the arguments %j are refused with the reason", (args, reason) => {
  expect(keelstone(args)).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(reason) });
});

test("KEELSTONE_DEBUG adds the stack trace", () => {
  expect(keelstone(["inspect", "cut.vox"], { KEELSTONE_DEBUG: "1" }).stderr).toMatch(/\n +at readVox/);
});

test("--version prints the package's version", () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(keelstone(["--version"]).stdout).toBe(`${version}\n`);
});
