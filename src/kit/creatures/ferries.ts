import {
  atan2,
  checkList,
  checkObject,
  distance,
  fail,
  type ReadonlyVec3,
  TICKS_PER_SECOND,
  t,
  toTicks,
  wrapAngle,
} from "../../index.ts";
import { SECONDS } from "../catalogue.ts";
import type { KitHull, KitWorld, Own } from "../names.ts";
import { type Atlas, SITE_NAME, type Site } from "./atlas.ts";
import type { Company } from "./company.ts";
import { canSteer, type Goal, isStalled, steer, towards } from "./piloting.ts";

/*
 * A ferry rises straight from its berth, cruises, turns to the next berth's yaw above it, and sinks straight in. Its next
 * goal follows from where it is, so it carries on after a pilot has had it. Near a player it is steered there. Far from
 * all it is put a little nearer twice a second, and so needs no ground.
 */

export const STOPS = t.list(SITE_NAME, { max: 256 });
export const SEATS = t.list(t.vec3(), { max: 256 });

export interface FerryOptions {
  /** The sites that it calls at, in order, and then round again. Each needs a berth. */
  stops: readonly string[];
  /** How long it stays at each. 20 by default. */
  waitSeconds?: number;
  /** The height of its origin while it cruises. By default its keel clears the terrain's top, and it is over every berth. */
  altitude?: number;
  /** Where passengers stand, in its frame. Without any, travellers do not take it. */
  seats?: readonly ReadonlyVec3[];
}

type Ferry = Own["components"]["ferry"];
type Berth = NonNullable<Site["berth"]>;

const PERIOD_TICKS = 15;
const CLEARANCE_BLOCKS = 4;
const LINED_UP = { blocks: 0.25, radians: 0.02 } as const;
/** One that is held up this near its berth has docked. Further off, it leaves that stop out. */
const NEAR_ENOUGH_BLOCKS = 1.25;
const DOCKED = { blocks: 0.01, radians: 0.002 } as const;

export function isDockedAt(hull: KitHull, site: Site): boolean {
  const ferry = hull.get("ferry");
  return ferry?.leaveTick !== undefined && ferry.stops[ferry.stop] === site.name;
}

export function serves(hull: KitHull | undefined, from: Site, to: Site): hull is KitHull {
  const { stops = [], seats = [] } = hull?.get("ferry") ?? {};
  return seats.length > 0 && [from, to].every(({ name, berth }) => berth !== undefined && stops.includes(name));
}

export function seatFor(hull: KitHull, id: number): ReadonlyVec3 {
  const { seats } = hull.get("ferry") as Ferry;
  return seats[id % seats.length] ?? [0, hull.bounds.max[1], 0];
}

/** Makes a hull a ferry, bound for its first stop. */
export function startFerry(world: KitWorld, atlas: Atlas, hull: KitHull, options: FerryOptions): void {
  checkObject(options, "startFerry", ["stops", "waitSeconds", "altitude", "seats"]);
  const { stops, waitSeconds = 20, seats = [] } = options;
  const berths = checkList(stops, "startFerry.stops").map(
    (name) => atlas.site(name, "startFerry.stops").berth ?? fail("startFerry.stops", `the site ${name} has no berth`),
  );
  if (berths.length < 2) fail("startFerry.stops", "a ferry needs at least two");
  if (hull.floats) fail("startFerry", "a ferry flies, and this hull floats. Give a boat a route with hull.follow.");
  const { min, max } = hull.bounds;
  const highest = Math.max(...berths.map(({ at }) => at[1]));
  const usual = Math.max(world.game.terrain.top - min[1], highest + max[1] - min[1]) + CLEARANCE_BLOCKS;
  hull.set("ferry", {
    stops: STOPS.check(stops, "startFerry.stops"),
    seats: SEATS.check(seats, "startFerry.seats"),
    waitSeconds: SECONDS.check(waitSeconds, "startFerry.waitSeconds"),
    altitude: t.number({ min: highest }).check(options.altitude ?? usual, "startFerry.altitude"),
    ...{ stop: 0, leaveTick: undefined, goal: undefined, search: undefined },
  });
  hull.configure({ unloads: false });
}

/** Undefined once it has docked. */
function goalOf(hull: KitHull, { at, yaw = 0 }: Berth, altitude: number): Goal | undefined {
  const [x, y, z] = hull.position;
  const [aside, askew] = [distance([x, 0, z], [at[0], 0, at[2]]), Math.abs(wrapAngle(hull.yaw - yaw))];
  const isOver = aside < LINED_UP.blocks;
  if (distance([x, y, z], at) < DOCKED.blocks && askew < DOCKED.radians) return undefined;
  if (isOver && askew < LINED_UP.radians) return { at: [...at], yaw, isCruise: false };
  if (y < altitude - CLEARANCE_BLOCKS / 2) return { at: [x, altitude, z], yaw: undefined, isCruise: false };
  return { at: [at[0], altitude, at[2]], yaw, isCruise: !isOver };
}

function drift(hull: KitHull, { at, yaw, isCruise }: Goal): void {
  const from = hull.position;
  const to = towards(from, at, (hull.handling.speed * PERIOD_TICKS) / TICKS_PER_SECOND);
  const heading = isCruise && to !== at ? atan2(from[0] - at[0], from[2] - at[2]) : (yaw ?? hull.yaw);
  hull.teleport(to, { yaw: heading });
}

function sail(world: KitWorld, hull: KitHull, ferry: Ferry, berth: Berth | undefined, isWatched: boolean): void {
  const { stop, stops, leaveTick, waitSeconds } = ferry;
  const goal = berth && goalOf(hull, berth, ferry.altitude);
  const gap = berth ? distance(hull.position, berth.at) : Infinity;
  const isBarred = isStalled(ferry) && berth !== undefined && distance(goal?.at ?? berth.at, berth.at) === 0;
  if (berth === undefined || world.tick >= (leaveTick ?? Infinity) || (isBarred && gap > NEAR_ENOUGH_BLOCKS))
    hull.set("ferry", { stop: (stop + 1) % stops.length, leaveTick: undefined, stalls: 0 });
  else if (leaveTick !== undefined) return;
  else if (goal === undefined || isBarred)
    hull.set("ferry", { leaveTick: world.tick + toTicks(waitSeconds), stalls: 0 });
  else if (isWatched && canSteer(world, hull)) steer(world, hull, ferry, goal);
  else {
    if (ferry.goal) hull.set("ferry", { goal: undefined, search: undefined, stalls: 0 });
    hull.drive({});
    drift(hull, goal);
  }
}

export function runFerries(world: KitWorld, atlas: Atlas, company: Company): void {
  if (world.tick % PERIOD_TICKS !== 0) return;
  for (const hull of world.hulls()) {
    const ferry = hull.get("ferry");
    if (ferry === undefined) continue;
    const berth = atlas.sites.get(ferry.stops[ferry.stop])?.berth;
    if (hull.pilot === undefined) sail(world, hull, ferry, berth, company.isNear(hull.position, company.farBlocks));
    else if (ferry.goal || ferry.leaveTick) hull.set("ferry", { goal: undefined, leaveTick: undefined });
  }
}
