import { merge, type Rest, split } from "../../schema/refit.ts";
import type { Timer } from "../../world/timers.ts";
import { KEY } from "./keys.ts";
import { Draft } from "./record.ts";
import { checkId } from "./record-checks.ts";
import { type Desk, decodeFamily, type Records } from "./section.ts";

const PAGE_TIMERS = 32;

type StoredTimer = Timer & { readonly rest?: Rest };

/** Timers, in one record for every 32 ids. */
export class TimerSection {
  private readonly desk: Desk;
  private readonly changed = new Set<number>();
  /** By id, the timers that the game cannot run. They wait, and are late once it can. */
  private readonly kept = new Map<number, StoredTimer>();
  private readonly rests = new Map<number, Rest>();

  constructor(desk: Desk) {
    this.desk = desk;
    desk.tables.observers.push({ timerChanged: (id) => this.mark(id) });
  }

  capture(): void {
    const { byId } = this.desk.simulation.timers;
    for (const page of this.changed) {
      const timers: StoredTimer[] = [];
      for (let id = page * PAGE_TIMERS; id < (page + 1) * PAGE_TIMERS; id++) {
        const timer = byId.get(id) ?? this.kept.get(id);
        if (timer) timers.push(this.rests.has(id) ? { ...timer, rest: this.rests.get(id) } : timer);
      }
      this.desk.ledger.put(KEY.timers + page, timers.length === 0 ? undefined : Draft.of(timers, timers.length));
    }
    this.changed.clear();
  }

  restore(records: Records): void {
    const { tables, simulation, undeclared } = this.desk;
    for (const stored of decodeFamily<StoredTimer[]>(records, KEY.timers).flatMap(([, timers]) => timers)) {
      const { id, name, data, dueTick, repeatTicks } = stored;
      checkId(id, "a timer's id");
      const type = simulation.timers.hasRule(name) ? tables.game.timers.find(name)?.type : undefined;
      const fit = type && split(type, merge(data, stored.rest));
      if (fit?.isTrue) {
        simulation.timers.file({ id, name, data: fit.value, dueTick: Math.max(dueTick, tables.tick + 1), repeatTicks });
        if (fit.rest) this.rests.set(id, fit.rest);
      } else {
        this.kept.set(id, stored);
        this.mark(id);
      }
      if (fit) undeclared.noteRest("timer", name, fit.rest);
      else undeclared.noteName("timer", name);
    }
  }

  private mark(id: number): void {
    this.changed.add(Math.floor(id / PAGE_TIMERS));
  }
}
