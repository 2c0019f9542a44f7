import { mix } from "../math/hash.ts";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { type Job, Scheduler } from "../nav/scheduler.ts";
import type { Path } from "../nav/search.ts";
import { fail } from "../schema/checks.ts";
import { TERRAIN_ID } from "../space/frame.ts";
import { checkPathOptions, type PathOptions } from "./path-options.ts";
import { type Answer, PathSearch } from "./path-search.ts";
import type { Tables } from "./tables.ts";

const MAX_UNFINISHED = 20_000;
const MAX_ANSWERS = 20_000;
const ANSWER_TICKS = 10 * TICKS_PER_SECOND;

/** A world's searches: those that go on, and the answers that it still keeps. */
export class Paths {
  nextId = 1;
  readonly byId = new Map<number, PathSearch>();
  readonly scheduler: Scheduler;
  private readonly tables: Tables;
  private readonly seed: number;
  /** The searches that have answers, by the tick of the answer. */
  private readonly answered = new Map<number, Set<PathSearch>>();
  private answers = 0;

  constructor(tables: Tables, seed: number) {
    this.tables = tables;
    this.seed = mix(Math.floor(seed / 4_294_967_296), seed % 4_294_967_296);
    this.scheduler = new Scheduler({
      gridOf: (id) => (id === TERRAIN_ID ? tables.grid : tables.fleet.hulls.get(id)?.vessel.frame.grid),
      progressed: ({ id }) => this.noteChange(id),
      answered: (job, path) => this.answer(job, path),
    });
    tables.observers.push({
      editing: (frame, chunk) => this.scheduler.groundChanged(frame.id, chunk),
      chunkLoaded: (frame, chunk) => this.scheduler.groundChanged(frame.id, chunk),
      chunkUnloaded: (chunk) => this.scheduler.groundChanged(TERRAIN_ID, chunk),
      hullGone: (frame) => this.scheduler.frameGone(frame.id),
    });
  }

  get isFull(): boolean {
    return this.byId.size - this.answers >= MAX_UNFINISHED;
  }

  ask(options: PathOptions): PathSearch {
    const id = this.nextId;
    const { frameId, question, maxNodes } = checkPathOptions(this.tables, options, mix(this.seed, id));
    if (this.isFull) fail("findPath", `the world already has its limit of ${MAX_UNFINISHED} unfinished searches`);
    const job: Job = { id, frameId, question, maxNodes, lane: 0, nodes: 0, spent: 0, restarts: 0 };
    const search = new PathSearch(this, id, job);
    this.nextId++;
    this.file(search);
    this.tables.journal.steps?.push(() => {
      this.forget(search);
      this.nextId = id;
    });
    return search;
  }

  finish(search: PathSearch): void {
    if (search.status !== "searching") return;
    this.remember(search, "finish");
    this.scheduler.finish(search.state as Job);
  }

  cancel(search: PathSearch): void {
    if (this.byId.get(search.id) !== search) return;
    this.remember(search, "cancel");
    this.forget(search);
  }

  /** Spends one tick's budget, and forgets old answers. */
  update(): void {
    const { game, tick } = this.tables;
    this.scheduler.run(game.limits.pathNodes);
    const due = this.answered.get(tick - ANSWER_TICKS) ?? [];
    for (const search of due) this.forget(search);
    if (this.answers <= MAX_ANSWERS) return;
    const byAge = [...this.answered].sort(([a], [b]) => a - b);
    for (const [, searches] of byAge) if (this.answers > MAX_ANSWERS) for (const each of searches) this.forget(each);
  }

  file(search: PathSearch): void {
    this.byId.set(search.id, search);
    this.noteChange(search.id);
    if ("path" in search.state) this.keep(search, search.state);
    else this.scheduler.add(search.state);
  }

  private answer({ id, spent }: Job, path: Path): void {
    const search = this.byId.get(id) as PathSearch;
    search.state = { path, nodes: spent, tick: this.tables.tick };
    this.noteChange(id);
    this.keep(search, search.state);
  }

  private keep(search: PathSearch, { tick }: Answer): void {
    this.answered.set(tick, (this.answered.get(tick) ?? new Set()).add(search));
    this.answers++;
  }

  private forget(search: PathSearch): void {
    const { id, state } = search;
    if (!this.byId.delete(id)) return;
    this.noteChange(id);
    if (!("path" in state)) {
      this.scheduler.remove(state);
      return;
    }
    const sameTick = this.answered.get(state.tick);
    sameTick?.delete(search);
    if (sameTick?.size === 0) this.answered.delete(state.tick);
    this.answers--;
  }

  /** Call before game code changes a search. */
  private remember(search: PathSearch, path: string): void {
    const { steps } = this.tables.journal;
    this.tables.checkWritable(path);
    if (steps === undefined) return;
    const state = { ...search.state };
    steps.push(() => {
      this.forget(search);
      search.state = state;
      this.file(search);
    });
  }

  private noteChange(id: number): void {
    for (const observer of this.tables.observers) observer.searchChanged?.(id);
  }
}
