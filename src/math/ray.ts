import type { Placement } from "./placement.ts";
import type { ReadonlyVec3, Vec3 } from "./vector.ts";

export const MAX_RAY_BLOCKS = 65_536;
/** A ray may start well outside the world. */
export const MAX_ORIGIN_BLOCKS = 134_217_728;
export const MISS = Infinity;
/** Searches widen their ranges by this much so that rounding loses no candidate. `Ray.enter` alone decides a hit. */
export const CULL_MARGIN_BLOCKS = 1e-6;

/**
 * The distances to each face of a box, and then 0 for where the ray starts. With a buffer of its own it
 * lies outside the heap, so V8 can build its address into the code.
 */
const along = new Float64Array(new ArrayBuffer(7 * 8));

/**
 * A ray, and the one test that says whether it hits a box.
 *
 * A ray that runs exactly along a face is inside the box at its low faces and outside at its high ones, as cells
 * are. One that grazes an edge hits, so nothing slips between two blocks that touch. One that starts on a face and
 * leaves it does not.
 */
export class Ray {
  x = 0;
  y = 0;
  z = 0;
  /** The direction, of length 1. */
  dx = 0;
  dy = 0;
  dz = 0;
  /** Distance along the ray for each block along an axis. */
  perX = 0;
  perY = 0;
  perZ = 0;
  /** Hits beyond this distance do not count. A search for the first hit shortens it as it goes. */
  limit = 0;
  /** The face of the last hit: 0 to 5 for -x, +x, -y, +y, -z, +z, or -1 if the ray began inside. */
  face = -1;

  /** Returns false for anything but a ray within the limits. It calls nothing, as a short cast costs little more. */
  aim(from: ReadonlyVec3, direction: ReadonlyVec3, limit: number): boolean {
    if (from?.length !== 3 || direction?.length !== 3 || typeof limit !== "number") return false;
    const x = from[0];
    const y = from[1];
    const z = from[2];
    const dx = direction[0];
    const dy = direction[1];
    const dz = direction[2];
    if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number") return false;
    if (typeof dx !== "number" || typeof dy !== "number" || typeof dz !== "number") return false;
    const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const scale = 1 / length;
    this.x = x;
    this.y = y;
    this.z = z;
    // Adding 0 turns -0 into 0, which keeps the sign of an infinite reciprocal known.
    this.dx = dx * scale + 0;
    this.dy = dy * scale + 0;
    this.dz = dz * scale + 0;
    this.perX = 1 / (dx * scale + 0);
    this.perY = 1 / (dy * scale + 0);
    this.perZ = 1 / (dz * scale + 0);
    this.limit = limit;
    const isNear =
      Math.abs(x) <= MAX_ORIGIN_BLOCKS && Math.abs(y) <= MAX_ORIGIN_BLOCKS && Math.abs(z) <= MAX_ORIGIN_BLOCKS;
    return isNear && length > 1e-100 && length < 1e100 && limit >= 0 && limit <= MAX_RAY_BLOCKS;
  }

  /** Becomes a ray of the world as it is in a frame, from `skipped` blocks along it. */
  aimWithin(placement: Placement, ray: Ray, skipped = 0): void {
    const direction: Vec3 = [ray.dx, ray.dy, ray.dz];
    placement.unrotate(direction);
    this.aim(placement.localPoint(ray.pointAt(skipped)), direction, ray.limit - skipped);
  }

  /** The distance at which the ray enters a box, or `MISS`. */
  enter(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): number {
    along[0] = (minX - this.x) * this.perX;
    along[1] = (maxX - this.x) * this.perX;
    along[2] = (minY - this.y) * this.perY;
    along[3] = (maxY - this.y) * this.perY;
    along[4] = (minZ - this.z) * this.perZ;
    along[5] = (maxZ - this.z) * this.perZ;
    return this.enterFaces();
  }

  /** Kept apart so that `enter` is small enough to inline. A call would put each of its six numbers on the heap. */
  private enterFaces(): number {
    // Faces are picked by index and results joined by bits, because branches here could not be predicted.
    const backX = +(this.perX < 0);
    const backY = +(this.perY < 0);
    const backZ = +(this.perZ < 0);
    const farX = along[1 - backX];
    const farY = along[3 - backY];
    const farZ = along[5 - backZ];
    // On a parallel axis a face through the origin gives NaN. As a near face it passes, and as a far face it fails.
    let face = 6;
    face += (4 + backZ - face) & (0 - +(along[4 + backZ] >= 0));
    face += (backX - face) & (0 - +(along[backX] >= along[face]));
    face += (2 + backY - face) & (0 - +(along[2 + backY] >= along[face]));
    const near = along[face];
    const leavesAfter = +(farX >= near) & +(farY >= near) & +(farZ >= near);
    if ((leavesAfter & +(farX > 0) & +(farY > 0) & +(farZ > 0) & +(near <= this.limit)) === 0) return MISS;
    this.face = face === 6 ? -1 : face;
    return near + 0;
  }

  pointAt(distance: number): Vec3 {
    return [this.x + this.dx * distance, this.y + this.dy * distance, this.z + this.dz * distance];
  }
}

/** The outward direction of each face, at its number in `Ray.face` plus 1. Zeros stand for a ray that began inside. */
export const FACE_NORMALS: readonly ReadonlyVec3[] = [-1, 0, 1, 2, 3, 4, 5].map((face) => {
  const along = (axis: number): number => (face >> 1 === axis ? 2 * (face & 1) - 1 : 0);
  return Object.freeze([along(0), along(1), along(2)] as const);
});
