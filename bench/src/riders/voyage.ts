import { Random, TICKS_PER_SECOND } from "keelstone";
import type { Side } from "../harness/benchmark.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { WALKER } from "../workloads/walker.ts";
import { DECK, type Passengers, sail } from "./deck.ts";

const TICKS_PER_HEADING = 64;
/** A walker this near the rail turns inwards. Those from further in still reach it. */
const RIM_BLOCKS = 6;
/** Rapier's bodies sink into a deck a little, and ride up on each other. */
const FOOTING_BLOCKS = 0.5;
const LEAST_SPEED_SHARE = 0.6;

/** Keeps hulls sailing and their riders walking. One walker in 64 turns in each tick, as on land. */
export class Voyage implements Side {
  readonly passengers: Passengers;
  private readonly count: number;
  private readonly random: Random;
  private readonly velocities: Float64Array;
  private tick = 0;

  constructor(passengers: Passengers, count: number, seed: number) {
    this.passengers = passengers;
    this.count = count;
    this.random = new Random(seed + 2);
    this.velocities = new Float64Array(2 * count);
    for (let walker = 0; walker < count; walker++) {
      this.chooseHeading(walker);
      this.steer(walker);
    }
  }

  before(): void {
    for (let walker = ++this.tick % TICKS_PER_HEADING; walker < this.count; walker += TICKS_PER_HEADING)
      this.chooseHeading(walker);
  }

  run(): void {
    for (let walker = this.tick % TICKS_PER_HEADING; walker < this.count; walker += TICKS_PER_HEADING)
      this.steer(walker);
    sail(this.passengers, this.tick);
    this.passengers.tick();
  }

  /** Runs one more tick, and returns the walkers' mean speed over the deck. Throws if any is lost or they are stuck. */
  inspect(): number {
    const { passengers, count } = this;
    const starts = Array.from({ length: count }, (_, walker) => passengers.positionOf(walker));
    this.before();
    this.run();
    let blocks = 0;
    for (const [walker, start] of starts.entries()) {
      const [x, y, z] = passengers.positionOf(walker);
      const isOnDeck = Math.max(Math.abs(x), Math.abs(z)) < DECK.halfBlocks && Math.abs(y) < FOOTING_BLOCKS;
      if (!isOnDeck) throw new WrongAnswer(`${passengers.name}: walker ${walker} is off the deck, at ${[x, y, z]}`);
      blocks += Math.hypot(x - start[0], z - start[2]);
    }
    const speed = (blocks / count) * TICKS_PER_SECOND;
    if (speed < LEAST_SPEED_SHARE * WALKER.speed)
      throw new WrongAnswer(`${passengers.name}: the walkers make only ${speed} blocks/s`);
    return speed;
  }

  private chooseHeading(walker: number): void {
    const [x, , z] = this.passengers.positionOf(walker);
    const heading = this.random.between(-Math.PI, Math.PI);
    this.velocities[2 * walker] = inwards(WALKER.speed * Math.cos(heading), x);
    this.velocities[2 * walker + 1] = inwards(WALKER.speed * Math.sin(heading), z);
  }

  private steer(walker: number): void {
    this.passengers.steer(walker, this.velocities[2 * walker], this.velocities[2 * walker + 1]);
  }
}

function inwards(velocity: number, coordinate: number): number {
  return Math.abs(coordinate) > DECK.halfBlocks - RIM_BLOCKS ? -Math.sign(coordinate) * Math.abs(velocity) : velocity;
}
