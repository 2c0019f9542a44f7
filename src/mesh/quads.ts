import { withRoom } from "../math/grow.ts";

/**
 * A quad is two words. From the lowest bit, its place is: the index of its lowest cell (15 bits), its face (3),
 * whether it belongs to a shaped block (1), and then either the number of that block's box, or its width and height
 * in cells less one (5 each). Its surface is: the occlusion at its four corners (8), and its value in `cells` (16).
 */
export const WORDS_PER_QUAD = 2;
export const FACE_SHIFT = 15;
export const SHAPED = 1 << 18;
export const BOX_SHIFT = 19;
export const WIDTH_SHIFT = 19;
export const HEIGHT_SHIFT = 24;
export const VALUE_SHIFT = 8;

export class QuadList {
  private words: Int32Array = new Int32Array(16_384);
  private length = 0;

  add(place: number, surface: number): void {
    this.words = withRoom(this.words, this.length + WORDS_PER_QUAD);
    this.words[this.length++] = place;
    this.words[this.length++] = surface;
  }

  /** Returns a copy of the quads, and empties the list. */
  take(): Int32Array {
    const quads = this.words.slice(0, this.length);
    this.length = 0;
    return quads;
  }
}
