import { Counter, Gauge, Registry } from "prom-client";
import { TICKS_PER_SECOND } from "../../math/lattice.ts";
import type { Server } from "../../server/server.ts";
import type { Metrics } from "./metrics.ts";
import { summarise } from "./summary.ts";

type Sample = readonly [value: number, ...labels: string[]];

function samplesOf(values: object, scale = 1): Sample[] {
  return Object.entries(values).map(([label, value]) => [value * scale, label]);
}

/** The present figures. They are read when they are asked for, so a tick pays for none but its own histogram. */
export function registryOf(server: Server, { profiler, refusals, errors, tickSeconds }: Metrics): Registry {
  const registry = new Registry();
  const add = (name: string, help: string, samples: number | readonly Sample[], ...labelNames: string[]): void => {
    const options = { name, help, labelNames, registers: [registry] };
    const metric = name.endsWith("_total") ? new Counter(options) : new Gauge(options);
    for (const [value, ...labels] of typeof samples === "number" ? [[samples] as const] : samples)
      metric.labels(...labels).inc(value);
  };
  const { players, joining, entities, chunks, unsavedTicks, traffic } = server.status;
  const { cores, threads } = summarise(profiler.timeline);
  const busy = profiler.timeline.activities.map(({ thread, name, totalMs }): Sample => [totalMs / 1000, thread, name]);
  busy.push([profiler.betweenMs / 1000, "tick", "sockets"]);
  const refused = refusals.all.map(({ of, reason, count }): Sample => [count, of, reason]);
  const { user, system } = process.cpuUsage();
  const { rss, heapUsed } = process.memoryUsage();

  registry.registerMetric(tickSeconds);
  add("keelstone_busy_seconds_total", "Time in each phase, system and job", busy, "thread", "name");
  add("keelstone_tick_wait_seconds_total", "What held ticks up", samplesOf(profiler.waits, 0.001), "cause");
  add("keelstone_thread_busy_ratio", "Each thread's busy share of the last 10 s", samplesOf(threads), "thread");
  add("keelstone_cores_busy", "How many threads were busy on average in the last 10 s", cores.busy);
  add("keelstone_strain", "How overloaded the server is, from 0 to 3", server.world.strain);
  add("keelstone_players", "Players in the world", players);
  add("keelstone_joining", "Connections that have no character yet", joining);
  add("keelstone_entities", "Entities in memory", entities);
  add("keelstone_chunks", "Terrain chunks in memory", chunks);
  add("keelstone_save_lag_seconds", "How much play a crash would lose", unsavedTicks / TICKS_PER_SECOND);
  add("keelstone_sent_bytes_total", "Bytes in frames", samplesOf(traffic.sent), "kind");
  add("keelstone_received_bytes_total", "Bytes in clients' messages", samplesOf(traffic.received), "kind");
  add("keelstone_refusals_total", "Refused connections and actions", refused, "of", "reason");
  add("keelstone_errors_total", "Exceptions and failed saves", samplesOf(Object.fromEntries(errors)), "where");
  add("process_cpu_seconds_total", "CPU time of all threads", (user + system) / 1e6);
  add("process_resident_memory_bytes", "Resident memory", rss);
  add("nodejs_heap_size_used_bytes", "JavaScript heap of the tick's thread", heapUsed);
  return registry;
}
