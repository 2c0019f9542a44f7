import type { Placement, Quaternion } from "../math/placement.ts";
import { wrapAngle } from "../math/trigonometry.ts";
import { clamp, distance, type Vec3 } from "../math/vector.ts";
import { BODY } from "../physics/bodies.ts";
import type { Frame } from "../space/frame.ts";
import { blendRows, TELEPORT_BLOCKS, WAS } from "../space/history.ts";
import { PLACE } from "../space/space.ts";
import type { Tables } from "../world/tables.ts";
import { type Footing, HANDOVER_TICKS, Handover } from "./handover.ts";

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

export const TRAIL_TICKS = 16;
/** A sample is a `WAS` row, and then these. */
const YAW = WAS.stride;
const PITCH = YAW + 1;
const STRIDE = PITCH + 1;
/** When frames stop, an entity goes on as it was for this long, and then holds still. */
const MAX_EXTRAPOLATED_TICKS = 4;

/** An entity's last few ticks, each in the frame that it was in, for drawing it between them. */
export class Trail {
  newestTick = -1;
  oldestTick = -1;
  /** The samples after this tick only repeat it, as its stream has not stepped since. */
  private freshTick = -1;
  private readonly samples = new Float64Array(TRAIL_TICKS * STRIDE);
  private readonly frames: Frame[] = [];
  /** The newest sample's x, y, z and yaw in the world. */
  private readonly inWorld = new Float64Array(4);
  /** Oldest first. */
  private readonly handovers: Handover[] = [];

  /** Call while the replica's hulls are where the server has them. */
  record({ tick, space, physics }: Tables, slot: number, isFresh: boolean): void {
    const { samples, inWorld, handovers } = this;
    const at = (tick % TRAIL_TICKS) * STRIDE;
    const frame = space.frameOf(slot);
    const follows = this.newestTick >= 0 && tick === this.newestTick + 1;
    this.oldestTick = follows ? Math.max(this.oldestTick, tick - TRAIL_TICKS + 1) : tick;
    this.newestTick = tick;
    this.frames[tick % TRAIL_TICKS] = frame;
    for (let axis = 0; axis < 3; axis++) samples[at + axis] = space.places[slot * PLACE.stride + axis];
    samples[at + WAS.height] = space.heightOf(slot);
    samples[at + WAS.frame] = frame.id;
    samples[at + YAW] = physics.bodies.rows[slot * BODY.stride + BODY.yaw];
    samples[at + PITCH] = physics.bodies.rows[slot * BODY.stride + BODY.pitch];
    if (isFresh && tick > this.freshTick + 1 && this.freshTick >= this.oldestTick) this.fillGap();
    if (isFresh) this.freshTick = tick;
    if (follows && frame !== this.frames[(tick - 1) % TRAIL_TICKS]) this.noteHandover(frame);
    while (handovers.length > 0 && handovers[0].tick + HANDOVER_TICKS < this.oldestTick) handovers.shift();
    for (let part = 0; part < 4; part++) inWorld[part] = samples[at + (part < 3 ? part : YAW)];
    if (!frame.isHull) return;
    frame.now.toWorld(inWorld);
    inWorld[3] += frame.now.yaw;
  }

  /** Writes where the server had it, as `History.colliderAt` does. */
  colliderAt(tick: number, out: Float64Array): boolean {
    const first = Math.floor(tick);
    if (first < this.oldestTick || first > this.newestTick) return false;
    const second = Math.min(first + 1, this.newestTick);
    blendRows(
      this.samples,
      (first % TRAIL_TICKS) * STRIDE,
      this.samples,
      (second % TRAIL_TICKS) * STRIDE,
      tick - first,
      out,
    );
    return true;
  }

  poseAt(fractionalTick: number, placementOf: (frame: Frame) => Placement): Pose {
    const tick = clamp(fractionalTick, this.oldestTick, this.newestTick + MAX_EXTRAPOLATED_TICKS);
    const first = Math.max(Math.min(Math.floor(tick), this.newestTick - 1), this.oldestTick);
    const second = Math.min(first + 1, this.newestTick);
    let from = this.handovers.find((handover) => handover.tick === first)?.to ?? this.footingAt(first);
    let to = this.footingAt(second);
    if (from.frame !== to.frame || distance(from.position, to.position) > TELEPORT_BLOCKS) {
      from = tick < second ? from : to;
      to = from;
    }
    const share = tick - first;
    const turned = Math.min(share, 1);
    const placement = placementOf(to.frame);
    const local = from.position.map((part, axis) => part + share * (to.position[axis] - part)) as Vec3;
    const pose = {
      position: placement.worldPoint(local),
      yaw: wrapAngle(from.yaw + turned * wrapAngle(to.yaw - from.yaw) + placement.yaw),
      pitch: this.pitchAt(first) + turned * (this.pitchAt(second) - this.pitchAt(first)),
    };
    for (const handover of this.handovers) handover.apply(pose, Math.max(tick, fractionalTick), placementOf);
    return pose;
  }

  /** Puts the repeated samples on the line from the last fresh one to the newest. */
  private fillGap(): void {
    const { samples, freshTick, newestTick } = this;
    const from = this.footingAt(freshTick);
    const to = this.footingAt(newestTick);
    if (from.frame !== to.frame || distance(from.position, to.position) > TELEPORT_BLOCKS) return;
    for (let tick = freshTick + 1; tick < newestTick; tick++) {
      const at = (tick % TRAIL_TICKS) * STRIDE;
      const share = (tick - freshTick) / (newestTick - freshTick);
      for (let axis = 0; axis < 3; axis++) samples[at + axis] += share * (to.position[axis] - from.position[axis]);
      samples[at + YAW] += share * wrapAngle(to.yaw - from.yaw);
      samples[at + PITCH] += share * (this.pitchAt(newestTick) - this.pitchAt(freshTick));
    }
  }

  /** `inWorld` still holds the tick before the newest. */
  private noteHandover(frame: Frame): void {
    const [x, y, z, yaw] = this.inWorld;
    const tick = this.newestTick - 1;
    const to = { frame, position: frame.before.localPoint([x, y, z]), yaw: yaw - frame.before.yaw };
    if (distance(to.position, this.footingAt(this.newestTick).position) > TELEPORT_BLOCKS) return;
    this.handovers.push(new Handover(tick, this.footingAt(tick), to));
  }

  private footingAt(tick: number): Footing {
    const { samples } = this;
    const at = (tick % TRAIL_TICKS) * STRIDE;
    const position: Vec3 = [samples[at], samples[at + 1], samples[at + 2]];
    return { frame: this.frames[tick % TRAIL_TICKS], position, yaw: samples[at + YAW] };
  }

  private pitchAt(tick: number): number {
    return this.samples[(tick % TRAIL_TICKS) * STRIDE + PITCH];
  }
}
