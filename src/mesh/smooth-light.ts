import { FACES } from "./faces.ts";
import { narrow, widen } from "./light-levels.ts";
import { ALL_DARK, type MeshChunk, MIDDLE } from "./mesh-chunk.ts";
import { RING_U, RING_V } from "./occlusion.ts";

/** By face, then cell of the ring: the step to it along x, y and z, and in a cell index. */
const [RING_X, RING_Y, RING_Z] = [0, 1, 2].map((axis) =>
  Int32Array.from(FACES.flatMap(({ u, v }) => RING_U.map((du, at) => (axis === u ? du : axis === v ? RING_V[at] : 0)))),
);
const RING_STEPS = RING_X.map((x, at) => 32 * x + RING_Y[at] + 1024 * RING_Z[at]);

const around: Uint16Array[] = Array.from({ length: 27 }, () => ALL_DARK);
const ringLight = new Int32Array(8);

/** Chooses the chunk that `lightCorners` reads. Returns whether there is any light in or round it. */
export function readLightOf(chunk: MeshChunk): boolean {
  for (let index = 0; index < 27; index++) around[index] = chunk.around[index]?.light ?? ALL_DARK;
  return around.some((light) => light !== ALL_DARK);
}

/** Each coordinate is from -1 to 32. */
export function lightAt(x: number, y: number, z: number): number {
  return around[MIDDLE + 9 * (z >> 5) + 3 * (x >> 5) + (y >> 5)][((z & 31) << 10) | ((x & 31) << 5) | (y & 31)];
}

/**
 * Writes two words: the light at the four corners of the face that looks into a cell. `ring` says which of the cells
 * round that one are cubes.
 */
export function lightCorners(
  x: number,
  y: number,
  z: number,
  face: number,
  ring: number,
  out: Int32Array,
  at: number,
): void {
  const isInner = (x - 1) >>> 0 < 30 && (y - 1) >>> 0 < 30 && (z - 1) >>> 0 < 30;
  const own = around[MIDDLE];
  const cell = (z << 10) | (x << 5) | y;
  const middle = isInner ? own[cell] : lightAt(x, y, z);
  let differences = 0;
  for (let step = 0, index = 8 * face; step < 8; step++, index++) {
    const light = isInner
      ? own[cell + RING_STEPS[index]]
      : lightAt(x + RING_X[index], y + RING_Y[index], z + RING_Z[index]);
    ringLight[step] = light;
    differences |= (light ^ middle) & (((ring >> step) & 1) - 1);
  }
  if (differences === 0) {
    out[at] = out[at + 1] = middle | (middle << 16);
    return;
  }
  out[at] = cornerLight(middle, ring, 0) | (cornerLight(middle, ring, 2) << 16);
  out[at + 1] = cornerLight(middle, ring, 4) | (cornerLight(middle, ring, 6) << 16);
}

/** The mean of four cells. A cube counts as the cell diagonally opposite, so all faces that share the corner agree. */
function cornerLight(middle: number, ring: number, diagonal: number): number {
  const before = (diagonal + 7) & 7;
  const after = diagonal + 1;
  const isBeforeShut = (ring >> before) & 1;
  const isAfterShut = (ring >> after) & 1;
  if (isBeforeShut & isAfterShut) return middle;
  const sides = widen(ringLight[isBeforeShut ? after : before]) + widen(ringLight[isAfterShut ? before : after]);
  const sum = sides + widen(middle) + widen((ring >> diagonal) & 1 ? middle : ringLight[diagonal]);
  return narrow(((sum + 0x02020202) >> 2) & 0x0f0f0f0f);
}
