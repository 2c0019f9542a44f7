import type { ErrorReporter } from "../../world/simulation.ts";
import { type Changes, type Store, whenDone } from "./store.ts";

/** With this much unwritten, no more ground is fetched until the store has caught up. */
export const MAX_UNWRITTEN_BYTES = 268_435_456;

interface Batch {
  readonly changes: Map<string, Uint8Array | undefined>;
  readonly waiters: (() => void)[];
  bytes: number;
}

function emptyBatch(): Batch {
  return { changes: new Map(), waiters: [], bytes: 0 };
}

function add(batch: Batch, changes: Changes, waiters: readonly (() => void)[]): void {
  for (const [key, bytes] of changes) {
    batch.bytes += (bytes?.length ?? 0) - (batch.changes.get(key)?.length ?? 0);
    batch.changes.set(key, bytes);
  }
  for (const waiter of waiters) batch.waiters.push(waiter);
}

/**
 * Writes checkpoints to a store, one transaction at a time. Those that pile up behind a slow or failed write merge,
 * so the store always goes from one whole tick to a later one.
 */
export class Writer {
  /** Told when a write fails. */
  onFailure: ((error: Error) => void) | undefined;
  /** The tick that the store holds. */
  savedTick = 0;
  private newestTick = 0;
  private readonly store: Store;
  private readonly report: ErrorReporter;
  private readonly warn: (message: string) => void;
  private next = emptyBatch();
  private writing: Batch | undefined;
  private hasFailed = false;

  constructor(store: Store, report: ErrorReporter, warn: (message: string) => void) {
    this.store = store;
    this.report = report;
    this.warn = warn;
  }

  /** After a failure it is not idle until the next regular checkpoint has tried again. */
  get isIdle(): boolean {
    return this.writing === undefined && !this.hasFailed;
  }

  get isBackedUp(): boolean {
    return this.next.bytes + (this.writing?.bytes ?? 0) > MAX_UNWRITTEN_BYTES;
  }

  unwritten(key: string): { bytes: Uint8Array | undefined } | undefined {
    const changes = this.next.changes.has(key) ? this.next.changes : this.writing?.changes;
    return changes?.has(key) ? { bytes: changes.get(key) } : undefined;
  }

  /** `waiters` are called once the changes are durable. */
  write(tick: number, changes: Changes, waiters: readonly (() => void)[]): void {
    this.newestTick = tick;
    add(this.next, changes, waiters);
    this.start();
  }

  private start(): void {
    if (this.writing || this.next.changes.size === 0) return;
    const { next: batch, newestTick } = this;
    this.writing = batch;
    this.next = emptyBatch();
    whenDone(
      () => this.store.write(batch.changes),
      () => this.succeed(batch, newestTick),
      (cause) => this.fail(batch, cause),
    );
  }

  private succeed({ waiters }: Batch, tick: number): void {
    this.savedTick = tick;
    this.writing = undefined;
    if (this.hasFailed) this.warn("Saving works again, and nothing was lost.");
    this.hasFailed = false;
    for (const waiter of waiters) waiter();
    this.start();
  }

  private fail(batch: Batch, cause: unknown): void {
    add(batch, this.next.changes, this.next.waiters);
    this.next = batch;
    this.writing = undefined;
    this.hasFailed = true;
    const reason = cause instanceof Error ? cause.message : cause;
    const error = new Error(`The world could not be saved: ${reason}. The last save is whole.`, { cause });
    if (this.onFailure) this.onFailure(error);
    else this.report(error, "saving");
  }
}
