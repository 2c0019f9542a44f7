import type { Located } from "../math/cell-map.ts";
import { withRoom } from "../math/grow.ts";
import type { Box, Vec3 } from "../math/vector.ts";
import { cellAt } from "../voxel/edit.ts";
import { FACES } from "./faces.ts";
import { type LightLevels, levelsOf } from "./light-levels.ts";
import type { Look } from "./look.ts";

/**
 * A quad is two words of shape and two of light, and the GPU reads it as it is. From the lowest bit:
 *
 * 1. The index of its lowest cell (15 bits), its face (3), whether it belongs to a shaped block (1), and then either the
 *    number of that block's box, or its width and height in cells less one (5 each).
 * 2. The occlusion at its four corners (8), its look (16), and its chunk's x, y and z modulo 4 (2 each).
 * 3. The light at corners 0 and 1.
 * 4. The light at corners 2 and 3.
 */
export const WORDS_PER_QUAD = 4;

export const enum QUAD {
  faceShift = 15,
  /** This face and the next are the two sheets of a cross. */
  crossFace = 6,
  shaped = 1 << 18,
  boxShift = 19,
  widthShift = boxShift,
  heightShift = 24,
  lookShift = 8,
  chunkShift = lookShift + 16,
}

/** A chunk's quads, by pass: opaque, cut-out, translucent and fluid. */
export type ChunkMesh = readonly Int32Array<ArrayBuffer>[];

export class QuadList {
  private words: Int32Array = new Int32Array(16_384);
  private length = 0;

  /** The other three words are read from `surfaces`. */
  add(place: number, surfaces: Int32Array, at: number): void {
    if (this.length + WORDS_PER_QUAD > this.words.length) this.words = withRoom(this.words, 2 * this.length);
    const { words, length } = this;
    words[length] = place;
    words[length + 1] = surfaces[at];
    words[length + 2] = surfaces[at + 1];
    words[length + 3] = surfaces[at + 2];
    this.length = length + WORDS_PER_QUAD;
  }

  /** Returns a copy of the quads, and empties the list. */
  take(): Int32Array<ArrayBuffer> {
    const quads = this.words.slice(0, this.length);
    this.length = 0;
    return quads;
  }
}

/** A quad unpacked. Its box is flat, except that a sheet of a cross has its whole cell. */
export interface Quad extends Box {
  /** +x, -x, +y, -y, +z or -z as 0 to 5, and the sheets of a cross as 6 and 7. */
  face: number;
  /** The index of its block's state. */
  state: number;
  /** By corner, from 0 for open to 3. */
  occlusion: number[];
  light: LightLevels[];
}

export function unpackQuads(words: Int32Array, chunk: Located, looks: readonly Look[]): Quad[] {
  return Array.from({ length: words.length / WORDS_PER_QUAD }, (_, index) => {
    const [place, surface, ...lights] = words.subarray(WORDS_PER_QUAD * index, WORDS_PER_QUAD * (index + 1));
    const face = (place >> QUAD.faceShift) & 7;
    const state = (surface >> QUAD.lookShift) & 0xffff;
    const box = place & QUAD.shaped ? looks[state].boxes.slice(6 * (place >> QUAD.boxShift)) : [0, 0, 0, 1, 1, 1];
    if (face < QUAD.crossFace) {
      const { normal, sign, u, v } = FACES[face];
      if (!(place & QUAD.shaped)) {
        box[3 + u] += (place >> QUAD.widthShift) & 31;
        box[3 + v] += place >> QUAD.heightShift;
      }
      box[normal] = box[3 + normal] = box[sign > 0 ? 3 + normal : normal];
    }
    const cell = cellAt(chunk, place & 0x7fff);
    const [min, max] = [0, 3].map((end) => cell.map((part, axis) => part + box[end + axis]) as Vec3);
    const occlusion = [0, 2, 4, 6].map((shift) => (surface >> shift) & 3);
    return {
      min,
      max,
      face,
      state,
      occlusion,
      light: lights.flatMap((pair) => [levelsOf(pair), levelsOf(pair >> 16)]),
    };
  });
}
