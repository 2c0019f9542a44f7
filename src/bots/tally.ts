/** Round trips are counted to the millisecond, and longer ones as this. */
const MAX_LATENCY_MS = 10_000;
/** Reasons can hold names and numbers. Past this many kinds, the rest are counted together. */
const MAX_REASONS = 100;

/** How often each thing happened. */
export type Counts = Readonly<Record<string, number>>;

export interface BotsReport {
  readonly seconds: number;
  /** How many are playing now, and the most that were at once. */
  readonly playing: number;
  readonly mostPlaying: number;
  readonly joins: number;
  /** By reason: joins that failed, and connections that the bot did not end itself. */
  readonly refusedJoins: Counts;
  readonly disconnections: Counts;
  /** By action, and by action and reason. */
  readonly acceptedActions: Counts;
  readonly refusedActions: Counts;
  /** Exceptions in behaviours, by behaviour and message. */
  readonly errors: Counts;
  /** From sending a command to the frame that answers it, so it includes the wait for a tick. */
  readonly latencyMs: { readonly p50: number; readonly p90: number; readonly p99: number; readonly most: number };
  /** For each bot, without the transport's framing. Only full bots can tell chunks from the rest. */
  readonly bytesPerSecond: { readonly sent: number; readonly received: number; readonly apartFromChunks: number };
  /** Both are 30 while the server and the bots keep up. */
  readonly framesPerSecond: number;
  readonly commandsPerSecond: number;
  /** Frames that moved a full bot from where it had predicted. */
  readonly corrections: number;
}

class Counter {
  private readonly counts = new Map<string, number>();

  add(reason: string): void {
    const key = this.counts.size < MAX_REASONS || this.counts.has(reason) ? reason : "other reasons";
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  mostFirst(): Counts {
    return Object.fromEntries([...this.counts].sort(([, a], [, b]) => b - a));
  }
}

/** What has happened to a swarm. Its size does not grow with the run. */
export class Tally {
  readonly refusedJoins = new Counter();
  readonly disconnections = new Counter();
  readonly acceptedActions = new Counter();
  readonly refusedActions = new Counter();
  readonly errors = new Counter();
  joins = 0;
  mostPlaying = 0;
  corrections = 0;
  frames = 0;
  commands = 0;
  bytesSent = 0;
  bytesReceived = 0;
  fullBytesApartFromChunks = 0;
  /** Time in play, summed over all bots and over the full ones. */
  playedMs = 0;
  fullPlayedMs = 0;
  private readonly startMs: number;
  private readonly latencies = new Float64Array(MAX_LATENCY_MS + 1);

  constructor(startMs: number) {
    this.startMs = startMs;
  }

  addLatency(ms: number): void {
    this.latencies[Math.min(Math.round(ms), MAX_LATENCY_MS)]++;
  }

  report(nowMs: number, playing: number): BotsReport {
    const rate = (count: number, ms = this.playedMs): number => (ms > 0 ? (1000 * count) / ms : 0);
    const [p50, p90, p99, most] = [0.5, 0.9, 0.99, 1].map((share) => this.latencyAt(share));
    return {
      seconds: (nowMs - this.startMs) / 1000,
      playing,
      mostPlaying: this.mostPlaying,
      joins: this.joins,
      refusedJoins: this.refusedJoins.mostFirst(),
      disconnections: this.disconnections.mostFirst(),
      acceptedActions: this.acceptedActions.mostFirst(),
      refusedActions: this.refusedActions.mostFirst(),
      errors: this.errors.mostFirst(),
      latencyMs: { p50, p90, p99, most },
      bytesPerSecond: {
        sent: rate(this.bytesSent),
        received: rate(this.bytesReceived),
        apartFromChunks: rate(this.fullBytesApartFromChunks, this.fullPlayedMs),
      },
      framesPerSecond: rate(this.frames),
      commandsPerSecond: rate(this.commands),
      corrections: this.corrections,
    };
  }

  private latencyAt(share: number): number {
    let left = share * this.latencies.reduce((sum, count) => sum + count);
    return this.latencies.findIndex((count) => {
      left -= count;
      return left <= 0;
    });
  }
}
