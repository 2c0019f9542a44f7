import { distance } from "../math/vector.ts";
import type { FlatGround } from "./flat-ground.ts";
import { isOnTheWay } from "./flight-path.ts";
import type { Outcome, Path, Waypoint } from "./search.ts";

/** Replaces each stretch over flat ground with a straight line. Doubling and then halving keeps a long one cheap. */
export function straighten(points: readonly Waypoint[], flat: FlatGround): Waypoint[] {
  const kept = [points[0]];
  for (let from = 0; from < points.length - 1; ) {
    let good = from + 1;
    let bad = points.length;
    let { by } = points[good];
    while (bad - good > 1) {
      const tried = Math.min(2 * good - from, (good + bad) >> 1);
      const [x, y, z] = points[tried].at;
      if (flat.follow(points[from].at, x, z) === y) {
        good = tried;
        by = flat.isWet ? "swim" : "walk";
      } else bad = tried;
    }
    kept.push({ at: points[good].at, by });
    from = good;
  }
  return kept;
}

/** Whether a body can go through a waypoint without knowing of it. A jump or a drop needs its own ends. */
function isPassedThrough(before: Waypoint, { at, by }: Waypoint, after: Waypoint): boolean {
  if (after.by !== by || !isOnTheWay(before.at, at, after.at)) return false;
  const isUpright = at[0] === after.at[0] && at[2] === after.at[2];
  return by === "walk" || (by === "swim" && at[1] === after.at[1]) || (by === "climb" && isUpright);
}

/** The walk through some waypoints, without those in the middle of a straight run. */
export function walkThrough(outcome: Outcome, all: readonly Waypoint[]): Path {
  const points = [all[0]];
  let length = 0;
  for (let index = 1; index < all.length; index++) {
    const before = points[points.length - 1];
    const step = distance(before.at, all[index].at);
    if (step === 0 || (index + 1 < all.length && isPassedThrough(before, all[index], all[index + 1]))) continue;
    length += step;
    points.push(all[index]);
  }
  return { outcome, points, length };
}
