import { toTicks } from "../math/lattice.ts";
import { checkNumber, fail } from "../schema/checks.ts";
import type { Tables } from "./tables.ts";

export const MAX_TIMERS = 1_000_000;
const MAX_SECONDS = 1e10;

/** Plain data: the rule that it runs is found by name. */
export interface Timer {
  readonly id: number;
  readonly name: string;
  readonly data: unknown;
  readonly dueTick: number;
  /** 0 for a timer that runs once. */
  readonly repeatTicks: number;
}

/** A world's timers, filed under the tick when they are due. */
export class Timers {
  nextId = 1;
  private readonly tables: Tables;
  readonly hasRule: (name: string) => boolean;
  readonly byId = new Map<number, Timer>();
  private readonly byTick = new Map<number, Set<Timer>>();

  constructor(tables: Tables, hasRule: (name: string) => boolean) {
    this.tables = tables;
    this.hasRule = hasRule;
  }

  start(seconds: number, name: string, data: unknown, repeats: boolean): number {
    const path = repeats ? "every" : "after";
    const ticks = Math.max(1, toTicks(checkNumber(seconds, `${path}.seconds`, 0, MAX_SECONDS)));
    const checked = this.tables.game.timers.get(name, path).type.check(data, name);
    if (!this.hasRule(name)) fail(path, `nothing would happen, because the rules have no timers.${name}`);
    if (this.byId.size === MAX_TIMERS) fail(path, `the world already has its limit of ${MAX_TIMERS} timers`);
    const id = this.nextId++;
    this.file({ id, name, data: checked, dueTick: this.tables.tick + ticks, repeatTicks: repeats ? ticks : 0 });
    this.tables.journal.steps?.push(() => this.cancel(id));
    return id;
  }

  cancel(id: number): void {
    const timer = this.byId.get(id);
    if (timer === undefined) return;
    const due = this.byTick.get(timer.dueTick);
    this.byId.delete(id);
    for (const observer of this.tables.observers) observer.timerChanged?.(id);
    due?.delete(timer);
    if (due?.size === 0) this.byTick.delete(timer.dueTick);
    this.tables.journal.steps?.push(() => this.file(timer));
  }

  /** Runs this tick's timers in the order that they were started. */
  runDue(run: (timer: Timer) => void): void {
    const due = this.byTick.get(this.tables.tick);
    if (due === undefined) return;
    for (const timer of [...due].sort((a, b) => a.id - b.id)) {
      if (!this.byId.has(timer.id)) continue;
      this.cancel(timer.id);
      if (timer.repeatTicks > 0) this.file({ ...timer, dueTick: timer.dueTick + timer.repeatTicks });
      run(timer);
    }
  }

  file(timer: Timer): void {
    for (const observer of this.tables.observers) observer.timerChanged?.(timer.id);
    this.byId.set(timer.id, timer);
    this.byTick.set(timer.dueTick, (this.byTick.get(timer.dueTick) ?? new Set()).add(timer));
  }
}
