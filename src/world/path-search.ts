import type { Job } from "../nav/scheduler.ts";
import type { Outcome, Path, Waypoint } from "../nav/search.ts";
import type { Paths } from "./paths.ts";

export interface Answer {
  readonly path: Path;
  readonly nodes: number;
  readonly tick: number;
}

/** A search for a path, and then its answer. */
export class PathSearch {
  /** Finds it again, with `world.search`. */
  readonly id: number;
  /** @internal */
  state: Job | Answer;
  readonly #paths: Paths;

  /** @internal */
  constructor(paths: Paths, id: number, state: Job | Answer) {
    this.#paths = paths;
    this.id = id;
    this.state = state;
  }

  get status(): "searching" | "cancelled" | Outcome {
    if ("path" in this.state) return this.state.path.outcome;
    return this.#paths.byId.get(this.id) === this ? "searching" : "cancelled";
  }

  /** From the start on, in the frame that was searched. Empty unless it is found or partial. */
  get points(): readonly Waypoint[] {
    return "path" in this.state ? this.state.path.points : [];
  }

  get length(): number {
    return "path" in this.state ? this.state.path.length : 0;
  }

  /** The work that it has taken so far. */
  get nodes(): number {
    return "path" in this.state ? this.state.nodes : this.state.spent;
  }

  /** Runs it to its end now, outside the budget. For set-up code and tools. */
  finish(): this {
    this.#paths.finish(this);
    return this;
  }

  /** Stops it, if it is still searching, and makes the world forget it. */
  cancel(): void {
    this.#paths.cancel(this);
  }
}
