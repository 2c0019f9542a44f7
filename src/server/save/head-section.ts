import type { Vec3 } from "../../math/vector.ts";
import { merge, type Rest, splitFields } from "../../schema/refit.ts";
import type { EventName } from "../../world/events.ts";
import type { Roster } from "../roster.ts";
import { KEY } from "./keys.ts";
import { Draft } from "./record.ts";
import { handleFor, isHandle, type Reference, referTo } from "./references.ts";
import { type Desk, decodeOne, extentsOf, type Records, restoreExtents } from "./section.ts";

/** An event that waits for the next tick. */
interface StoredEvent {
  readonly name: EventName;
  readonly handles: Record<string, Reference>;
  readonly values: Record<string, unknown>;
}

export interface Head {
  readonly tick: number;
  readonly seed: number;
  readonly random: readonly number[];
  readonly spawnPoint: Vec3;
  /** Left out at 0. */
  readonly strain?: number;
  /** Left out while it is 0. */
  readonly dayShiftHours?: number;
  readonly next: { readonly id: number; readonly timer: number; readonly area: number; readonly external: number };
  readonly characters: number;
  readonly ceiling: number;
  readonly overhangCells: number;
  readonly extents: readonly number[];
  readonly events: readonly StoredEvent[];
}

interface StoredData {
  readonly values: Readonly<Record<string, unknown>>;
  readonly rest: Rest | undefined;
}

/** What a world has one of: its clock, counters, random state and the game's `worldData`. */
export class HeadSection {
  private readonly desk: Desk;
  private readonly roster: Roster;
  private savedData: object | undefined;
  private rest: Rest | undefined;

  constructor(desk: Desk, roster: Roster) {
    this.desk = desk;
    this.roster = roster;
  }

  capture(): void {
    const { simulation, tables, ledger } = this.desk;
    const { timers, areas, externals, data } = simulation;
    const head: Head = {
      tick: tables.tick,
      seed: simulation.seed,
      random: [...simulation.random.state],
      spawnPoint: simulation.spawnPoint,
      ...(simulation.strain > 0 && { strain: simulation.strain }),
      ...(tables.dayShiftHours !== 0 && { dayShiftHours: tables.dayShiftHours }),
      next: {
        id: tables.entities.nextId,
        timer: timers.nextId,
        area: areas.nextNumber,
        external: externals.nextNumber,
      },
      characters: this.roster.characters,
      ceiling: tables.grid.ceiling,
      overhangCells: tables.grid.palette.overhangCells,
      extents: extentsOf(tables.space.terrain),
      events: tables.events.queue.map(([name, event]) => {
        const entries = Object.entries(event);
        const handles = entries.flatMap(([key, value]) => (isHandle(value) ? [[key, referTo(value)]] : []));
        const values = entries.filter(([, value]) => !isHandle(value));
        return { name, handles: Object.fromEntries(handles), values: Object.fromEntries(values) };
      }),
    };
    ledger.put(KEY.head, Draft.of(head));
    if (data !== this.savedData) ledger.put(KEY.data, Draft.of({ values: data, rest: this.rest } satisfies StoredData));
    this.savedData = data;
  }

  /** Call once the entities and hulls are back. */
  restore(head: Head, records: Records): void {
    const { simulation, tables, undeclared } = this.desk;
    const { grid } = tables;
    simulation.random.state.set(head.random);
    simulation.spawnPoint = head.spawnPoint;
    simulation.strain = head.strain ?? 0;
    tables.dayShiftHours = head.dayShiftHours ?? 0;
    tables.entities.nextId = head.next.id;
    simulation.timers.nextId = head.next.timer;
    simulation.areas.nextNumber = head.next.area;
    simulation.externals.nextNumber = head.next.external;
    this.roster.characters = head.characters;
    grid.ceiling = Math.max(grid.ceiling, head.ceiling);
    grid.palette.overhangCells |= head.overhangCells;
    restoreExtents(tables.space.terrain, head.extents);
    for (const { name, handles, values } of head.events) {
      const found = Object.entries(handles).map(([key, reference]) => [key, handleFor(tables, reference)]);
      tables.events.queue.push([name, { ...Object.fromEntries(found), ...values }]);
    }
    const stored = decodeOne<StoredData>(records, KEY.data);
    const fields = Object.fromEntries(tables.game.worldData.all.map(({ name, type }) => [name, type]));
    const { value, rest } = splitFields(fields, merge(stored.values, stored.rest));
    undeclared.noteEach("world data", rest);
    simulation.data = value;
    this.rest = rest;
  }
}
