import { Command } from "commander";
import { findGameFolder } from "../node/game-folder.ts";
import { checkObject } from "../schema/checks.ts";
import { SimulationFailure } from "../testing/simulator/failure.ts";
import {
  DEFAULT_CLIENTS,
  DEFAULT_TICKS,
  MAX_CLIENTS,
  MAX_TICKS,
  SIMULATION_SECTIONS,
  type SimulationDefinition,
} from "../testing/simulator/options.ts";
import { type SimulationReport, simulate } from "../testing/simulator/simulate.ts";
import { wholeNumberUpTo } from "./whole-number.ts";

const PROGRESS_MS = 5000;

interface Options {
  seeds: number;
  seed: number;
  ticks: number;
  clients: number;
}

export function simulateCommand(): Command {
  return new Command("simulate")
    .description("play a game with bots under seeded faults, and check every promise after every tick")
    .argument("[folder]", "the folder with game.ts, and perhaps simulation.ts", ".")
    .option("--seeds <number>", "how many runs", wholeNumberUpTo(1_000_000_000, 1), 1)
    .option("--seed <number>", "the first run's seed", wholeNumberUpTo(1e15), 1)
    .option("--ticks <number>", "the length of each run", wholeNumberUpTo(MAX_TICKS, 1), DEFAULT_TICKS)
    .option("--clients <number>", "how many bots, beside the cheat", wholeNumberUpTo(MAX_CLIENTS, 1), DEFAULT_CLIENTS)
    .action(simulateFolder);
}

async function simulateFolder(path: string, options: Options): Promise<void> {
  process.setSourceMapsEnabled(true);
  const { ticks, clients } = options;
  const { loadGame } = await import("../node/load-game.ts");
  const folder = findGameFolder(path);
  const { game, rules, simulation = {}, dispose } = await loadGame(folder, { withSimulation: true });
  try {
    const definition = checkObject(simulation as SimulationDefinition, `${folder.simulation}`, SIMULATION_SECTIONS);
    await runSeeds(path, options, (seed) => simulate(game, { ...definition, rules, seed, ticks, clients }));
  } finally {
    await dispose();
  }
}

async function runSeeds(
  path: string,
  options: Options,
  run: (seed: number) => Promise<SimulationReport>,
): Promise<void> {
  const { seeds, seed: first, ticks, clients } = options;
  const folder = /^[\w./\\:-]+$/.test(path) ? path : JSON.stringify(path);
  const totals = new Map<string, number>();
  const cpuAtStart = process.cpuUsage();
  let shownMs = performance.now();
  let failures = 0;
  console.log(
    `Simulating seeds ${first} to ${first + seeds - 1}, each of ${ticks} ticks with ${clients} bots and a cheat.`,
  );
  for (let seed = first; seed < first + seeds; seed++) {
    try {
      const { faults } = await run(seed);
      for (const [name, count] of Object.entries(faults)) totals.set(name, (totals.get(name) ?? 0) + count);
    } catch (error) {
      if (!(error instanceof SimulationFailure)) throw error;
      failures++;
      process.exitCode = 2;
      console.log(error.message);
      if (process.env.KEELSTONE_DEBUG && error.cause) console.log(error.cause);
      console.log(
        `  To reproduce it: keelstone simulate ${folder} --seed ${seed} --ticks ${ticks} --clients ${clients}`,
      );
    }
    if (performance.now() - shownMs < PROGRESS_MS) continue;
    shownMs = performance.now();
    console.error(`  ${seed - first + 1} of ${seeds} seeds, ${failures} failed`);
  }
  const { user, system } = process.cpuUsage(cpuAtStart);
  if (totals.size > 0) console.log("Faults injected in the runs that passed:");
  for (const [name, count] of totals)
    console.log(`${String(count).padStart(9)} ${name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`);
  console.log(
    `${seeds - failures} of ${seeds} seeds passed, at ${((user + system) / 1e6 / seeds).toFixed(2)} s of CPU each.`,
  );
}
