import { NO_ENTITY } from "../entity/entity-table.ts";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { CONTACT_FLAGS, FLAG } from "../physics/bodies.ts";
import { type Frame, TERRAIN_ID } from "../space/frame.ts";
import { PLACE } from "../space/space.ts";
import type { Entity } from "./entity.ts";
import { GAITS, type Journey, NEED, NO_JOURNEY, POINT } from "./journey.ts";
import type { Paths } from "./paths.ts";
import type { Tables } from "./tables.ts";

/** A target has moved enough to matter when it has moved by this share of its distance, and by this much. */
const MOVED = { share: 0.2, blocks: 0.5 } as const;
/** A body in the air waits this long for the ground before it plans from where it is. */
const LANDING_TICKS = 3 * TICKS_PER_SECOND;

const feet = new Float64Array(3);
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
  /** A copy of its component. Only `Followers` changes it. */
  readonly journey: Journey = { ...NO_JOURNEY };
  /** Its place in the list of those that are under way, or -1. */
  index = -1;
  /** From its last `follow`. */
  need = NEED.nothing;
  private readonly tables: Tables;
  private quarry: Entity | undefined = undefined;

  constructor(tables: Tables, slot: number) {
    this.tables = tables;
    this.slot = slot;
  }

  get hasRoute(): boolean {
    return this.journey.next * POINT.stride < this.journey.points.length;
  }

  /** Where its target is, and in which frame. A flier takes a target in another frame as a point of the world. */
  locateTarget(point: Float64Array): Frame | undefined {
    const { tables, slot } = this;
    const { space } = tables;
    let frame: Frame | undefined;
    if (this.journey.quarry === NO_ENTITY) {
      frame = frameWithId(tables, this.journey.targetFrame);
      for (let axis = 0; axis < 3; axis++) point[axis] = this.journey.target[axis];
    } else {
      if (this.quarry?.id !== this.journey.quarry || !this.quarry.exists)
        this.quarry = tables.entity(this.journey.quarry);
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
    const reach = this.journey.within + spare;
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
    if (counts && isAtEase && away <= this.journey.within * this.journey.within) return NEED.arrived;

    if (this.journey.search !== 0) {
      if (paths.byId.get(this.journey.search)?.status !== "searching") return NEED.answered;
    } else if (tables.tick >= this.journey.planTick) {
      const { goal } = this.journey;
      let moved = 0;
      for (let axis = 0; axis < 3; axis++) moved += (target[axis] - goal[axis]) * (target[axis] - goal[axis]);
      const hasMoved = moved > MOVED.blocks * MOVED.blocks && moved > MOVED.share * MOVED.share * away;
      const gait = this.hasRoute
        ? GAITS[this.journey.points[this.journey.next * POINT.stride + POINT.gait]]
        : undefined;
      const isFree = gait
        ? isAtEase && gait !== "jump" && gait !== "climb"
        : flies || (flags & CONTACT_FLAGS) !== 0 || tables.tick >= this.journey.planTick + LANDING_TICKS;
      if (isFree && (this.journey.mustPlan || hasMoved || frame.id !== this.journey.goalFrame)) return NEED.plan;
    }
    return this.hasRoute ? tables.followers.steering.steer(slot) : NEED.nothing;
  }

  /** Puts the body's feet in the target's frame. Returns whether being near counts: a walker has to board. */
  private measure(frame: Frame): boolean {
    const { space } = this.tables;
    const home = space.frameOf(this.slot);
    for (let axis = 0; axis < 3; axis++) feet[axis] = space.places[this.slot * PLACE.stride + axis];
    convertPoint(feet, home, frame);
    return home === frame || this.journey.quarry !== NO_ENTITY || this.flies();
  }
}

function squared(a: Float64Array, b: Float64Array): number {
  return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}
