/** A store may answer at once, which lets the rig run on its own clock. */
export type Soon<Value> = Value | PromiseLike<Value>;

/** New bytes for each key, or undefined to delete it. */
export type Changes = ReadonlyMap<string, Uint8Array | undefined>;

/** Where worlds are kept: bytes under keys. Bytes that pass either way are never written to again. */
export interface Store {
  /** The bytes under each key, or undefined where there are none. */
  read(keys: readonly string[]): Soon<readonly (Uint8Array | undefined)[]>;
  /** The keys from `first` up to but not including `end`, in any order. Keys are ASCII, and compare by their bytes. */
  keys(first: string, end: string): Soon<readonly string[]>;
  /** Makes all of the changes durable, or fails and makes none. It is not called again until it has done either. */
  write(changes: Changes): Soon<void>;
}

/** Sorts after every character of a key. */
export const PAST_KEYS = "\x7f";

/** Calls back at once if `ask` answers at once. */
export function whenDone<Value>(
  ask: () => Soon<Value>,
  done: (value: Value) => void,
  failed: (error: unknown) => void,
): void {
  let answer: Soon<Value>;
  try {
    answer = ask();
  } catch (error) {
    failed(error);
    return;
  }
  const promise = answer as PromiseLike<Value> | undefined;
  if (typeof promise?.then === "function") promise.then(done, failed);
  else done(answer as Value);
}

/** What the keys of one world begin with. */
export function worldPrefix(name: string): string {
  return `${encodeURIComponent(name)}/`;
}

/** The part of a store that holds one world. */
export function worldIn(store: Store, name: string): Store {
  const prefix = worldPrefix(name);
  return {
    read: (keys) => store.read(keys.map((key) => prefix + key)),
    keys: async (first, end) => (await store.keys(prefix + first, prefix + end)).map((key) => key.slice(prefix.length)),
    write: (changes) => store.write(new Map(Array.from(changes, ([key, bytes]) => [prefix + key, bytes]))),
  };
}

/** Makes `changes` to a map. */
export function applyChanges<Value>(to: Map<string, Value>, changes: ReadonlyMap<string, Value | undefined>): void {
  for (const [key, value] of changes) {
    if (value === undefined) to.delete(key);
    else to.set(key, value);
  }
}

/** A store that lasts as long as the object does. */
export class MemoryStore implements Store {
  readonly records: Map<string, Uint8Array>;

  constructor(records: Iterable<readonly [string, Uint8Array]> = []) {
    this.records = new Map(records);
  }

  read(keys: readonly string[]): (Uint8Array | undefined)[] {
    return keys.map((key) => this.records.get(key));
  }

  keys(first: string, end: string): string[] {
    return [...this.records.keys()].filter((key) => key >= first && key < end);
  }

  write(changes: Changes): void {
    applyChanges(this.records, changes);
  }
}
