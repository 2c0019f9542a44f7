import { element } from "./element.ts";

/** One for each digit key. A longer list is shown a page at a time. */
export const SLOTS_PER_PAGE = 10;

export interface HotbarEntry {
  readonly label: string;
  /** Shown after the label while it is chosen, such as how to use it. */
  readonly hint?: readonly (Node | string)[] | undefined;
  readonly icon: Node;
  readonly count?: number | undefined;
  /** What the input "place" places while it is chosen. */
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
  private readonly changed: (index: number) => void;
  private readonly more = Object.assign(element("div", "slot more", "›"), { title: "Next page" });

  /** @internal */
  constructor(changed: (index: number) => void) {
    this.changed = changed;
    this.row.addEventListener("pointerdown", ({ target }) => {
      const index = this.slots.findIndex((slot) => slot.contains(target as Node));
      const next = this.pageStart() + SLOTS_PER_PAGE;
      if (index >= 0) this.show(index);
      else if (target === this.more) this.show(next < this.slots.length ? next : 0);
    });
  }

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
      const key = element("span", "slot-key", String((index + 1) % SLOTS_PER_PAGE));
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
    const [entry, before] = [this.entries[index], this.index];
    this.index = index;
    for (const [at, slot] of this.slots.entries()) slot.classList.toggle("selected", at === index);
    this.label.replaceChildren(entry?.label ?? "", entry?.hint ? element("small", "", ...entry.hint) : "");
    this.row.replaceChildren(...this.slots.slice(this.pageStart(), this.pageStart() + SLOTS_PER_PAGE));
    if (this.slots.length > SLOTS_PER_PAGE) this.row.append(this.more);
    if (index !== before) this.changed(index);
  }
}
