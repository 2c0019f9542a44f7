import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Gait, Waypoint } from "../nav/search.ts";
import type { ValuesOf } from "../schema/field.ts";
import { t } from "../schema/types.ts";

export const TRAVELS = ["idle", "planning", "moving", "arrived", "failed"] as const;
/** How an entity's last `goTo` is going. */
export type Travel = (typeof TRAVELS)[number];

const REASONS = ["unreachable", "stuck", "unloaded", "apart", "gone"] as const;
/** Why an entity gave up on its target. */
export type LostReason = (typeof REASONS)[number];

/** What is left of an entity's way to its target. */
export interface Route {
  /** In the frame of the hull with the id `hullId`, or in the world. */
  readonly points: readonly Waypoint[];
  readonly hullId: number | undefined;
  /** Set while its `travel` is "failed". */
  readonly reason: LostReason | undefined;
}

export const GAITS: readonly Gait[] = ["walk", "jump", "drop", "climb", "swim", "fly"];
/** A longer path is followed this far, and planned on from there. */
export const MAX_WAYPOINTS = 1024;

/** A waypoint in a journey's `points`. */
export const enum POINT {
  gait = 3,
  stride = 4,
}

/** What a follower cannot see to by steering. */
export const enum NEED {
  nothing,
  arrived,
  targetGone,
  answered,
  plan,
  /** Its frame or its way of moving is not the one that its route is for. */
  otherRoute,
  nextWaypoint,
  stalled,
}

/** The built-in component that holds all of a follower's state, so that it is saved, undone and replayed like any. */
export const JOURNEY = "goTo";

export const JOURNEY_FIELDS = {
  state: t.oneOf(TRAVELS),
  reason: t.oneOf(REASONS),

  /** What was asked: an entity's id, or else a point and the id of its frame. */
  quarry: t.int(),
  target: t.vec3(),
  targetFrame: t.int(),
  speed: t.number(),
  within: t.number(),
  weight: t.number(),
  maxNodes: t.int(),
  maxDrop: t.number(),

  /** Where the target was at the last planning. */
  goal: t.vec3(),
  goalFrame: t.int(),
  /** The search that it waits for, or 0, and what that will lead to. */
  search: t.int(),
  searchFrame: t.int(),
  seeks: t.oneOf(["goal", "gangway"]),
  /** Whether it has to plan as soon as it can, and from which tick that is. */
  mustPlan: t.boolean(),
  planTick: t.int(),

  points: t.list(t.number(), { max: MAX_WAYPOINTS * POINT.stride }),
  frame: t.int(),
  endsAt: t.oneOf(["goal", "gangway", "across", "halfway"]),
  /** The waypoint that it is making for, and the tick when it set out for that or its journey ended. */
  next: t.int(),
  since: t.int(),

  /** The least that was left to go at any planning or on arrival, or -1, and the setbacks since that. */
  best: t.number({ default: -1 }),
  setbacks: t.number(),
};

type Stored = ValuesOf<typeof JOURNEY_FIELDS>;
export type Journey = { -readonly [Key in keyof Stored]: Stored[Key] };

/** Made from entries, which V8 keeps in fields. A component's own copy has too many for that. */
export const NO_JOURNEY = Object.fromEntries(
  Object.entries(JOURNEY_FIELDS).map(([key, { initial }]) => [key, initial]),
) as Stored;

export function packWaypoints(points: readonly Waypoint[]): readonly number[] {
  return Object.freeze(points.flatMap(({ at, by }) => [at[0] + 0, at[1] + 0, at[2] + 0, GAITS.indexOf(by)]));
}

export function placeIn(points: readonly number[], index: number): ReadonlyVec3 {
  const at = index * POINT.stride;
  return [points[at], points[at + 1], points[at + 2]];
}

export function routeOf({ state, reason, points, next, frame }: Journey): Route {
  const left: Waypoint[] = [];
  for (let index = next; index * POINT.stride < points.length; index++)
    left.push({ at: [...placeIn(points, index)], by: GAITS[points[index * POINT.stride + POINT.gait]] });
  return { points: left, hullId: frame || undefined, reason: state === "failed" ? reason : undefined };
}
