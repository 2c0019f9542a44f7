import type { Contest, Side } from "./benchmark.ts";

export interface Schedule {
  warmUpRounds: number;
  rounds: number;
  /** How many times a side runs in each round. */
  runs: number;
  /** Fewer, for a peer so slow that `runs` would take too long. */
  peerRuns?: number;
}

/**
 * Lets the sides take turns, so that a change in the machine's speed falls on both, and returns the milliseconds that
 * one run of each takes. That is the median over rounds of the mean within a round: the mean keeps the cost of
 * collecting garbage, and the median drops the rounds that something else disturbed.
 */
export function race({ ours, peer }: Contest, schedule: Schedule): { ours: number; peer: number } {
  const { warmUpRounds, rounds, runs, peerRuns = runs } = schedule;
  const oursMs: number[] = [];
  const peerMs: number[] = [];
  for (let round = 0; round < warmUpRounds + rounds; round++) {
    oursMs.push(meanRunMs(ours, runs));
    peerMs.push(meanRunMs(peer, peerRuns));
  }
  return { ours: median(oursMs.slice(warmUpRounds)), peer: median(peerMs.slice(warmUpRounds)) };
}

/** The same measure for a side that has no opponent. */
export function timeAlone(side: Side, { warmUpRounds, rounds, runs }: Schedule): number {
  return median(Array.from({ length: warmUpRounds + rounds }, () => meanRunMs(side, runs)).slice(warmUpRounds));
}

export function meanRunMs(side: Side, runs: number): number {
  let totalMs = 0;
  for (let run = 0; run < runs; run++) {
    side.before?.();
    const startMs = performance.now();
    side.run();
    totalMs += performance.now() - startMs;
    side.after?.();
  }
  return totalMs / runs;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)];
}
