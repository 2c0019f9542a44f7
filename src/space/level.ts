import { ABSENT, CellTable } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import type { Frame } from "./frame.ts";

/** These are an enum so that they compile to literals. V8 reloads and checks an exported constant at every use. */
export const enum SPOT {
  /** The index knows a collider's centre roughly, in steps. A spot is x, z and y in ten bits each, wrapped round. */
  stepsPerBlock = 16,
  /** Cells are 64 blocks tall, because bodies spread over the ground, and lowered so that y = 0 is well inside one. */
  dropBlocks = 12,
}

/** A cell's record. Its entries are a run of `entries`, and `heights` has every `heightBit` since it was empty. */
export const enum CELL {
  start = 0,
  count = 1,
  heights = 2,
  capacity = 3,
  isSorted = 4,
  place = 5,
  stride = 8,
}

/** An entry is a spot, then a slot with its layer above it. */
export const enum ENTRY {
  spot = 0,
  tag = 1,
  stride = 2,
  layerShift = 20,
  slotMask = 0xfffff,
}

/** Whole blocks above the floor of the cells at y = 0. */
export function indexHeight(y: number): number {
  return Math.floor(y + SPOT.dropBlocks) | 0;
}

export function indexCellY(y: number): number {
  return indexHeight(y) >> 6;
}

export function spotAt(x: number, y: number, z: number): number {
  const height = Math.floor((y + SPOT.dropBlocks) * SPOT.stepsPerBlock) & 1023;
  return (
    (Math.floor(x * SPOT.stepsPerBlock) & 1023) | ((Math.floor(z * SPOT.stepsPerBlock) & 1023) << 10) | (height << 20)
  );
}

/** One bit for every two blocks of a cell's height. */
export function heightBit(spot: number): number {
  return 1 << (spot >> 25);
}

/** The bits of centres from one `indexHeight` to another. They repeat from one cell to the next above it. */
export function heightBits(low: number, high: number): number {
  const first = low >> 1;
  const others = ((high >> 1) - first) | 0;
  const bits = others > 30 ? -1 : ~(-2 << others);
  return (bits << first) | (bits >>> (0 - first));
}

/**
 * Colliders of similar width, listed by the cell that holds their centre. A search widens by the largest of them.
 * A cell's entries lie side by side, so a search rules out most of them without touching their rows.
 */
export class Level {
  readonly frame: Frame;
  /** A cell is 2^shift blocks wide. */
  readonly shift: number;
  /** Where each cell that has a collider is in `cells`. */
  readonly table = new CellTable();
  cells: Int32Array = new Int32Array(0);
  entries: Int32Array = new Int32Array(0);
  count = 0;
  /** These only widen until the level is empty. */
  heights = 0;
  layerBits = 0;
  maxHalf = 0;
  maxHeight = 0;
  /** The radii of a ball around its centre that every collider holds, and of one that holds any of them. */
  innerRadius = Infinity;
  outerRadius = 0;
  private cellsEnd = 0;
  private entriesEnd = 0;
  private readonly freeCells: number[] = [];
  /** Unused runs of entries, by the number of leading zeros in their capacity, which is a power of two. */
  private readonly freeRuns: number[][] = [];

  constructor(frame: Frame, shift: number) {
    this.frame = frame;
    this.shift = shift;
  }

  /** The cell at these coordinates, which is made if there is none. */
  open(x: number, y: number, z: number): number {
    const known = this.table.get(x, y, z);
    if (known !== ABSENT) return known;
    const cell = this.freeCells.pop() ?? this.cellsEnd;
    this.cellsEnd = Math.max(this.cellsEnd, cell + CELL.stride);
    this.cells = withRoom(this.cells, this.cellsEnd);
    this.cells[cell + CELL.start] = this.takeRun(2);
    this.cells[cell + CELL.capacity] = 2;
    this.cells[cell + CELL.heights] = 0;
    this.cells[cell + CELL.place] = x;
    this.cells[cell + CELL.place + 1] = y;
    this.cells[cell + CELL.place + 2] = z;
    this.table.set(x, y, z, cell);
    return cell;
  }

  /** Adds an entry for the caller to fill, and returns where it is. */
  append(cell: number): number {
    const { cells } = this;
    const count = cells[cell + CELL.count]++;
    cells[cell + CELL.isSorted] = +(count === 0);
    if (count === cells[cell + CELL.capacity]) {
      const old = cells[cell + CELL.start];
      cells[cell + CELL.start] = this.takeRun(2 * count);
      cells[cell + CELL.capacity] = 2 * count;
      this.entries.copyWithin(cells[cell + CELL.start], old, old + count * ENTRY.stride);
      this.freeRuns[Math.clz32(count)].push(old);
    }
    return cells[cell + CELL.start] + count * ENTRY.stride;
  }

  /** Moves the cell's last entry into the gap, and returns the slot of that entry. */
  removeAt(cell: number, entry: number): number {
    const { cells, entries } = this;
    const start = cells[cell + CELL.start];
    const last = start + --cells[cell + CELL.count] * ENTRY.stride;
    entries[entry + ENTRY.spot] = entries[last + ENTRY.spot];
    entries[entry + ENTRY.tag] = entries[last + ENTRY.tag];
    if (last !== entry) cells[cell + CELL.isSorted] = 0;
    if (last === start) {
      this.table.delete(cells[cell + CELL.place], cells[cell + CELL.place + 1], cells[cell + CELL.place + 2]);
      this.freeRuns[Math.clz32(cells[cell + CELL.capacity])].push(start);
      this.freeCells.push(cell);
    }
    return entries[last + ENTRY.tag] & ENTRY.slotMask;
  }

  private takeRun(capacity: number): number {
    while (this.freeRuns.length <= 30) this.freeRuns.push([]);
    const start = this.freeRuns[Math.clz32(capacity)].pop() ?? this.entriesEnd;
    this.entriesEnd = Math.max(this.entriesEnd, start + capacity * ENTRY.stride);
    this.entries = withRoom(this.entries, this.entriesEnd);
    return start;
  }
}
