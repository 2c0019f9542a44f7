import { NO_ENTITY } from "../entity/entity-table.ts";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { CONTACT_FLAGS, FLAG } from "../physics/bodies.ts";
import { type Frame, TERRAIN_ID } from "../space/frame.ts";
import { PLACE } from "../space/space.ts";
import type { Entity } from "./entity.ts";
import { type Journey, POINT } from "./journey.ts";
import { applyWish, feet, Leg, STEERED, wish } from "./leg.ts";
import type { Paths } from "./paths.ts";
import type { Tables } from "./tables.ts";

/** A target has moved enough to matter when it has moved by this share of its distance, and by this much. */
const MOVED = { share: 0.2, blocks: 0.5 } as const;
/** A body in the air waits this long for the ground before it plans from where it is. */
const LANDING_TICKS = 3 * TICKS_PER_SECOND;

/** What a follower cannot see to by steering. */
export const enum NEED {
  nothing,
  arrived,
  targetGone,
  answered,
  plan,
  frameChanged,
  nextWaypoint,
  stalled,
}

const target = new Float64Array(3);

export function frameWithId({ space, fleet }: Tables, id: number): Frame | undefined {
  return id === TERRAIN_ID ? space.terrain : fleet.hulls.get(id)?.vessel.frame;
}

function convertPoint(point: Float64Array, from: Frame, to: Frame): void {
  if (from === to) return;
  if (from.isHull) from.now.toWorld(point);
  if (to.isHull) to.now.toLocal(point);
}

/** An entity's journey, unpacked for the part of following that runs in every tick and allocates nothing. */
export class Follower {
  readonly slot: number;
  journey!: Journey;
  /** Its place in the list of those that are under way, or -1. */
  index = -1;
  /** From its last `follow`. */
  need = NEED.nothing;
  readonly leg = new Leg();
  private readonly tables: Tables;
  /** Copies of the journey's fields, which V8 keeps in a dictionary. */
  private hasRoute = false;
  private mustPlan = false;
  private planTick = 0;
  private search = 0;
  private frame = 0;
  private quarryId = 0;
  private targetFrame = 0;
  private goalFrame = 0;
  private within = 0.5;
  /** The target, and then the goal. */
  private readonly places = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  private quarry: Entity | undefined = undefined;

  constructor(tables: Tables, slot: number) {
    this.tables = tables;
    this.slot = slot;
  }

  load(journey: Journey): void {
    this.journey = journey;
    this.hasRoute = journey.next * POINT.stride < journey.points.length;
    if (this.hasRoute) this.leg.load(journey);
    this.mustPlan = journey.mustPlan;
    this.planTick = journey.planTick;
    this.search = journey.search;
    this.frame = journey.frame;
    if (this.quarryId !== journey.quarry) this.quarry = undefined;
    this.quarryId = journey.quarry;
    this.targetFrame = journey.targetFrame;
    this.goalFrame = journey.goalFrame;
    this.within = journey.within;
    for (let axis = 0; axis < 3; axis++) {
      this.places[axis] = journey.target[axis];
      this.places[axis + 3] = journey.goal[axis];
    }
  }

  /** Where its target is, and in which frame. A flier takes a target in another frame as a point of the world. */
  locateTarget(point: Float64Array): Frame | undefined {
    const { tables, slot } = this;
    const { space } = tables;
    let frame: Frame | undefined;
    if (this.quarryId === NO_ENTITY) {
      frame = frameWithId(tables, this.targetFrame);
      for (let axis = 0; axis < 3; axis++) point[axis] = this.places[axis];
    } else {
      if (!this.quarry?.exists) this.quarry = tables.entity(this.quarryId);
      if (this.quarry === undefined) return undefined;
      frame = space.frameOf(this.quarry.slot);
      for (let axis = 0; axis < 3; axis++) point[axis] = space.places[this.quarry.slot * PLACE.stride + axis];
    }
    if (!frame?.isHull || frame === space.frameOf(slot) || !this.flies()) return frame;
    frame.now.toWorld(point);
    return space.terrain;
  }

  flies(): boolean {
    return this.tables.physics.bodies.movements[this.slot].settings.flies;
  }

  /** Whether it is near enough to its target, with `spare` more blocks allowed. */
  isThere(spare: number): boolean {
    const frame = this.locateTarget(target);
    const reach = this.within + spare;
    return frame !== undefined && this.measure(frame) && squared(target, feet) <= reach * reach;
  }

  /** Steers for one tick, if that is all that it needs. */
  follow(paths: Paths): NEED {
    const { tables, slot } = this;
    const { bodies } = tables.physics;
    const frame = this.locateTarget(target);
    if (frame === undefined) return NEED.targetGone;
    const counts = this.measure(frame);
    const away = squared(target, feet);
    const flags = bodies.flags[slot];
    const flies = this.flies();
    const isAtEase = flies || (flags & (FLAG.grounded | FLAG.inFluid)) !== 0;
    if (counts && isAtEase && away <= this.within * this.within) return NEED.arrived;

    if (this.search !== 0) {
      if (paths.byId.get(this.search)?.status !== "searching") return NEED.answered;
    } else if (tables.tick >= this.planTick) {
      const { places } = this;
      let moved = 0;
      for (let axis = 0; axis < 3; axis++)
        moved += (target[axis] - places[axis + 3]) * (target[axis] - places[axis + 3]);
      const hasMoved = moved > MOVED.blocks * MOVED.blocks && moved > MOVED.share * MOVED.share * away;
      const isFree = this.hasRoute
        ? isAtEase && this.leg.gait !== "jump" && this.leg.gait !== "climb"
        : flies || (flags & CONTACT_FLAGS) !== 0 || tables.tick >= this.planTick + LANDING_TICKS;
      if (isFree && (this.mustPlan || hasMoved || frame.id !== this.goalFrame)) return NEED.plan;
    }
    return this.hasRoute ? this.steer() : NEED.nothing;
  }

  private steer(): NEED {
    const { tables, slot } = this;
    const { space } = tables;
    const { bodies } = tables.physics;
    const home = space.frameOf(slot);
    const isAway = home.id !== this.frame;
    if (this.flies() !== (this.leg.gait === "fly")) return NEED.frameChanged;
    if (isAway && !(this.flies() && this.frame === TERRAIN_ID)) return NEED.frameChanged;
    for (let axis = 0; axis < 3; axis++) feet[axis] = space.places[slot * PLACE.stride + axis];
    if (isAway) home.now.toWorld(feet);
    const steered = this.leg.steer(bodies, slot, tables.tick);
    if (steered !== STEERED.on) return steered === STEERED.reached ? NEED.nextWaypoint : NEED.stalled;
    if (isAway) home.now.unrotate(wish);
    applyWish(bodies, slot);
    return NEED.nothing;
  }

  /** Puts the body's feet in the target's frame. Returns whether being near counts: a walker has to board. */
  private measure(frame: Frame): boolean {
    const { space } = this.tables;
    const home = space.frameOf(this.slot);
    for (let axis = 0; axis < 3; axis++) feet[axis] = space.places[this.slot * PLACE.stride + axis];
    convertPoint(feet, home, frame);
    return home === frame || this.quarryId !== NO_ENTITY || this.flies();
  }
}

function squared(a: Float64Array, b: Float64Array): number {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}
