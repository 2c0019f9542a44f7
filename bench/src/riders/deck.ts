import { Random, type ReadonlyVec3, TICKS_PER_SECOND, type Vec3 } from "keelstone";
import type { Crowd } from "../bodies/crowd.ts";

/** A square deck about the hull's origin, with its top at 0, inside a rail too high to step over. */
export const DECK = { halfBlocks: 16, railBlocks: 2 } as const;
/** Far enough above the ground that only the hull is ever near. */
export const ALTITUDE_BLOCKS = 100;
const SHIP = { speed: 10, turn: 0.2, bobBlocks: 0.5, bobSeconds: 4 } as const;

/** Walkers on hulls. Their velocities and positions are in their hull's frame. */
export interface Passengers extends Crowd {
  /** Sets every hull's velocity and yaw rate. */
  drive(velocity: ReadonlyVec3, turn: number): void;
}

/** Sails in a circle, rising and falling. */
export function sail(passengers: Passengers, tick: number): void {
  const seconds = tick / TICKS_PER_SECOND;
  const heading = SHIP.turn * seconds;
  const swell = (2 * Math.PI) / SHIP.bobSeconds;
  const rise = SHIP.bobBlocks * swell * Math.cos(swell * seconds);
  passengers.drive([-SHIP.speed * Math.sin(heading), rise, -SHIP.speed * Math.cos(heading)], SHIP.turn);
}

/** Where the walkers of one deck start: each in the middle of a cell of its own. */
export function placesOnDeck(count: number, seed: number): Vec3[] {
  const random = new Random(seed + 1);
  const places = new Map<string, Vec3>();
  const coordinate = (): number => random.int(-DECK.halfBlocks, DECK.halfBlocks - 1) + 0.5;
  while (places.size < count) {
    const place: Vec3 = [coordinate(), 0, coordinate()];
    places.set(String(place), place);
  }
  return [...places.values()];
}
