import { distance, type PathSearch, type ReadonlyVec3, type RoutePoint, type Vec3 } from "../../index.ts";
import type { KitHull, KitWorld, Own } from "../names.ts";

/*
 * While it cruises, an airship keeps asking for a way to a point ahead. A straight answer changes nothing. Any other
 * stops it, because a hull under way swings wide of every bend. It asks again from rest, further each time that there is
 * no way, and takes the bends one stop at a time. Searches do not see other hulls, so one that is held up climbs. One that
 * cannot, as when it has drifted into a building unseen, is lifted clear.
 */

export interface Goal {
  readonly at: Vec3;
  readonly yaw: number | undefined;
  readonly isCruise: boolean;
}

type Ferry = Own["components"]["ferry"];

const AHEAD_BLOCKS = 48;
const STRAY_BLOCKS = 64;
/** The way is planned for a box this much larger than the hull, to the sides and above. */
const MARGIN_BLOCKS = 2;
const MOST_TRIES = 4;
/** With no way known, up is the way that is most likely free. */
const ESCAPE_BLOCKS = 16;
const PAUSE_SECONDS = 0.1;
const MOST_STALLS = 3;
const MOST_LIFTS = 32;
const HEADROOM_BLOCKS = 3;

export function towards(from: ReadonlyVec3, to: Vec3, blocks: number): Vec3 {
  const share = blocks / distance(from, to);
  return share >= 1 ? to : (from.map((part, axis) => part + share * (to[axis] - part)) as Vec3);
}

function radiusOf({ bounds: { min, max } }: KitHull): number {
  return distance([Math.max(-min[0], max[0]), 0, Math.max(-min[2], max[2])], [0, 0, 0]) + MARGIN_BLOCKS;
}

/** A hull that is steered waits for ground that is not loaded, which only a player aboard would bring. */
export function canSteer(world: KitWorld, hull: KitHull): boolean {
  const [{ min, max }, [x, y, z], radius] = [hull.bounds, hull.position, radiusOf(hull)];
  const cell = (side: number, up: number): Vec3 => [Math.floor(x + side), Math.floor(y + up), Math.floor(z + side)];
  const isLoaded = world.isLoaded(cell(-radius, min[1] - MARGIN_BLOCKS), cell(radius, max[1] + MARGIN_BLOCKS));
  return isLoaded || hull.riders().some(({ kind }) => kind === "player");
}

export function isStalled({ stalls }: Ferry): boolean {
  return stalls >= MOST_STALLS;
}

/** Puts a hull at the lowest of some heights where nothing else is in its bounds, or over its riders' heads. */
function liftClear(world: KitWorld, hull: KitHull): void {
  const [{ min, max }, [x, y, z]] = [hull.bounds, hull.position];
  for (let lift = 1; lift <= MOST_LIFTS; lift++) {
    const rise = (lift * ESCAPE_BLOCKS) / 2;
    const top = max[1] + rise + HEADROOM_BLOCKS;
    const box = { min: [min[0], min[1] + rise, min[2]], max: [max[0], top, max[2]] } as const;
    const { blocks, unloaded } = world.queryBox({ ...box, on: hull, mask: ["blocks"] });
    if (unloaded || blocks.some((found) => found.hull !== hull)) continue;
    hull.teleport([x, y + rise, z]);
    return;
  }
}

/** Asks for a way for a box that holds the hull however it turns. The points of that are at its keel. */
function planAhead(world: KitWorld, hull: KitHull, goal: Goal, tries: number): number {
  const { min, max } = hull.bounds;
  const { speed, acceleration } = hull.handling;
  const radius = radiusOf(hull);
  const ahead = Math.max(AHEAD_BLOCKS, speed + (speed * speed) / acceleration) * (1 + tries);
  const lowered = ([x, y, z]: ReadonlyVec3): Vec3 => [x, y + min[1], z];
  const [from, to] = [lowered(hull.position), lowered(towards(hull.position, goal.at, ahead))];
  const corner = (pick: typeof Math.min, side: number, up: number): Vec3 =>
    from.map((part, axis) => pick(part, to[axis]) + (axis === 1 ? up : side)) as Vec3;
  const size = [2 * radius, max[1] - min[1] + MARGIN_BLOCKS] as const;
  const bounds = {
    min: corner(Math.min, -STRAY_BLOCKS - radius, -1),
    max: corner(Math.max, STRAY_BLOCKS + radius, STRAY_BLOCKS + size[1]),
  };
  return world.findPath({ body: { size, movement: { flies: true } }, from, to, bounds, method: "rrt" }).id;
}

function goBy(hull: KitHull, bends: readonly Vec3[], { at, yaw }: Goal): void {
  hull.follow([...bends.map((bend): RoutePoint => ({ at: bend, wait: PAUSE_SECONDS })), { at, yaw }]);
  hull.set("ferry", { goal: at, bend: bends.at(-1), tries: 0, search: undefined });
}

function takeAnswer(hull: KitHull, { tries }: Ferry, goal: Goal, { status, points }: PathSearch): void {
  const [keel, [x, y, z]] = [hull.bounds.min[1], hull.position];
  const bends = points.slice(1, -1).map(({ at }): Vec3 => [at[0], at[1] - keel, at[2]]);
  const isStraight = status !== "impossible" && bends.length === 0;
  if (tries === 0 && isStraight) hull.set("ferry", { search: undefined });
  else if (tries > 0 && (status === "found" || bends.length > 0)) goBy(hull, bends, goal);
  else if (tries === MOST_TRIES) goBy(hull, [[x, y + ESCAPE_BLOCKS, z]], goal);
  else {
    hull.stop();
    hull.set("ferry", { tries: tries + 1, search: undefined });
  }
}

/** Call a few times a second. */
export function steer(world: KitWorld, hull: KitHull, ferry: Ferry, goal: Goal): void {
  const { bend, tries } = ferry;
  const search = ferry.search === undefined ? undefined : world.search(ferry.search);
  const isAtRest = distance(hull.velocity, [0, 0, 0]) < 0.01;
  const stalls = hull.blocked && distance(hull.velocity, [0, 0, 0]) < hull.handling.speed / 8 ? ferry.stalls + 1 : 0;
  if (stalls !== ferry.stalls) hull.set("ferry", { stalls });
  if (isStalled(ferry)) {
    const [x, y, z] = hull.position;
    const wasClimbing = distance([x, 0, z], [(bend ?? goal.at)[0], 0, (bend ?? goal.at)[2]]) < 1;
    search?.cancel();
    if (wasClimbing) liftClear(world, hull);
    goBy(hull, wasClimbing ? [] : [[x, y + ESCAPE_BLOCKS, z]], goal);
    hull.set("ferry", { stalls: 0 });
  } else if (ferry.goal === undefined || distance(ferry.goal, goal.at) > 1 || (isAtRest && !goal.isCruise)) {
    search?.cancel();
    goBy(hull, [], goal);
  } else if (search) {
    if (search.status !== "searching") takeAnswer(hull, ferry, goal, search);
  } else if (bend) {
    if (distance(hull.position, bend) < MARGIN_BLOCKS) hull.set("ferry", { bend: undefined });
  } else if (goal.isCruise && (tries === 0 || isAtRest))
    hull.set("ferry", { search: planAhead(world, hull, goal, tries) });
}
