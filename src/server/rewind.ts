import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { Placement } from "../math/placement.ts";
import { clamp } from "../math/vector.ts";
import { MAX_HULL_SPEED } from "../physics/hull/course.ts";
import type { Vessel } from "../physics/hull/vessel.ts";
import type { Frame } from "../space/frame.ts";
import { History, STEADY_BLOCKS } from "../space/history.ts";
import type { LastStep, Moment, Past } from "../world/past.ts";
import type { Tables } from "../world/tables.ts";
import type { Viewer } from "./viewer.ts";

/** Beyond the lag that the server measures: how far a client draws behind its newest frame, and some jitter. */
const SPARE_TICKS = 6;
/** The measure follows a worse lag at once, and a better one by a tick each second. */
const RECOVERY_PER_TICK = 1 / TICKS_PER_SECOND;
/** A client whose commands are hurried through has drawn its hulls this far ahead of the server. */
const MAX_TICKS_AHEAD = 3;
/** Players have already stepped in the tick that an action runs in, and may have stepped twice. */
const UNRECORDED_TICKS = 2;
/** How far turning may have swept a hull beyond where it reaches now. */
const SWEEP_BLOCKS = 16;

/** How far behind a client is: from a frame being sent, to the first command made after it being stepped. */
export class Lag {
  ticks = 0;

  measure(ticks: number): void {
    this.ticks = Math.max(ticks, this.ticks - RECOVERY_PER_TICK);
  }
}

/** Works out what a player saw, as far back as their lag and the game's cap allow. */
export class Rewind {
  private readonly tables: Tables;
  private readonly history: History;
  private readonly capTicks: number;
  private readonly needsColliders: boolean;
  private readonly wasVisible: (viewer: Viewer, slot: number, tick: number) => boolean;
  private readonly region = new Float64Array(6);
  private readonly near: Frame[] = [];

  constructor(tables: Tables, wasVisible: Rewind["wasVisible"]) {
    this.tables = tables;
    this.capTicks = Math.max(1, tables.game.limits.rewind * TICKS_PER_SECOND);
    this.history = new History(tables.space, tables.entities, Math.ceil(this.capTicks));
    this.needsColliders = tables.game.actions.all.some(({ target }) => target?.entities);
    this.wasVisible = wasVisible;
  }

  /** Call at the end of each tick. */
  record(): void {
    if (this.tables.players.size > 0) this.history.record(this.tables.tick, this.needsColliders);
    else this.history.skip();
  }

  /** A moment that is too old, or that has not come, counts as the nearest that is allowed. */
  pastOf(viewer: Viewer, moment: Moment, lag: Lag, lastStep: LastStep): Past {
    const { tables, history, region, near } = this;
    const now = tables.tick;
    const oldest = Math.max(now - Math.min(lag.ticks + SPARE_TICKS, this.capTicks), 0);
    const bodiesTick = clamp(moment.bodiesTick, oldest, now - 1);
    const hullsTick = clamp(moment.hullsTick, oldest, now + MAX_TICKS_AHEAD);
    const hasBodies = this.needsColliders && history.tick === now - 1;
    const hullSlack = SWEEP_BLOCKS + (Math.abs(now - hullsTick) * MAX_HULL_SPEED) / TICKS_PER_SECOND;
    const placementOf = (frame: Frame): Placement => this.placementAt(frame, hullsTick);
    return {
      eye: lastStep.eyeAt(tables, viewer.player.slot, moment, placementOf),
      slack: hasBodies ? this.slackSince(Math.floor(bodiesTick)) : undefined,
      candidates: hasBodies ? history.strays : [],
      hullsNear(around) {
        for (let side = 0; side < 6; side++) region[side] = around[side] + (side < 3 ? -hullSlack : hullSlack);
        return near.slice(0, tables.space.hulls.near(region, near));
      },
      placementOf,
      colliderOf: (slot, out) => hasBodies && history.colliderAt(slot, bodiesTick, out),
      wasVisible: (slot) => this.wasVisible(viewer, slot, Math.floor(bodiesTick)),
    };
  }

  private slackSince(tick: number): Past["slack"] {
    const drift = this.history.driftSince(tick);
    const aside = drift + UNRECORDED_TICKS * STEADY_BLOCKS.aside;
    const step = drift - this.history.driftSince(tick + 1);
    return { aside, step, rise: STEADY_BLOCKS.rise + 1, marks: this.history.marksAt(tick) };
  }

  private placementAt(frame: Frame, tick: number): Placement {
    const { history, tables } = this;
    const placement = new Placement();
    if (tick < tables.tick) {
      const first = Math.floor(tick);
      const isKnown = history.tick === tables.tick - 1;
      const [from, to] = [first, first + 1].map((whole) => (isKnown ? history.hullAt(frame, whole) : frame.now));
      placement.setBetween(from, to, tick - first);
      return placement;
    }
    const vessel = tables.physics.vessels.get(frame) as Vessel;
    placement.copy(frame.now);
    if (tick > tables.tick) vessel.advance(placement, vessel.state, tick - tables.tick);
    return placement;
  }
}
