import type { ReadonlyVec3 } from "keelstone";

/** One implementation of many walkers, which are numbered from 0. */
export interface Crowd {
  readonly name: string;
  /** Sets the velocity that a walker keeps trying for, in blocks per second. */
  steer(walker: number, x: number, z: number): void;
  tick(): void;
  /** The centre of its feet. */
  positionOf(walker: number): ReadonlyVec3;
}
