import type { Placement } from "./placement.ts";

const innerHalf = new Float64Array(3);
const outerHalf = new Float64Array(3);
const apart = new Float64Array(3);

/**
 * Whether a box of one frame overlaps a box of another by more than `depth`. `relative` places the inner frame in
 * the outer, and each box is six faces starting at an index. Two boxes are apart exactly if a face's normal, or the
 * cross product of an edge of each, separates them.
 */
export function turnedBoxesOverlap(
  inner: Float64Array,
  innerAt: number,
  outer: Float64Array,
  outerAt: number,
  relative: Placement,
  depth: number,
): boolean {
  const m = relative.matrix;
  for (let axis = 0; axis < 3; axis++) {
    innerHalf[axis] = (inner[innerAt + axis + 3] - inner[innerAt + axis]) / 2;
    outerHalf[axis] = (outer[outerAt + axis + 3] - outer[outerAt + axis]) / 2;
    apart[axis] = inner[innerAt + axis] + innerHalf[axis];
  }
  relative.toWorld(apart);
  for (let axis = 0; axis < 3; axis++) apart[axis] -= outer[outerAt + axis] + outerHalf[axis];

  for (let a = 0; a < 3; a++) {
    let outerReach = outerHalf[a];
    let innerReach = innerHalf[a];
    let alongInner = 0;
    for (let b = 0; b < 3; b++) {
      outerReach += innerHalf[b] * Math.abs(m[3 * a + b]);
      innerReach += outerHalf[b] * Math.abs(m[3 * b + a]);
      alongInner += apart[b] * m[3 * b + a];
    }
    if (Math.abs(apart[a]) >= outerReach - depth || Math.abs(alongInner) >= innerReach - depth) return false;
  }
  for (let a = 0; a < 3; a++) {
    const a1 = (a + 1) % 3;
    const a2 = (a + 2) % 3;
    for (let b = 0; b < 3; b++) {
      const first = m[3 * a1 + b];
      const second = m[3 * a2 + b];
      const length = Math.sqrt(first * first + second * second);
      // Parallel edges give no axis.
      if (length < 1e-6) continue;
      const b1 = (b + 1) % 3;
      const b2 = (b + 2) % 3;
      const outerReach = outerHalf[a1] * Math.abs(second) + outerHalf[a2] * Math.abs(first);
      const innerReach = innerHalf[b1] * Math.abs(m[3 * a + b2]) + innerHalf[b2] * Math.abs(m[3 * a + b1]);
      if (Math.abs(apart[a2] * first - apart[a1] * second) >= outerReach + innerReach - depth * length) return false;
    }
  }
  return true;
}

/** Whether two boxes of one frame, each six faces, touch or overlap. */
export function facesMeet(a: Float64Array, b: Float64Array): boolean {
  return a[0] <= b[3] && a[3] >= b[0] && a[1] <= b[4] && a[4] >= b[1] && a[2] <= b[5] && a[5] >= b[2];
}
