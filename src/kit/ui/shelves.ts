import { element } from "../../browser/index.ts";
import type { Stack } from "../catalogue.ts";
import type { Side, Slots, Trade } from "../names.ts";
import { countInput, factsOf, slotButton } from "./items.ts";
import { type Content, command } from "./live.ts";
import { tagPrice } from "./shop.ts";
import { offerMore } from "./trade.ts";
import type { Ui } from "./ui.ts";

/** Some of a stack, which stay in their slot until they are moved. */
interface Selection extends Stack {
  readonly from: Side;
  readonly slot: number;
}

const HELP = {
  keyboard: "Drag a stack, or click it and then a slot. Right click: half. Shift-click: send.",
  touch: "Drag a stack, or tap it to see what it can do.",
  gamepad: "A: choose a stack, and then a slot. X: send. B: close.",
  trade: "Choose a stack to offer it, and then set how many.",
  shop: "Choose wares to buy, or your own goods to sell. Each shows the price of one.",
} as const;

/** The grids of the bag, the equipment and what is open, and the moving of items among them. */
export class Shelves {
  private readonly ui: Ui;
  private chosen: Selection | undefined;
  /** Counts the selections that were made by pointing. */
  private picks = 0;

  constructor(ui: Ui) {
    this.ui = ui;
  }

  /** It never names more than its slot holds now. */
  get selection(): Selection | undefined {
    const { chosen } = this;
    const stack = chosen && this.slots(chosen.from)[chosen.slot];
    return chosen && stack?.item === chosen.item
      ? { ...chosen, count: Math.min(chosen.count, stack.count) }
      : undefined;
  }

  deselect(): void {
    this.chosen = undefined;
  }

  slots(side: Side): Slots {
    const { kit, client } = this.ui;
    return side === "opened" ? (client.player.get("opened")?.slots ?? []) : kit[side](client.player).read();
  }

  /** All that a side's grid shows. */
  state(side: Side): { slots: Slots; selected: number | undefined; buys: Trade["buys"] } {
    const buys = this.ui.client.player.get("trade")?.buys ?? [];
    return { slots: this.slots(side), buys, selected: this.selection?.from === side ? this.selection.slot : undefined };
  }

  grid(side: Side): HTMLElement {
    const { slots, selected, buys } = this.state(side);
    const names = side === "equipment" ? this.ui.kit.catalogue.slots : [];
    const buttons = slots.map((stack, slot) => {
      const button = slotButton(this.ui, `${side} ${slot}`, stack, names[slot]);
      const here = stack && { ...stack, from: side, slot };
      if (!stack && names[slot]) button.append(element("small", "", names[slot]));
      const bought = buys.find(({ item }) => item === stack?.item);
      if (bought) tagPrice(button, bought.price);
      button.classList.toggle("selected", slot === selected);
      Object.assign(button.dataset, { side, slot });
      button.tabIndex = slot === (selected ?? 0) ? 0 : -1;
      button.addEventListener("click", ({ shiftKey }) => this.press(side, slot, here, shiftKey));
      button.addEventListener("contextmenu", (event) => {
        event.preventDefault();
        this.picks++;
        this.chosen = here && { ...here, count: Math.ceil(here.count / 2) };
      });
      return button;
    });
    return Object.assign(element("div", `slots ${side}`, ...buttons), { role: "group", ariaLabel: side });
  }

  /** Gives what letting go of a slot's stack does: moves it to a slot, offers it, or drops it outside the window. */
  lift({ dataset }: HTMLElement): ((onto: Element | null) => void) | undefined {
    const [from, slot] = [dataset.side as Side, Number(dataset.slot)];
    const stack = from && this.slots(from)[slot];
    const { selection, ui } = this;
    if (!stack) return undefined;
    const lifted = selection?.from === from && selection.slot === slot ? selection : { ...stack, from, slot };
    return (onto) => {
      const to = onto?.closest<HTMLElement>(".slot[data-side]")?.dataset;
      const isTrading = ui.client.player.has("trade");
      this.deselect();
      if (to && to.key !== dataset.key) this.move(lifted, to.side as Side, Number(to.slot));
      else if (from !== "bag") return;
      else if (isTrading && onto?.closest(".offer")) offerMore(ui, lifted);
      else if (!isTrading && onto === ui.windows.element)
        ui.client.act("drop", { item: lifted.item, count: lifted.count, slot });
    };
  }

  /** All that `actions` shows. The count is left out, so that typing one does not replace the buttons under the mouse. */
  actionsState(): unknown {
    const { selection } = this;
    return [
      selection && [this.picks, this.slots(selection.from)[selection.slot]],
      this.isChestOpen,
      this.ui.inputs.device,
      this.ui.client.player.has("trade"),
    ];
  }

  /** What can be done with the selection. */
  actions(): Content {
    const { selection } = this;
    const { client, kit } = this.ui;
    if (selection === undefined) {
      const trade = client.player.get("trade");
      const help = HELP[trade ? (trade.money ? "shop" : "trade") : this.ui.inputs.device];
      return [element("p", "help", help)];
    }
    const { item, from, slot } = selection;
    const type = kit.catalogue.stored(item);
    const most = this.slots(from)[slot]?.count ?? 1;
    const amount = countInput("amount", "Amount", selection.count, [1, most], (count) => {
      this.chosen = { ...selection, count };
    });
    const action = (label: string, isOffered: unknown, run: (chosen: Selection) => void): Content =>
      isOffered ? [command(label, label, () => this.finish(run))] : [];
    return [
      element("p", "", element("strong", "", type.label), element("small", "", factsOf(type))),
      most > 1 ? amount : "",
      ...action("Equip", from !== "equipment" && type.slot, (chosen) => this.move(chosen, "equipment")),
      ...action(from === "opened" ? "Take" : "Unequip", from !== "bag", (chosen) => this.move(chosen, "bag")),
      ...action("Store", from === "bag" && this.isChestOpen, (chosen) => this.move(chosen, "opened")),
      ...action("Use", from === "bag" && type.consume, () => client.act("consume", { item })),
      ...action("Split", most > 1, (chosen) => this.split(chosen, most)),
      ...action("Drop", from === "bag", ({ count }) => client.act("drop", { item, count, slot })),
    ];
  }

  private get isChestOpen(): boolean {
    return this.ui.client.player.get("opened")?.cell !== undefined;
  }

  private press(side: Side, slot: number, here: Selection | undefined, isQuick: boolean): void {
    const { selection } = this;
    this.deselect();
    this.picks++;
    if (selection) {
      if (selection.from !== side || selection.slot !== slot) this.move(selection, side, slot);
    } else if (here && side === "bag" && this.ui.client.player.has("trade")) offerMore(this.ui, here);
    else if (here && (isQuick || (side === "opened" && !this.isChestOpen)))
      this.move(here, side !== "bag" ? "bag" : this.isChestOpen ? "opened" : "equipment");
    else this.chosen = here;
  }

  /** Runs an action on the selection, and gives the focus back to its slot. */
  private finish(run: (chosen: Selection) => void): void {
    const { selection } = this;
    if (selection === undefined) return;
    this.deselect();
    run(selection);
    document.querySelector<HTMLElement>(`[data-key="${selection.from} ${selection.slot}"]`)?.focus();
  }

  /** With the whole stack selected, it moves half. */
  private split(chosen: Selection, most: number): void {
    const free = this.slots(chosen.from).findIndex((stack) => !stack);
    const count = chosen.count < most ? chosen.count : Math.floor(most / 2);
    if (free < 0) this.ui.hud.notify("There is no free slot.");
    else this.move({ ...chosen, count }, chosen.from, free);
  }

  /** Onto a stack of the same item, it moves only what fits. */
  private move(chosen: Selection, to: Side, toSlot?: number): void {
    const there = this.slots(to)[toSlot ?? -1];
    const room = this.ui.kit.catalogue.stored(chosen.item).stack - (there?.item === chosen.item ? there.count : 0);
    this.ui.client.act("move", {
      ...chosen,
      count: room > 0 ? Math.min(chosen.count, room) : chosen.count,
      to,
      toSlot,
    });
  }
}
