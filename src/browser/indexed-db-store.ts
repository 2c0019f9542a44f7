import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, unwrap } from "idb";
import type { Changes, Store } from "../server/save/store.ts";

interface Schema extends DBSchema {
  records: { key: string; value: Uint8Array };
  turns: { key: "latest"; value: number };
}

type Reading = IDBPTransaction<Schema, ["records", "turns"]>;
type Writing = IDBPTransaction<Schema, ["records", "turns"], "readwrite">;

/** The database has been opened again or replaced since this store opened it. */
export class SupersededError extends Error {
  override name = "SupersededError";
}

/**
 * Worlds in a browser's database. Each opening takes the next turn, and each write checks that its turn is the latest.
 * So two servers never mix their saves, even where nothing keeps the second from starting.
 */
export class IndexedDbStore implements Store {
  private readonly database: IDBPDatabase<Schema>;
  private readonly turn: number;

  private constructor(database: IDBPDatabase<Schema>, turn: number) {
    this.database = database;
    this.turn = turn;
  }

  static async open(name: string): Promise<IndexedDbStore> {
    const database = await openDB<Schema>(name, undefined, {
      upgrade(made) {
        made.createObjectStore("records");
        made.createObjectStore("turns");
      },
    });
    return new IndexedDbStore(database, await transact(database, takeTurn));
  }

  read(keys: readonly string[]): Promise<(Uint8Array | undefined)[]> {
    const { store } = this.database.transaction("records");
    return Promise.all(keys.map((key) => store.get(key)));
  }

  async keys(first: string, end: string): Promise<string[]> {
    return first < end ? this.database.getAllKeys("records", IDBKeyRange.bound(first, end, false, true)) : [];
  }

  /** Everything, as it is once the writes that have begun are over. It fails if another store may have written. */
  async readAll(): Promise<Map<string, Uint8Array>> {
    const reading = this.database.transaction(["records", "turns"]);
    const store = reading.objectStore("records");
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll(), this.checkTurn(reading)]);
    return new Map(keys.map((key, index) => [key, values[index]]));
  }

  write(changes: Changes): Promise<void> {
    return transact(this.database, async (writing) => {
      await this.checkTurn(writing);
      putAll(writing, changes);
    });
  }

  /** Leaves only these records, or fails and changes nothing. Once it has succeeded, this store writes no more. */
  replace(records: Changes): Promise<void> {
    return transact(this.database, async (writing) => {
      await this.checkTurn(writing);
      await takeTurn(writing);
      await writing.objectStore("records").clear();
      putAll(writing, records);
    });
  }

  private async checkTurn(transaction: Writing | Reading): Promise<void> {
    if ((await transaction.objectStore("turns").get("latest")) !== this.turn)
      throw new SupersededError("the world has been opened in another tab");
  }
}

async function takeTurn(writing: Writing): Promise<number> {
  const turns = writing.objectStore("turns");
  const turn = ((await turns.get("latest")) ?? 0) + 1;
  await turns.put(turn, "latest");
  return turn;
}

/** A request that fails aborts its transaction, so these need no promises of their own. */
function putAll(writing: Writing, changes: Changes): void {
  const records = unwrap(writing.objectStore("records"));
  for (const [key, bytes] of changes) {
    // A view would be stored with the whole of the buffer that it is in.
    if (bytes) records.put(bytes.slice(), key);
    else records.delete(key);
  }
}

async function transact<Value>(database: IDBPDatabase<Schema>, work: (writing: Writing) => Promise<Value>) {
  const writing: Writing = database.transaction(["records", "turns"], "readwrite", { durability: "strict" });
  try {
    const [value] = await Promise.all([work(writing), writing.done]);
    return value;
  } catch (error) {
    // Left alone, it would commit the requests that were made before the throw.
    if (writing.error === null) writing.abort();
    if (writing.error?.name !== "QuotaExceededError") throw error;
    throw new Error("the browser's storage for this site is full", { cause: error });
  }
}
