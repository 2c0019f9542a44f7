import { type ReadonlyVec3, TICKS_PER_SECOND } from "keelstone";
import { meanRunMs } from "../harness/race.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { isInside, type Landscape } from "../workloads/landscape.ts";
import { WALKER } from "../workloads/walker.ts";
import { type March, WALKER_COUNT } from "./march.ts";
import type { OurCrowd } from "./our-crowd.ts";

/** Walls and other walkers slow a crowd down, but not below this share of its speed. */
const MIN_PACE = 0.75;
/** One that walks squarely into a corner may come to rest until its next turn. */
const MAX_ASLEEP_SHARE = 0.01;
/** A little under half a walker's width, which the engine rounds down. */
const FOOT_BLOCKS = WALKER.width / 2 - 0.001;
const ROUNDING_BLOCKS = 1e-6;
/** On a heightfield a walker can be below the top of its column, on the slope that stands for a wall. */
const SLOPE_BLOCKS = 4;

/** Whether a mover keeps wholly out of the blocks, or only near their surface, as Rapier's do. */
export type Footing = "exact" | "rough";

/**
 * No two movers take quite the same path, so each is held to what all must do: no walker is lost or in the ground,
 * and the crowd keeps its pace. Runs one more tick, and returns the mean speed in it, in blocks per second.
 */
export function inspect(march: March, landscape: Landscape, footing: Footing): number {
  const { crowd } = march;
  const starts = Array.from({ length: WALKER_COUNT }, (_, walker) => crowd.positionOf(walker));
  meanRunMs(march, 1);
  let walkedBlocks = 0;
  for (const [walker, start] of starts.entries()) {
    const place = crowd.positionOf(walker);
    const [x, y, z] = place;
    const lowestY = footing === "exact" ? floorUnder(place, landscape) : landscape.heightAt(x, z) - SLOPE_BLOCKS;
    if (!(isInside(x, z) && y >= lowestY - ROUNDING_BLOCKS && y <= landscape.top + 2 * WALKER.height)) {
      throw new WrongAnswer(`${crowd.name}: walker ${walker} is lost or in the ground, at [${place}]`);
    }
    walkedBlocks += Math.hypot(x - start[0], z - start[2]);
  }
  const speed = (walkedBlocks / WALKER_COUNT) * TICKS_PER_SECOND;
  if (speed < MIN_PACE * WALKER.speed) {
    throw new WrongAnswer(`${crowd.name}: expected a mean speed near ${WALKER.speed}, got ${speed}`);
  }
  return speed;
}

/** A body that sleeps or waits costs us next to nothing. Returns the share that is awake. */
export function inspectWakefulness({ entities }: OurCrowd): number {
  const waiting = entities.filter((entity) => entity.waiting).length;
  const asleep = entities.filter((entity) => entity.asleep).length;
  if (waiting > 0 || asleep > MAX_ASLEEP_SHARE * entities.length) {
    throw new WrongAnswer(`Keelstone: ${waiting} walkers are waiting for ground, and ${asleep} are asleep`);
  }
  return 1 - asleep / entities.length;
}

function floorUnder([x, , z]: ReadonlyVec3, landscape: Landscape): number {
  const sides = [-FOOT_BLOCKS, FOOT_BLOCKS];
  return Math.max(...sides.flatMap((east) => sides.map((south) => landscape.heightAt(x + east, z + south))));
}
