import type { Placement } from "../math/placement.ts";
import { exp } from "../math/powers.ts";
import type { Frame } from "../space/frame.ts";
import type { Tables } from "../world/tables.ts";
import { DisplayClock } from "./display-clock.ts";
import type { Easing } from "./easing.ts";
import { HullEasing } from "./hull-easing.ts";

/** What is left of an offset falls to about a third in this many ticks. A hull's is larger and further from the eye. */
const EASE_TICKS = { body: 2.5, hull: 8 } as const;

/** The two clocks of what is drawn: other entities are in the past, and hulls are at the player's predicted tick. */
export class Picture {
  readonly clock = new DisplayClock();
  /** How much of the player's present tick has passed. */
  tickShare = 0;
  private readonly tables: Tables;
  private readonly hulls = new WeakMap<Frame, HullEasing>();

  constructor(tables: Tables) {
    this.tables = tables;
  }

  /** Valid until the next call for the same frame. */
  readonly placementOf = (frame: Frame): Placement => this.hulls.get(frame)?.at(this.tickShare) ?? frame.now;

  advance(ticks: number, own: Easing | undefined): void {
    this.clock.advance(ticks);
    own?.fade(exp(-ticks / EASE_TICKS.body));
    const kept = exp(-ticks / EASE_TICKS.hull);
    for (const frame of this.tables.space.hulls.all) this.hulls.get(frame)?.fade(kept);
  }

  /** Asks something of the replica with its hulls where they are drawn, which is less than a tick from where they are. */
  asDrawn<Answer>(ask: () => Answer): Answer {
    const { all } = this.tables.space.hulls;
    const predicted = all.map((frame) => frame.now.clone());
    for (const frame of all) frame.now.copy(this.placementOf(frame));
    try {
      return ask();
    } finally {
      for (const [index, frame] of all.entries()) frame.now.copy(predicted[index]);
    }
  }

  /** Runs a correction of the replica, which hulls are then seen to take gradually. */
  easeOver(correct: () => void): void {
    const { all } = this.tables.space.hulls;
    for (const frame of all) this.placementOf(frame);
    correct();
    for (const frame of all) {
      const easing = this.hulls.get(frame);
      if (easing) easing.absorb(this.tickShare);
      else this.hulls.set(frame, new HullEasing(frame));
    }
  }
}
