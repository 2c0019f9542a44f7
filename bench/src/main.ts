// Runs each name in a process of its own, so that none inherits another's compiled code or heap.
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import { CATALOGUE } from "./catalogue.ts";
import { entryNamed, readCommandLine } from "./command-line.ts";
import { formatReport, toJson } from "./harness/format.ts";
import type { Report } from "./harness/report.ts";

const STDERR = 2;

async function runApart(name: string, settings: object): Promise<Report | undefined> {
  const flags = Object.entries(settings).flatMap(([flag, value]) => (value === undefined ? [] : `--${flag}=${value}`));
  // Whatever a peer prints goes to stderr, which leaves stdout to the results.
  const child = fork(new URL("run.js", import.meta.url), [name, ...flags], {
    execArgv: [...process.execArgv, "--expose-gc"],
    stdio: ["ignore", STDERR, STDERR, "ipc"],
  });
  let report: Report | undefined;
  child.on("message", (message) => {
    report = message as Report;
  });
  const [exitCode] = await once(child, "close");
  return exitCode === 0 ? report : undefined;
}

const { words, seed, json, options } = readCommandLine(
  "npm run -s bench -- [NAME...] [--seed N] [--json] [--side ours|peer] [--count N] [--seconds S] [--map FILE]",
);
for (const word of words) entryNamed(word);
const usualNames = [...CATALOGUE.keys()].filter((name) => !entryNamed(name).onlyWhenNamed);
const reports: Report[] = [];

if (!json) console.log(`Seed ${seed}, Node ${process.version}, ${availableParallelism()} × ${cpus()[0]?.model}`);
for (const name of new Set(words.length > 0 ? words : usualNames)) {
  const startMs = performance.now();
  const report = await runApart(name, { seed, ...options });
  if (report === undefined) {
    console.error(`The benchmark "${name}" failed.`);
    process.exitCode = 1;
    continue;
  }
  reports.push(report);
  if (!json) console.log(`\n${name} (${Math.round((performance.now() - startMs) / 1000)} s)\n${formatReport(report)}`);
}
if (json) console.log(toJson(reports));
