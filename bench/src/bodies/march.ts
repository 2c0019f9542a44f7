import { Random, type Vec3 } from "keelstone";
import type { Side } from "../harness/benchmark.ts";
import { type Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { WALKER } from "../workloads/walker.ts";
import type { Crowd } from "./crowd.ts";

export const WALKER_COUNT = 10_000;
const TICKS_PER_HEADING = 64;
/** A walker covers 9.2 blocks on one heading, so one that turns inwards here stays clear of the rim. */
const RIM_BLOCKS = 14;

/** Where the walkers start: each in the middle of a column of its own. */
export function startingPlaces(landscape: Landscape, seed: number): Vec3[] {
  const random = new Random(seed + 1);
  const places = new Map<number, Vec3>();
  const coordinate = (): number => random.int(RIM_BLOCKS / 2, SIDE_BLOCKS - 1 - RIM_BLOCKS / 2);
  while (places.size < WALKER_COUNT) {
    const [x, z] = [coordinate(), coordinate()];
    places.set(z * SIDE_BLOCKS + x, [x + 0.5, landscape.heightAt(x, z), z + 0.5]);
  }
  return [...places.values()];
}

/** Keeps a crowd walking. In each tick one walker in 64 turns: choosing its heading is not timed, and setting it is. */
export class March<Walkers extends Crowd = Crowd> implements Side {
  readonly crowd: Walkers;
  private readonly random: Random;
  private readonly velocities = new Float64Array(2 * WALKER_COUNT);
  private firstTurning = 0;

  constructor(crowd: Walkers, seed: number) {
    this.crowd = crowd;
    this.random = new Random(seed + 2);
    for (let walker = 0; walker < WALKER_COUNT; walker++) {
      this.chooseHeading(walker);
      this.steer(walker);
    }
  }

  before(): void {
    this.firstTurning = (this.firstTurning + 1) % TICKS_PER_HEADING;
    for (let walker = this.firstTurning; walker < WALKER_COUNT; walker += TICKS_PER_HEADING) this.chooseHeading(walker);
  }

  run(): void {
    this.turn();
    this.crowd.tick();
  }

  /** Sets the headings that `before` chose. */
  turn(): void {
    for (let walker = this.firstTurning; walker < WALKER_COUNT; walker += TICKS_PER_HEADING) this.steer(walker);
  }

  private chooseHeading(walker: number): void {
    const [x, , z] = this.crowd.positionOf(walker);
    const heading = this.random.between(-Math.PI, Math.PI);
    this.velocities[2 * walker] = inwards(WALKER.speed * Math.cos(heading), x);
    this.velocities[2 * walker + 1] = inwards(WALKER.speed * Math.sin(heading), z);
  }

  private steer(walker: number): void {
    this.crowd.steer(walker, this.velocities[2 * walker], this.velocities[2 * walker + 1]);
  }
}

function inwards(velocity: number, coordinate: number): number {
  if (coordinate < RIM_BLOCKS) return Math.abs(velocity);
  return coordinate > SIDE_BLOCKS - RIM_BLOCKS ? -Math.abs(velocity) : velocity;
}
