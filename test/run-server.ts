import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** Runs `keelstone start` with these arguments, on a free port unless they name one, until it is ready. */
export async function startCommand(args) {
  const child = spawn(process.execPath, [COMMAND, "start", "--port", "0", ...args]);
  const exited = once(child, "close");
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
    output: () => output,
    /** Resolves to the exit code. */
    async stop() {
      child.kill("SIGTERM");
      return (await exited)[0];
    },
  };
}
