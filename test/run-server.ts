import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** Runs `keelstone start` with these arguments, on a free port and a new world unless they name them, until it is ready. */
export async function startCommand(args) {
  const scratch = mkdtempSync(join(tmpdir(), "keelstone-world-"));
  const world = args.includes("--single-player") ? [] : ["--world", scratch];
  const child = spawn(process.execPath, [COMMAND, "start", "--port", "0", ...world, ...args]);
  const exited = once(child, "close").finally(() => rmSync(scratch, { recursive: true, force: true }));
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const ready = /Play at (\S+)\n.+\n/.exec(output);
        if (ready) resolve(ready[1]);
      });
    }
    exited.then(([code]) => reject(new Error(`exit ${code}: ${output}`)));
  });
  return {
    url,
    pid: child.pid,
    output: () => output,
    /** Resolves to the exit code. */
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
