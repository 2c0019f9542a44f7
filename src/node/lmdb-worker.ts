import { parentPort, workerData } from "node:worker_threads";
import type { RootDatabase } from "lmdb";
import type { Changes } from "../server/save/store.ts";
import { sharedNowMs } from "./busy-span.ts";
import { claimFolder, openEnvironment } from "./lmdb-environment.ts";

let claim: ReturnType<typeof claimFolder>;
let database: RootDatabase<Uint8Array, string> | undefined;

const calls = {
  claim(): boolean {
    claim = claimFolder(workerData);
    return claim !== undefined;
  },
  open(): void {
    database = openEnvironment(workerData, false);
  },
  read(keys: readonly string[]): (Uint8Array | undefined)[] {
    // A view would be sent with the whole of the buffer that it is in.
    return keys.map((key) => database?.getBinary(key)).map((bytes) => bytes && new Uint8Array(bytes));
  },
  keys: (start: string, end: string): string[] => [...(database?.getKeys({ start, end }) ?? [])],
  write(changes: Changes): void {
    database?.transactionSync(() => {
      for (const [key, bytes] of changes) {
        // The copy is of ordinary memory, where the bytes may be in shared.
        if (bytes) database?.putSync(key, bytes.slice());
        else database?.removeSync(key);
      }
    });
  },
  async close(): Promise<void> {
    await database?.close();
    await claim?.release();
  },
};

export type Calls = typeof calls;

parentPort?.on("message", async ([name, args]: [keyof Calls, never[]]) => {
  const startMs = sharedNowMs();
  const answer = (outcome: object): void =>
    parentPort?.postMessage({ ...outcome, name, span: [startMs, sharedNowMs()] });
  try {
    const value = (calls[name] as (...args: never[]) => unknown)(...args);
    answer({ value: value instanceof Promise ? await value : value });
  } catch (error) {
    answer({ fault: (error as Error).message });
  }
});
