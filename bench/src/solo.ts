// Repeats one side of one row and nothing else, for a profiler to watch.
import { CATALOGUE } from "./catalogue.ts";
import { readCommandLine, refuse } from "./command-line.ts";
import type { Contest } from "./harness/benchmark.ts";
import { meanRunMs } from "./harness/race.ts";

const USAGE = "node --cpu-prof bench/dist/solo.js ROW [ours|peer] [SECONDS] [--seed N]";
const DEFAULT_SECONDS = 10;

async function setUp(row: string, seed: number): Promise<Contest> {
  const rows: string[] = [];
  for (const entry of CATALOGUE.values()) {
    const { contests } = (await entry.load()).benchmark;
    if (Object.hasOwn(contests, row)) return contests[row](seed);
    rows.push(...Object.keys(contests));
  }
  return refuse(`No timed row "${row}". The rows are ${rows.join(", ")}.`);
}

const { words, seed } = readCommandLine(USAGE);
const [row, sideName = "ours", secondsText = DEFAULT_SECONDS] = words;
const seconds = Number(secondsText);
if (row === undefined || (sideName !== "ours" && sideName !== "peer") || !(seconds > 0 && seconds < Infinity)) {
  refuse(`Usage: ${USAGE}`);
}
const side = (await setUp(row, seed))[sideName];
for (let second = 0; second < seconds; second++) {
  const endMs = performance.now() + 1000;
  let totalMs = 0;
  let runs = 0;
  for (; performance.now() < endMs; runs++) totalMs += meanRunMs(side, 1);
  console.log(`${row} ${sideName}: ${(totalMs / runs).toFixed(3)} ms, the mean of ${runs} runs`);
}
