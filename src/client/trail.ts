import type { Placement, Quaternion } from "../math/placement.ts";
import { wrapAngle } from "../math/trigonometry.ts";
import { clamp, distance, type Vec3 } from "../math/vector.ts";
import { BODY } from "../physics/bodies.ts";
import type { Frame } from "../space/frame.ts";
import { PLACE } from "../space/space.ts";
import type { Tables } from "../world/tables.ts";

/** Where to draw an entity, in the world. It is for the picture alone, and never goes back into the simulation. */
export interface Pose {
  position: Vec3;
  yaw: number;
  pitch: number;
}

export interface HullPose {
  position: Vec3;
  rotation: Quaternion;
}

const SAMPLES = 16;
/** x, y, z, yaw, pitch. */
const STRIDE = 5;
/** A longer move in one tick is a teleport, and is not drawn as a journey. */
const TELEPORT_BLOCKS = 8;
/** When frames stop, an entity goes on as it was for this long, and then holds still. */
const MAX_EXTRAPOLATED_TICKS = 4;
/** Hulls are drawn ahead of the entities around them, so a change of frame leaves a gap, which closes over this long. */
const CROSSING_TICKS = 12;
const MAX_CROSSING_BLOCKS = 24;

/** An entity's last few ticks, each in the frame that it was in, for drawing it between them. */
export class Trail {
  newestTick = -1;
  private oldestTick = -1;
  private readonly samples = new Float64Array(SAMPLES * STRIDE);
  private readonly frames: Frame[] = [];
  /** The frame that it was last drawn in and its pose there, and the gap that it is closing. */
  private drawnIn: Frame | undefined;
  private drawnAt: Vec3 = [0, 0, 0];
  private gap: Vec3 = [0, 0, 0];
  private gapTick = -Infinity;

  record({ tick, space, physics }: Tables, slot: number): void {
    const at = (tick % SAMPLES) * STRIDE;
    this.oldestTick = tick === this.newestTick + 1 ? Math.max(this.oldestTick, tick - SAMPLES + 1) : tick;
    this.newestTick = tick;
    this.frames[tick % SAMPLES] = space.frameOf(slot);
    for (let axis = 0; axis < 3; axis++) this.samples[at + axis] = space.places[slot * PLACE.stride + axis];
    this.samples[at + 3] = physics.bodies.rows[slot * BODY.stride + BODY.yaw];
    this.samples[at + 4] = physics.bodies.rows[slot * BODY.stride + BODY.pitch];
  }

  poseAt(fractionalTick: number, placementOf: (frame: Frame) => Placement): Pose {
    const tick = clamp(fractionalTick, this.oldestTick, this.newestTick + MAX_EXTRAPOLATED_TICKS);
    const { frame, local } = this.localPoseAt(tick);
    const placement = placementOf(frame);
    const position = placement.worldPoint(local.position);
    const yaw = wrapAngle(local.yaw + placement.yaw);
    if (this.drawnIn !== undefined && this.drawnIn !== frame) {
      const before = this.withGap(placementOf(this.drawnIn).worldPoint(this.drawnAt), fractionalTick);
      this.gap = position.map((part, axis) => before[axis] - part) as Vec3;
      this.gapTick = distance(before, position) > MAX_CROSSING_BLOCKS ? -Infinity : fractionalTick;
    }
    this.drawnIn = frame;
    this.drawnAt = local.position;
    return { position: this.withGap(position, fractionalTick), yaw, pitch: local.pitch };
  }

  private withGap(position: Vec3, tick: number): Vec3 {
    const left = clamp(1 - (tick - this.gapTick) / CROSSING_TICKS, 0, 1);
    return left === 0 ? position : (position.map((part, axis) => part + left * this.gap[axis]) as Vec3);
  }

  private localPoseAt(tick: number): { frame: Frame; local: Pose } {
    const { samples, frames } = this;
    const first = Math.max(Math.min(Math.floor(tick), this.newestTick - 1), this.oldestTick);
    const second = Math.min(first + 1, this.newestTick);
    const point = (at: number): Vec3 => [0, 1, 2].map((axis) => samples[(at % SAMPLES) * STRIDE + axis]) as Vec3;
    const isJourney =
      frames[first % SAMPLES] === frames[second % SAMPLES] && distance(point(first), point(second)) <= TELEPORT_BLOCKS;
    const base = isJourney || tick < second ? first : second;
    const share = isJourney ? tick - first : 0;
    const from = (base % SAMPLES) * STRIDE;
    const change = (part: number): number => samples[(second % SAMPLES) * STRIDE + part] - samples[from + part];
    const position = [0, 1, 2].map((axis) => samples[from + axis] + share * change(axis)) as Vec3;
    const turned = Math.min(share, 1);
    const local = {
      position,
      yaw: samples[from + 3] + turned * wrapAngle(change(3)),
      pitch: samples[from + 4] + turned * change(4),
    };
    return { frame: frames[base % SAMPLES], local };
  }
}
