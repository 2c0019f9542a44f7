import { toTicks } from "../../math/lattice.ts";
import { checkNumber, checkObject } from "../../schema/checks.ts";
import { ENGINE_VERSION } from "../engine-version.ts";
import type { Realm } from "../realm.ts";
import type { Checkpoint } from "../save/ledger.ts";
import { physicsOf } from "../save/saved-world.ts";
import { applyChanges, type Changes } from "../save/store.ts";
import { type Provenance, type Stretch, writeRecording } from "./recording.ts";
import { Tape } from "./tape.ts";

export interface RecordingOptions {
  /** How far back it reaches. 600 by default. */
  seconds?: number | undefined;
  /** The most that it holds beside its first snapshot, which may make it shorter. 128 by default. */
  megabytes?: number | undefined;
}

const SNAPSHOT_TICKS = toTicks(30);
/** A change from outside a tick gets a snapshot at once, this many times in a row and then once in `REFILL_TICKS`. */
const PROMPT_SNAPSHOTS = 16;
const REFILL_TICKS = toTicks(10);
/** What an entry in a map costs beside its bytes. */
const ENTRY_BYTES = 200;

function sizeOf({ tape, snapshot }: Stretch): number {
  let bytes = tape.length + ENTRY_BYTES;
  for (const record of snapshot?.values() ?? []) bytes += (record?.length ?? 0) + ENTRY_BYTES;
  return bytes;
}

/** Keeps the last minutes of a world: snapshots, the deeds between them, and a hash for each checkpoint. */
export class Recorder {
  private readonly realm: Realm;
  private readonly provenance: Provenance;
  private readonly maxTicks: number;
  private readonly maxBytes: number;
  private readonly tape = new Tape();
  /** The first has `base` for its snapshot. */
  private readonly stretches: Stretch[] = [];
  private readonly base = new Map<string, Uint8Array>();
  private sinceSnapshot = new Map<string, Uint8Array | undefined>();
  private bytes = 0;
  private bytesSinceSnapshot = 0;
  private snapshotTick = -Infinity;
  private changedAt: number | undefined;
  private promptSnapshots = PROMPT_SNAPSHOTS;
  /** The last word of the random state counts the numbers drawn. */
  private draws = 0;

  constructor(realm: Realm, options: RecordingOptions, code: string | undefined) {
    const { seconds = 600, megabytes = 128 } = checkObject(options, "recording", ["seconds", "megabytes"]);
    const { game } = realm.tables;
    this.realm = realm;
    this.maxTicks = toTicks(checkNumber(seconds, "recording.seconds", 1, 1e7));
    this.maxBytes = checkNumber(megabytes, "recording.megabytes", 0.1, 1500) * 1e6;
    const controls = game.controls.all.map(({ name }) => name);
    this.provenance = { engine: ENGINE_VERSION, physics: physicsOf(game), code, controls };
    realm.deeds.tape = this.tape;
  }

  /** Call between ticks. Returns whether the world has just been changed from outside, and wants a snapshot now. */
  noticeOutsideChange(): boolean {
    const { tables, simulation } = this.realm;
    const isChanged = tables.wasWritten || simulation.random.state[3] !== this.draws;
    this.forgetWrites();
    if (!isChanged || this.changedAt !== undefined) return false;
    this.changedAt = tables.tick;
    if (this.promptSnapshots < 1) return false;
    this.promptSnapshots--;
    return true;
  }

  endTick(): void {
    this.tape.endTick();
    this.forgetWrites();
    this.promptSnapshots = Math.min(this.promptSnapshots + 1 / REFILL_TICKS, PROMPT_SNAPSHOTS);
  }

  /** Ends the stretch at the checkpoint that is being captured. Call what is returned once that has been encoded. */
  cut(wantsSnapshot: boolean): (checkpoint: Checkpoint) => void {
    const { tick } = this.realm.tables;
    const { changedAt } = this;
    const tape = this.tape.take();
    this.bytesSinceSnapshot += tape.length;
    const isDue =
      tick - this.snapshotTick >= Math.min(SNAPSHOT_TICKS, this.maxTicks / 2) ||
      this.bytesSinceSnapshot > this.maxBytes / 4;
    const isSnapshot = wantsSnapshot || isDue || changedAt !== undefined;
    this.changedAt = undefined;
    if (isSnapshot) {
      this.snapshotTick = tick;
      this.bytesSinceSnapshot = 0;
    }
    return ({ hash, resident }) => {
      for (const [key, bytes] of resident) this.sinceSnapshot.set(key, bytes);
      const snapshot = isSnapshot ? this.sinceSnapshot : undefined;
      if (isSnapshot) this.sinceSnapshot = new Map();
      this.add({ tick, hash, tape, changedAt, snapshot });
    };
  }

  /** The file, in parts that nothing will change. */
  write(): Uint8Array[] {
    return writeRecording({ provenance: this.provenance, stretches: this.stretches });
  }

  private forgetWrites(): void {
    this.realm.tables.wasWritten = false;
    this.draws = this.realm.simulation.random.state[3];
  }

  private add(stretch: Stretch): void {
    const { stretches } = this;
    this.bytes += sizeOf(stretch);
    if (stretches.push(stretch) === 1) this.startAt(0);
    for (;;) {
      const next = stretches.findIndex(({ snapshot }, index) => index > 0 && snapshot);
      if (next < 0 || (this.bytes <= this.maxBytes && stretch.tick - stretches[next].tick < this.maxTicks)) return;
      this.bytes -= stretches.slice(1, next).reduce((bytes, each) => bytes + sizeOf(each), 0);
      this.startAt(next);
    }
  }

  private startAt(index: number): void {
    const { stretches, base } = this;
    const first = stretches[index];
    this.bytes -= sizeOf(first);
    applyChanges(base, first.snapshot as Changes);
    stretches.splice(0, index + 1, { ...first, tape: new Uint8Array(0), changedAt: undefined, snapshot: base });
  }
}
