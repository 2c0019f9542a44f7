import { FACES } from "./faces.ts";
import type { Look } from "./look.ts";
import { MAX_OCCLUSION, occlusionWithin } from "./occlusion.ts";
import { BOX_SHIFT, FACE_SHIFT, HEIGHT_SHIFT, SHAPED, VALUE_SHIFT, WIDTH_SHIFT, WORDS_PER_QUAD } from "./quads.ts";

/** The finest step at which 16 bits reach the top of a tall block at the top of a chunk. */
export const VERTEX_STEPS_PER_BLOCK = 1024;

/** Triangles for a GPU, with four vertices for each quad. */
export interface Vertices {
  /** x, y and z in steps from the chunk's low corner, then `4 * face + corner`. */
  readonly positions: Uint16Array<ArrayBuffer>;
  /** Red, green and blue, then occlusion from 0 for open to 255. */
  readonly colors: Uint8Array<ArrayBuffer>;
  readonly indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
  /** How many of the indices are for opaque faces. The rest are for fluids. */
  readonly opaqueIndexCount: number;
}

/** Index 65,535 restarts a primitive in WebGL 2, so it cannot name a vertex. */
const MAX_SHORT_INDEX = 65_534;
const CUBE = [0, 0, 0, 1, 1, 1];

/** The quad's box, from the low corner of its cell: min x, y, z, then max x, y, z. */
const box = new Float64Array(6);

export function toVertices(quads: Int32Array, looks: readonly Look[]): Vertices {
  const count = quads.length / WORDS_PER_QUAD;
  const vertices = {
    positions: new Uint16Array(16 * count),
    colors: new Uint8Array(16 * count),
    indices: 4 * count - 1 > MAX_SHORT_INDEX ? new Uint32Array(6 * count) : new Uint16Array(6 * count),
    opaqueIndexCount: 0,
  };
  for (let quad = 0; quad < count; quad++) {
    const place = quads[WORDS_PER_QUAD * quad];
    const surface = quads[WORDS_PER_QUAD * quad + 1];
    const look = looks[surface >> VALUE_SHIFT];
    if (!look.isFluid) vertices.opaqueIndexCount += 6;
    readBox(place, look);
    writeCorners(vertices, quad, place, surface & 255, look.color);
    writeTriangles(vertices, quad, FACES[(place >> FACE_SHIFT) & 7].isAnticlockwise);
  }
  return vertices;
}

function readBox(place: number, look: Look): void {
  if (place & SHAPED) {
    for (let side = 0; side < 6; side++) box[side] = look.boxes[6 * (place >> BOX_SHIFT) + side];
    return;
  }
  const { u, v } = FACES[(place >> FACE_SHIFT) & 7];
  for (let side = 0; side < 6; side++) box[side] = CUBE[side];
  box[3 + u] += (place >> WIDTH_SHIFT) & 31;
  box[3 + v] += place >> HEIGHT_SHIFT;
}

function writeCorners(vertices: Vertices, quad: number, place: number, occlusion: number, color: number): void {
  const { positions, colors } = vertices;
  const face = (place >> FACE_SHIFT) & 7;
  const { normal, sign, u, v } = FACES[face];
  for (let corner = 0, at = 16 * quad; corner < 4; corner++, at += 4) {
    const alongU = box[corner === 1 || corner === 2 ? 3 + u : u];
    const alongV = box[corner >= 2 ? 3 + v : v];
    positions[at] = ((place >> 5) & 31) * VERTEX_STEPS_PER_BLOCK;
    positions[at + 1] = (place & 31) * VERTEX_STEPS_PER_BLOCK;
    positions[at + 2] = ((place >> 10) & 31) * VERTEX_STEPS_PER_BLOCK;
    positions[at + normal] += box[sign > 0 ? 3 + normal : normal] * VERTEX_STEPS_PER_BLOCK;
    positions[at + u] += alongU * VERTEX_STEPS_PER_BLOCK;
    positions[at + v] += alongV * VERTEX_STEPS_PER_BLOCK;
    positions[at + 3] = 4 * face + corner;
    colors[at] = color >> 16;
    colors[at + 1] = color >> 8;
    colors[at + 2] = color;
    colors[at + 3] = occlusionWithin(occlusion, Math.min(alongU, 1), Math.min(alongV, 1)) * (255 / MAX_OCCLUSION);
  }
}

/** Cuts along the lighter diagonal, so that one dark corner stays in its own triangle whichever corner it is. */
function writeTriangles({ colors, indices }: Vertices, quad: number, isAnticlockwise: boolean): void {
  const at = 16 * quad + 3;
  const first = colors[at] + colors[at + 8] > colors[at + 4] + colors[at + 12] ? 1 : 0;
  const step = isAnticlockwise ? 1 : 3;
  for (let half = 0; half < 2; half++) {
    for (let point = 0; point < 3; point++) {
      indices[6 * quad + 3 * half + point] = 4 * quad + ((first + 2 * half + step * point) & 3);
    }
  }
}
