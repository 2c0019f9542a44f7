import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import type { Outcome, Path, Waypoint } from "./search.ts";

export function isOnTheWay(before: ReadonlyVec3, at: ReadonlyVec3, after: ReadonlyVec3): boolean {
  const x = at[0] - before[0];
  const y = at[1] - before[1];
  const z = at[2] - before[2];
  const nextX = after[0] - at[0];
  const nextY = after[1] - at[1];
  const nextZ = after[2] - at[2];
  const isParallel = x * nextY === y * nextX && y * nextZ === z * nextY && z * nextX === x * nextZ;
  return isParallel && x * nextX + y * nextY + z * nextZ >= 0;
}

/** The flight through some places, with a waypoint only where it turns. */
export function flightThrough(outcome: Outcome, places: readonly ReadonlyVec3[]): Path {
  const points: Waypoint[] = [];
  let length = 0;
  for (let index = 0; index < places.length; index++) {
    const at = places[index];
    const before = points.at(-1)?.at;
    if (before) {
      const step = distance(before, at);
      if (step === 0 || (index + 1 < places.length && isOnTheWay(before, at, places[index + 1]))) continue;
      length += step;
    }
    points.push({ at: [at[0], at[1], at[2]], by: "fly" });
  }
  return { outcome, points, length };
}
