import type { Located } from "../math/cell-map.ts";
import { placeById } from "../math/id-order.ts";
import type { Grid } from "../voxel/grid.ts";
import { beginSearch } from "./begin-search.ts";
import { IMPOSSIBLE, type Path, type Question, type Search, Workspace } from "./search.ts";

/** A search that outgrows its lane moves to the next. Each is 8 times the last, so starting again there wastes little. */
const LANE_NODES = [512, 4096, 32_768, Infinity];
/** What it costs to set a search up and to hand over its answer. */
const OVERHEAD_NODES = 8;
const MAX_RESTARTS = 3;
/** A workspace that has served a larger search than this is not kept. */
const REUSE_NODES = 131_072;

/** One question, from being asked until it is forgotten. */
export interface Job {
  readonly id: number;
  readonly frameId: number;
  readonly question: Question;
  readonly maxNodes: number;
  lane: number;
  /** How far its present attempt has got. It is 0 unless the job is the one that its lane is running. */
  nodes: number;
  /** The nodes of all its attempts. */
  spent: number;
  restarts: number;
}

interface Attempt {
  readonly job: Job;
  readonly workspace: Workspace;
  readonly search: Search;
}

interface Lane {
  /** In the order of their ids. */
  readonly waiting: Job[];
  running: Attempt | undefined;
  takesNewest: boolean;
}

export interface SchedulerHost {
  /** Undefined for a hull that has gone. */
  gridOf(frameId: number): Grid | undefined;
  progressed(job: Job): void;
  /** The job has left the scheduler. */
  answered(job: Job, path: Path): void;
}

/**
 * Shares a budget of nodes among searches.
 *
 * Searches wait in lanes by how large they have proved to be, and the lanes share the budget equally. A lane runs one
 * search at a time, so a search that waits holds no more than its question. It takes its oldest and its newest in turn:
 * a burst of hopeless searches does not hold up the one asked next, and a steady stream does not hold up the burst.
 */
export class Scheduler {
  private readonly lanes: Lane[] = LANE_NODES.map(() => ({ waiting: [], running: undefined, takesNewest: false }));
  private readonly spare: Workspace[] = [];
  /** The workspace of `finish`, which may be huge. A batch of calls shares it, and then it is collected. */
  private borrowed: WeakRef<Workspace> | undefined;
  private readonly host: SchedulerHost;

  constructor(host: SchedulerHost) {
    this.host = host;
  }

  /** Beside the jobs, all that carries into the next tick. */
  get turns(): boolean[] {
    return this.lanes.map(({ takesNewest }) => takesNewest);
  }

  set turns(turns: readonly boolean[]) {
    for (const [index, lane] of this.lanes.entries()) lane.takesNewest = turns[index];
  }

  /** A job that has begun is brought to where it was, by doing its work again. */
  add(job: Job): void {
    const lane = this.lanes[job.lane];
    if (job.nodes === 0) {
      lane.waiting.splice(placeById(lane.waiting, job.id), 0, job);
      return;
    }
    lane.running = this.begin(job);
    // Only a change to the game, or a hull that has gone, keeps it from arriving at the same place.
    if (lane.running && !lane.running.search.runTo(job.nodes)) return;
    this.stop(lane);
    job.nodes = 0;
    this.add(job);
  }

  remove(job: Job): void {
    const lane = this.lanes[job.lane];
    const at = placeById(lane.waiting, job.id);
    if (lane.running?.job === job) this.stop(lane);
    else if (lane.waiting[at] === job) lane.waiting.splice(at, 1);
  }

  run(budgetNodes: number): void {
    let left = budgetNodes;
    while (left > 0) {
      const busy = this.lanes.filter(({ running, waiting }) => running || waiting.length > 0);
      if (busy.length === 0) return;
      const share = Math.ceil(left / busy.length);
      for (const lane of busy) left -= this.serve(lane, Math.min(share, left));
    }
  }

  /** Answers a job now, outside the budget. */
  finish(job: Job): void {
    this.remove(job);
    const workspace = this.borrowed?.deref() ?? new Workspace();
    const grid = this.host.gridOf(job.frameId);
    const search = grid && beginSearch(grid, job.question, workspace);
    const path = search ? (search.runTo(job.maxNodes) ?? search.giveUp()) : IMPOSSIBLE;
    job.spent += search?.nodes ?? 0;
    this.borrowed = new WeakRef(workspace);
    this.host.answered(job, path);
  }

  /** Call when a chunk is edited, loaded or unloaded. */
  groundChanged(frameId: number, { x, y, z }: Located): void {
    for (const lane of this.lanes) {
      if (lane.running?.job.frameId !== frameId || !lane.running.search.hasRead(x, y, z)) continue;
      const { job, search } = lane.running;
      if (job.restarts++ === MAX_RESTARTS) this.answer(lane, job, search.giveUp());
      else this.requeue(lane, job);
    }
  }

  /** Call when a hull leaves the world. If it is back by their turn, its searches start again. */
  frameGone(frameId: number): void {
    for (const lane of this.lanes) if (lane.running?.job.frameId === frameId) this.requeue(lane, lane.running.job);
  }

  /** Returns the nodes that it used. */
  private serve(lane: Lane, share: number): number {
    let used = 0;
    while (used < share && (lane.running || lane.waiting.length > 0)) {
      if (lane.running) used += this.advance(lane, lane.running, share - used);
      else {
        const job = (lane.takesNewest ? lane.waiting.pop() : lane.waiting.shift()) as Job;
        lane.takesNewest = !lane.takesNewest;
        lane.running = this.begin(job);
        used += OVERHEAD_NODES;
        if (lane.running) used += this.advance(lane, lane.running, Math.max(1, share - used));
        else this.host.answered(job, IMPOSSIBLE);
      }
    }
    return used;
  }

  private advance(lane: Lane, attempt: Attempt, share: number): number {
    const { job, search } = attempt;
    const path = search.runTo(Math.min(job.nodes + share, LANE_NODES[job.lane], job.maxNodes));
    const used = search.nodes - job.nodes;
    job.nodes = search.nodes;
    job.spent += used;
    if (path || job.nodes >= job.maxNodes) this.answer(lane, job, path ?? search.giveUp());
    else if (job.nodes < LANE_NODES[job.lane]) this.host.progressed(job);
    else this.promote(lane, attempt);
    return used;
  }

  private promote(lane: Lane, attempt: Attempt): void {
    const { job } = attempt;
    const next = this.lanes[++job.lane];
    if (next.running || next.waiting.length > 0) {
      this.requeue(lane, job);
      return;
    }
    next.running = attempt;
    lane.running = undefined;
    this.host.progressed(job);
  }

  private requeue(lane: Lane, job: Job): void {
    this.stop(lane);
    job.nodes = 0;
    this.add(job);
    this.host.progressed(job);
  }

  private answer(lane: Lane, job: Job, path: Path): void {
    this.stop(lane);
    this.host.answered(job, path);
  }

  private begin(job: Job): Attempt | undefined {
    const grid = this.host.gridOf(job.frameId);
    if (grid === undefined) return undefined;
    const workspace = this.spare.pop() ?? new Workspace();
    return { job, workspace, search: beginSearch(grid, job.question, workspace) };
  }

  private stop(lane: Lane): void {
    if (lane.running && lane.running.search.nodes <= REUSE_NODES) this.spare.push(lane.running.workspace);
    lane.running = undefined;
  }
}
