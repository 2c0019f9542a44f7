import { Placement } from "../math/placement.ts";
import { turnedBoxesOverlap } from "../math/turned-boxes.ts";
import { gap, type ReadonlyVec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import type { RegionSearch } from "../space/region-search.ts";

/** A shape to search, which can be seen from any frame. */
export interface Region {
  /** Switches to a frame, and writes the faces of a box there that holds the shape. */
  enter(frame: Frame, around: Float64Array): void;
  /** Finishes setting up a search whose region `enter` wrote. Returns whether all that it finds will meet the shape. */
  aim(search: RegionSearch): boolean;
  /** A box of that frame meets the shape if its measure is at most `limit`. For a sphere it is the squared distance. */
  readonly limit: number;
  measure(faces: Float64Array): number;
}

/** A box around a sphere is a hair larger, so that rounding cannot cut off what the sphere touches. */
const SPARE_BLOCKS = 1e-6;
/** Boxes of two frames that overlap by less than this are only touching. Bodies rest on other grids no deeper. */
const TOUCH_BLOCKS = 1 / 4096;

export class SphereRegion implements Region {
  readonly centre = new Float64Array(3);
  radius = 0;
  limit = 0;
  private readonly local = new Float64Array(3);

  enter(frame: Frame, around: Float64Array): void {
    const { centre, local } = this;
    this.limit = this.radius * this.radius;
    local[0] = centre[0];
    local[1] = centre[1];
    local[2] = centre[2];
    if (frame.isHull) frame.now.toLocal(local);
    this.surround(this.radius + SPARE_BLOCKS, around);
  }

  aim(search: RegionSearch): boolean {
    this.surround(0, search.region);
    search.radius = this.radius;
    return true;
  }

  measure(faces: Float64Array): number {
    const x = gap(this.local[0], faces[0], faces[3]);
    const y = gap(this.local[1], faces[1], faces[4]);
    const z = gap(this.local[2], faces[2], faces[5]);
    return x * x + y * y + z * z;
  }

  /** Writes the faces of the cube that reaches this far from the centre. */
  private surround(reach: number, around: Float64Array): void {
    const { local } = this;
    around[0] = local[0] - reach;
    around[1] = local[1] - reach;
    around[2] = local[2] - reach;
    around[3] = local[0] + reach;
    around[4] = local[1] + reach;
    around[5] = local[2] + reach;
  }
}

export class BoxRegion implements Region {
  readonly limit = 0;
  private readonly faces = new Float64Array(6);
  private readonly relative = new Placement();
  private home: Frame | undefined;
  private isAtHome = true;

  set(min: ReadonlyVec3, max: ReadonlyVec3, home: Frame): void {
    for (let axis = 0; axis < 3; axis++) {
      this.faces[axis] = min[axis];
      this.faces[axis + 3] = max[axis];
    }
    this.home = home;
  }

  enter(frame: Frame, around: Float64Array): void {
    this.isAtHome = frame === this.home;
    if (this.isAtHome) for (let side = 0; side < 6; side++) around[side] = this.faces[side];
    else {
      this.relative.setRelative((this.home as Frame).now, frame.now);
      this.relative.enclose(this.faces, around);
    }
  }

  aim(search: RegionSearch): boolean {
    search.radius = 0;
    return false;
  }

  measure(faces: Float64Array): number {
    const own = this.faces;
    if (!this.isAtHome) return turnedBoxesOverlap(own, 0, faces, 0, this.relative, TOUCH_BLOCKS) ? 0 : Infinity;
    for (let axis = 0; axis < 3; axis++)
      if (faces[axis] >= own[axis + 3] || faces[axis + 3] <= own[axis]) return Infinity;
    return 0;
  }
}
