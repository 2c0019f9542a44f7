import { withRoom } from "../math/grow.ts";
import { CHUNK_COLUMNS, type ChunkBlocks } from "./chunk.ts";
import { AIR } from "./palette.ts";

/** Within a page, the 8 × 8 tiles follow the 32 × 32 columns. */
export const TILES_AT = CHUNK_COLUMNS;
const PAGE_WORDS = CHUNK_COLUMNS + 64;
const EMPTY_PAGE = 0;
export const FULL_PAGE = PAGE_WORDS;

/** The bits from `low` to `high`, both included and within 0..31. */
export function bitRange(low: number, high: number): number {
  return (-1 >>> (31 - high)) & (-1 << low);
}

export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/**
 * Which cells of a grid are not air: a word for each column of a chunk, with bit y for the cell at that height, and
 * the union of those words over each 4 × 4 tile. All chunks keep their page in the one array, so hot loops see a
 * single typed array, and chunks of one state share a page.
 */
export class Occupancy {
  words: Int32Array = new Int32Array(2 * PAGE_WORDS).fill(-1, FULL_PAGE);
  private end = 2 * PAGE_WORDS;
  private readonly freePages: number[] = [];

  /** Returns a page that describes `blocks`. */
  describe({ states, cells }: ChunkBlocks): number {
    if (cells === undefined) return states[0] === AIR ? EMPTY_PAGE : FULL_PAGE;
    const page = this.allocate();
    const words = this.words;
    const air = states.indexOf(AIR);
    for (let column = 0; column < CHUNK_COLUMNS; column++) {
      let bits = 0;
      for (let y = 0, at = column << 5; y < 32; y++, at++) bits |= +(cells[at] !== air) << y;
      words[page + column] = bits;
    }
    this.refreshTiles(page, 0, 0, 31, 31);
    return page;
  }

  /** Returns a page with the same bits that may be written. */
  writable(page: number): number {
    if (page > FULL_PAGE) return page;
    const copy = this.allocate();
    this.words.copyWithin(copy, page, page + PAGE_WORDS);
    return copy;
  }

  release(page: number): void {
    if (page > FULL_PAGE) this.freePages.push(page);
  }

  /** The union of all of a page's columns. */
  heights(page: number): number {
    let bits = 0;
    for (let at = page + TILES_AT; at < page + PAGE_WORDS; at++) bits |= this.words[at];
    return bits;
  }

  /** Call after writing the columns in this range. */
  refreshTiles(page: number, minX: number, minZ: number, maxX: number, maxZ: number): void {
    const words = this.words;
    for (let tileZ = minZ >> 2; tileZ <= maxZ >> 2; tileZ++) {
      for (let tileX = minX >> 2; tileX <= maxX >> 2; tileX++) {
        let bits = 0;
        for (let row = 0, at = page + (tileZ << 7) + (tileX << 2); row < 4; row++, at += 32) {
          bits |= words[at] | words[at + 1] | words[at + 2] | words[at + 3];
        }
        words[page + TILES_AT + (tileZ << 3) + tileX] = bits;
      }
    }
  }

  private allocate(): number {
    const reused = this.freePages.pop();
    if (reused !== undefined) return reused;
    this.end += PAGE_WORDS;
    this.words = withRoom(this.words, this.end);
    return this.end - PAGE_WORDS;
  }
}
