import { TICKS_PER_SECOND } from "../../math/lattice.ts";
import { checkFunction, checkInteger, checkObject, fail } from "../../schema/checks.ts";
import type { Game } from "../../world/game.ts";
import type { Names } from "../../world/names.ts";
import { type Rules, rulesFor } from "../../world/rules.ts";
import type { ErrorReporter } from "../../world/simulation.ts";
import type { World } from "../../world/world.ts";
import { headIn, Realm } from "../realm.ts";
import { orDamaged } from "../save/record.ts";
import { checkHead } from "../save/record-checks.ts";
import { physicsOf } from "../save/saved-world.ts";
import { applyChanges } from "../save/store.ts";
import { type Difference, findDifferences } from "./difference.ts";
import { Playback } from "./playback.ts";
import { type Recording, readRecording } from "./recording.ts";
import { type Deed, readTape } from "./tape.ts";

export interface ReplayOptions<N extends Names = Names> {
  rules?: Rules<N> | undefined;
  /** A digest of the game's source, to compare with the recording's. */
  code?: string | undefined;
  /** Takes the errors that the game's code throws, as it did or as it does now. Without it, a step throws the first once its tick is over. */
  onError?: ErrorReporter | undefined;
}

/** Where a replay first went another way than the recording. */
export interface Mismatch {
  /** The first tick whose hash differs, and the last before it whose hash agrees. */
  readonly tick: number;
  readonly lastGoodTick: number;
  /** The world's age in whole seconds when the stretch that differs began. */
  readonly second: number;
  /** These are set once the replay has reached the next snapshot. */
  snapshotTick: number | undefined;
  differences: readonly Difference[];
}

/** Runs a recording again, tick by tick, and checks each hash in it. */
export class Replay<N extends Names = Names> {
  readonly firstTick: number;
  readonly lastTick: number;
  /** What limits how far the replay can be trusted, in words. */
  readonly notes = new Set<string>();
  mismatch: Mismatch | undefined;
  hashesChecked = 0;
  /** @internal It is replaced whenever the replay starts from a snapshot. */
  realm!: Realm;
  private readonly recording: Recording;
  private readonly rules: Rules;
  private readonly report: ErrorReporter;
  /** The indices of the stretches whose snapshots can be started from. */
  private readonly starts: readonly number[];
  private readonly errors: unknown[] = [];
  private playback!: Playback;
  /** The stretch being played, and the ticks that are left of it, last first. */
  private index = 0;
  private ticksLeft: Deed[][] = [];
  /** The resident records of the last snapshot, and of the replay at its last checkpoint. */
  private recorded = new Map<string, Uint8Array>();
  private replayed = new Map<string, Uint8Array>();

  constructor(game: Game<N>, file: Uint8Array, options: ReplayOptions<N>) {
    const {
      rules,
      code,
      onError = (error: unknown) => this.errors.push(error),
    } = checkObject(options, "Replay", ["rules", "code", "onError"]);
    this.rules = rulesFor(game, rules);
    this.report = checkFunction(onError, "onError");
    this.recording = readRecording(file);
    const { provenance, stretches } = this.recording;
    if (provenance.physics !== physicsOf(game) || (code && provenance.code && code !== provenance.code))
      this.notes.add("The game's code has changed since this was recorded, so it may run otherwise.");
    this.starts = orDamaged("a tape or snapshot", () => this.findStarts());
    this.firstTick = stretches[this.starts[0]].tick;
    this.lastTick = stretches[stretches.length - 1].tick;
    this.startAt(this.starts[0]);
    this.passCheckpoints();
  }

  /** Another object after the replay has gone back, or has skipped. */
  get world(): World<N> {
    return this.realm.simulation.world as unknown as World<N>;
  }

  get tick(): number {
    return this.realm.tables.tick;
  }

  /** It stops at the end of the recording. */
  step(ticks = 1): void {
    this.seek(Math.min(this.tick + checkInteger(ticks, "step", 0, Number.MAX_SAFE_INTEGER), this.lastTick));
  }

  /** Goes forwards tick by tick, and backwards by way of a snapshot. */
  seek(tick: number): void {
    checkInteger(tick, "seek", this.firstTick, this.lastTick);
    if (tick < this.tick) {
      this.startAt(this.starts.findLast((index) => this.recording.stretches[index].tick <= tick) as number);
      this.passCheckpoints();
    }
    while (this.tick < tick) {
      orDamaged(`the tape of tick ${this.tick + 1}`, () => this.playback.play(this.ticksLeft.pop() ?? []));
      this.passCheckpoints();
      if (this.errors.length > 0) throw this.errors.splice(0)[0];
    }
  }

  private deedsOf(index: number): Deed[][] {
    const { stretches, provenance } = this.recording;
    return index < stretches.length ? readTape(stretches[index].tape, provenance.controls.length) : [];
  }

  /** A snapshot cannot hold the callbacks of outside work that is under way, so it is no start if that work ends later. */
  private findStarts(): number[] {
    const { stretches } = this.recording;
    const starts: number[] = [];
    let oldestSettled = Infinity;
    for (let index = stretches.length - 1; index >= 0; index--) {
      const { snapshot, changedAt } = stretches[index];
      if (snapshot && headIn(snapshot as ReadonlyMap<string, Uint8Array>).next.external <= oldestSettled)
        starts.unshift(index);
      if (changedAt !== undefined) oldestSettled = Infinity;
      for (const deed of this.deedsOf(index).flat())
        if (deed.type === "outcome") oldestSettled = Math.min(oldestSettled, deed.number);
    }
    if (starts[0] === 0) return starts;
    const isUsable = stretches[starts[0]].tick < stretches[stretches.length - 1].tick;
    if (isUsable)
      this.notes.add(`It starts at tick ${stretches[starts[0]].tick}, because outside work was under way before.`);
    return isUsable ? starts : [0, ...starts];
  }

  private startAt(index: number): void {
    const { stretches, provenance } = this.recording;
    const { rules, report } = this;
    this.recorded = new Map();
    for (const { snapshot } of stretches.slice(0, index + 1)) if (snapshot) applyChanges(this.recorded, snapshot);
    const warn = (note: string): unknown => this.notes.add(note);
    orDamaged(`the snapshot at tick ${stretches[index].tick}`, () => {
      const { seed, tick } = checkHead(headIn(this.recorded));
      if (tick !== stretches[index].tick) fail("tick", `it says ${tick}`);
      this.realm = new Realm({ rules, report, warn, seed, whenSaved: () => Promise.resolve() });
      this.realm.simulation.externals.isScripted = true;
      this.realm.restore(this.recorded, false);
      this.playback = new Playback(this.realm, provenance.controls, warn);
    });
    this.realm.simulation.begin("open");
    this.replayed = new Map();
    this.check(index);
    this.enter(index + 1);
  }

  private enter(index: number): void {
    this.index = index;
    this.ticksLeft = this.deedsOf(index).reverse();
  }

  private passCheckpoints(): void {
    const { stretches } = this.recording;
    while (this.index < stretches.length) {
      const { tick, changedAt, snapshot } = stretches[this.index];
      if (changedAt === this.tick) {
        if (tick > changedAt)
          this.notes.add(
            `It skips from tick ${changedAt} to ${tick}, because the world was changed from outside a tick.`,
          );
        this.startAt(this.index);
      } else if (tick === this.tick) {
        if (snapshot) applyChanges(this.recorded, snapshot);
        this.check(this.index);
        this.enter(this.index + 1);
      } else return;
    }
  }

  private check(index: number): void {
    const { stretches } = this.recording;
    const { tick, hash, snapshot } = stretches[index];
    const lastGoodTick = stretches[index - 1]?.tick ?? tick;
    this.realm.capture((checkpoint) => {
      applyChanges(this.replayed, checkpoint.resident);
      if (checkpoint.hash === hash) this.hashesChecked++;
      else {
        const second = Math.floor(lastGoodTick / TICKS_PER_SECOND);
        this.mismatch ??= { tick, lastGoodTick, second, snapshotTick: undefined, differences: [] };
      }
    });
    this.realm.ledger.finish();
    const { mismatch } = this;
    if (!snapshot || !mismatch || mismatch.snapshotTick !== undefined || tick < mismatch.tick) return;
    mismatch.snapshotTick = tick;
    mismatch.differences = findDifferences(this.recorded, this.replayed);
  }
}
