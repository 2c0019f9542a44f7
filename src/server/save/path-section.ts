import type { Job } from "../../nav/scheduler.ts";
import type { Question } from "../../nav/search.ts";
import { Movement, type MovementSettings } from "../../physics/movement.ts";
import { type Answer, PathSearch } from "../../world/path-search.ts";
import { KEY } from "./keys.ts";
import { Draft } from "./record.ts";
import { type Desk, decodeFamily, decodeOne, type Records } from "./section.ts";

const PAGE_SEARCHES = 16;

type StoredJob = Omit<Job, "question"> & { question: Omit<Question, "movement"> & { movement: MovementSettings } };
type StoredSearch = StoredJob | (Answer & { readonly id: number });

interface StoredScheduler {
  readonly nextId: number;
  readonly turns: boolean[];
}

function describe({ id, state }: PathSearch): StoredSearch {
  if ("path" in state) return { id, ...state };
  return { ...state, question: { ...state.question, movement: state.question.movement.settings } };
}

function revive(stored: StoredSearch): Job | Answer {
  if ("path" in stored) return { path: stored.path, nodes: stored.nodes, tick: stored.tick };
  return { ...stored, question: { ...stored.question, movement: new Movement(stored.question.movement) } };
}

/** Searches for paths, in one record for every 16 ids. One that goes on is only its question and its count of nodes. */
export class PathSection {
  private readonly desk: Desk;
  private readonly changed = new Set<number>();

  constructor(desk: Desk) {
    this.desk = desk;
    desk.tables.observers.push({ searchChanged: (id) => this.changed.add(Math.floor(id / PAGE_SEARCHES)) });
  }

  capture(): void {
    const { simulation, ledger } = this.desk;
    const { byId, nextId, scheduler } = simulation.paths;
    for (const page of this.changed) {
      const searches: StoredSearch[] = [];
      for (let id = page * PAGE_SEARCHES; id < (page + 1) * PAGE_SEARCHES; id++) {
        const search = byId.get(id);
        if (search) searches.push(describe(search));
      }
      ledger.put(KEY.searches + page, searches.length === 0 ? undefined : Draft.of(searches, 4 * searches.length));
    }
    this.changed.clear();
    if (nextId > 1) ledger.put(KEY.scheduler, Draft.of({ nextId, turns: scheduler.turns } satisfies StoredScheduler));
  }

  /** Call once the ground is as it will be. */
  restore(records: Records): void {
    if (!records.has(KEY.scheduler)) return;
    const { paths } = this.desk.simulation;
    const { nextId, turns } = decodeOne<StoredScheduler>(records, KEY.scheduler);
    paths.nextId = nextId;
    paths.scheduler.turns = turns;
    for (const stored of decodeFamily<StoredSearch[]>(records, KEY.searches).flatMap(([, searches]) => searches))
      paths.file(new PathSearch(paths, stored.id, revive(stored)));
  }
}
