import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import type { Airspace } from "./airspace.ts";
import { sweep, type Task } from "./flight-sweep.ts";

/** How often each leg is halved in each round. Halving is exact, so the new places are truly on the leg. */
const ROUNDS = [0, 2, 2, 1];
const LEAST_LEG_BLOCKS = 1.5;
/** A corner slides by whole steps, of which this many make a block. */
const SLIDE_STEPS = 8;
const SLIDE_TRIES = 3;

function halveLegs(route: readonly ReadonlyVec3[]): ReadonlyVec3[] {
  return route.flatMap((at, index): ReadonlyVec3[] => {
    const next = route[index + 1];
    if (next === undefined || distance(at, next) < LEAST_LEG_BLOCKS) return [at];
    return [at, [(at[0] + next[0]) / 2, (at[1] + next[1]) / 2, (at[2] + next[2]) / 2]];
  });
}

/** Goes from each place to the furthest along the route that it can fly straight to. */
function* pullTight(airspace: Airspace, route: readonly ReadonlyVec3[]): Task<ReadonlyVec3[]> {
  const pulled = [route[0]];
  for (let from = 0; from < route.length - 1; ) {
    let to = route.length - 1;
    // Far places are tried more sparsely, so that a long route does not cost the square of its length.
    while (to > from + 1 && (yield* sweep(airspace, route[from], route[to])) < 1) to -= 1 + ((to - from) >> 3);
    pulled.push(route[to]);
    from = to;
  }
  return pulled;
}

/**
 * Slides each corner towards the line between its neighbours, one axis at a time. A corner that is caught on an edge
 * cannot be cut, but it can move along the edge.
 */
function* slideCorners(airspace: Airspace, route: ReadonlyVec3[]): Task<void> {
  for (let index = 1; index < route.length - 1; index++) {
    const [before, after] = [route[index - 1], route[index + 1]];
    for (let axis = 0; axis < 3; axis++) {
      const at = route[index];
      const share = distance(before, at) / (distance(before, at) + distance(at, after) || 1);
      const wanted = before[axis] + (after[axis] - before[axis]) * share - at[axis];
      for (let slide = Math.trunc(wanted * SLIDE_STEPS), tries = 0; slide !== 0 && tries < SLIDE_TRIES; tries++) {
        const moved = at.with(axis, at[axis] + slide / SLIDE_STEPS) as Vec3;
        if ((yield* sweep(airspace, moved, before)) === 1 && (yield* sweep(airspace, moved, after)) === 1) {
          route[index] = moved;
          break;
        }
        slide = Math.trunc(slide / 2);
      }
    }
  }
}

/** Shortens a route that is clear, from each end in turn, and hands over each better one. */
export function* takeShortcuts(
  airspace: Airspace,
  first: readonly ReadonlyVec3[],
  improved: (route: readonly ReadonlyVec3[]) => void,
): Task<void> {
  let route = first;
  for (const [round, halvings] of ROUNDS.entries()) {
    if (route.length <= 2) return;
    for (let count = 0; count < halvings; count++) route = halveLegs(route);
    const isBackwards = round % 2 === 1;
    const pulled = yield* pullTight(airspace, isBackwards ? route.toReversed() : route);
    yield* slideCorners(airspace, pulled);
    route = isBackwards ? pulled.reverse() : pulled;
    improved(route);
  }
}
