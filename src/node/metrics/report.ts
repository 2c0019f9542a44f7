import { availableParallelism } from "node:os";
import { TICKS_PER_SECOND } from "../../math/lattice.ts";
import type { ServerStatus } from "../../server/monitor.ts";
import type { Server } from "../../server/server.ts";
import type { Metrics } from "./metrics.ts";
import type { RefusalCount } from "./refusals.ts";
import { detailOf, type Summary, summarise, type TickDetail } from "./summary.ts";

/** What the dashboard shows. */
export interface Report extends ServerStatus, Summary {
  readonly nowMs: number;
  readonly strain: number;
  readonly saveLagSeconds: number;
  readonly machineCores: number;
  readonly memoryBytes: number;
  readonly refusals: readonly RefusalCount[];
  readonly errors: readonly (readonly [where: string, count: number])[];
  readonly detail: TickDetail | undefined;
}

/** `shown` chooses the tick that is given in detail: its number, "slowest", or else the latest. */
export function reportOn(server: Server, { profiler, refusals, errors }: Metrics, shown: string | null): Report {
  const { status } = server;
  const summary = summarise(profiler.timeline);
  const whole = summary.ticks.slice(0, -1);
  if (shown === "slowest") whole.sort((a, b) => a[1] - b[1]);
  return {
    ...status,
    ...summary,
    nowMs: performance.now(),
    strain: server.world.strain,
    saveLagSeconds: status.unsavedTicks / TICKS_PER_SECOND,
    machineCores: availableParallelism(),
    memoryBytes: process.memoryUsage.rss(),
    refusals: refusals.all,
    errors: [...errors],
    detail: detailOf(profiler.timeline, Number(shown) || (whole.at(-1)?.[0] ?? 0)),
  };
}
