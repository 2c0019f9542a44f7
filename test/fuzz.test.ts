import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";

const SCALE = Number(process.env.KEELSTONE_TEST_SCALE ?? 1);
const HEAP_MEBIBYTES = 256;
/** The heap's limit does not cover typed arrays. */
const DATA_KIBIBYTES = 1_048_576;
/** A case takes milliseconds, so one that has taken this long is stuck. */
const STUCK_MS = 30_000;

/** What became of each case. They run in a process that can be stopped, and that has little memory. */
async function fuzz(target, cases) {
  const node = [process.execPath, `--max-old-space-size=${HEAP_MEBIBYTES}`, "test/fuzz/run.js", target, 1, cases];
  const child = spawn("sh", ["-c", `ulimit -d ${DATA_KIBIBYTES} && exec "$@"`, "sh", ...node], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "close");
  const watchdog = setTimeout(() => child.kill("SIGKILL"), STUCK_MS);
  const outcomes = [];
  for await (const line of createInterface(child.stdout)) {
    outcomes.push(line);
    watchdog.refresh();
  }
  clearTimeout(watchdog);
  const [code] = await ended;
  return code === 0 ? outcomes : [...outcomes, `seed ${outcomes.length + 1} hung, or ran out of memory`];
}

test.each([
  ["messages", 200],
  ["frames", 250],
  ["saves", 60],
  ["recordings", 25],
  ["vox", 3000],
])(
  "mutated %s are used or refused in words, in bounded time and memory",
  { timeout: 120_000 * SCALE },
  async (target, cases) => {
    expect(new Set(await fuzz(target, cases * SCALE))).toEqual(new Set(["accepted", "refused"]));
  },
);
