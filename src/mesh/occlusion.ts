/** A corner between two walls. An open corner is 0. */
export const MAX_OCCLUSION = 3;

/** From the ring of eight cells round a face, which starts at corner 0, to two bits of occlusion for each corner. */
const CORNERS_BY_RING = Uint8Array.from({ length: 256 }, (_, ring) => {
  let corners = 0;
  for (let corner = 0; corner < 4; corner++) {
    const [before, diagonal, after] = [7, 0, 1].map((step) => (ring >> ((2 * corner + step) & 7)) & 1);
    corners |= (before && after ? MAX_OCCLUSION : before + diagonal + after) << (2 * corner);
  }
  return corners;
});

/** The occlusion of a face's corners, by the cubes round bit `y` of word `at`. `u` and `v` are strides in `cubes`. */
export function occlusionAt(cubes: Int32Array, at: number, y: number, u: number, v: number): number {
  return CORNERS_BY_RING[
    ((cubes[at - u - v] >>> y) & 1) |
      (((cubes[at - v] >>> y) & 1) << 1) |
      (((cubes[at + u - v] >>> y) & 1) << 2) |
      (((cubes[at + u] >>> y) & 1) << 3) |
      (((cubes[at + u + v] >>> y) & 1) << 4) |
      (((cubes[at + v] >>> y) & 1) << 5) |
      (((cubes[at - u + v] >>> y) & 1) << 6) |
      (((cubes[at - u] >>> y) & 1) << 7)
  ];
}

/** The occlusion at a point of a cell's face, where `u` and `v` run from 0 to 1. */
export function occlusionWithin(corners: number, u: number, v: number): number {
  const low = (corners & 3) * (1 - u) + ((corners >> 2) & 3) * u;
  const high = (corners >> 6) * (1 - u) + ((corners >> 4) & 3) * u;
  return low * (1 - v) + high * v;
}
