// Installs a folder's locked dependencies unless they are there already, so that one command works on a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2] ?? ".";
const wanted = readFileSync(join(folder, "package-lock.json"), "utf8");
const installed = join(folder, "node_modules", ".installed-lock.json");

if (!existsSync(installed) || readFileSync(installed, "utf8") !== wanted) {
  console.error("Installing dependencies...");
  // npm's report goes to stderr, which leaves stdout to the command that the user ran.
  execSync("npm ci --include=dev --loglevel=error", { cwd: folder, stdio: ["ignore", 2, 2] });
  writeFileSync(installed, wanted);
}
