import { wrapAngle } from "../math/trigonometry.ts";
import { clamp, length3, type Vec3 } from "../math/vector.ts";
import { BODY } from "../physics/bodies.ts";
import { PLACE } from "../space/space.ts";
import type { Tables } from "../world/tables.ts";

/** Where to draw an entity. It is for the picture alone, and never goes back into the world. */
export interface Pose {
  position: Vec3;
  yaw: number;
  pitch: number;
}

const SAMPLES = 16;
/** x, y, z, yaw, pitch. */
const STRIDE = 5;
/** A longer move in one tick is a teleport, and is not drawn as a journey. */
export const TELEPORT_BLOCKS = 8;

/** An entity's last few ticks, for drawing it between them. */
export class Trail {
  newestTick = -1;
  private oldestTick = -1;
  private readonly samples = new Float64Array(SAMPLES * STRIDE);

  record({ tick, space, physics }: Tables, slot: number): void {
    const at = (tick % SAMPLES) * STRIDE;
    this.oldestTick = tick === this.newestTick + 1 ? Math.max(this.oldestTick, tick - SAMPLES + 1) : tick;
    this.newestTick = tick;
    for (let axis = 0; axis < 3; axis++) this.samples[at + axis] = space.places[slot * PLACE.stride + axis];
    this.samples[at + 3] = physics.bodies.rows[slot * BODY.stride + BODY.yaw];
    this.samples[at + 4] = physics.bodies.rows[slot * BODY.stride + BODY.pitch];
  }

  /** Holds still at either end of what it knows. */
  poseAt(fractionalTick: number): Pose {
    const { samples } = this;
    const tick = clamp(fractionalTick, this.oldestTick, this.newestTick);
    const from = (Math.floor(tick) % SAMPLES) * STRIDE;
    const to = (Math.ceil(tick) % SAMPLES) * STRIDE;
    const change = (part: number): number => samples[to + part] - samples[from + part];
    const share = length3(change(0), change(1), change(2)) > TELEPORT_BLOCKS ? 0 : tick - Math.floor(tick);
    const between = (part: number): number => samples[from + part] + share * change(part);
    const yaw = wrapAngle(samples[from + 3] + share * wrapAngle(change(3)));
    return { position: [between(0), between(1), between(2)], yaw, pitch: between(4) };
  }
}
