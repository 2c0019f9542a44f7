import { performance } from "node:perf_hooks";
import { percentile } from "../harness/race.ts";

/** A server's last stretch of time. */
export interface ServerSample {
  readonly ticksPerSecond: number;
  /** All that the main thread did from one tick to the next: the tick, sockets and collecting garbage. */
  readonly busyMs: { readonly p50: number; readonly p99: number; readonly most: number };
  /** Of one core, for all its threads. */
  readonly cpuShare: number;
  readonly mostResidentBytes: number;
  readonly mostStrain: number;
}

/** Measures both sides' servers alike, by how long the event loop was not waiting. */
export class TickMeter {
  private busyMs: number[] = [];
  private activeMs = 0;
  private mostStrain = 0;
  private startMs = performance.now();
  private cpu = process.cpuUsage();

  /** Call at the same point of each tick. */
  tick(strain = 0): void {
    const { active } = performance.eventLoopUtilization();
    this.busyMs.push(active - this.activeMs);
    this.activeMs = active;
    this.mostStrain = Math.max(this.mostStrain, strain);
  }

  /** Since the last call. */
  take(): ServerSample {
    const { busyMs, mostStrain } = this;
    const elapsedMs = performance.now() - this.startMs;
    const { user, system } = process.cpuUsage(this.cpu);
    const [p50, p99, most] = [0.5, 0.99, 1].map((share) => percentile(busyMs, share));
    this.busyMs = [];
    this.mostStrain = 0;
    this.startMs = performance.now();
    this.cpu = process.cpuUsage();
    return {
      ticksPerSecond: (1000 * busyMs.length) / elapsedMs,
      busyMs: { p50, p99, most },
      cpuShare: (user + system) / 1000 / elapsedMs,
      mostResidentBytes: 1024 * process.resourceUsage().maxRSS,
      mostStrain,
    };
  }
}
