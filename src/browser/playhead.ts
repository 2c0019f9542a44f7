import { TICK_MS } from "../math/lattice.ts";
import { clamp } from "../math/vector.ts";
import { MAX_CATCH_UP_TICKS } from "../server/pacer.ts";
import type { Replay } from "../server/replay/replay.ts";

/** Moves a replay towards the tick that its watcher wants, a share in each frame. */
export class Playhead {
  isPlaying = false;
  wantedTick: number;
  private readonly replay: Replay;
  private tickShare = 0;
  /** The ticks on either side of each gap that the replay has skipped. It cannot stop between them. */
  private readonly skips = new Map<number, number>();

  constructor(replay: Replay) {
    this.replay = replay;
    this.wantedTick = replay.tick;
  }

  get isSeeking(): boolean {
    return this.wantedTick !== this.replay.tick;
  }

  /** At the end it plays from the start. */
  toggle(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.wantedTick === this.replay.lastTick) this.seek(this.replay.firstTick);
  }

  step(ticks: number): void {
    this.isPlaying = false;
    this.seek(this.wantedTick + ticks);
  }

  seek(tick: number): void {
    this.wantedTick = clamp(tick, this.replay.firstTick, this.replay.lastTick);
  }

  /** Going forwards, it runs at least one tick, and then stops as soon as `hasTime` says no. */
  advance(elapsedMs: number, hasTime: () => boolean): void {
    const { replay, skips } = this;
    if (this.isPlaying && !this.isSeeking) {
      const ticks = this.tickShare + Math.min(elapsedMs / TICK_MS, MAX_CATCH_UP_TICKS);
      this.tickShare = ticks % 1;
      this.seek(this.wantedTick + Math.floor(ticks));
    }
    if (this.wantedTick < replay.tick) {
      const skip = [...skips].find(([before, after]) => before < this.wantedTick && this.wantedTick < after);
      this.wantedTick = skip?.[0] ?? this.wantedTick;
      replay.seek(this.wantedTick);
    }
    while (replay.tick < this.wantedTick) {
      const before = replay.tick;
      replay.step();
      if (replay.tick > before + 1) skips.set(before, replay.tick);
      if (!hasTime()) break;
    }
    this.wantedTick = Math.max(this.wantedTick, replay.tick);
    if (replay.tick === replay.lastTick) this.isPlaying = false;
  }
}
