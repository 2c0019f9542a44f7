/** A corner between two walls. An open corner is 0. */
export const MAX_OCCLUSION = 3;

/** From the ring of eight cells round a face, which starts at corner 0, to two bits of occlusion for each corner. */
export const OCCLUSION_BY_RING = Uint8Array.from({ length: 256 }, (_, ring) => {
  let corners = 0;
  for (let corner = 0; corner < 4; corner++) {
    const [before, diagonal, after] = [7, 0, 1].map((step) => (ring >> ((2 * corner + step) & 7)) & 1);
    corners |= (before && after ? MAX_OCCLUSION : before + diagonal + after) << (2 * corner);
  }
  return corners;
});

/** The steps along u and v to each cell of the ring. */
export const RING_U = [-1, 0, 1, 1, 1, 0, -1, -1];
export const RING_V = [-1, -1, -1, 0, 1, 1, 1, 0];

/** Which of the ring round bit `y` of word `at` are cubes. `u` and `v` are strides in `cubes`. */
export function ringAt(cubes: Int32Array, at: number, y: number, u: number, v: number): number {
  return (
    ((cubes[at - u - v] >>> y) & 1) |
    (((cubes[at - v] >>> y) & 1) << 1) |
    (((cubes[at + u - v] >>> y) & 1) << 2) |
    (((cubes[at + u] >>> y) & 1) << 3) |
    (((cubes[at + u + v] >>> y) & 1) << 4) |
    (((cubes[at + v] >>> y) & 1) << 5) |
    (((cubes[at - u + v] >>> y) & 1) << 6) |
    (((cubes[at - u] >>> y) & 1) << 7)
  );
}
