/**
 * The two grids that make geometry exact.
 *
 * Positions and per-tick steps are multiples of 2^-24. Half-widths, heights and block faces are multiples of 2^-11.
 * Within ±2^25 any sum of these needs at most 51 bits, so a double holds it exactly and no comparison needs a margin.
 */
export const POSITION_STEPS_PER_BLOCK = 16_777_216;
export const LATTICE_STEP = 1 / POSITION_STEPS_PER_BLOCK;
export const SHAPE_STEPS_PER_BLOCK = 2048;
/** The world spans this many blocks on either side of the origin, on every axis. */
export const WORLD_LIMIT_BLOCKS = 33_554_432;

export const TICKS_PER_SECOND = 30;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** At this magnitude, neighbouring doubles are 2^-24 apart. */
const SNAP_BIAS = 402_653_184;

/** Rounds to the nearest lattice point. Holds below 2^27, and never returns -0. */
export function snap(blocks: number): number {
  return blocks + SNAP_BIAS - SNAP_BIAS;
}

/** Rounds towards zero, so that a shrinking speed reaches zero and never gains. Never returns -0. */
export function truncate(blocks: number): number {
  return Math.trunc(blocks * POSITION_STEPS_PER_BLOCK) / POSITION_STEPS_PER_BLOCK + 0;
}

/** Rounds a half-width, height or block face down to the shape grid. */
export function floorShape(blocks: number): number {
  return Math.floor(blocks * SHAPE_STEPS_PER_BLOCK) / SHAPE_STEPS_PER_BLOCK;
}

/** Turns a speed in blocks per second into a step per tick on the lattice. */
export function perTick(blocksPerSecond: number): number {
  return snap(blocksPerSecond / TICKS_PER_SECOND);
}

/** The fewest whole ticks that last at least `seconds`, forgiving the rounding in a value such as 0.1. */
export function toTicks(seconds: number): number {
  return Math.max(0, Math.ceil(seconds * TICKS_PER_SECOND - 1e-6));
}

/** Past any real world's age, and low enough that parts of a tick stay exact. */
export const MAX_TICK = 1_000_000_000_000;
