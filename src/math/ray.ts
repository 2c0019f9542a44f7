import { length3, type ReadonlyVec3, type Vec3 } from "./vector.ts";

export const MISS = Infinity;
/** Searches widen their ranges by this much so that rounding loses no candidate. `Ray.enter` alone decides a hit. */
export const CULL_MARGIN_BLOCKS = 1e-6;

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

  aim(x: number, y: number, z: number, dx: number, dy: number, dz: number, limit: number): void {
    const scale = 1 / length3(dx, dy, dz);
    this.x = x;
    this.y = y;
    this.z = z;
    // Adding 0 turns -0 into 0, which keeps the sign of an infinite reciprocal known.
    this.dx = dx * scale + 0;
    this.dy = dy * scale + 0;
    this.dz = dz * scale + 0;
    this.perX = 1 / this.dx;
    this.perY = 1 / this.dy;
    this.perZ = 1 / this.dz;
    this.limit = limit;
  }

  /** The distance at which the ray enters a box, or `MISS`. */
  enter(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number): number {
    // On a parallel axis a face through the origin gives NaN. As a near face it passes, and as a far face it fails.
    const backX = this.perX < 0;
    const backY = this.perY < 0;
    const backZ = this.perZ < 0;
    const nearX = ((backX ? maxX : minX) - this.x) * this.perX;
    const nearY = ((backY ? maxY : minY) - this.y) * this.perY;
    const nearZ = ((backZ ? maxZ : minZ) - this.z) * this.perZ;
    const far = Math.min(
      ((backX ? minX : maxX) - this.x) * this.perX,
      ((backY ? minY : maxY) - this.y) * this.perY,
      ((backZ ? minZ : maxZ) - this.z) * this.perZ,
    );
    if (!(far > 0) || nearX > far || nearY > far || nearZ > far) return MISS;
    let near = 0;
    let face = -1;
    if (nearZ >= near) {
      near = nearZ;
      face = backZ ? 5 : 4;
    }
    if (nearX >= near) {
      near = nearX;
      face = backX ? 1 : 0;
    }
    if (nearY >= near) {
      near = nearY;
      face = backY ? 3 : 2;
    }
    if (near > this.limit) return MISS;
    this.face = face;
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
