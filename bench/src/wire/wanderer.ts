import { type Entity, type Random, type ReadonlyVec3, TICKS_PER_SECOND, wrapAngle } from "keelstone";
import type { LightBot } from "keelstone/testing";
import { WALKER } from "../workloads/walker.ts";
import { FIELD_BLOCKS, type TraceName } from "./trace.ts";

/** Turns and jumps come at random, once in 2 s on average. */
const CHANCE_PER_TICK = 1 / (2 * TICKS_PER_SECOND);
const YAW_JITTER_RADIANS = 0.1;
const PACE_JITTER = 0.05;
/** A stick leans no further than 1, so that stands for the fastest pace. */
export const TOP_PACE = 1 + PACE_JITTER;

/** Decides how one entity moves. In `walk` it goes straight and turns. In `hard` it wavers in every tick, and jumps. */
export class Wanderer {
  yaw: number;
  /** As a share of walking speed. */
  pace = 1;
  jumps = false;
  private readonly trace: TraceName;
  private readonly random: Random;

  constructor(trace: TraceName, random: Random) {
    this.trace = trace;
    this.random = random;
    this.yaw = random.between(-Math.PI, Math.PI);
  }

  decide([x, , z]: ReadonlyVec3): void {
    const { random } = this;
    const isDue = random.next() < CHANCE_PER_TICK;
    if (this.trace === "hard") {
      this.yaw = wrapAngle(this.yaw + random.between(-YAW_JITTER_RADIANS, YAW_JITTER_RADIANS));
      this.pace = 1 + random.between(-PACE_JITTER, PACE_JITTER);
      this.jumps = isDue;
    } else if (isDue) this.yaw = random.between(-Math.PI, Math.PI);
    if (isLeaving(x, -Math.sin(this.yaw))) this.yaw = -this.yaw;
    if (isLeaving(z, -Math.cos(this.yaw))) this.yaw = wrapAngle(Math.PI - this.yaw);
  }
}

function isLeaving(coordinate: number, direction: number): boolean {
  return direction < 0 ? coordinate < 0 : coordinate > FIELD_BLOCKS;
}

export function play(client: LightBot["client"], { yaw, pace, jumps }: Wanderer): void {
  client.look(yaw);
  client.steer(0, pace / TOP_PACE);
  if (jumps) client.press("jump");
  else client.release("jump");
}

export function steer(entity: Entity, { yaw, pace, jumps }: Wanderer): void {
  entity.walk([-Math.sin(yaw) * pace * WALKER.speed, -Math.cos(yaw) * pace * WALKER.speed]);
  if (jumps) entity.jump();
}
