import { toTicks } from "../math/lattice.ts";
import { Placement } from "../math/placement.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import {
  HANDLING_FIELD,
  type Handling,
  HULL_LIMIT_BLOCKS,
  MAX_ROUTE_STOPS,
  type RouteStop,
} from "../physics/hull/course.ts";
import { checkList, checkNumber, checkObject, checkVec3, expected } from "../schema/checks.ts";

/** Radians. A hull is rolled about z, then pitched about x, then yawed about y. */
export interface Attitude {
  yaw?: number;
  pitch?: number;
  roll?: number;
}

export interface HullSettings {
  /** Whether gravity and buoyancy act on it. Otherwise it stays where it is until it is steered. */
  floats?: boolean;
  handling?: Partial<Handling>;
  /** Seconds until it goes by itself. */
  lifetime?: number;
  /** False keeps it in memory with no player near. */
  unloads?: boolean;
}

export const HULL_SETTINGS = ["floats", "handling", "lifetime", "unloads"];
export const ATTITUDE = ["yaw", "pitch", "roll"];

export interface DriveOptions {
  /** In the world. Zero by default. */
  velocity?: ReadonlyVec3;
  /** The yaw rate. */
  turn?: number;
  /** A further angular velocity about the world's axes, to pitch and roll it. */
  spin?: ReadonlyVec3;
}

/** A place to pass, or a place to stop at for `wait` seconds, heading along `yaw`. */
export type RoutePoint =
  ReadonlyVec3 | { readonly at: ReadonlyVec3; readonly wait?: number; readonly yaw?: number | undefined };

export function checkPlacement(at: ReadonlyVec3, { yaw = 0, pitch = 0, roll = 0 }: Attitude, path: string): Placement {
  const placement = new Placement();
  placement.origin.set(checkVec3(at, `${path}.at`, HULL_LIMIT_BLOCKS));
  placement.setAngles(
    checkNumber(yaw, `${path}.yaw`),
    checkNumber(pitch, `${path}.pitch`),
    checkNumber(roll, `${path}.roll`),
  );
  return placement;
}

export function checkHandling(base: Handling, changes: Partial<Handling>, path: string): Handling {
  return HANDLING_FIELD.check({ ...base, ...checkObject(changes, path) }, path);
}

export function checkLifetimeTicks(seconds: number, path: string): number {
  return seconds === Infinity ? seconds : Math.max(1, toTicks(checkNumber(seconds, path, 0)));
}

export function checkRoute(points: readonly RoutePoint[], path: string): RouteStop[] {
  if (checkList(points, path).length === 0 || points.length > MAX_ROUTE_STOPS)
    expected(path, `1 to ${MAX_ROUTE_STOPS} points`, points);
  return points.map((point, index) => {
    const here = `${path}[${index}]`;
    const {
      at,
      wait = 0,
      yaw,
    }: Partial<RouteStop> = Array.isArray(point)
      ? { at: point as ReadonlyVec3 }
      : checkObject(point as Partial<RouteStop>, here, ["at", "wait", "yaw"]);
    return {
      at: [...checkVec3(at as ReadonlyVec3, here, HULL_LIMIT_BLOCKS)],
      wait: checkNumber(wait, `${here}.wait`, 0, 1e7),
      yaw: yaw === undefined ? undefined : checkNumber(yaw, `${here}.yaw`),
    };
  });
}
