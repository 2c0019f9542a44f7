import type { ReadonlyVec3 } from "../math/vector.ts";

/**
 * One of the 48 rotations and mirrors of a cube, then a move. Output axis `i` of a point `p` is
 * `signs[i] * p[axes[i]] + translation[i]`.
 */
export interface VoxTransform {
  axes: ReadonlyVec3;
  signs: ReadonlyVec3;
  translation: ReadonlyVec3;
}

export const IDENTITY_ROTATION = 0b0100;

/** MagicaVoxel's z is up. File axes (x, y, z) become (x, z, -y), which keeps them right-handed. */
export const FILE_TO_ENGINE: VoxTransform = { axes: [0, 2, 1], signs: [1, 1, -1], translation: [0, 0, 0] };

/**
 * Bits 0-1 and 2-3 of `rotation` are the source axes of x and y, and z takes the one left. Bits 4-6 negate x, y and z.
 * Undefined for the values that name no orientation.
 */
export function decodeTransform(rotation: number, translation: ReadonlyVec3): VoxTransform | undefined {
  const xAxis = rotation & 3;
  const yAxis = (rotation >> 2) & 3;
  if (rotation < 0 || rotation > 127 || xAxis === 3 || yAxis === 3 || xAxis === yAxis) return undefined;
  return {
    axes: [xAxis, yAxis, 3 - xAxis - yAxis],
    signs: [rotation & 16 ? -1 : 1, rotation & 32 ? -1 : 1, rotation & 64 ? -1 : 1],
    translation,
  };
}

/** The transform that applies `child` and then `parent`. */
export function compose(parent: VoxTransform, child: VoxTransform): VoxTransform {
  const [a, b, c] = parent.axes;
  const { signs, translation } = parent;
  return {
    axes: [child.axes[a], child.axes[b], child.axes[c]],
    signs: [signs[0] * child.signs[a], signs[1] * child.signs[b], signs[2] * child.signs[c]],
    translation: [
      signs[0] * child.translation[a] + translation[0],
      signs[1] * child.translation[b] + translation[1],
      signs[2] * child.translation[c] + translation[2],
    ],
  };
}

/**
 * Where a model's cell (0, 0, 0) lands on one output axis. A model turns about the corner at half its size, rounded
 * down. A cell is named by its low face, which a negated axis makes the high one.
 */
export function firstCell(transform: VoxTransform, modelSize: ReadonlyVec3, axis: number): number {
  const pivot = modelSize[transform.axes[axis]] >> 1;
  return transform.translation[axis] + (transform.signs[axis] > 0 ? -pivot : pivot - 1);
}
