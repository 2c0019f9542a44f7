import { Command } from "commander";
import { DEFAULT_FULL_BOTS, DEFAULT_JOINS_PER_SECOND, MAX_BOTS } from "../bots/swarm.ts";
import type { BotsReport, Counts } from "../bots/tally.ts";
import { findGameFolder } from "../node/game-folder.ts";
import { DEFAULT_BOTS_URL, MAX_BOTS_SECONDS, runBots } from "../node/run-bots.ts";
import { checkObject } from "../schema/checks.ts";
import { SIMULATION_SECTIONS, type SimulationDefinition } from "../testing/simulator/options.ts";
import { wholeNumberUpTo } from "./whole-number.ts";

const MAX_LINES = 8;
/** A socket that is still opening, or whose server does not answer its closing, must not keep the command running. */
const GOODBYE_MS = 1000;

interface Options {
  game: string;
  count: number;
  seconds: number;
  full: number;
  rate: number;
  stay?: number;
  seed: number;
  json?: boolean;
}

export function botsCommand(): Command {
  return new Command("bots")
    .description("play a running game with bots, and report how it served them")
    .argument("[url]", "the game's page", DEFAULT_BOTS_URL)
    .option("--game <folder>", "the folder with game.ts, and perhaps simulation.ts", ".")
    .option("--count <number>", "how many bots", wholeNumberUpTo(MAX_BOTS, 1), 20)
    .option("--seconds <number>", "how long they play", wholeNumberUpTo(MAX_BOTS_SECONDS, 1), 30)
    .option(
      "--full <number>",
      "how many are whole clients; the rest walk",
      wholeNumberUpTo(MAX_BOTS),
      DEFAULT_FULL_BOTS,
    )
    .option("--rate <number>", "joins in a second", wholeNumberUpTo(MAX_BOTS, 1), DEFAULT_JOINS_PER_SECOND)
    .option("--stay <seconds>", "each leaves after about this long, and joins again", wholeNumberUpTo(1e6, 1))
    .option("--seed <number>", "for all that they choose", wholeNumberUpTo(1e15), 1)
    .option("--json", "print the report as JSON")
    .action(playWithBots);
}

async function playWithBots(url: string, options: Options): Promise<void> {
  const { count, seconds, full, seed } = options;
  const { loadGame } = await import("../node/load-game.ts");
  const folder = findGameFolder(options.game);
  const { game, simulation = {}, dispose } = await loadGame(folder, { withSimulation: true });
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
  try {
    const path = `${folder.simulation}`;
    const { bots, light, credential } = checkObject(simulation as SimulationDefinition, path, SIMULATION_SECTIONS);
    const report = await runBots(game, {
      ...{ url, count, seconds, full, seed, bots, light, credential },
      joinsPerSecond: options.rate,
      staySeconds: options.stay,
      signal: stopping.signal,
      onProgress(swarm) {
        const soFar = swarm.report();
        console.error(describeProgress(soFar, options));
        if (soFar.joins === 0 && total(soFar.refusedJoins) >= count) stopping.abort();
      },
    });
    console.log(options.json ? JSON.stringify(report, undefined, 2) : describeReport(report, options));
    if (report.joins === 0 || total(report.errors) > 0) process.exitCode = 2;
  } finally {
    await dispose();
    setTimeout(() => process.exit(), GOODBYE_MS).unref();
  }
}

function total(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function describeProgress(report: BotsReport, { count, seconds }: Options): string {
  const { playing, refusedJoins, latencyMs } = report;
  const time = `${Math.round(report.seconds)} of ${seconds} s`;
  return `  ${time}: ${playing} of ${count} playing, ${total(refusedJoins)} refused, latency p99 ${latencyMs.p99} ms`;
}

function describeCounts(title: string, counts: Counts): string[] {
  const entries = Object.entries(counts);
  // Reasons come from the server, which must not be able to steer the terminal.
  const lines = entries
    .slice(0, MAX_LINES)
    .map(([what, count]) => `${String(count).padStart(9)} ${what.replace(/\p{Cc}/gu, " ")}`);
  const rest =
    entries.length > MAX_LINES ? [`          and ${entries.length - MAX_LINES} more, which --json lists`] : [];
  return [`${title}: ${total(counts)}`, ...lines, ...rest];
}

function describeReport(report: BotsReport, { count, full }: Options): string {
  const { latencyMs, bytesPerSecond: bytes, framesPerSecond, commandsPerSecond } = report;
  const rate = (perSecond: number): string => `${(perSecond / 1000).toFixed(1)} kB/s`;
  return [
    `${count} bots, ${Math.min(full, count)} of them full, for ${Math.round(report.seconds)} s`,
    `Joins: ${report.joins}, with at most ${report.mostPlaying} playing at once`,
    ...describeCounts("Refused joins", report.refusedJoins),
    ...describeCounts("Disconnections", report.disconnections),
    `Latency: p50 ${latencyMs.p50} ms, p90 ${latencyMs.p90} ms, p99 ${latencyMs.p99} ms, most ${latencyMs.most} ms`,
    `Each bot got ${framesPerSecond.toFixed(1)} frames and sent ${commandsPerSecond.toFixed(1)} commands a second`,
    `Each bot got ${rate(bytes.received)} and sent ${rate(bytes.sent)}`,
    ...(full > 0 ? [`Each full bot got ${rate(bytes.apartFromChunks)} apart from chunks`] : []),
    `Corrections: ${report.corrections}`,
    ...describeCounts("Accepted actions", report.acceptedActions),
    ...describeCounts("Refused actions", report.refusedActions),
    ...describeCounts("Errors in behaviours", report.errors),
  ].join("\n");
}
