import { Histogram } from "prom-client";
import type { Monitor, RefusalCause } from "../../server/monitor.ts";
import type { Server } from "../../server/server.ts";
import type { Log } from "../log.ts";
import { Throttle } from "../throttle.ts";
import { Profiler } from "./profiler.ts";
import { Refusals } from "./refusals.ts";

/** Those that a host refuses before its server hears of them. */
export type SocketRefusalCause = RefusalCause | "origin" | "join-rate" | "key";

/** All that is measured of one server. */
export class Metrics implements Monitor {
  readonly profiler = new Profiler();
  readonly refusals = new Refusals();
  /** By where they were thrown. */
  readonly errors = new Map<string, number>();
  readonly tickSeconds = new Histogram({
    name: "keelstone_tick_seconds",
    help: "How long ticks took",
    buckets: [0.001, 0.002, 0.004, 0.008, 0.012, 0.016, 0.02, 0.025, 0.0333, 0.05, 0.1, 0.25, 1],
    registers: [],
  });
  private readonly log: Log;
  private readonly throttle = new Throttle();

  constructor(log: Log) {
    this.log = log;
  }

  /** Runs and measures a tick that should have started at `dueMs`. */
  tick(server: Server, dueMs: number, strain: number): void {
    const { startMs, endMs } = this.profiler.time(server.world.tick + 1, dueMs, () => server.tick(strain));
    this.tickSeconds.observe((endMs - startMs) / 1000);
  }

  phase(name: string): void {
    this.profiler.phase(name);
  }

  refusedConnection(cause: SocketRefusalCause, reason: string): void {
    this.refusals.addConnection(cause);
    const skipped = this.throttle.pass(cause);
    if (skipped !== undefined) this.log.warn({ cause, skipped }, `Refused a connection: ${reason}`);
  }

  refusedAction(action: string, reason: string): void {
    this.refusals.addAction(action, reason);
  }

  addError(where: string): void {
    this.errors.set(where, (this.errors.get(where) ?? 0) + 1);
  }
}
