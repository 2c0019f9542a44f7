/** x, y, z. Y is up, and the axes are right-handed. */
export type Vec3 = [x: number, y: number, z: number];
export type ReadonlyVec3 = readonly [x: number, y: number, z: number];

/** A box aligned to the axes of its frame. */
export interface Box {
  min: Vec3;
  max: Vec3;
}

export function length3(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function distance(a: ReadonlyVec3, b: ReadonlyVec3): number {
  return length3(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** How far `value` lies outside `min..max`, or 0 inside. */
export function gap(value: number, min: number, max: number): number {
  return apart(value, value, min, max);
}

/** How far apart two ranges are, or 0 if they meet. Adding a number to its size is exact, and takes no branch. */
export function apart(low: number, high: number, min: number, max: number): number {
  return (min - high + Math.abs(min - high) + (low - max + Math.abs(low - max))) / 2;
}

/** To the nearest point of the box. */
export function distanceTo([x, y, z]: ReadonlyVec3, { min, max }: Box): number {
  return length3(gap(x, min[0], max[0]), gap(y, min[1], max[1]), gap(z, min[2], max[2]));
}
