import { parseArgs } from "node:util";
import { CATALOGUE, type Entry } from "./catalogue.ts";

const DEFAULT_SEED = 1;
const USAGE_EXIT_CODE = 2;

export interface CommandLine {
  words: string[];
  seed: number;
  json: boolean;
}

export function readCommandLine(usage: string): CommandLine {
  try {
    const { positionals, values } = parseArgs({
      allowPositionals: true,
      options: { seed: { type: "string", default: String(DEFAULT_SEED) }, json: { type: "boolean", default: false } },
    });
    if (!/^\d{1,15}$/.test(values.seed)) throw new Error(`--seed: expected a whole number, got "${values.seed}"`);
    return { words: positionals, seed: Number(values.seed), json: values.json };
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
