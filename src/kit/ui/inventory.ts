import { element } from "../../browser/index.ts";
import type { Attempt } from "../../client/index.ts";
import { recipeList } from "./crafting.ts";
import { allowDragging } from "./dragging.ts";
import { type Content, command, live } from "./live.ts";
import { Shelves } from "./shelves.ts";
import { purchase, wareShelf } from "./shop.ts";
import { ownOffer, reviewClock, theirOffer } from "./trade.ts";
import type { Ui } from "./ui.ts";

const BAG_ICON = "M5 10a3 3 0 0 1 3-3h8a3 3 0 0 1 3 3v10H5ZM9 7V4h6v3M5 13h14M12 13v3";
const TITLES = { bag: "Bag", loot: "Loot", chest: "Chest", trade: "Trade", shop: "Shop" } as const;
type Mode = keyof typeof TITLES;

const isTrade = (mode: Mode | undefined): boolean => mode === "trade" || mode === "shop";

interface Opened {
  readonly element: HTMLElement;
  update(): void;
}

/** All that is the player's own is on the left, in every mode. */
function buildWindow(ui: Ui, mode: Mode): Opened {
  const { client, kit } = ui;
  const shelves = new Shelves(ui);
  const updates: (() => void)[] = [];
  const trade = () => client.player.get("trade");

  function part<State>(className: string, read: () => State, draw: (state: State) => Content): HTMLElement {
    const host = element("div", className);
    updates.push(live(host, read, draw));
    return host;
  }

  function shelf(side: "bag" | "equipment" | "opened", title: string): HTMLElement {
    return part(
      "",
      () => shelves.state(side),
      () => [element("h2", "", title), shelves.grid(side)],
    );
  }

  function otherSide(): HTMLElement[] {
    if (mode === "bag")
      return [
        part(
          "",
          () => [...kit.craftable(client.player)],
          (made) => recipeList(ui, new Map(made)),
        ),
      ];
    if (isTrade(mode)) {
      const isReviewed = reviewClock();
      const read = (now = trade()) => now && ([now, isReviewed(now)] as const);
      if (mode === "trade") return [part("", read, (state) => (state ? theirOffer(ui, ...state) : []))];
      const stock = (now = trade()) => now && { name: now.name, wares: now.wares };
      return [
        part("", stock, (state) => (state ? wareShelf(ui, state) : [])),
        part("", read, (state) => (state?.[0].money ? purchase(ui, state[0], state[0].money, state[1]) : [])),
      ];
    }
    const corpse = client.entity(client.player.get("opened")?.entity ?? 0)?.get("corpse");
    const takeAll = command("takeAll", "Take all", () => client.act("takeAll", {}));
    takeAll.className = "primary";
    return [shelf("opened", corpse?.name ?? "Contents"), element("div", "actions", takeAll)];
  }

  const top = isTrade(mode)
    ? part(
        "",
        () => trade()?.mine ?? [],
        (mine) => ownOffer(ui, mine),
      )
    : shelf("equipment", "Equipment");
  const actions = part(
    "actions selection",
    () => shelves.actionsState(),
    () => shelves.actions(),
  );
  const close = Object.assign(
    command("close", "×", () => ui.windows.dismiss()),
    { className: "close", ariaLabel: "Close" },
  );
  const root = element(
    "div",
    `window kit-window ${mode}-window`,
    element(
      "header",
      "",
      element("h1", "", TITLES[mode]),
      Object.assign(element("div", "refused"), { role: "status" }),
      close,
    ),
    element(
      "div",
      "sides",
      element("section", "own", top, shelf("bag", "Carried")),
      element("section", "other", ...otherSide()),
    ),
    actions,
  );
  allowDragging(root, (slot) => shelves.lift(slot));
  return {
    element: Object.assign(root, { role: "dialog", ariaLabel: TITLES[mode] }),
    update() {
      for (const update of updates) update();
    },
  };
}

/** Shows the window that the player's state calls for: a trade, else what they have opened, else their bag. */
export function addInventory(ui: Ui): void {
  const { client, windows } = ui;
  let wantsBag = false;
  let mode: Mode | undefined;
  let opened: Opened | undefined;
  /** Until the server answers these, the state still shows what the player has dismissed. */
  let leaving: Attempt[] = [];

  function wantedMode(): Mode | undefined {
    const { player } = client;
    if (player.has("dead") || leaving.some(({ status }) => status === "pending")) return undefined;
    if (player.has("trade")) return player.get("trade")?.money === undefined ? "trade" : "shop";
    if (player.has("opened")) return player.get("opened")?.cell ? "chest" : "loot";
    return wantsBag ? "bag" : undefined;
  }

  function onDismiss(): void {
    const { player } = client;
    mode = undefined;
    opened = undefined;
    leaving = [];
    wantsBag = false;
    if (player.has("trade")) leaving.push(client.act("cancelTrade", {}));
    if (player.has("opened")) leaving.push(client.act("close", {}));
  }

  function show(next: Mode | undefined): void {
    mode = next;
    opened = next && buildWindow(ui, next);
    if (opened === undefined) {
      windows.close();
      return;
    }
    opened.update();
    // A trade can open in the middle of play, where a stray key must not cancel it.
    windows.open(opened.element, { closeInputs: isTrade(next) ? [] : ["bag", "use"], onDismiss });
    const first = next === "loot" || next === "chest" ? ".primary" : ".slots.bag .slot";
    opened.element.querySelector<HTMLElement>(first)?.focus();
  }

  ui.inputs.add({
    name: "bag",
    meaning: "bag and crafting",
    keys: ["KeyI", "PadY"],
    touch: { area: "top", icon: BAG_ICON },
    press() {
      wantsBag = true;
    },
  });
  // The window covers the place where the HUD shows these.
  client.on("refused", ({ reason }) =>
    opened?.element.querySelector(".refused")?.replaceChildren(element("p", "", reason)),
  );
  ui.onFrame(() => {
    if (client.player.has("dead")) wantsBag = false;
    if (wantedMode() !== mode) show(wantedMode());
    opened?.update();
  });
}
