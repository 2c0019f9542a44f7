import { withRoom } from "../math/grow.ts";
import type { Field, Fields } from "../schema/field.ts";

export type ComponentValue = Readonly<Record<string, unknown>>;

/** Scalars live in `numbers`. Everything else lives in `records`, checked and frozen. */
interface Column {
  readonly key: string;
  readonly scalar: Field["scalar"];
  numbers: Float64Array;
  readonly records: unknown[];
}

/** One component for all entities that have it: a column for each field, and rows with no gaps. */
export class ComponentTable {
  /** The slot that each row belongs to. */
  readonly slots: number[] = [];
  private readonly rows = new Map<number, number>();
  private readonly columns: Column[];

  constructor(fields: Fields) {
    this.columns = Object.entries(fields).map(([key, { scalar }]) => {
      return { key, scalar, numbers: new Float64Array(0), records: [] };
    });
  }

  has(slot: number): boolean {
    return this.rows.has(slot);
  }

  /** A frozen copy, so that the only way to change a component is the one that replicates it. */
  get(slot: number): ComponentValue | undefined {
    const row = this.rows.get(slot);
    if (row === undefined) return undefined;
    const value: Record<string, unknown> = {};
    for (const { key, scalar, numbers, records } of this.columns) {
      value[key] = scalar ? scalar.fromNumber(numbers[row]) : records[row];
    }
    return Object.freeze(value);
  }

  /** If the slot has the component, adds `label` and then the value of each field to a list. */
  copyRow(slot: number, label: number, list: unknown[]): void {
    const row = this.rows.get(slot);
    if (row === undefined) return;
    list.push(label);
    for (const { scalar, numbers, records } of this.columns)
      list.push(scalar ? scalar.fromNumber(numbers[row]) : records[row]);
  }

  /** Stores a value that has been checked, or removes the row for undefined. */
  put(slot: number, value: ComponentValue | undefined): void {
    if (value === undefined) this.remove(slot);
    else this.store(slot, value);
  }

  private store(slot: number, value: ComponentValue): void {
    const row = this.rows.get(slot) ?? this.slots.push(slot) - 1;
    this.rows.set(slot, row);
    for (const column of this.columns) {
      if (column.scalar) {
        column.numbers = withRoom(column.numbers, row + 1);
        column.numbers[row] = column.scalar.toNumber(value[column.key]);
      } else column.records[row] = value[column.key];
    }
  }

  private remove(slot: number): void {
    const row = this.rows.get(slot);
    if (row === undefined) return;
    const last = this.slots.length - 1;
    for (const { scalar, numbers, records } of this.columns) {
      if (scalar) numbers[row] = numbers[last];
      else {
        records[row] = records[last];
        records.pop();
      }
    }
    this.slots[row] = this.slots[last];
    this.rows.set(this.slots[row], row);
    this.rows.delete(slot);
    this.slots.pop();
  }
}
