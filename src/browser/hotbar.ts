import type { Palette } from "../voxel/palette.ts";
import { drawBlockIcon } from "./block-icon.ts";
import { element } from "./element.ts";

/** One for each digit key. A longer list of blocks is shown a page at a time. */
export const SLOTS_PER_PAGE = 10;

/** The blocks that can be placed, and which of them is in hand. */
export class Hotbar {
  readonly element: HTMLElement;
  private readonly blocks: readonly string[];
  private readonly slots: HTMLElement[];
  private readonly label = element("div", "hotbar-label");
  private readonly row = element("div", "hotbar-slots");
  private index = 0;

  constructor(blocks: readonly string[], palette: Palette) {
    this.blocks = blocks;
    this.slots = blocks.map((name, index) => {
      const icon = drawBlockIcon(palette.entries[palette.idOf(name, "hotbar")]);
      const slot = element("div", "slot", icon, element("span", "", String((index + 1) % SLOTS_PER_PAGE)));
      slot.title = name;
      return slot;
    });
    this.element = element("div", "hotbar", this.label, this.row);
    this.select(0);
  }

  get block(): string | undefined {
    return this.blocks[this.index];
  }

  /** Takes a slot of the page that is showing, if it has one. */
  select(slot: number): void {
    this.moveTo(this.pageStart() + slot);
  }

  step(slots: number): void {
    this.moveTo((this.index + slots + this.blocks.length) % this.blocks.length);
  }

  private pageStart(): number {
    return this.index - (this.index % SLOTS_PER_PAGE);
  }

  private moveTo(index: number): void {
    if (this.blocks[index] === undefined) return;
    this.slots[this.index].classList.remove("selected");
    this.slots[index].classList.add("selected");
    this.index = index;
    this.label.textContent = this.blocks[index];
    this.row.replaceChildren(...this.slots.slice(this.pageStart(), this.pageStart() + SLOTS_PER_PAGE));
  }
}
