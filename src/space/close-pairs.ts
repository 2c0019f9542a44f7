import { ABSENT } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import { CELL, ENTRY, heightBits, type Level, SPOT } from "./level.ts";

/**
 * Lists the pairs of colliders on one level that are close enough, seen from above, that they may overlap. Each cell
 * is compared with itself and with the half of its neighbours that come after it, so every pair comes once.
 */
export class ClosePairs {
  /** Two slots to a pair. The first `end` numbers are in use. */
  slots: Int32Array = new Int32Array(64);
  end = 0;

  /** Returns false, with the list incomplete, if a cell has more than `maxCount` colliders. */
  list(level: Level, maxCount: number): boolean {
    const { cells, table, shift } = level;
    const reach = Math.ceil(2 * level.maxHalf * SPOT.stepsPerBlock) + 1;
    const nearTop = heightBits(Math.floor(63 - level.maxHeight), 63);
    this.end = 0;
    for (let cell = 0; cell + CELL.stride <= cells.length; cell += CELL.stride) {
      if (cells[cell + CELL.count] > maxCount) return false;
    }
    for (let cell = 0; cell + CELL.stride <= cells.length; cell += CELL.stride) {
      if (cells[cell + CELL.count] === 0) continue;
      const x = cells[cell + CELL.place];
      const y = cells[cell + CELL.place + 1];
      const z = cells[cell + CELL.place + 2];
      this.compare(level, cell, cell, reach, 0, 0);
      // Neighbours are numbered along x, then z, then y. 13 is the cell itself.
      for (let next = 14, last = cells[cell + CELL.heights] & nearTop ? 27 : 18; next < last; next++) {
        const acrossX = (next % 3) - 1;
        const acrossZ = (((next / 3) | 0) % 3) - 1;
        const other = table.get(x + acrossX, y + +(next >= 18), z + acrossZ);
        if (other !== ABSENT) this.compare(level, cell, other, reach, acrossX << shift, acrossZ << shift);
      }
    }
    return true;
  }

  /** The other cell is this many blocks away on x and z. */
  private compare(
    { cells, entries, shift }: Level,
    cell: number,
    other: number,
    reach: number,
    toX: number,
    toZ: number,
  ): void {
    const start = cells[cell + CELL.start];
    const end = start + cells[cell + CELL.count] * ENTRY.stride;
    const otherStart = cells[other + CELL.start];
    const otherEnd = otherStart + cells[other + CELL.count] * ENTRY.stride;
    const within = (SPOT.stepsPerBlock << shift) - 1;
    const minX = toX * SPOT.stepsPerBlock - reach;
    const minZ = toZ * SPOT.stepsPerBlock - reach;
    const span = within + 2 * reach;
    for (let at = start; at < end; at = (at + ENTRY.stride) | 0) {
      const spot = entries[at];
      const intoX = ((spot & within) - minX) | 0;
      const intoZ = (((spot >> 10) & within) - minZ) | 0;
      if ((intoX | (span - intoX) | intoZ | (span - intoZ)) < 0) continue;
      const x = (spot + reach) | 0;
      const z = ((spot >> 10) + reach) | 0;
      for (let its = other === cell ? at + ENTRY.stride : otherStart; its < otherEnd; its = (its + ENTRY.stride) | 0) {
        const itsSpot = entries[its];
        if (((2 * reach - ((x - itsSpot) & 1023)) | (2 * reach - ((z - (itsSpot >> 10)) & 1023))) < 0) continue;
        if (this.end + 2 > this.slots.length) this.slots = withRoom(this.slots, this.end + 2);
        this.slots[this.end++] = entries[at + ENTRY.tag] & ENTRY.slotMask;
        this.slots[this.end++] = entries[its + ENTRY.tag] & ENTRY.slotMask;
      }
    }
  }
}
