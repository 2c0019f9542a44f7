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
  return serveCommand(["start", "--port", "0", ...world, ...args], () =>
    rmSync(scratch, { recursive: true, force: true }),
  );
}

/** Runs a command that serves a page, until it is ready. */
export async function serveCommand(args, onExit = () => {}) {
  const child = spawn(process.execPath, [COMMAND, ...args]);
  const exited = once(child, "close").finally(onExit);
  let output = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const ready = /(?:Play|Watch) at (\S+)\n.+\n/.exec(output);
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
