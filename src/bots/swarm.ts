import { TICK_MS } from "../math/lattice.ts";
import { Random } from "../math/random.ts";
import { checkFunction, checkInteger, checkNumber, checkObject } from "../schema/checks.ts";
import { checkGame, type Game } from "../world/game.ts";
import type { Names } from "../world/names.ts";
import { type Behaviours, chooseBehaviours, type LightBot } from "./bot.ts";
import { ERRANDS } from "./errands.ts";
import { FullVisit } from "./full-visit.ts";
import { LightVisit } from "./light-visit.ts";
import { ROAMING, wander } from "./roaming.ts";
import { type BotsReport, Tally } from "./tally.ts";
import type { Dial, Script, Visit, Visitor } from "./visit.ts";

export const MAX_BOTS = 20_000;
export const DEFAULT_FULL_BOTS = 20;
export const DEFAULT_JOINS_PER_SECOND = 50;
const JOIN_PATIENCE_MS = 30_000;
const RETRY_MS = 2000;
/** After a stall of its own a bot makes up this many ticks, as a client does. */
const MAX_LATE_TICKS = 8;
const OPTIONS = ["count", "full", "joinsPerSecond", "staySeconds", "seed", "bots", "light", "credential"];

export interface SwarmOptions<N extends Names = Names> {
  count: number;
  /** How many of them are real clients, which run `bots`. The rest run `light`. 20 by default. */
  full?: number | undefined;
  /** 50 by default. */
  joinsPerSecond?: number | undefined;
  /** With this, each bot leaves after about so long and joins again, half the time as a new character. */
  staySeconds?: number | undefined;
  seed?: number | undefined;
  /** These run beside the built-in `walk`, `press`, `act`, `build`, `fight` and `trade`. */
  bots?: Behaviours<N> | undefined;
  /** Steers each light bot before each tick. They wander by default. */
  light?: ((bot: LightBot) => unknown) | undefined;
  /** For a game with accounts. */
  credential?: ((index: number) => string) | undefined;
}

/** One of the `count`, through all its visits. */
interface Place extends Visitor {
  token: string | undefined;
  visit: Visit | undefined;
  hasPlayed: boolean;
  dueMs: number;
  /** When it next joins, gives up joining, or leaves. */
  untilMs: number;
}

/** Many bots on one server. It has no clock and no socket: its host passes in both, and calls `advance` often. */
export class Swarm<N extends Names = Names> {
  private readonly script: Script & { tally: Tally };
  private readonly places: Place[];
  private readonly full: number;
  private readonly joinGapMs: number;
  private readonly stayMs: number;
  private nextJoinMs: number;
  private lastMs: number;

  constructor(game: Game<N>, host: { dial: Dial; now(): number }, options: SwarmOptions<NoInfer<N>>) {
    const { count, full, joinsPerSecond, staySeconds, seed, bots, light, credential } = checkObject(
      options,
      "bots",
      OPTIONS,
    );
    const seeds = new Random(checkInteger(seed ?? 1, "seed", 0, Number.MAX_SAFE_INTEGER));
    const nowMs = host.now();
    this.full = checkInteger(full ?? DEFAULT_FULL_BOTS, "full", 0, MAX_BOTS);
    this.joinGapMs = 1000 / checkNumber(joinsPerSecond ?? DEFAULT_JOINS_PER_SECOND, "joinsPerSecond", 0.001, MAX_BOTS);
    this.stayMs = staySeconds === undefined ? Infinity : 1000 * checkNumber(staySeconds, "staySeconds", 0.1);
    this.nextJoinMs = nowMs;
    this.lastMs = nowMs;
    this.script = {
      game: checkGame(game, "bots") as Game,
      behaviours: chooseBehaviours({ ...ROAMING, ...ERRANDS }, bots as Behaviours | undefined),
      light: checkFunction(light ?? wander, "light"),
      credential: credential && checkFunction(credential, "credential"),
      dial: host.dial,
      now: host.now,
      tally: new Tally(nowMs),
    };
    this.places = Array.from({ length: checkInteger(count, "count", 1, MAX_BOTS) }, (_, index) => {
      const random = new Random(seeds.int(0, Number.MAX_SAFE_INTEGER - 1));
      // Real players' ticks are out of step with each other.
      const dueMs = nowMs + random.between(0, TICK_MS);
      return { index, random, state: {}, token: undefined, visit: undefined, hasPlayed: false, dueMs, untilMs: nowMs };
    });
  }

  /** Runs the next tick of each bot that is due one. */
  advance(): void {
    const { tally, now } = this.script;
    const nowMs = now();
    const elapsedMs = nowMs - this.lastMs;
    let playing = 0;
    this.nextJoinMs = Math.max(this.nextJoinMs, this.lastMs);
    this.lastMs = nowMs;
    for (const place of this.places) {
      this.comeAndGo(place, nowMs);
      if (place.visit?.isPlaying) {
        playing++;
        if (place.index < this.full) tally.fullPlayedMs += elapsedMs;
      }
      if (nowMs < place.dueMs) continue;
      place.dueMs += TICK_MS * Math.max(1, Math.floor((nowMs - place.dueMs) / TICK_MS) - MAX_LATE_TICKS);
      place.visit?.tick();
    }
    tally.playedMs += playing * elapsedMs;
    tally.mostPlaying = Math.max(tally.mostPlaying, playing);
  }

  /** All that has happened since the start, or since `forget`. */
  report(): BotsReport {
    const { tally, now } = this.script;
    return tally.report(now(), this.places.filter(({ visit }) => visit?.isPlaying).length);
  }

  /** Starts the report afresh, as after a warm-up. */
  forget(): void {
    this.script.tally = new Tally(this.script.now());
  }

  /** Every bot leaves for good. */
  stop(): void {
    for (const { visit } of this.places.splice(0)) visit?.leave();
  }

  private comeAndGo(place: Place, nowMs: number): void {
    const { script } = this;
    const { visit, index, random, state, token } = place;
    if (visit === undefined) {
      if (nowMs < place.untilMs || nowMs < this.nextJoinMs) return;
      this.nextJoinMs += this.joinGapMs;
      place.visit = new (index < this.full ? FullVisit : LightVisit)(script, { index, random, state, token });
      place.hasPlayed = false;
      place.untilMs = nowMs + JOIN_PATIENCE_MS;
    } else if (visit.isPlaying && !place.hasPlayed) {
      script.tally.joins++;
      place.hasPlayed = true;
      place.untilMs = nowMs + this.stayMs * random.between(0.5, 1.5);
    } else if (visit.endReason !== undefined || nowMs >= place.untilMs) {
      const fault = visit.endReason ?? (place.hasPlayed ? undefined : "The join took too long.");
      if (fault !== undefined) script.tally[place.hasPlayed ? "disconnections" : "refusedJoins"].add(fault);
      visit.leave();
      place.token = fault !== undefined || random.next() < 0.5 ? (visit.token ?? token) : undefined;
      place.visit = undefined;
      place.untilMs = nowMs + (fault === undefined ? 0 : RETRY_MS);
    }
  }
}
