import { moveToZero, type Volume, type VolumeMaterial } from "../voxel/volume.ts";

const FIRST_SLOTS = 1024;

/**
 * Collects cells at any 32-bit coordinates. The first colour given to a cell stays.
 *
 * Filled cells are remembered by brick of 4 x 2 x 4, one bit each, in an open-addressed table. So memory follows the
 * number of cells, not the box around them, and neighbours share a slot. A slot is two numbers: the brick's bits, which
 * are zero if the slot is free, and the offset in `cells` of one of its cells, which stands in for a key.
 */
export class VolumeBuilder {
  private readonly cells: Int32Array;
  private cellsEnd = 0;
  private slots = new Int32Array(2 * FIRST_SLOTS);
  private bricks = 0;

  /** `add` may be called `capacity` times. */
  constructor(capacity: number) {
    this.cells = new Int32Array(4 * capacity);
  }

  add(x: number, y: number, z: number, colorIndex: number): void {
    const { cells, slots, cellsEnd } = this;
    const slot = this.findSlot(x, y, z);
    const filled = slots[slot];
    const bit = 1 << ((x & 3) | ((z & 3) << 2) | ((y & 1) << 4));
    if ((filled & bit) !== 0) return;
    slots[slot] = filled | bit;
    slots[slot + 1] = cellsEnd;
    cells[cellsEnd] = x;
    cells[cellsEnd + 1] = y;
    cells[cellsEnd + 2] = z;
    cells[cellsEnd + 3] = colorIndex;
    this.cellsEnd = cellsEnd + 4;
    // At most half of the slots are taken, which keeps probes short.
    if (filled === 0 && ++this.bricks > slots.length >> 2) this.grow();
  }

  /** Hands over the cells as they were given, four numbers to each. */
  takeCells(): Int32Array {
    return this.cellsEnd === this.cells.length ? this.cells : this.cells.slice(0, this.cellsEnd);
  }

  /** Hands over the cells, moved to start at 0, with a material for each distinct `0xrrggbb` in use. Call it once. */
  finish(palette: Uint32Array): Volume<never> {
    const cells = this.takeCells();
    return { size: moveToZero(cells).size, materials: assignMaterials(cells, palette), cells };
  }

  /** The offset of the slot of this cell's brick, or of the free slot that it should take. */
  private findSlot(x: number, y: number, z: number): number {
    const { cells, slots } = this;
    const mask = slots.length - 2;
    let slot = mix(mix(mix(x >> 2) + (y >> 1)) + (z >> 2)) & mask;
    while (slots[slot] !== 0) {
      const at = slots[slot + 1];
      if (cells[at] >> 2 === x >> 2 && cells[at + 1] >> 1 === y >> 1 && cells[at + 2] >> 2 === z >> 2) break;
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private grow(): void {
    const { cells, slots: old } = this;
    this.slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      const at = old[from + 1];
      const to = this.findSlot(cells[at], cells[at + 1], cells[at + 2]);
      this.slots[to] = old[from];
      this.slots[to + 1] = at;
    }
  }
}

function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 16), 0x9e3779b1);
  return spread ^ (spread >>> 15);
}

/** Turns each cell's colour index into an index of the materials returned. */
function assignMaterials(cells: Int32Array, palette: Uint32Array): VolumeMaterial<never>[] {
  const colors: number[] = [];
  const materialOfIndex = new Int32Array(palette.length).fill(-1);
  for (let at = 3; at < cells.length; at += 4) {
    const index = cells[at];
    if (materialOfIndex[index] < 0) {
      if (!colors.includes(palette[index])) colors.push(palette[index]);
      materialOfIndex[index] = colors.indexOf(palette[index]);
    }
    cells[at] = materialOfIndex[index];
  }
  return colors.map((color) => ({ color: `#${color.toString(16).padStart(6, "0")}` }));
}
