import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A folder for one suite's files. Call `remove` when it is done. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "keelstone-test-"));
  return { path: (name) => join(folder, name), remove: () => rmSync(folder, { recursive: true }) };
}
