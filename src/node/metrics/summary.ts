import { TICK_MS, toTicks } from "../../math/lattice.ts";
import { type Activity, COLLECTOR_THREAD, noWaits, TICK_THREAD, type Timeline, type Waits } from "./timeline.ts";

const WINDOW_TICKS = toTicks(10);

export interface ActivitySummary {
  readonly thread: string;
  readonly name: string;
  /** For each tick. */
  meanMs: number;
  /** Of one span. */
  mostMs: number;
}

/** The last 10 seconds. */
export interface Summary {
  readonly ticks: readonly (readonly [tick: number, ms: number])[];
  readonly ticksPerSecond: number;
  readonly tickMs: { readonly p50: number; readonly p95: number; readonly p99: number; readonly most: number };
  readonly activities: readonly ActivitySummary[];
  /** The share of the time that each thread was busy. */
  readonly threads: Readonly<Record<string, number>>;
  /** `busy` is the sum of those shares, and `cpu` is what the system gave the process. */
  readonly cores: { readonly busy: number; readonly cpu: number };
  /** For each tick. */
  readonly waits: Waits;
}

/** One tick, and what all threads did until the next. Times count from its start. */
export interface TickDetail {
  readonly tick: number;
  readonly ms: number;
  readonly untilNextMs: number;
  /** The work between this tick and the next. */
  readonly afterMs: number;
  readonly waits: Waits;
  readonly spans: readonly { thread: string; name: string; startMs: number; endMs: number }[];
}

/** The timeline must have a tick. */
export function summarise(timeline: Timeline): Summary {
  const ticks = timeline.ticks.slice(-WINDOW_TICKS);
  const [first, last] = [ticks[0], ticks[ticks.length - 1]];
  const wallMs = Math.max(last.endMs - first.startMs, TICK_MS);
  const waits = noWaits();
  const threads: Record<string, number> = { [TICK_THREAD]: 0 };
  for (const tick of ticks) {
    for (const cause of Object.keys(waits) as (keyof Waits)[]) waits[cause] += tick.waits[cause] / ticks.length;
    if (tick !== first) threads[TICK_THREAD] += tick.betweenMs / wallMs;
  }
  const activities = new Map<Activity, ActivitySummary>();
  for (const { activity, startMs, endMs } of timeline.spans(first.startMs, last.endMs)) {
    const { thread, name } = activity;
    const summary = activities.get(activity) ?? { thread, name, meanMs: 0, mostMs: 0 };
    const ms = Math.min(endMs, last.endMs) - Math.max(startMs, first.startMs);
    activities.set(activity, summary);
    summary.meanMs += ms / ticks.length;
    summary.mostMs = Math.max(summary.mostMs, endMs - startMs);
    if (thread !== COLLECTOR_THREAD) threads[thread] = (threads[thread] ?? 0) + ms / wallMs;
  }
  const durations = ticks.map(({ tick, startMs, endMs }) => [tick, endMs - startMs] as const);
  const sorted = Float64Array.from(durations, ([, ms]) => ms).sort();
  const [p50, p95, p99, most] = [0.5, 0.95, 0.99, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]);
  return {
    ticks: durations,
    ticksPerSecond: (1000 * (ticks.length - 1)) / Math.max(last.startMs - first.startMs, TICK_MS),
    tickMs: { p50, p95, p99, most },
    activities: [...activities.values()].sort((a, b) => b.meanMs - a.meanMs),
    threads,
    cores: { busy: Object.values(threads).reduce((a, b) => a + b), cpu: (last.cpuMs - first.cpuMs) / wallMs },
    waits,
  };
}

/** Undefined for a tick that is no longer kept, or that has no next one yet. */
export function detailOf(timeline: Timeline, tick: number): TickDetail | undefined {
  const index = tick - timeline.ticks[0].tick;
  const [record, next] = [timeline.ticks[index], timeline.ticks[index + 1]];
  if (record === undefined || next === undefined) return undefined;
  const spans = Array.from(timeline.spans(record.startMs, next.startMs), ({ activity, startMs, endMs }) => ({
    thread: activity.thread,
    name: activity.name,
    startMs: startMs - record.startMs,
    endMs: endMs - record.startMs,
  }));
  const [ms, untilNextMs] = [record.endMs - record.startMs, next.startMs - record.startMs];
  return { tick, ms, untilNextMs, afterMs: next.betweenMs, waits: record.waits, spans };
}
