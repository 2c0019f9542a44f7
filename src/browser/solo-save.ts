import { decodeRecord, encodeRecord } from "../server/save/record.ts";
import type { Records } from "../server/save/section.ts";
import { applyChanges, type Changes, PAST_KEYS, type Store, worldPrefix } from "../server/save/store.ts";
import { DEFAULT_WORLD_NAME } from "../server/server.ts";
import type { IndexedDbStore } from "./indexed-db-store.ts";

const PREFIX = worldPrefix(DEFAULT_WORLD_NAME);
/** The player's token is one of the world's records, so it goes wherever the world does. */
const TOKEN_KEY = `${PREFIX}guest`;

/** A world's records under the keys that a store has them by. */
export function asStored(records: Records): Records {
  return new Map(Array.from(records, ([key, bytes]) => [PREFIX + key, bytes]));
}

/** What a single-player server saves to: the browser's database, with the player's token added. */
export class SoloSave implements Store {
  /** Written with every checkpoint. */
  token: string | undefined;
  private readonly database: IndexedDbStore;
  private readonly onWritten: (fault: Error | undefined) => void;
  /** The write that is under way or has failed. The server's next includes it. */
  private unwritten: Changes = new Map();

  constructor(database: IndexedDbStore, onWritten: (fault: Error | undefined) => void) {
    this.database = database;
    this.onWritten = onWritten;
  }

  async hasWorld(): Promise<boolean> {
    return (await this.keys(PREFIX, PREFIX + PAST_KEYS)).length > 0;
  }

  async savedToken(): Promise<string | undefined> {
    const [bytes] = await this.read([TOKEN_KEY]);
    return bytes && decodeRecord<string>(bytes, "guest");
  }

  read(keys: readonly string[]): Promise<(Uint8Array | undefined)[]> {
    return this.database.read(keys);
  }

  keys(first: string, end: string): Promise<string[]> {
    return this.database.keys(first, end);
  }

  async write(changes: Changes): Promise<void> {
    this.unwritten = this.token === undefined ? changes : new Map(changes).set(TOKEN_KEY, encodeRecord(this.token));
    try {
      await this.database.write(this.unwritten);
    } catch (error) {
      this.onWritten(error as Error);
      throw error;
    }
    this.unwritten = new Map();
    this.onWritten(undefined);
  }

  /** The newest whole checkpoint, even if the database had no room for it. */
  async checkpoint(): Promise<Records> {
    const { unwritten } = this;
    const stored = await this.database.readAll();
    applyChanges(stored, unwritten);
    return new Map(Array.from(stored, ([key, bytes]) => [key.slice(PREFIX.length), bytes]));
  }

  replace(records: Records): Promise<void> {
    return this.database.replace(asStored(records));
  }
}
