import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "keelstone/client";
import { dial } from "keelstone/node";
import { expect, vi } from "vitest";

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
        const ready = /(?:Play|Watch) at ([^\s"]+).*\n.+\n/.exec(output);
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

export function soon(check) {
  return vi.waitFor(check, { timeout: 40_000, interval: 20 });
}

/** A client on a real socket and a real clock, once it is playing. */
export async function playOn(game, url, options) {
  const client = await dial(url, (link) => new Client(game, link, options));
  let lastMs = performance.now();
  const clock = setInterval(() => {
    const nowMs = performance.now();
    client.advance(nowMs - lastMs);
    lastMs = nowMs;
  }, 10);
  client.on("close", () => clearInterval(clock));
  await soon(() => expect(client.status).toBe("playing"));
  return client;
}
