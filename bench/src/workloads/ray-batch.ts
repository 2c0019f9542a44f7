import { lookDirection, type Random, type Vec3 } from "keelstone";
import { HEIGHT_BLOCKS, type Landscape, SIDE_BLOCKS } from "./landscape.ts";
import { WALKER } from "./walker.ts";

const STRIDE = 6;
const RADIANS_PER_DEGREE = Math.PI / 180;

interface Spread {
  lengthBlocks: number;
  maxPitchDegrees: number;
  startY(x: number, z: number): number;
}

/** Rays that start over any point of the landscape, with any yaw and any pitch up to a limit, all equally likely. */
export class RayBatch {
  readonly count: number;
  readonly lengthBlocks: number;
  /** The ray that `select` chose last. Both sides read it from here, so neither pays for making arrays. */
  readonly from: Vec3 = [0.5, 0.5, 0.5];
  readonly direction: Vec3 = [0.5, 0.5, 0.5];
  private readonly rays: Float64Array;

  constructor(random: Random, count: number, { lengthBlocks, maxPitchDegrees, startY }: Spread) {
    this.count = count;
    this.lengthBlocks = lengthBlocks;
    this.rays = new Float64Array(count * STRIDE);
    for (let ray = 0; ray < count; ray++) {
      const x = random.between(0, SIDE_BLOCKS);
      const z = random.between(0, SIDE_BLOCKS);
      const pitch = random.between(-maxPitchDegrees, maxPitchDegrees) * RADIANS_PER_DEGREE;
      this.rays.set([x, startY(x, z), z, ...lookDirection(random.between(-Math.PI, Math.PI), pitch)], ray * STRIDE);
    }
  }

  select(ray: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.from[axis] = this.rays[ray * STRIDE + axis];
      this.direction[axis] = this.rays[ray * STRIDE + 3 + axis];
    }
  }
}

/** What someone on the ground looks at: 64 blocks from eye height, within 30° of level. */
export function eyeRays(landscape: Landscape, random: Random, count: number): RayBatch {
  const startY = (x: number, z: number): number => landscape.heightAt(x, z) + WALKER.eyeHeight;
  return new RayBatch(random, count, { lengthBlocks: 64, maxPitchDegrees: 30, startY });
}

/** A flier's lines of sight: 256 blocks from between the highest block and y = 64, within 10° of level. */
export function skyRays(landscape: Landscape, random: Random, count: number): RayBatch {
  const startY = (): number => random.between(landscape.top, HEIGHT_BLOCKS);
  return new RayBatch(random, count, { lengthBlocks: 256, maxPitchDegrees: 10, startY });
}
