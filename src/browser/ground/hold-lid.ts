import type { Hold } from "../../physics/hull/hold.ts";

/**
 * Triangles, facing up, across each opening of a hold at the height where water would spill in. Whatever is seen
 * through them from above is inside the hold.
 */
export function meshHoldLid(hold: Hold): Float32Array {
  const { low, size } = hold;
  const points: number[] = [];
  for (let top = low[1] + 1; top <= low[1] + size[1]; top++) {
    for (let z = low[2]; z < low[2] + size[2]; z++) {
      for (let x = low[0]; x < low[0] + size[0]; x++) {
        const left = x;
        while (hold.spillHeight(x, top - 1, z) === top) x++;
        if (x > left)
          points.push(left, top, z, left, top, z + 1, x, top, z, x, top, z, left, top, z + 1, x, top, z + 1);
      }
    }
  }
  return Float32Array.from(points);
}
