import type { Placement } from "../math/placement.ts";
import { wrapAngle } from "../math/trigonometry.ts";
import { clamp, distance, type Vec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import type { Tables } from "../world/tables.ts";
import { DisplayClock } from "./display-clock.ts";
import { type Easing, SNAP_BLOCKS } from "./easing.ts";
import { HullEasing } from "./hull-easing.ts";
import type { InputState } from "./input-state.ts";
import { type Pose, TRAIL_TICKS } from "./trail.ts";

/** A longer gap between frames is lost time, as the server will have stepped the body without us. */
const MAX_TICKS_AT_ONCE = 8;
/** The player's clock slows to this while commands pile up at the server. A ship's speed shows it, so it is gradual. */
const BACKED_UP_PACE = 0.9;
const PACE_CHANGE_PER_TICK = 0.025;

/** The two clocks of what is drawn: other entities are in the past, and hulls are at the player's predicted tick. */
export class Picture {
  clock = new DisplayClock();
  /** How much of the player's present tick has passed. */
  tickShare = 0;
  private pace = 1;
  private readonly tables: Tables;
  private readonly input: InputState;
  private readonly hulls = new Map<Frame, HullEasing>();
  /** The tick at which each hull left the replica, for as long as a trail may lead across it. */
  private readonly departures = new Map<Frame, number>();

  constructor(tables: Tables, input: InputState) {
    this.tables = tables;
    this.input = input;
  }

  /** Valid until the next call for the same frame. */
  readonly placementOf = (frame: Frame): Placement => this.hulls.get(frame)?.at(this.tickShare) ?? frame.now;

  /** For a new link, whose ticks need not follow the old one's. */
  restart(): void {
    this.clock = new DisplayClock();
    this.hulls.clear();
    this.departures.clear();
  }

  ownPose(own: Easing): Pose {
    const { yaw, pitch } = this.input;
    return { position: this.positionOf(own), yaw: wrapAngle(yaw + this.placementOf(own.frame).yaw), pitch };
  }

  advance(ticks: number, own: Easing | undefined): void {
    this.clock.advance(ticks);
    own?.advance(ticks);
    for (const easing of this.hulls.values()) easing.advance(ticks);
  }

  /** Moves the player's clock on, and calls `step` where each of its ticks ends. */
  runTicks(ticks: number, isBackedUp: boolean, own: Easing, step: () => void): void {
    const most = ticks * PACE_CHANGE_PER_TICK;
    this.pace = clamp(isBackedUp ? BACKED_UP_PACE : 1, this.pace - most, this.pace + most);
    let share = this.tickShare + Math.min(ticks * this.pace, MAX_TICKS_AT_ONCE);
    for (; share >= 1; share--) {
      this.tickShare = 1;
      this.keepingPlace(own, () => {
        step();
        this.tickShare = 0;
      });
    }
    this.tickShare = share;
  }

  /** Runs a correction of the replica, which hulls and the player are then seen to take gradually. */
  easeOver(own: Easing | undefined, correct: () => void): void {
    if (own) this.keepingPlace(own, () => this.easeHullsOver(correct));
    else this.easeHullsOver(correct);
  }

  private positionOf(own: Easing): Vec3 {
    return this.placementOf(own.frame).worldPoint(own.position(this.tickShare));
  }

  /** A hull is not drawn quite where it is predicted, so a change of home would move and turn the player's picture. */
  private keepingPlace(own: Easing, change: () => void): void {
    const { frame } = own;
    const before = this.positionOf(own);
    change();
    if (own.frame === frame) return;
    this.input.enter(own.frame, this.placementOf);
    const after = this.positionOf(own);
    if (distance(before, after) > SNAP_BLOCKS) return;
    const gap = before.map((part, axis) => part - after[axis]) as Vec3;
    this.placementOf(own.frame).unrotate(gap);
    own.shift(gap);
  }

  private easeHullsOver(correct: () => void): void {
    const { hulls, departures, tables } = this;
    for (const easing of hulls.values()) easing.mark(this.tickShare);
    correct();
    for (const [frame, easing] of hulls) {
      if (tables.physics.vessels.has(frame)) easing.absorb(this.tickShare);
      else if (!departures.has(frame)) {
        easing.abandon();
        departures.set(frame, tables.tick);
      }
    }
    for (const [frame, tick] of departures) {
      if (tables.tick - tick <= TRAIL_TICKS) break;
      departures.delete(frame);
      hulls.delete(frame);
    }
    for (const frame of tables.space.hulls.all) if (!hulls.has(frame)) hulls.set(frame, new HullEasing(frame));
  }
}
