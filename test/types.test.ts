import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test("misspelt names are type errors, and right ones are inferred with no casts", () => {
  const command = [pathOf("../node_modules/typescript/bin/tsc"), "-p", pathOf("types/tsconfig.json")];
  const { stdout, stderr, status } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect({ output: stdout + stderr, status }).toEqual({ output: "", status: 0 });
});
