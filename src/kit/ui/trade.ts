import { element } from "../../browser/index.ts";
import type { Stack } from "../catalogue.ts";
import type { Trade } from "../names.ts";
import { countInput, iconOf, stackLabel } from "./items.ts";
import { type Content, command } from "./live.ts";
import type { Ui } from "./ui.ts";

/** So that a click that is already on its way cannot land on an offer that has just been switched. */
const REVIEW_MS = 800;

export function inBag({ kit, client }: Ui, item: string): number {
  return kit.count(kit.bag(client.player), item);
}

export function offerMore(ui: Ui, { item, count }: Stack): void {
  const offered = ui.client.player.get("trade")?.mine.find((stack) => stack.item === item)?.count ?? 0;
  ui.client.act("offer", { item, count: Math.min(offered + count, inBag(ui, item)) });
}

export function offerList(rows: readonly HTMLElement[]): HTMLElement {
  return element("ul", "rows offer", ...(rows.length > 0 ? rows : [element("li", "help", "Nothing yet")]));
}

/** A row for each stack. Its amount can be changed if `most` gives a limit for it. */
export function amountRows(
  ui: Ui,
  verb: string,
  stacks: readonly Stack[],
  most: (item: string) => number | undefined,
  set: (item: string, count: number) => unknown,
): HTMLElement[] {
  return stacks.map((stack) => {
    const { item, count } = stack;
    const limit = most(item);
    if (limit === undefined) return element("li", "", iconOf(ui, item), element("p", "", stackLabel(ui, stack)));
    const { label } = ui.kit.catalogue.stored(item);
    const amount = countInput(`${verb} ${item}`, `${verb} ${label}`, count, [0, limit], (wanted) => set(item, wanted));
    const remove = command(`remove ${verb} ${item}`, "×", () => set(item, 0));
    remove.ariaLabel = `Remove ${label}`;
    return element("li", "", iconOf(ui, item), element("p", "", label), amount, remove);
  });
}

export function ownOffer(ui: Ui, mine: readonly Stack[]): Content {
  const offer = (item: string, count: number): unknown => ui.client.act("offer", { item, count });
  return [
    element("h2", "", "Your offer"),
    offerList(amountRows(ui, "Offered", mine, (item) => inBag(ui, item), offer)),
  ];
}

/** Gives the function that says whether the other party's offer has stood for long enough to be accepted. */
export function reviewClock(): (trade: Trade) => boolean {
  let seen = "";
  let seenAtMs = 0;
  return ({ theirs }) => {
    if (JSON.stringify(theirs) !== seen) [seen, seenAtMs] = [JSON.stringify(theirs), performance.now()];
    return performance.now() - seenAtMs >= REVIEW_MS;
  };
}

/** It accepts the version that is drawn, whatever has come since. */
export function acceptButton({ client }: Ui, { version, accepted }: Trade, isReviewed: boolean): HTMLElement {
  const send = (): unknown => client.act("accept", { version });
  const accept = command("accept", accepted ? "Accepted" : "Accept", send, isReviewed && !accepted);
  return Object.assign(accept, { className: "primary" });
}

export function theirOffer(ui: Ui, trade: Trade, isReviewed: boolean): Content {
  const { name, theirs, theyAccepted } = trade;
  const rows = amountRows(
    ui,
    "Theirs",
    theirs,
    () => undefined,
    () => {},
  );
  const verdict = element("p", theyAccepted ? "verdict agreed" : "verdict", element("bdi", "", name));
  verdict.append(theyAccepted ? " has accepted." : " has not accepted yet.");
  return [
    element("h2", "", element("bdi", "", name), " offers"),
    offerList(rows),
    verdict,
    element("p", "help", "Any change to an offer clears both accepts."),
    element(
      "div",
      "actions",
      acceptButton(ui, trade, isReviewed),
      command("cancel", "Cancel", () => ui.windows.dismiss()),
    ),
  ];
}
