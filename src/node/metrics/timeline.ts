/** The ticks of a minute. */
export const KEPT_TICKS = 1800;
const KEPT_SPANS = 65_536;
export const TICK_THREAD = "tick";
/** The garbage collector's pauses, which stop the tick's thread. */
export const COLLECTOR_THREAD = "collector";

/** One sort of work on one thread. */
export interface Activity {
  readonly thread: string;
  readonly name: string;
  totalMs: number;
}

export interface Span {
  readonly activity: Activity;
  readonly startMs: number;
  readonly endMs: number;
}

/** What held a tick up, in milliseconds. The first three came before its start, and the last during it. */
export interface Waits {
  previousTick: number;
  sockets: number;
  timer: number;
  collector: number;
}

export function noWaits(): Waits {
  return { previousTick: 0, sockets: 0, timer: 0, collector: 0 };
}

export interface TickRecord {
  readonly tick: number;
  readonly startMs: number;
  readonly endMs: number;
  /** How long the thread worked between the tick before and this one, nearly all of it on sockets. */
  readonly betweenMs: number;
  /** The CPU time of the whole process so far. */
  readonly cpuMs: number;
  readonly waits: Waits;
}

/** The newest ticks and spans, in a fixed amount of memory. */
export class Timeline {
  /** Oldest first. */
  readonly ticks: TickRecord[] = [];
  readonly activities: Activity[] = [];
  private readonly indexes = new Map<string, Map<string, number>>();
  /** A ring of each span's activity, start and end. */
  private readonly rows = new Float64Array(3 * KEPT_SPANS);
  private count = 0;

  add(thread: string, name: string, startMs: number, endMs: number): void {
    const index = this.indexes.get(thread)?.get(name) ?? this.addActivity(thread, name);
    const at = 3 * (this.count++ % KEPT_SPANS);
    this.rows[at] = index;
    this.rows[at + 1] = startMs;
    this.rows[at + 2] = endMs;
    this.activities[index].totalMs += endMs - startMs;
  }

  addTick(record: TickRecord): void {
    if (this.ticks.push(record) > KEPT_TICKS) this.ticks.shift();
  }

  /** The spans that overlap a time, as they are now, however slowly they are taken. */
  spans(fromMs: number, toMs: number): Iterable<Span> {
    const { rows, count } = this;
    const found: number[] = [];
    for (let number = Math.max(0, count - KEPT_SPANS); number < count; number++) {
      const at = 3 * (number % KEPT_SPANS);
      if (rows[at + 2] > fromMs && rows[at + 1] < toMs) found.push(rows[at], rows[at + 1], rows[at + 2]);
    }
    return spansIn(found, this.activities);
  }

  private addActivity(thread: string, name: string): number {
    const index = this.activities.push({ thread, name, totalMs: 0 }) - 1;
    this.indexes.set(thread, (this.indexes.get(thread) ?? new Map()).set(name, index));
    return index;
  }
}

function* spansIn(rows: readonly number[], activities: readonly Activity[]): Generator<Span> {
  for (let at = 0; at < rows.length; at += 3)
    yield { activity: activities[rows[at]], startMs: rows[at + 1], endMs: rows[at + 2] };
}
