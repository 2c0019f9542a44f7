import { withRoom } from "../math/grow.ts";

export type ComponentValue = Readonly<Record<string, unknown>>;

/**
 * One component for all entities that have it, in rows with no gaps. Values are checked and frozen, so reading one copies
 * nothing, entities share their kind's until they change, and the only way to change one is the way that replicates it.
 */
export class ComponentTable {
  /** The slot that each row belongs to. */
  readonly slots: number[] = [];
  /** Rises whenever a slot gains or loses the component. */
  turnover = 0;
  private readonly values: ComponentValue[] = [];
  /** By slot, one more than its row, or 0. */
  private rows: Int32Array = new Int32Array(0);

  has(slot: number): boolean {
    return slot < this.rows.length && this.rows[slot] !== 0;
  }

  get(slot: number): ComponentValue | undefined {
    return this.has(slot) ? this.values[this.rows[slot] - 1] : undefined;
  }

  /** Stores a value that has been checked, or removes the row for undefined. */
  put(slot: number, value: ComponentValue | undefined): void {
    if (this.has(slot)) {
      if (value === undefined) this.remove(slot);
      else this.values[this.rows[slot] - 1] = value;
    } else if (value !== undefined) {
      this.rows = withRoom(this.rows, slot + 1);
      this.rows[slot] = this.slots.push(slot);
      this.values.push(value);
      this.turnover++;
    }
  }

  private remove(slot: number): void {
    const { slots, values, rows } = this;
    const row = rows[slot] - 1;
    const last = slots.length - 1;
    slots[row] = slots[last];
    values[row] = values[last];
    rows[slots[row]] = row + 1;
    rows[slot] = 0;
    slots.pop();
    values.pop();
    this.turnover++;
  }
}
