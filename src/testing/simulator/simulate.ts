import type { Bot } from "../../bots/bot.ts";
import { TICK_MS } from "../../math/lattice.ts";
import { Random } from "../../math/random.ts";
import { MemoryStore } from "../../server/save/store.ts";
import type { Game } from "../../world/game.ts";
import type { Names } from "../../world/names.ts";
import type { World } from "../../world/world.ts";
import { Rig } from "../rig.ts";
import { Census } from "./census.ts";
import { cheat } from "./cheat.ts";
import type { Check, Restart, Stage } from "./check.ts";
import { SimulationFailure } from "./failure.ts";
import { chunkDelayMs, DISK_FAULT, emptyTally, Faults, type Tally } from "./faults.ts";
import { type Plan, planFor, type SimulateOptions } from "./options.ts";
import { Outages } from "./outages.ts";
import { NOTHING_LOST } from "./promises.ts";
import { Witness } from "./witness.ts";

const NO_ERRORS = "no errors";

export interface SimulationReport {
  readonly seed: number;
  readonly ticks: number;
  /** Of the world at the end. The same seed gives the same hash. */
  readonly hash: number;
  readonly faults: Tally;
}

/** One seed's run. */
class Run {
  private readonly plan: Plan;
  private readonly seeds: Random;
  private readonly tally = emptyTally();
  private readonly rig: Rig;
  private readonly witness: Witness;
  private readonly census: Census;
  private bots: Bot[] = [];
  private checks: (readonly [string, Check])[] = [];
  private restart: Restart | undefined;
  private failure: SimulationFailure | undefined;
  private tick = 0;

  constructor(plan: Plan) {
    const { game, rules, seed } = plan;
    const store = new MemoryStore();
    this.plan = plan;
    this.seeds = new Random(seed);
    this.witness = new Witness(rules);
    this.census = new Census(store);
    const open = (world: World, event: never): void => {
      const { restart } = this;
      if (restart) this.look((check) => check.loaded?.(world, restart));
      rules.on.get("open")?.(world, event);
    };
    const chunks = this.newRandom();
    this.rig = new Rig(game, {
      rules: { ...rules, on: new Map(rules.on).set("open", open) },
      seed,
      store,
      roundTripMs: 50,
      chunkDelayMs: () => chunkDelayMs(chunks, this.tally),
      onError: (error, where) => {
        const message = error instanceof Error ? error.message : String(error);
        if (!message.includes(DISK_FAULT)) this.report(NO_ERRORS, new Error(`${where}: ${message}`, { cause: error }));
      },
    });
  }

  async play(): Promise<SimulationReport> {
    const { plan, rig, witness, census, tally } = this;
    const { game, rules, seed, ticks } = plan;
    await rig.start();
    const clients = Array.from({ length: plan.clients + 1 }, (_, index) =>
      rig.connect(index < plan.clients ? `bot ${index}` : "cheat"),
    );
    this.bots = clients.map((client, index) => ({ client, index, random: this.newRandom(), state: {} }));
    const faults = new Faults(rig, clients, this.newRandom(), tally);
    const outages = new Outages(rig.disk, this.newRandom(), ticks);
    const stage: Stage = { game, rules, rig, clients, witness, census, random: this.newRandom() };
    this.checks = plan.checks.map(([name, make]) => [name, make(stage, (found) => this.report(name, found))]);
    this.begin();
    while (this.tick < ticks || !outages.areOver) {
      faults.inject();
      outages.beforeTick(++this.tick);
      this.step();
      // Lets the game's own promises settle, on the same ticks in every run.
      await undefined;
      const outage = outages.take(this.tick);
      if (outage === undefined) continue;
      tally[outage]++;
      await this.stop(outage !== "restarts");
    }
    await this.stop(false);
    return { seed, ticks: this.tick, hash: rig.hash(), faults: tally };
  }

  /** Each part has numbers of its own, so that adding a check changes neither the bots nor the faults. */
  private newRandom(): Random {
    return new Random(this.seeds.int(0, Number.MAX_SAFE_INTEGER - 1));
  }

  private begin(): void {
    this.witness.attach(this.rig.world);
    this.census.attach(this.rig.server);
    this.look((check) => check.started?.(this.restart));
    this.throwFailure();
  }

  private step(): void {
    const { rig, plan, witness } = this;
    for (const bot of this.bots) {
      if (bot.client.status !== "playing" || rig.line(bot.client).paused) continue;
      for (const [name, behave] of plan.behaviours) this.attempt(`bots.${name}`, () => behave(bot));
      if (bot.index === plan.clients) cheat(bot, rig, this.tally);
    }
    witness.beginTick();
    this.attempt(NO_ERRORS, () => {
      rig.step();
      witness.observe();
    });
    this.look((check) => check.ticked?.());
    this.throwFailure();
  }

  private async stop(crash: boolean): Promise<void> {
    const { rig } = this;
    // Asking for the recording takes a checkpoint, which must not become durable before a crash.
    rig.disk.delayMs = TICK_MS;
    this.look((check) => check.stopping?.());
    this.throwFailure();
    // With no client to wait for, the rig runs no tick that would go unchecked.
    for (const { client } of this.bots) client.close();
    this.restart = { crash, stoppedAtTick: rig.world.tick };
    await rig.restart({ crash }).catch((error) => this.report(NOTHING_LOST, error));
    this.throwFailure();
    rig.disk.delayMs = 0;
    this.begin();
  }

  private look(call: (check: Check) => void): void {
    for (const [name, check] of this.checks) this.attempt(name, () => call(check));
  }

  private attempt(name: string, work: () => unknown): void {
    try {
      if (this.failure === undefined) work();
    } catch (error) {
      this.report(name, error);
    }
  }

  private report(check: string, found: unknown): void {
    const at = { seed: this.plan.seed, tick: this.tick, worldTick: this.rig.server?.world.tick ?? 0 };
    this.failure ??= new SimulationFailure(check, found, at);
  }

  private throwFailure(): void {
    if (this.failure) throw this.failure;
  }
}

/** Plays a game with bots under seeded faults, and rejects with a `SimulationFailure` at the first broken promise. */
export function simulate<N extends Names>(
  game: Game<N>,
  options?: SimulateOptions<NoInfer<N>>,
): Promise<SimulationReport>;
export async function simulate(game: Game, options: SimulateOptions = {}): Promise<SimulationReport> {
  return new Run(planFor(game, options)).play();
}
