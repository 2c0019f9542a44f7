export const ABSENT = -1;

/**
 * A hash table from three 32-bit coordinates to a whole number from 0 up.
 *
 * A packed key would need more than 53 bits, so each entry holds x, y, z and the value side by side in one typed
 * array. Probing is linear, and a deletion closes its gap, so a lookup never walks over tombstones.
 */
export class CellTable {
  size = 0;
  private entries: Int32Array = new Int32Array(16 * 4).fill(ABSENT);
  private shift = 28;

  get(x: number, y: number, z: number): number {
    return this.entries[this.locate(x, y, z) + 3];
  }

  set(x: number, y: number, z: number, value: number): void {
    const at = this.locate(x, y, z);
    const entries = this.entries;
    const isNew = entries[at + 3] === ABSENT;
    entries[at] = x;
    entries[at + 1] = y;
    entries[at + 2] = z;
    entries[at + 3] = value;
    if (isNew && ++this.size * 8 > entries.length) this.rehash(-1);
  }

  delete(x: number, y: number, z: number): void {
    const entries = this.entries;
    const wrap = entries.length - 1;
    let hole = this.locate(x, y, z);
    if (entries[hole + 3] === ABSENT) return;
    this.size--;
    for (let at = (hole + 4) & wrap; entries[at + 3] !== ABSENT; at = (at + 4) & wrap) {
      const home = this.home(entries[at], entries[at + 1], entries[at + 2]);
      if (((at - home) & wrap) < ((at - hole) & wrap)) continue;
      for (let part = 0; part < 4; part++) entries[hole + part] = entries[at + part];
      hole = at;
    }
    entries[hole + 3] = ABSENT;
    if (this.size * 64 < entries.length && entries.length > 256) this.rehash(1);
  }

  private home(x: number, y: number, z: number): number {
    return ((Math.imul(x, 0xc13fa9a9) + Math.imul(z, 0x91e10da5) + Math.imul(y, 0x9e3779b1)) >>> this.shift) << 2;
  }

  /** The entry that holds this key, or the empty one where it would go. */
  private locate(x: number, y: number, z: number): number {
    const entries = this.entries;
    let at = this.home(x, y, z);
    while (entries[at + 3] !== ABSENT && (entries[at] !== x || entries[at + 2] !== z || entries[at + 1] !== y)) {
      at = (at + 4) & (entries.length - 1);
    }
    return at;
  }

  /** Doubles the table for -1, and halves it for 1. */
  private rehash(shiftChange: number): void {
    const old = this.entries;
    this.entries = new Int32Array(shiftChange < 0 ? old.length * 2 : old.length / 2).fill(ABSENT);
    this.shift += shiftChange;
    this.size = 0;
    for (let at = 0; at < old.length; at += 4) {
      if (old[at + 3] !== ABSENT) this.set(old[at], old[at + 1], old[at + 2], old[at + 3]);
    }
  }
}
