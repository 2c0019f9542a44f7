import type { Report } from "./report.ts";

/** One implementation of a workload. Only `run` is timed. */
export interface Side {
  before?(): void;
  run(): void;
  after?(): void;
}

export interface Contest {
  readonly ours: Side;
  readonly peer: Side;
}

/** For a shorter run of the benchmarks that use sockets, and of `paths`. */
export interface Options {
  side?: "ours" | "peer" | undefined;
  count?: number | undefined;
  seconds?: number | undefined;
  map?: string | undefined;
}

/** What a name in the catalogue stands for. */
export interface Benchmark {
  /** How to set up each timed row, so that one side of it can be profiled alone. */
  readonly contests: Record<string, (seed: number) => Promise<Contest>>;
  /** Throws if either side gives a wrong answer. */
  run(seed: number, options: Options): Promise<Report>;
}
