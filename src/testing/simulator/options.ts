import { type Behaviour, chooseBehaviours } from "../../bots/bot.ts";
import { ERRANDS } from "../../bots/errands.ts";
import { ROAMING } from "../../bots/roaming.ts";
import type { SwarmOptions } from "../../bots/swarm.ts";
import { checkInteger, checkObject, checkRule, fail } from "../../schema/checks.ts";
import { checkGame, type Game } from "../../world/game.ts";
import type { Names } from "../../world/names.ts";
import { type Rules, rulesFor } from "../../world/rules.ts";
import type { CheckMaker } from "./check.ts";
import { checkOf, type Invariant } from "./invariant.ts";
import { PROMISES } from "./promises.ts";

export const DEFAULT_TICKS = 3000;
export const DEFAULT_CLIENTS = 4;
export const MAX_TICKS = 10_000_000;
export const MAX_CLIENTS = 1000;
/** The simulator runs none of these, but a game that drops one for its load tests has made no mistake. */
const NO_ERRANDS = Object.fromEntries(Object.keys(ERRANDS).map((name) => [name, false as const]));

export const SIMULATION_SECTIONS = ["invariants", "bots", "light", "credential"];

/** What a game adds to the simulator and to `keelstone bots`. A game folder's `simulation.ts` has one as its default export. */
export interface SimulationDefinition<N extends Names = Names> extends Pick<SwarmOptions<N>, "light" | "credential"> {
  invariants?: Record<string, Invariant<N>> | undefined;
  /** These run beside the built-in `walk`, `press` and `act`. One of those names replaces it, and false drops it. */
  bots?: Record<string, Behaviour<N> | false> | undefined;
}

export interface SimulateOptions<N extends Names = Names> extends SimulationDefinition<N> {
  rules?: Rules<N> | undefined;
  /** For the world, the bots and every fault. 1 by default. */
  seed?: number | undefined;
  /** 3,000 by default. A run goes on past this while a crash waits for its write. */
  ticks?: number | undefined;
  /** 4 by default. The cheat is one more. */
  clients?: number | undefined;
}

export interface Plan {
  readonly game: Game;
  readonly rules: Rules;
  readonly seed: number;
  readonly ticks: number;
  readonly clients: number;
  readonly checks: readonly (readonly [name: string, make: CheckMaker])[];
  readonly behaviours: readonly (readonly [name: string, behaviour: Behaviour])[];
}

export function planFor(game: Game, options: SimulateOptions): Plan {
  checkObject(options, "simulate", ["rules", "seed", "ticks", "clients", ...SIMULATION_SECTIONS]);
  const invariants = Object.entries(checkObject(options.invariants ?? {}, "invariants")).map(([name, invariant]) => {
    if (Object.hasOwn(PROMISES, name)) fail(`invariants.${name}`, "that is the name of one of the engine's checks");
    return [name, checkOf(checkRule(invariant, `invariants.${name}`))] as const;
  });
  return {
    game: checkGame(game, "simulate"),
    rules: rulesFor(game, options.rules),
    seed: checkInteger(options.seed ?? 1, "seed", 0, Number.MAX_SAFE_INTEGER),
    ticks: checkInteger(options.ticks ?? DEFAULT_TICKS, "ticks", 1, MAX_TICKS),
    clients: checkInteger(options.clients ?? DEFAULT_CLIENTS, "clients", 1, MAX_CLIENTS),
    checks: [...Object.entries(PROMISES), ...invariants],
    behaviours: chooseBehaviours({ ...NO_ERRANDS, ...ROAMING }, options.bots),
  };
}
