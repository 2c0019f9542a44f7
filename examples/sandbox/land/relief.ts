import type { Noise, ReadonlyVec3 } from "keelstone";
import { CAVE, QUAY_Z, ROAD, SEA_LEVEL, TOWN_LEVEL, TOWNS } from "../places.ts";

export const ROAD_HALF_WIDTH = 2.4;
export const TRAIL_HALF_WIDTH = 1.4;
/** A town's level ground reaches this far east and west of its centre, and this far south. */
export const [TOWN_HALF_WIDTH, TOWN_SOUTH] = [38, 30];

const HARBOUR_FLOOR = SEA_LEVEL - 5;
const CRAG = { x: 70, z: 70, radius: 21, height: 33 };

/** 0 at `from` and 1 at `to`, with an easy start and end. */
export function ramp(value: number, from: number, to: number): number {
  const part = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return part * part * (3 - 2 * part);
}

function blend(from: number, to: number, part: number): number {
  return from + (to - from) * part;
}

function length(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

function outside(x: number, z: number, minX: number, minZ: number, maxX: number, maxZ: number): number {
  return length(Math.max(minX - x, 0, x - maxX), Math.max(minZ - z, 0, z - maxZ));
}

/** How far the middle of a column is from a path, and the path's height at its nearest. */
export function nearestOn(path: readonly ReadonlyVec3[], x: number, z: number): { away: number; y: number } {
  const nearest = { away: Infinity, y: 0 };
  for (let leg = 1; leg < path.length; leg++) {
    const [from, to] = [path[leg - 1], path[leg]];
    const [east, south] = [to[0] - from[0], to[2] - from[2]];
    const [offsetX, offsetZ] = [x + 0.5 - from[0], z + 0.5 - from[2]];
    const part = Math.min(1, Math.max(0, (offsetX * east + offsetZ * south) / (east * east + south * south)));
    const away = length(offsetX - part * east, offsetZ - part * south);
    if (away >= nearest.away) continue;
    nearest.away = away;
    nearest.y = blend(from[1], to[1], part);
  }
  return nearest;
}

/** 1 along the coast that the towns share, and 0 in the wilds, which the seed alone shapes. */
export function homeliness(x: number, z: number): number {
  return ramp(outside(x, z, -130, -130, 370, 190), 160, 0);
}

/** Whether any town, road or crag is near enough to matter. */
export function isSettled(x: number, z: number): boolean {
  return x > -70 && x < 310 && z > -70 && z < 110;
}

export function fromTown(x: number, z: number): number {
  const [east] = TOWNS[x < 120 ? 0 : 1].centre;
  return outside(x - east, z, -TOWN_HALF_WIDTH, QUAY_Z, TOWN_HALF_WIDTH, TOWN_SOUTH);
}

export function fromCrag(x: number, z: number): number {
  return length(x - CRAG.x, z - CRAG.z) - CRAG.radius;
}

function wildHeight(x: number, z: number, noise: Noise): number {
  const home = homeliness(x, z);
  const coast = Math.max(-1, Math.min(1, (z + 20 + 7 * noise(x, 0, 80)) / 44));
  const land = blend(Math.max(-1, Math.min(1, 2.2 * noise(x, z, 640) + 0.5 * noise(x, z, 150) + 0.3)), coast, home);
  const ripple = noise(x, z, 29);
  if (land < 0) return SEA_LEVEL + 0.5 + land * (10 + 1.5 * ripple);
  const hills = 6 + 4.5 * noise(x, z, 96) + 1.2 * ripple;
  const range = blend(ramp(noise(x, z, 420), 0.15, 0.7), ramp(z, 62, 135), home);
  const peaks = range === 0 ? 0 : range * (42 - 26 * Math.abs(noise(x, z, 130)) + 4 * noise(x, z, 37) + ripple);
  return SEA_LEVEL + 0.5 + land * (3 + land * (hills + peaks));
}

export function heightAt(x: number, z: number, noise: Noise): number {
  let height = wildHeight(x, z, noise);
  if (!isSettled(x, z)) return height;
  const road = nearestOn(ROAD, x, z);
  height = blend(height, road.y, ramp(road.away, 16, ROAD_HALF_WIDTH + 1));
  height = blend(height, TOWN_LEVEL + 0.5, ramp(fromTown(x, z), 26, 0));
  const crag = ramp(fromCrag(x, z) + 2 * noise(x, z, 13), 9, 0);
  height = Math.max(height, blend(height, CRAG.height + 2 * noise(x, z, 21), crag));
  const trail = nearestOn(CAVE.trail, x, z);
  height = blend(height, trail.y + 0.5, ramp(trail.away, blend(12, 5, ramp(z, 32, 42)), TRAIL_HALF_WIDTH + 1));
  if (z >= QUAY_Z) return height;
  const aside = Math.abs(x - TOWNS[x < 120 ? 0 : 1].centre[0]);
  return Math.min(height, blend(height, HARBOUR_FLOOR, ramp(aside, TOWN_HALF_WIDTH + 2, 24)));
}
