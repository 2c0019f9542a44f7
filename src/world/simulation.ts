import { NO_ENTITY } from "../entity/entity-table.ts";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { Random } from "../math/random.ts";
import type { Vec3 } from "../math/vector.ts";
import { FLAG } from "../physics/bodies.ts";
import { checkInteger } from "../schema/checks.ts";
import { Areas } from "./areas.ts";
import type { EventName, Guard } from "./events.ts";
import { Externals } from "./externals.ts";
import { Ground } from "./ground.ts";
import { Guide } from "./guide.ts";
import { Paths } from "./paths.ts";
import type { Rules } from "./rules.ts";
import { Tables } from "./tables.ts";
import { Timers } from "./timers.ts";
import { World } from "./world.ts";

export const MAX_STRAIN = 3;

/**
 * Told of an exception in a game's code, and which part of the game it came from. The world goes on. `entity`, such
 * as "wolf 12", is the one that an action or event was about, or else the last that the code used.
 */
export type ErrorReporter = (error: unknown, where: string, entity?: string) => void;

/** All that enters a world from outside during a tick: from a server's clients and jobs, or from a recording. */
export interface Outside {
  /** Lets in chunks, what was put away with them, and the outcomes of outside work. */
  admitArrivals(): void;
  /** Lets players in and out, and runs their commands and actions. */
  takeInput(): void;
}

/** An authoritative world, and the order of one tick. */
export class Simulation {
  readonly rules: Rules;
  readonly seed: number;
  readonly random: Random;
  readonly tables: Tables;
  readonly ground: Ground;
  readonly timers: Timers;
  readonly areas: Areas;
  readonly paths: Paths;
  readonly externals: Externals;
  readonly world: World;
  readonly report: ErrorReporter;
  readonly guard: Guard;
  readonly whenSaved: () => Promise<void>;
  spawnPoint: Vec3;
  strain = 0;
  /** Told as each phase of a tick starts. */
  phase: (name: string) => void = () => {};
  /** The game's `worldData`. A change replaces the whole object. */
  data: Readonly<Record<string, unknown>>;
  private readonly guide: Guide;
  private readonly systems: readonly (readonly [name: string, system: (world: World) => void])[];

  constructor(rules: Rules, seed: number, report: ErrorReporter, whenSaved: () => Promise<void>) {
    this.whenSaved = whenSaved;
    this.data = Object.fromEntries(rules.game.worldData.all.map(({ name, type }) => [name, type.initial]));
    this.rules = rules;
    this.systems = [...rules.systems].map(([name, system]) => [`systems.${name}`, system]);
    this.seed = checkInteger(seed, "seed", 0, Number.MAX_SAFE_INTEGER);
    this.random = new Random(seed);
    this.tables = new Tables(rules.game, false);
    this.ground = new Ground(this.tables);
    this.timers = new Timers(this.tables, (name) => rules.timers.has(name));
    this.areas = new Areas(this.tables);
    this.paths = new Paths(this.tables, this.seed);
    this.guide = new Guide(this.tables, this.paths);
    this.externals = new Externals(this.tables.journal);
    this.world = new World(this);
    this.report = report;
    this.guard = (where, run, subject) => {
      const { entities } = this.tables;
      entities.lastUsed = NO_ENTITY;
      try {
        run();
      } catch (error) {
        const entity = subject ?? this.tables.entity(entities.lastUsed);
        report(error, where, entity && `${entity.kind} ${entity.id}`);
      }
    };
    this.spawnPoint = [...(rules.game.spawn ?? [0.5, this.world.surface(0, 0), 0.5])];
    for (const [name, handler] of rules.on) {
      this.tables.events.listen(name as EventName, (event) => handler(this.world, event));
    }
  }

  /** A world that was only half set up is not one to let players into, so a handler's exception is thrown. */
  begin(event: "start" | "resume" | "open"): void {
    const deliver = (): void =>
      this.tables.events.deliver(event, {}, (where, run) => {
        try {
          run();
        } catch (cause) {
          throw new Error(`${where}: ${cause instanceof Error ? cause.message : cause}`, { cause });
        }
      });
    if (event === "open")
      this.tables.whileLocked("on.open may not change the world. Use on.start or on.resume.", deliver);
    else deliver();
  }

  step(outside: Outside): void {
    const { tables, world, guard, rules, phase } = this;
    tables.tick++;
    phase("arrivals");
    outside.admitArrivals();
    // Hulls move first, because players step among them as their commands are taken.
    phase("hulls");
    tables.fleet.update();
    tables.physics.stepHulls();
    phase("input");
    outside.takeInput();
    phase("timers");
    this.timers.runDue(({ name, data }) => guard(`timers.${name}`, () => rules.timers.get(name)?.(world, data)));
    for (const [name, system] of this.systems) {
      phase(name);
      guard(name, () => system(world));
    }
    phase("paths");
    this.paths.update();
    phase("following");
    this.guide.update();
    phase("physics");
    tables.physics.stepBodies(tables.tick);
    this.reportKnocks();
    phase("areas");
    this.areas.update();
    phase("events");
    tables.events.deliverQueued(guard);
    phase("ground");
    this.ground.update();
  }

  private reportKnocks(): void {
    const { physics, entities, handles, events } = this.tables;
    const { pinched, landed } = physics.mover;
    if (landed.size > 0) {
      for (const [slot, step] of [...landed].sort(([a], [b]) => entities.ids[a] - entities.ids[b]))
        events.raise("land", { entity: handles[slot], speed: step * TICKS_PER_SECOND });
      landed.clear();
    }
    if (pinched.size === 0) return;
    for (const slot of [...pinched].sort((a, b) => entities.ids[a] - entities.ids[b])) {
      events.raise(physics.bodies.has(slot, FLAG.crushed) ? "crush" : "squeeze", { entity: handles[slot] });
    }
    pinched.clear();
  }
}
