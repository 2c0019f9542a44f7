import { type Changes, type Soon, type Store, whenDone } from "../server/save/store.ts";

interface Job {
  readonly dueMs: number;
  readonly isWrite: boolean;
  run(): void;
}

/** A store as a server sees it on the rig's clock: slow, full, or cut off by a crash, as a test wishes. */
export class Disk implements Store {
  readonly store: Store;
  /** How long each read and write takes. */
  delayMs = 0;
  /** While set, writes fail with this message and change nothing. */
  writeFault: string | undefined;
  readFault: string | undefined;
  /** Told of each write once it is durable. */
  onWrite: ((changes: Changes) => void) | undefined;
  private readonly nowMs: () => number;
  private jobs: Job[] = [];
  private isSound = false;

  /** @internal */
  constructor(store: Store, nowMs: () => number) {
    this.store = store;
    this.nowMs = nowMs;
  }

  /** Whether a write has been asked for and is not durable yet. */
  get isWriting(): boolean {
    return this.jobs.some(({ isWrite }) => isWrite);
  }

  read(keys: readonly string[]): ReturnType<Store["read"]> {
    return this.later(false, () => {
      if (this.readFault !== undefined && !this.isSound) throw new Error(this.readFault);
      return this.store.read(keys);
    });
  }

  keys(first: string, end: string): ReturnType<Store["keys"]> {
    return this.store.keys(first, end);
  }

  write(changes: Changes): Soon<void> {
    return this.later(true, () => {
      if (this.writeFault !== undefined && !this.isSound) throw new Error(this.writeFault);
      const written = this.store.write(changes);
      return written ? written.then(() => this.onWrite?.(changes)) : this.onWrite?.(changes);
    });
  }

  /** @internal */
  finishDue(dueMs = this.nowMs()): void {
    if (this.jobs.length === 0) return;
    const due = this.jobs.filter((job) => job.dueMs <= dueMs);
    this.jobs = this.jobs.filter((job) => job.dueMs > dueMs);
    for (const job of due) job.run();
  }

  /** @internal Drops what is under way, as a crash does. */
  cut(): void {
    this.jobs = [];
  }

  /** @internal The clock stands still while a server starts and stops, so the disk is then quick and works. */
  async whileSound<Value>(work: () => Promise<Value>): Promise<Value> {
    this.isSound = true;
    try {
      this.finishDue(Infinity);
      return await work();
    } finally {
      this.isSound = false;
    }
  }

  /** A real promise would settle outside `step`, which is synchronous. */
  private later<Value>(isWrite: boolean, work: () => Soon<Value>): Soon<Value> {
    if (this.delayMs === 0 || this.isSound) return work();
    const then = (done: (value: Value) => void, failed: (error: unknown) => void): void => {
      this.jobs.push({ dueMs: this.nowMs() + this.delayMs, isWrite, run: () => whenDone(work, done, failed) });
    };
    return { then } as PromiseLike<Value>;
  }
}
