import { execFile } from "node:child_process";
import { mkdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import type { Changes, Store } from "../server/save/store.ts";
import type { BusyListener } from "./busy-span.ts";
import { built, explain } from "./files.ts";
import type { Calls } from "./lmdb-worker.ts";

export const DATA_FILE = "data.mdb";
const TRAY_BYTES = 16_777_216;

/** Returns whether a folder has a database, and throws if that is damaged. */
export async function probeFolder(folder: string): Promise<boolean> {
  const stats = await stat(join(folder, DATA_FILE)).catch(() => undefined);
  if (stats === undefined) return false;
  const probe = (): Promise<unknown> =>
    promisify(execFile)(process.execPath, [fileURLToPath(built("lmdb-probe")), folder]);
  if (stats.size > 0 && (await probe().catch(() => undefined))) return true;
  throw new Error(`its ${DATA_FILE} is damaged, or is not a world's. Nothing was changed. Restore it from a backup.`);
}

/** Worlds in a folder, in LMDB. All reading and writing is done on a thread of its own. */
export class LmdbStore implements Store {
  onBusy: BusyListener | undefined;
  private readonly worker: Worker;
  /** The worker answers in the order that it was asked. */
  private readonly waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];
  /** Bytes reach the worker through this at the cost of one copy, and a message costs several. A write holds it until it is done. */
  private tray: Uint8Array | undefined = new Uint8Array(new SharedArrayBuffer(TRAY_BYTES));
  private fault: Error | undefined;

  private constructor(folder: string) {
    this.worker = new Worker(built("lmdb-worker"), { workerData: folder });
    this.worker.on("message", ({ value, fault, name, span }) => {
      this.onBusy?.("store", name, span);
      const caller = this.waiting.shift();
      if (fault === undefined) caller?.resolve(value as never);
      else caller?.reject(new Error(fault));
    });
    this.worker.on("error", (error) => this.stop(error));
  }

  /** Makes the folder if need be. Refuses one that another store has open, and one that is damaged. */
  static async open(folder: string): Promise<LmdbStore> {
    let store: LmdbStore | undefined;
    try {
      // It will hold the secrets that guests' tokens are signed with.
      await mkdir(folder, { recursive: true, mode: 0o700 });
      store = new LmdbStore(folder);
      const [claim, probe] = await Promise.allSettled([store.call("claim"), probeFolder(folder)]);
      if (claim.status === "rejected") throw claim.reason;
      if (!claim.value) throw new Error("another server has this world open. Stop it, or choose another with --world.");
      if (probe.status === "rejected") throw probe.reason;
      await store.call("open");
      return store;
    } catch (cause) {
      await store?.close();
      throw new Error(`${folder}: ${explain(cause as Error)}`, { cause });
    }
  }

  read(keys: readonly string[]): Promise<(Uint8Array | undefined)[]> {
    return this.call("read", keys);
  }

  keys(first: string, end: string): Promise<string[]> {
    return this.call("keys", first, end);
  }

  async write(changes: Changes): Promise<void> {
    const { tray } = this;
    if (tray === undefined) return this.call("write", changes);
    const staged = new Map<string, Uint8Array | undefined>();
    // Each joining player marks hundreds of chunks of sky with the same record, and one view of that is cloned once.
    const views = new Map<Uint8Array | undefined, Uint8Array>();
    let used = 0;
    for (const [key, bytes] of changes) {
      if (bytes !== undefined && !views.has(bytes) && used + bytes.length <= TRAY_BYTES) {
        tray.set(bytes, used);
        views.set(bytes, tray.subarray(used, used + bytes.length));
        used += bytes.length;
      }
      staged.set(key, views.get(bytes) ?? bytes);
    }
    this.tray = undefined;
    try {
      await this.call("write", staged);
    } finally {
      this.tray = tray;
    }
  }

  async close(): Promise<void> {
    if (this.fault === undefined) await this.call("close");
    this.stop(new Error("the store has been closed"));
    await this.worker.terminate();
  }

  private stop(fault: Error): void {
    this.fault = fault;
    for (const { reject } of this.waiting.splice(0)) reject(fault);
  }

  /** Bytes are copied and not transferred, because the recording shares them. */
  private call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    if (this.fault) return Promise.reject(this.fault);
    this.worker.postMessage([name, args]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }
}
