import { TICKS_PER_SECOND } from "../../math/lattice.ts";
import type { Realm } from "../realm.ts";
import type { Recorder } from "../replay/recorder.ts";
import { KEY } from "./keys.ts";
import { encodeRecord } from "./record.ts";
import { FORMAT_VERSION, physicsOf, type Run } from "./saved-world.ts";
import { type Store, whenDone } from "./store.ts";
import { Writer } from "./writer.ts";

export const CHECKPOINT_TICKS = TICKS_PER_SECOND;

/** Takes a checkpoint each second and when one is asked for, and hands it to the store and the recorder. */
export class Keeper {
  /** Called as each checkpoint is captured, to add what is not the world's own. */
  onCapture: (() => void) | undefined;
  private readonly realm: Realm;
  private readonly store: Store;
  private readonly recorder: Recorder | undefined;
  private readonly writer: Writer;
  private readonly physics: number;
  private waiters: (() => void)[] = [];
  private isBusy = false;
  private isClosed = false;
  private hash = 0;

  constructor(realm: Realm, store: Store, recorder: Recorder | undefined, warn: (message: string) => void) {
    this.realm = realm;
    this.store = store;
    this.recorder = recorder;
    this.writer = new Writer(store, realm.simulation.report, warn);
    this.physics = physicsOf(realm.tables.game);
  }

  get savedTick(): number {
    return this.writer.savedTick;
  }

  get isBackedUp(): boolean {
    return this.writer.isBackedUp;
  }

  /** Reads the store as it will be once all that is on its way has been written. */
  read(
    keys: readonly string[],
    done: (found: ReadonlyMap<string, Uint8Array | undefined>) => void,
    failed: (error: unknown) => void,
  ): void {
    const found = new Map<string, Uint8Array | undefined>();
    const asked = keys.filter((key) => {
      const unwritten = this.realm.ledger.unwritten(key) ?? this.writer.unwritten(key);
      found.set(key, unwritten?.bytes);
      return unwritten === undefined;
    });
    const finish = (records: readonly (Uint8Array | undefined)[]): void => {
      for (const [index, key] of asked.entries()) found.set(key, records[index]);
      done(found);
    };
    whenDone(() => (asked.length === 0 ? [] : this.store.read(asked)), finish, failed);
  }

  runTick(step: () => void): void {
    if (this.recorder?.noticeOutsideChange()) this.capture(true);
    this.withoutCheckpoints(step);
    this.recorder?.endTick();
  }

  /** For work that the world is not whole during. A request to save it waits. */
  withoutCheckpoints(work: () => void): void {
    this.isBusy = true;
    try {
      work();
    } finally {
      this.isBusy = false;
    }
  }

  /** Call between ticks, once after each. */
  work(): void {
    const { ledger, tables } = this.realm;
    const isAskedFor = this.waiters.length > 0 && !ledger.isEncoding && this.writer.isIdle;
    if (tables.tick % CHECKPOINT_TICKS === 0 || isAskedFor) this.capture(false);
    else ledger.advance();
  }

  saved(): Promise<void> {
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      if (!this.isBusy) this.checkpointNow(false);
    });
  }

  /** Captures and encodes the present, and returns its hash. */
  checkpointNow(isSnapshot: boolean): number {
    if (this.isBusy) throw new Error("A checkpoint can only be taken between ticks.");
    this.recorder?.noticeOutsideChange();
    this.capture(isSnapshot);
    this.realm.ledger.finish();
    return this.hash;
  }

  /** Saves the present, and rejects if that write fails. */
  async saveOnce(isClosed: boolean): Promise<void> {
    this.isClosed = isClosed;
    try {
      await new Promise<void>((resolve, reject) => {
        this.writer.onFailure = reject;
        this.waiters.push(resolve);
        this.checkpointNow(true);
      });
    } finally {
      this.writer.onFailure = undefined;
    }
  }

  private capture(isSnapshot: boolean): void {
    const { realm, waiters, isClosed, physics } = this;
    realm.ledger.finish();
    this.waiters = [];
    this.onCapture?.();
    const record = this.recorder?.cut(isSnapshot);
    realm.capture((checkpoint) => {
      const run: Run = { format: FORMAT_VERSION, isClosed, recordCount: checkpoint.recordCount, physics };
      this.hash = checkpoint.hash;
      record?.(checkpoint);
      this.writer.write(checkpoint.tick, checkpoint.stored.set(KEY.run, encodeRecord(run)), waiters);
    });
  }
}
