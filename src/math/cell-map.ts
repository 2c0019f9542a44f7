import { ABSENT, CellTable } from "./cell-table.ts";

export interface Located {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Objects that each stand at three whole coordinates, at most one to a place. */
export class CellMap<Item extends Located> {
  /** In no particular order. A deletion moves the last item into the gap. */
  readonly items: Item[] = [];
  private readonly table = new CellTable();

  get(x: number, y: number, z: number): Item | undefined {
    const index = this.table.get(x, y, z);
    return index === ABSENT ? undefined : this.items[index];
  }

  at(place: Located): Item | undefined {
    return this.get(place.x, place.y, place.z);
  }

  /** Replaces whatever stood in the same place. */
  add(item: Item): Item {
    const found = this.table.get(item.x, item.y, item.z);
    const index = found === ABSENT ? this.items.length : found;
    this.items[index] = item;
    this.table.set(item.x, item.y, item.z, index);
    return item;
  }

  delete(place: Located): void {
    const index = this.table.get(place.x, place.y, place.z);
    if (index === ABSENT) return;
    this.table.delete(place.x, place.y, place.z);
    const last = this.items.pop() as Item;
    // V8 gives back an array's room when its length is set, but not when it is popped.
    if (this.items.length === 0) this.items.length = 0;
    if (index === this.items.length) return;
    this.items[index] = last;
    this.table.set(last.x, last.y, last.z, index);
  }
}
