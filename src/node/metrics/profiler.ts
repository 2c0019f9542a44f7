import { PerformanceObserver, performance } from "node:perf_hooks";
import { type BusyListener, sharedNowMs } from "../busy-span.ts";
import { COLLECTOR_THREAD, noWaits, TICK_THREAD, type TickRecord, Timeline } from "./timeline.ts";

/** Times the phases of each tick, the work between ticks, the collector and the workers. */
export class Profiler {
  readonly timeline = new Timeline();
  /** Since the start. */
  readonly waits = noWaits();
  betweenMs = 0;
  private readonly sharedAheadMs = sharedNowMs() - performance.now();
  private readonly collections = new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) this.addCollection(startTime, startTime + duration);
  });
  private phaseName: string | undefined;
  private phaseStartMs = 0;
  private idleMs = 0;

  constructor() {
    this.collections.observe({ type: "gc" });
  }

  readonly onBusy: BusyListener = (thread, job, [startMs, endMs]) =>
    this.timeline.add(thread, job, startMs - this.sharedAheadMs, endMs - this.sharedAheadMs);

  /** Starts a phase, or with no name only ends the last. */
  phase(name: string | undefined): void {
    const nowMs = performance.now();
    if (this.phaseName !== undefined) this.timeline.add(TICK_THREAD, this.phaseName, this.phaseStartMs, nowMs);
    this.phaseName = name;
    this.phaseStartMs = nowMs;
  }

  /** Runs a tick that should have started at `dueMs`. */
  time(tick: number, dueMs: number, run: () => void): TickRecord {
    const startMs = performance.now();
    run();
    this.phase(undefined);
    const { idleTime } = performance.nodeTiming;
    const { user, system } = process.cpuUsage();
    const lastEndMs = this.timeline.ticks.at(-1)?.endMs ?? startMs;
    const betweenMs = Math.max(0, startMs - lastEndMs - (idleTime - this.idleMs));
    const previousTick = Math.max(0, lastEndMs - dueMs);
    const lateMs = Math.max(0, startMs - dueMs - previousTick);
    // A thread with nothing to do wakes on time, so work between ticks is the first to be blamed.
    const sockets = Math.min(lateMs, betweenMs);
    const waits = { previousTick, sockets, timer: lateMs - sockets, collector: 0 };
    const record = { tick, startMs, endMs: this.phaseStartMs, betweenMs, cpuMs: (user + system) / 1000, waits };
    this.idleMs = idleTime;
    this.betweenMs += betweenMs;
    this.waits.previousTick += previousTick;
    this.waits.sockets += sockets;
    this.waits.timer += waits.timer;
    this.timeline.addTick(record);
    return record;
  }

  close(): void {
    this.collections.disconnect();
  }

  private addCollection(startMs: number, endMs: number): void {
    this.timeline.add(COLLECTOR_THREAD, "collecting", startMs, endMs);
    const during = this.timeline.ticks.findLast((tick) => tick.startMs <= startMs);
    if (during === undefined || during.endMs <= startMs) return;
    during.waits.collector += endMs - startMs;
    this.waits.collector += endMs - startMs;
  }
}
