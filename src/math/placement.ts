import { atan2, cos, sin } from "./trigonometry.ts";
import { length3, type ReadonlyVec3, type Vec3 } from "./vector.ts";

/** A unit quaternion. */
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Three numbers that a method changes in place. */
type Point = Float64Array | Vec3;

/** Where a frame is: the position of its origin, and its rotation about that. */
export class Placement {
  readonly origin = new Float64Array(3);
  readonly rotation = Float64Array.of(0, 0, 0, 1);
  /** `rotation` as a matrix, row by row. Call `refresh` after writing `rotation`. */
  readonly matrix = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);

  /** From an origin and then a rotation. */
  static read(numbers: Float64Array, at: number): Placement {
    const placement = new Placement();
    placement.origin.set(numbers.subarray(at, at + 3));
    placement.rotation.set(numbers.subarray(at + 3, at + 7));
    placement.refresh();
    return placement;
  }

  /** Its heading: the turn about the vertical that is left once its tilt is taken out. */
  get yaw(): number {
    const [, y, , w] = this.rotation;
    return atan2(2 * y * w, w * w - y * y);
  }

  copy(other: Placement): void {
    this.origin.set(other.origin);
    this.rotation.set(other.rotation);
    this.matrix.set(other.matrix);
  }

  clone(): Placement {
    const clone = new Placement();
    clone.copy(this);
    return clone;
  }

  equals(other: Placement): boolean {
    for (let part = 0; part < 3; part++) if (this.origin[part] !== other.origin[part]) return false;
    for (let part = 0; part < 4; part++) if (this.rotation[part] !== other.rotation[part]) return false;
    return true;
  }

  /** Rolls about z, then pitches about x, then yaws about y. */
  setAngles(yaw: number, pitch: number, roll: number): void {
    this.rotation.set([0, 0, 0, 1]);
    this.turn(0, 0, roll);
    this.turn(pitch, 0, 0);
    this.turn(0, yaw, 0);
    this.refresh();
  }

  /** Turns about a world axis through the origin, by the vector's length in radians. */
  turn(x: number, y: number, z: number): void {
    const angle = length3(x, y, z);
    if (angle === 0) return;
    const scale = sin(angle / 2) / angle;
    this.compose(x * scale, y * scale, z * scale, cos(angle / 2));
  }

  /** Becomes the placement of `inner` as seen from `outer`. */
  setRelative(inner: Placement, outer: Placement): void {
    const { rotation } = outer;
    this.copy(inner);
    outer.toLocal(this.origin);
    this.compose(-rotation[0], -rotation[1], -rotation[2], rotation[3]);
  }

  /** Becomes the placement that is `share` of the way from one to another. */
  setBetween(from: Placement, to: Placement, share: number): void {
    let alignment = 0;
    for (let part = 0; part < 4; part++) alignment += from.rotation[part] * to.rotation[part];
    for (let part = 0; part < 4; part++) {
      if (part < 3) this.origin[part] = from.origin[part] + share * (to.origin[part] - from.origin[part]);
      this.rotation[part] = (1 - share) * from.rotation[part] + (alignment < 0 ? -share : share) * to.rotation[part];
    }
    this.compose(0, 0, 0, 1);
  }

  /** Applies a further rotation, given as a quaternion, after its own. */
  compose(x: number, y: number, z: number, w: number): void {
    const own = this.rotation;
    const nextX = w * own[0] + x * own[3] + y * own[2] - z * own[1];
    const nextY = w * own[1] - x * own[2] + y * own[3] + z * own[0];
    const nextZ = w * own[2] + x * own[1] - y * own[0] + z * own[3];
    const nextW = w * own[3] - x * own[0] - y * own[1] - z * own[2];
    const length = Math.sqrt(nextX * nextX + nextY * nextY + nextZ * nextZ + nextW * nextW);
    own[0] = nextX / length;
    own[1] = nextY / length;
    own[2] = nextZ / length;
    own[3] = nextW / length;
    this.refresh();
  }

  refresh(): void {
    const { rotation, matrix } = this;
    const x = rotation[0];
    const y = rotation[1];
    const z = rotation[2];
    const w = rotation[3];
    matrix[0] = 1 - 2 * (y * y + z * z);
    matrix[1] = 2 * (x * y - z * w);
    matrix[2] = 2 * (x * z + y * w);
    matrix[3] = 2 * (x * y + z * w);
    matrix[4] = 1 - 2 * (x * x + z * z);
    matrix[5] = 2 * (y * z - x * w);
    matrix[6] = 2 * (x * z - y * w);
    matrix[7] = 2 * (y * z + x * w);
    matrix[8] = 1 - 2 * (x * x + y * y);
  }

  /** Takes a direction from the frame to the world. */
  rotate(point: Point): void {
    const m = this.matrix;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    point[0] = m[0] * x + m[1] * y + m[2] * z;
    point[1] = m[3] * x + m[4] * y + m[5] * z;
    point[2] = m[6] * x + m[7] * y + m[8] * z;
  }

  unrotate(point: Point): void {
    const m = this.matrix;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    point[0] = m[0] * x + m[3] * y + m[6] * z;
    point[1] = m[1] * x + m[4] * y + m[7] * z;
    point[2] = m[2] * x + m[5] * y + m[8] * z;
  }

  toWorld(point: Point): void {
    this.rotate(point);
    for (let axis = 0; axis < 3; axis++) point[axis] += this.origin[axis];
  }

  toLocal(point: Point): void {
    for (let axis = 0; axis < 3; axis++) point[axis] -= this.origin[axis];
    this.unrotate(point);
  }

  worldPoint(local: ReadonlyVec3): Vec3 {
    const point: Vec3 = [local[0], local[1], local[2]];
    this.toWorld(point);
    return point;
  }

  localPoint(world: ReadonlyVec3): Vec3 {
    const point: Vec3 = [world[0], world[1], world[2]];
    this.toLocal(point);
    return point;
  }

  /** Writes into `around` the faces of the smallest world box that holds a box of the frame. */
  enclose(faces: Float64Array, around: Float64Array): void {
    const m = this.matrix;
    for (let axis = 0; axis < 3; axis++) {
      let low = this.origin[axis];
      let high = low;
      for (let from = 0; from < 3; from++) {
        const first = m[3 * axis + from] * faces[from];
        const second = m[3 * axis + from] * faces[from + 3];
        low += Math.min(first, second);
        high += Math.max(first, second);
      }
      around[axis] = low;
      around[axis + 3] = high;
    }
  }
}
