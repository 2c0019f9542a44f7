import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { CATALOGUE, type Entry } from "./catalogue.ts";
import type { Options } from "./harness/benchmark.ts";

const DEFAULT_SEED = 1;
const USAGE_EXIT_CODE = 2;

export interface CommandLine {
  words: string[];
  seed: number;
  json: boolean;
  options: Options;
}

function upTo(max: number, flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= max) return Number(text);
  throw new Error(`--${flag}: expected a whole number from 1 to ${max}, got "${text}"`);
}

export function readCommandLine(usage: string): CommandLine {
  try {
    const { positionals, values } = parseArgs({
      allowPositionals: true,
      options: {
        seed: { type: "string", default: String(DEFAULT_SEED) },
        json: { type: "boolean", default: false },
        side: { type: "string" },
        count: { type: "string" },
        seconds: { type: "string" },
        map: { type: "string" },
      },
    });
    if (!/^\d{1,15}$/.test(values.seed)) throw new Error(`--seed: expected a whole number, got "${values.seed}"`);
    const { side } = values;
    if (side !== undefined && side !== "ours" && side !== "peer")
      throw new Error(`--side: expected ours or peer, got "${side}"`);
    const options: Options = {
      side,
      count: upTo(2000, "count", values.count),
      seconds: upTo(3600, "seconds", values.seconds),
      // npm runs a script in the package's folder, and notes where it was called from.
      map: values.map === undefined ? undefined : resolve(process.env.INIT_CWD ?? "", values.map),
    };
    return { words: positionals, seed: Number(values.seed), json: values.json, options };
  } catch (error) {
    return refuse(`${(error as Error).message}\nUsage: ${usage}`);
  }
}

export function entryNamed(name: string): Entry {
  return CATALOGUE.get(name) ?? refuse(`No benchmark "${name}". The names are ${[...CATALOGUE.keys()].join(", ")}.`);
}

export function refuse(message: string): never {
  console.error(message);
  process.exit(USAGE_EXIT_CODE);
}
