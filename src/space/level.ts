import { ABSENT, CellTable } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";

/**
 * A page is 8 × 8 cells, then the same for the whole page, and then its place. Each has the first slot in its list,
 * how many colliders it holds, and a bit for every two blocks of height at which one has stood since it was empty.
 */
export const enum PAGE {
  head = 0,
  count = 1,
  heights = 2,
  cellStride = 3,
  rowStride = 24,
  whole = 192,
  place = 195,
  stride = 198,
}

/** The bits of `PAGE.heights` for feet from `low` to `high`. They repeat from one cell to the next above it. */
export function heightBits(low: number, high: number): number {
  const first = Math.floor(low) >> 1;
  const others = (Math.floor(high) >> 1) - first;
  const bits = others > 30 ? -1 : ~(-2 << others);
  return (bits << first) | (bits >>> -first);
}

/** Cells are tall, because bodies spread over the ground, and offset so that y = 0 is inside one. */
export function indexCellY(y: number): number {
  return (Math.floor(y) + 12) >> 6;
}

/**
 * Colliders of similar width, listed by the cell that holds their feet. A search widens by the largest of them.
 * Cells come in pages, so that a search hashes once for many. Page 0 stays empty, and stands for every missing one.
 */
export class Level {
  /** A cell is 2^shift blocks wide. */
  readonly shift: number;
  cells: Int32Array = new Int32Array(0);
  count = 0;
  maxHalf = 0;
  maxHeight = 0;
  private readonly pages = new CellTable();
  private readonly freePages: number[] = [];
  private end = 0;

  constructor(shift: number) {
    this.shift = shift;
    this.allocate();
  }

  /** Where a cell is in `cells`, for reading. */
  find(x: number, y: number, z: number): number {
    return this.findPage(x >> 3, y, z >> 3) + (z & 7) * PAGE.rowStride + (x & 7) * PAGE.cellStride;
  }

  findPage(x: number, y: number, z: number): number {
    const page = this.pages.get(x, y, z);
    return page & ~(page >> 31);
  }

  /** Counts a collider into a cell, at a height in whole blocks, and returns where that cell is. */
  enter(x: number, feet: number, z: number): number {
    const y = indexCellY(feet);
    let page = this.pages.get(x >> 3, y, z >> 3);
    if (page === ABSENT) {
      page = this.freePages.pop() ?? this.allocate();
      this.pages.set(x >> 3, y, z >> 3, page);
      this.cells[page + PAGE.place] = x >> 3;
      this.cells[page + PAGE.place + 1] = y;
      this.cells[page + PAGE.place + 2] = z >> 3;
    }
    const cell = page + (z & 7) * PAGE.rowStride + (x & 7) * PAGE.cellStride;
    this.occupy(page + PAGE.whole, feet);
    this.occupy(cell, feet);
    return cell;
  }

  leave(cell: number): void {
    const { cells } = this;
    const page = cell - (cell % PAGE.stride);
    cells[cell + PAGE.count]--;
    if (--cells[page + PAGE.whole + PAGE.count] > 0) return;
    this.pages.delete(cells[page + PAGE.place], cells[page + PAGE.place + 1], cells[page + PAGE.place + 2]);
    this.freePages.push(page);
  }

  private occupy(at: number, feet: number): void {
    const { cells } = this;
    const kept = cells[at + PAGE.heights] & (0 - +(cells[at + PAGE.count]++ > 0));
    cells[at + PAGE.heights] = kept | (1 << (feet >> 1));
  }

  private allocate(): number {
    const page = this.end;
    this.end += PAGE.stride;
    this.cells = withRoom(this.cells, this.end);
    for (let cell = 0; cell < PAGE.whole; cell += PAGE.cellStride) this.cells[page + cell + PAGE.head] = ABSENT;
    return page;
  }
}
