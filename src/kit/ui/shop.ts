import { element } from "../../browser/index.ts";
import type { Trade } from "../names.ts";
import { factsOf, slotButton } from "./items.ts";
import { type Content, command } from "./live.ts";
import { acceptButton, amountRows, inBag, offerList, offerMore } from "./trade.ts";
import type { Ui } from "./ui.ts";

/** Marks a slot with what one of its items costs or fetches. */
export function tagPrice(slot: HTMLElement, price: number): void {
  slot.append(element("span", "price", `${price}`));
  slot.ariaDescription = `${price} each`;
}

/** A merchant's stock. Choosing a ware asks for one more of it. */
export function wareShelf(ui: Ui, { name, wares }: Pick<Trade, "name" | "wares">): Content {
  const slots = wares.map(({ item, count, price }) => {
    const slot = slotButton(ui, `ware ${item}`, { item, count });
    slot.title = [slot.title, factsOf(ui.kit.catalogue.stored(item))].filter(Boolean).join(": ");
    tagPrice(slot, price);
    slot.addEventListener("click", () => {
      const asked = ui.client.player.get("trade")?.theirs.find((stack) => stack.item === item)?.count ?? 0;
      ui.client.act("ask", { item, count: asked + 1 });
    });
    return slot;
  });
  return [element("h2", "", element("bdi", "", name), " sells"), element("div", "slots wares", ...slots)];
}

/** What the player would get from a merchant, and the one button that pays what is owed and then accepts. */
export function purchase(ui: Ui, trade: Trade, money: string, isReviewed: boolean): Content {
  const { theirs, wares, mine, owed } = trade;
  const stock = (item: string): number | undefined => wares.find((ware) => ware.item === item)?.count;
  const ask = (item: string, count: number): unknown => ui.client.act("ask", { item, count });
  const spare = inBag(ui, money) - (mine.find(({ item }) => item === money)?.count ?? 0);
  const price = `${ui.kit.catalogue.stored(money).label} × ${owed}`;
  const label = spare >= owed ? `Pay ${price}` : `Costs ${price}, and you have ${spare}`;
  const pay = command("accept", label, () => offerMore(ui, { item: money, count: owed }), spare >= owed);
  pay.className = "primary";
  return [
    element("h2", "", "You get"),
    offerList(amountRows(ui, "Asked", theirs, stock, ask)),
    element("div", "actions deal", owed > 0 ? pay : acceptButton(ui, trade, isReviewed && theirs.length > 0)),
  ];
}
