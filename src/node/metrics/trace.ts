import { setImmediate } from "node:timers/promises";
import { type Span, TICK_THREAD, type TickRecord, type Timeline } from "./timeline.ts";

/** Few enough that writing them does not hold a tick up. */
const EVENTS_PER_TURN = 500;

function microseconds(ms: number): number {
  return Math.round(ms * 1000);
}

/** Both ends are rounded, so that spans that touch never overlap. */
function slice(name: string, tid: number, { startMs, endMs }: Span | TickRecord, args?: object): object {
  const ts = microseconds(startMs);
  return { ph: "X", pid: 1, tid, name, ts, dur: microseconds(endMs) - ts, args };
}

function* eventsOf(ticks: readonly TickRecord[], spans: Iterable<Span>, threads: readonly string[]): Generator<object> {
  for (const [index, name] of threads.entries())
    yield { ph: "M", pid: 1, tid: index + 1, name: "thread_name", args: { name } };
  for (const record of ticks) {
    const { tick, startMs, betweenMs, waits } = record;
    yield slice("tick", 1, record, { tick, waitedMs: waits });
    yield { ph: "C", pid: 1, name: "between ticks", ts: microseconds(startMs), args: { ms: betweenMs } };
  }
  for (const span of spans) yield slice(span.activity.name, threads.indexOf(span.activity.thread) + 1, span);
}

/** All that a timeline has, in pieces of a JSON file in the Trace Event format. */
export async function* traceOf(timeline: Timeline): AsyncGenerator<string> {
  const threads = [...new Set([TICK_THREAD, ...timeline.activities.map(({ thread }) => thread)])];
  const events = eventsOf([...timeline.ticks], timeline.spans(timeline.ticks[0].startMs, Infinity), threads);
  let text = '{"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"keelstone"}}';
  let count = 0;
  for (const event of events) {
    text += `,\n${JSON.stringify(event)}`;
    if (++count % EVENTS_PER_TURN > 0) continue;
    yield text;
    text = "";
    await setImmediate();
  }
  yield `${text}]}\n`;
}
