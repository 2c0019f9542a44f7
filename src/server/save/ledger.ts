import { type Draft, hashRecord } from "./record.ts";
import type { Changes } from "./store.ts";

type Drafts = Map<string, Draft | undefined>;

/** All that changed between two checkpoints. */
export interface Checkpoint {
  readonly tick: number;
  /** Of the whole world in memory, and not only of what changed. */
  readonly hash: number;
  /** How many records that world takes. */
  readonly recordCount: number;
  /** The changes to the store. */
  readonly stored: Map<string, Uint8Array | undefined>;
  /** The changes to the records of the world in memory, which are all that a replay needs. */
  readonly resident: Changes;
}

/** A checkpoint is encoded over at most this many ticks, each of which does at least `LEAST_COST` of it. */
const ENCODING_TICKS = 10;
const LEAST_COST = 350;

/** Gathers the records that change, and turns them into checkpoints a little in each tick. */
export class Ledger {
  private stored: Drafts = new Map();
  private resident: Drafts = new Map();
  private closing: { stored: Drafts; steps: Iterator<unknown> } | undefined;
  /** What each resident record adds to `hash`. */
  private readonly hashes = new Map<string, number>();
  private hash = 0;

  get isEncoding(): boolean {
    return this.closing !== undefined;
  }

  /** For a record of something that is in memory. Undefined deletes it. */
  put(key: string, draft: Draft | undefined): void {
    this.stored.set(key, draft);
    this.resident.set(key, draft);
  }

  /** Changes the store alone. */
  store(key: string, draft: Draft | undefined): void {
    this.stored.set(key, draft);
  }

  /** Notes that a stored record has come into memory, or has left it. */
  reside(key: string, draft: Draft | undefined): void {
    this.resident.set(key, draft);
  }

  /** What is on its way to the store under a key, or undefined if nothing is. */
  unwritten(key: string): { bytes: Uint8Array | undefined } | undefined {
    const drafts = this.stored.has(key) ? this.stored : this.closing?.stored;
    return drafts?.has(key) ? { bytes: drafts.get(key)?.bytes } : undefined;
  }

  /** Ends the checkpoint that is open. The one before must have been encoded. */
  close(tick: number, done: (checkpoint: Checkpoint) => void): void {
    const { stored, resident } = this;
    this.closing = { stored, steps: this.encode(tick, stored, resident, done) };
    this.stored = new Map();
    this.resident = new Map();
  }

  /** Does one tick's share of the encoding. */
  advance(): void {
    this.closing?.steps.next();
  }

  finish(): void {
    while (this.closing) this.advance();
  }

  private *encode(
    tick: number,
    storedDrafts: Drafts,
    residentDrafts: Drafts,
    done: (checkpoint: Checkpoint) => void,
  ): Generator<undefined> {
    const { hashes } = this;
    const stored = new Map<string, Uint8Array | undefined>();
    const resident = new Map<string, Uint8Array | undefined>();
    let total = 0;
    for (const draft of storedDrafts.values()) total += draft?.cost ?? 0;
    const share = Math.max(total / ENCODING_TICKS, LEAST_COST);
    let spent = 0;
    for (const [key, draft] of storedDrafts) {
      stored.set(key, draft?.bytes);
      spent += draft?.cost ?? 0;
      if (spent < share) continue;
      spent = 0;
      yield;
    }
    for (const [key, draft] of residentDrafts) {
      const hash = draft?.bytes.length ? (draft.hash ?? hashRecord(key, draft.bytes)) : undefined;
      resident.set(key, draft?.bytes);
      // A sum needs only the records that changed, and does not depend on which of them an entity is in.
      this.hash = (this.hash - (hashes.get(key) ?? 0) + (hash ?? 0)) >>> 0;
      if (hash === undefined) hashes.delete(key);
      else hashes.set(key, hash);
    }
    if (total > LEAST_COST) yield;
    this.closing = undefined;
    done({ tick, hash: this.hash, recordCount: hashes.size, stored, resident });
  }
}
