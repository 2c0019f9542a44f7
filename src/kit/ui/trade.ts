import { element } from "../../browser/index.ts";
import type { Stack } from "../catalogue.ts";
import type { Trade } from "../names.ts";
import { countInput, iconOf, stackLabel } from "./items.ts";
import { type Content, command } from "./live.ts";
import type { Ui } from "./ui.ts";

/** So that a click that is already on its way cannot land on an offer that has just been switched. */
const REVIEW_MS = 800;

function inBag({ kit, client }: Ui, item: string): number {
  return kit.count(kit.bag(client.player), item);
}

export function offerMore(ui: Ui, { item, count }: Stack): void {
  const offered = ui.client.player.get("trade")?.mine.find((stack) => stack.item === item)?.count ?? 0;
  ui.client.act("offer", { item, count: Math.min(offered + count, inBag(ui, item)) });
}

function offerList(rows: readonly HTMLElement[]): HTMLElement {
  return element("ul", "rows offer", ...(rows.length > 0 ? rows : [element("li", "help", "Nothing yet")]));
}

export function ownOffer(ui: Ui, mine: readonly Stack[]): Content {
  const rows = mine.map(({ item, count }) => {
    const { label } = ui.kit.catalogue.stored(item);
    const offer = (wanted: number): unknown => ui.client.act("offer", { item, count: wanted });
    const amount = countInput(`offer ${item}`, `Offered ${label}`, count, [0, inBag(ui, item)], offer);
    const remove = command(`remove ${item}`, "Remove", () => offer(0));
    return element("li", "", iconOf(ui, item), element("p", "", label), amount, remove);
  });
  return [element("h2", "", "Your offer"), offerList(rows)];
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

/** Its button accepts the version that is drawn here, whatever has come since. */
export function theirOffer(ui: Ui, trade: Trade, isReviewed: boolean): Content {
  const { name, version, theirs, accepted, theyAccepted } = trade;
  const rows = theirs.map((stack) =>
    element("li", "", iconOf(ui, stack.item), element("p", "", stackLabel(ui, stack))),
  );
  const verdict = element("p", theyAccepted ? "verdict agreed" : "verdict", element("bdi", "", name));
  verdict.append(theyAccepted ? " has accepted." : " has not accepted yet.");
  const send = (): unknown => ui.client.act("accept", { version });
  const accept = command("accept", accepted ? "Accepted" : "Accept", send, isReviewed && !accepted);
  accept.className = "primary";
  return [
    element("h2", "", element("bdi", "", name), " offers"),
    offerList(rows),
    verdict,
    element("p", "help", "Any change to an offer clears both accepts."),
    element(
      "div",
      "actions",
      accept,
      command("cancel", "Cancel", () => ui.windows.dismiss()),
    ),
  ];
}
