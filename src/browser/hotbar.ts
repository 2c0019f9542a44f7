import { element } from "./element.ts";

/** One for each digit key. A longer list is shown a page at a time. */
export const SLOTS_PER_PAGE = 10;

export interface HotbarEntry {
  readonly label: string;
  readonly icon: Node;
  readonly count?: number | undefined;
  /** What the right button places while it is chosen. */
  readonly block?: string | undefined;
}

/** What can be taken in hand, and which of it is. */
export class Hotbar {
  private readonly label = element("div", "hotbar-label");
  private readonly row = element("div", "hotbar-slots");
  readonly element = element("div", "hotbar", this.label, this.row);
  private entries: readonly (HotbarEntry | undefined)[] = [];
  private slots: HTMLElement[] = [];
  private index = 0;

  /** The index of the chosen entry. */
  get chosen(): number {
    return this.index;
  }

  get block(): string | undefined {
    return this.entries[this.index]?.block;
  }

  /** Replaces what it offers. Undefined is an empty slot. */
  fill(entries: readonly (HotbarEntry | undefined)[]): void {
    this.entries = entries;
    this.slots = entries.map((entry, index) => {
      const key = element("span", "", String((index + 1) % SLOTS_PER_PAGE));
      const count = entry?.count === undefined ? [] : [element("span", "count", String(entry.count))];
      return Object.assign(element("div", "slot", entry?.icon ?? "", key, ...count), { title: entry?.label ?? "" });
    });
    this.show(this.index < entries.length ? this.index : 0);
  }

  /** Takes a slot of the page that is showing, if it has one. */
  select(slot: number): void {
    if (this.pageStart() + slot < this.slots.length) this.show(this.pageStart() + slot);
  }

  step(slots: number): void {
    const { length } = this.slots;
    if (length > 0) this.show((this.index + slots + length) % length);
  }

  private pageStart(): number {
    return this.index - (this.index % SLOTS_PER_PAGE);
  }

  private show(index: number): void {
    this.index = index;
    for (const [at, slot] of this.slots.entries()) slot.classList.toggle("selected", at === index);
    this.label.textContent = this.entries[index]?.label ?? "";
    this.row.replaceChildren(...this.slots.slice(this.pageStart(), this.pageStart() + SLOTS_PER_PAGE));
  }
}
