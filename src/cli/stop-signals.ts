import { setTimeout } from "node:timers/promises";
import type { Log } from "../node/log.ts";

const RETRY_MS = 2000;
const ORPHAN_CHECK_MS = 250;

/** Stops and exits when the process is asked to. While the last save fails it keeps trying, until it is asked again. */
export function stopOnSignals(stop: () => Promise<void>, log: Log): void {
  let isStopping = false;
  let hasFailed = false;
  async function finish(): Promise<void> {
    if (hasFailed) process.exit(1);
    // Ctrl+C reaches the server both from the terminal and by way of npm.
    if (isStopping) return;
    isStopping = true;
    for (;;) {
      try {
        await stop();
        process.exit();
      } catch (error) {
        if (!hasFailed) log.error(`${(error as Error).message} Trying again. Signal again to quit without saving.`);
        hasFailed = true;
        await setTimeout(RETRY_MS);
      }
    }
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, finish);
  // A terminal that has closed makes writing to it fail, which must not end the process before it has saved.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  if (process.env.npm_lifecycle_event !== "start") return;
  // npm passes a signal to the shell that it runs scripts in, which dies without passing it on.
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && !isStopping && finish(), ORPHAN_CHECK_MS).unref();
}
