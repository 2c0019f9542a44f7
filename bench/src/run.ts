// Runs one name in this process. It reports to its parent if it has one, and prints otherwise.
import { entryNamed, readCommandLine, refuse } from "./command-line.ts";
import { formatReport, toJson } from "./harness/format.ts";

const USAGE = "node --expose-gc bench/dist/run.js NAME [--seed N] [--json]";

const { words, seed, json, options } = readCommandLine(USAGE);
if (words.length !== 1 || globalThis.gc === undefined) refuse(`Usage: ${USAGE}`);
const { benchmark } = await entryNamed(words[0]).load();
const report = await benchmark.run(seed, options);
if (process.send) process.send(report);
else console.log(json ? toJson([report]) : formatReport(report));
