import { TICKS_PER_SECOND } from "keelstone";
import type { Benchmark, Options } from "../harness/benchmark.ts";
import { type Figure, rateRow } from "../harness/report.ts";
import { WALKER } from "../workloads/walker.ts";
import { type Outcome, runTrial } from "./trial.ts";

const TICK_LIMIT_MS = 33;
/** Each side starts at `first`, and goes up by `step` while it holds, or down until it does. */
const LADDERS = {
  ours: { side: "our", name: "Keelstone", first: 1000, step: 50 },
  peer: { side: "colyseus", name: "Colyseus", first: 150, step: 25 },
} as const;
const MOST_PLAYERS = 2000;
const LEAST_RATE = 0.98 * TICKS_PER_SECOND;

type Ladder = (typeof LADDERS)[keyof typeof LADDERS];

/** Why a count was not held, if it was not. A server that shed load, or was offered less than all of it, has not held it. */
function shortfall({ server, bots }: Outcome, count: number): string | undefined {
  if (bots.playing < count || bots.faults.length > 0) return `${bots.playing} were playing. ${bots.faults.join(" ")}`;
  if (server.busyMs.p99 >= TICK_LIMIT_MS) return "ticks were too long";
  if (server.ticksPerSecond < LEAST_RATE || server.mostStrain > 0) return "the server fell behind";
  if (bots.commandsPerSecond < LEAST_RATE) return "the bots fell behind";
  return bots.blocksPerSecond < 0.8 * WALKER.speed ? "the players hardly moved" : undefined;
}

function figuresOf({ name }: Ladder, count: number, outcome: Outcome): Figure[] {
  const { server, bots } = outcome;
  const fault = shortfall(outcome, count);
  const label = (what: string): string => `${name}, ${count} players: ${what}`;
  const isOurs = name === LADDERS.ours.name;
  return [
    { label: label(fault ? `not held, as ${fault}` : "held"), value: server.ticksPerSecond, unit: "ticks/s" },
    { label: label("median tick"), value: server.busyMs.p50, unit: "ms" },
    { label: label("p99 tick"), value: server.busyMs.p99, unit: "ms", limit: TICK_LIMIT_MS },
    { label: label("all threads"), value: 100 * server.cpuShare, unit: "% of a core" },
    { label: label("commands from each"), value: bots.commandsPerSecond, unit: "a second" },
    {
      label: label("to each, apart from chunks"),
      value: bots.bytesPerSecond / 1e3,
      unit: "kB/s",
      ...(isOurs && { limit: 25 }),
    },
    { label: label("most memory"), value: server.mostResidentBytes / 1e6, unit: "MB", ...(isOurs && { limit: 1000 }) },
  ];
}

/** Returns the most players that were held. */
async function climb(ladder: Ladder, seed: number, options: Options, figures: Figure[]): Promise<number> {
  const { side, first, step } = ladder;
  const { seconds = 30 } = options;
  const holds = async (count: number): Promise<boolean> => {
    const warmUpSeconds = Math.min(seconds, 5);
    const outcome = await runTrial({ side, game: "field", seed, count, joinsPerSecond: 100, warmUpSeconds, seconds });
    figures.push(...figuresOf(ladder, count, outcome));
    console.error(`${ladder.name}, ${count} players: ${shortfall(outcome, count) ?? "held"}`);
    return shortfall(outcome, count) === undefined;
  };
  if (options.count !== undefined) return (await holds(options.count)) ? options.count : 0;
  let count: number = first;
  if (await holds(count)) while (count + step <= MOST_PLAYERS && (await holds(count + step))) count += step;
  else for (count -= step; count > 0 && !(await holds(count)); ) count -= step;
  return count;
}

export const benchmark: Benchmark = {
  contests: {},
  async run(seed, options) {
    const figures: Figure[] = [];
    const ours = options.side === "peer" ? 0 : await climb(LADDERS.ours, seed, options, figures);
    const peer = options.side === "ours" ? 0 : await climb(LADDERS.peer, seed, options, figures);
    const row = { name: "players", unit: "players", ours, peer, peerName: "Colyseus 0.18 without physics" };
    const isContest = options.side === undefined && options.count === undefined;
    return { rows: isContest ? [rateRow({ ...row, floor: 3.5, goal: 5 })] : [], figures };
  },
};
