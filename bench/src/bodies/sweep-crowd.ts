import { type ReadonlyVec3, TICKS_PER_SECOND, type Vec3 } from "keelstone";
import sweep, { type SweptBox } from "voxel-aabb-sweep";
import type { VoxelLookup } from "../workloads/voxel-lookup.ts";
import { WALKER } from "../workloads/walker.ts";
import type { Crowd } from "./crowd.ts";

const HALF_WIDTH = WALKER.width / 2;
const GRAVITY_PER_TICK = WALKER.gravity / TICKS_PER_SECOND / TICKS_PER_SECOND;

class SweptWalker implements SweptBox {
  readonly base: Vec3;
  readonly max: Vec3;
  /** In blocks per tick. */
  readonly step: Vec3 = [0.5, 0, 0.5];

  constructor([x, y, z]: ReadonlyVec3) {
    this.base = [x - HALF_WIDTH, y, z - HALF_WIDTH];
    this.max = [x + HALF_WIDTH, y + WALKER.height, z + HALF_WIDTH];
  }

  translate(by: number[]): void {
    for (let axis = 0; axis < 3; axis++) {
      this.base[axis] += by[axis];
      this.max[axis] += by[axis];
    }
  }
}

/**
 * The least walker that voxel-aabb-sweep can carry: one sliding sweep a tick, and three more to climb a ledge. It has
 * no acceleration, no index and no events.
 */
export class SweepCrowd implements Crowd {
  readonly name = "voxel-aabb-sweep 0.5";
  private readonly voxelAt: VoxelLookup;
  private readonly walkers: SweptWalker[];
  /** What walls took from the last sweep, on x and z. */
  private readonly denied: Vec3 = [0.5, 0, 0.5];
  private readonly vertical: Vec3 = [0, 0.5, 0];
  private hasLanded = false;

  constructor(voxelAt: VoxelLookup, places: readonly ReadonlyVec3[]) {
    this.voxelAt = voxelAt;
    this.walkers = places.map((place) => new SweptWalker(place));
  }

  steer(walker: number, x: number, z: number): void {
    const { step } = this.walkers[walker];
    step[0] = x / TICKS_PER_SECOND;
    step[2] = z / TICKS_PER_SECOND;
  }

  tick(): void {
    const { denied } = this;
    for (const walker of this.walkers) {
      walker.step[1] -= GRAVITY_PER_TICK;
      this.hasLanded = false;
      denied[0] = 0;
      denied[2] = 0;
      sweep(this.voxelAt, walker, walker.step, this.slide);
      if (!this.hasLanded) continue;
      walker.step[1] = 0;
      if (denied[0] !== 0 || denied[2] !== 0) this.climb(walker);
    }
  }

  positionOf(walker: number): ReadonlyVec3 {
    const [x, y, z] = this.walkers[walker].base;
    return [x + HALF_WIDTH, y, z + HALF_WIDTH];
  }

  private climb(walker: SweptWalker): void {
    this.vertical[1] = WALKER.stepHeight;
    this.vertical[1] = -sweep(this.voxelAt, walker, this.vertical, stop);
    sweep(this.voxelAt, walker, this.denied, this.slide);
    sweep(this.voxelAt, walker, this.vertical, stop);
  }

  private readonly slide = (_distance: number, axis: number, sign: number, left: number[]): boolean => {
    if (axis === 1) this.hasLanded = sign < 0;
    else this.denied[axis] = left[axis];
    left[axis] = 0;
    return false;
  };
}

function stop(): boolean {
  return true;
}
