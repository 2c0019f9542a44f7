import { checkObject, fail, type Names, t } from "../../index.ts";
import { compileTable, ITEM_NAME, MAX_COUNT, SECONDS, type Stack } from "../catalogue.ts";
import { MAX_CHAT_CHARACTERS, nameOf } from "../chat.ts";
import { bagOf, countIn } from "../holders.ts";
import type { ItemOf, KitEntity, Own, Trade } from "../names.ts";
import { endTrade, MAX_WARES, startTrade } from "../trade.ts";
import { roomFor, transfer } from "../transfer.ts";
import type { Agent } from "./agent.ts";
import { asking, bidding, type Ware } from "./prices.ts";
import { halt } from "./routines.ts";
import { MET, meet, takeCaller } from "./talk.ts";
import { action, type Behaviour, condition, cooldown, type Status, selector, sequence, timeout } from "./tree.ts";

const MAX_STOCK = 10_000;
const MAX_STOCK_SLOTS = 1024;
/** So that nobody can keep a merchant from other customers. */
const PATIENCE_SECONDS = 180;

export interface TradeOptions<Item extends string = string> {
  /** The item that it takes and gives as money. */
  money: Item;
  /** What it buys and sells: the price of one, and how many it usually has, which is none by default. */
  wares: { readonly [Name in Item]?: { price: number; stock?: number } };
  /** How much money it usually has. 200 by default. */
  purse?: number;
  /** How often its bag is made up to the usual, or cut down to it. 600 by default. */
  restockSeconds?: number;
}

interface Shop {
  readonly money: string;
  readonly wares: ReadonlyMap<string, Ware>;
  readonly purse: number;
}

/** How a trade stands for the merchant. */
interface Reckoning {
  /** What the customer has yet to offer, or if negative is owed. */
  readonly balance: number;
  readonly unwanted: string | undefined;
}

function reckon({ money, wares }: Shop, merchant: KitEntity, { mine, theirs }: Trade): Reckoning {
  const bag = bagOf(merchant);
  let balance = 0;
  for (const { item, count } of mine)
    if (item !== money) balance += asking(wares.get(item) as Ware, countIn(bag, item), count);
  let unwanted: string | undefined;
  for (const { item, count } of theirs) {
    const ware = wares.get(item);
    const worth = item === money ? count : ware ? bidding(ware, countIn(bag, item), count) : 0;
    if (worth === 0) unwanted ??= item;
    balance -= worth;
  }
  return { balance, unwanted };
}

function showTerms({ money, wares }: Shop, merchant: KitEntity, customer: KitEntity, balance: number): void {
  const bag = bagOf(merchant);
  const stocks = Array.from(wares, ([item, ware]) => ({ item, ware, count: countIn(bag, item) }));
  customer.set("trade", {
    money,
    owed: Math.max(0, balance),
    wares: stocks.flatMap(({ item, ware, count }) => (count > 0 ? { item, count, price: asking(ware, count, 1) } : [])),
    buys: stocks.map(({ item, ware, count }) => ({ item, price: bidding(ware, count, 1) })),
  });
}

function demand(shop: Shop, agent: Agent<Own>, { balance, unwanted }: Reckoning, change: number): string {
  const labelOf = (item: string): string => agent.creature.catalogue.stored(item).label;
  const sum = (count: number): string => `${count} ${labelOf(shop.money)}`;
  if (unwanted !== undefined) return `I have no use for your ${labelOf(unwanted)}.`;
  if (balance > 0) return `I want ${sum(balance)} more for that.`;
  if (change < -balance) return `I should give you ${sum(-balance)}, but have only ${change}. Offer less.`;
  return change > 0 ? `I will give you ${sum(change)}.` : "That is a fair deal.";
}

function welcome(shop: Shop, agent: Agent<Own>, customer: KitEntity): void {
  const { world, entity, creature } = agent;
  const stocked = [...shop.wares].filter(([item]) => countIn(bagOf(entity), item) > 0).slice(0, 3);
  const prices = stocked.map(
    ([item, ware]) => `${creature.catalogue.stored(item).label} for ${asking(ware, countIn(bagOf(entity), item), 1)}`,
  );
  const hello = agent.recall(customer, MET) > 0 ? `Welcome back, ${nameOf(world, customer)}.` : "Welcome, stranger.";
  const offer = prices.length > 0 ? `I have ${prices.join(", ")}.` : "What have you to sell?";
  agent.say(`${hello} ${offer}`.slice(0, MAX_CHAT_CHARACTERS));
  meet(agent, customer);
}

/** The agent's `count` is the version of the trade that it has spoken of. It accepts last, and only an exact deal on its stock as it is then. */
function haggle(shop: Shop, agent: Agent<Own>): Status {
  const { world, entity } = agent;
  const before = entity.get("trade");
  const customer = world.entity(before?.with ?? 0);
  if (before === undefined || customer?.get("trade") === undefined) return "done";
  const other = takeCaller(agent);
  if (other && other !== customer) agent.say(`One moment, ${nameOf(world, other)}.`);
  agent.face(customer);
  if (before.version === agent.count && !before.theyAccepted) return "running";

  const reckoning = reckon(shop, entity, before);
  const change = Math.min(Math.max(0, -reckoning.balance), countIn(bagOf(entity), shop.money), MAX_COUNT);
  if (agent.act("offer", { args: { item: shop.money, count: change } })) return "running";
  const { version, theyAccepted, mine, theirs } = entity.get("trade") as Trade;
  const isEmpty = mine.length + theirs.length === 0;
  if (version !== agent.count) {
    showTerms(shop, entity, customer, reckoning.balance);
    if (isEmpty || agent.say(demand(shop, agent, reckoning, change)) === undefined) agent.count = version;
  }
  if (!theyAccepted || reckoning.balance + change !== 0 || reckoning.unwanted !== undefined) return "running";
  const refusal = agent.act("accept", { args: { version } });
  if (refusal === undefined && !isEmpty) agent.say("A pleasure.");
  else if (refusal && agent.every(3)) agent.say(`That will not do: ${refusal}.`);
  return refusal ? "running" : "done";
}

function usualStock({ money, wares, purse }: Shop): Stack[] {
  return [{ item: money, count: purse }, ...Array.from(wares, ([item, { stock }]) => ({ item, count: stock }))];
}

/** Its bag has room for its usual stock, and a player's bag more. */
function restock(shop: Shop, { world, entity, creature: { catalogue } }: Agent<Own>): void {
  const usual = usualStock(shop);
  entity.set("bag", { size: catalogue.slotsFor(usual) + catalogue.bagSize });
  const bag = bagOf(entity);
  for (const { item, count: stock } of usual)
    if (countIn(bag, item) > stock)
      transfer(catalogue, world, [{ item, count: countIn(bag, item) - stock, from: bag }]);
  for (const { item, count: stock } of usual) {
    const count = roomFor(catalogue, bag, { item, count: stock - countIn(bag, item) });
    if (count > 0) transfer(catalogue, world, [{ item, count, to: bag }]);
  }
}

/** Opens a trade with whoever speaks to it, stands still, names its price and gives change. */
export function trade<N extends Names = Names>(options: TradeOptions<ItemOf<NoInfer<N>>>): Behaviour<N>;
export function trade(given: TradeOptions): Behaviour<Own> {
  checkObject(given, "trade", ["money", "wares", "purse", "restockSeconds"]);
  const { money, purse = 200, restockSeconds = 600 } = given;
  const terms = t.object({ price: t.int({ min: 1, max: MAX_COUNT }), stock: t.int({ min: 0, max: MAX_STOCK }) });
  const shop: Shop = {
    money: ITEM_NAME.check(money, "trade.money"),
    wares: compileTable(given.wares, "trade.wares", (ware, path) => terms.check({ stock: 0, ...ware }, path)),
    purse: t.int({ min: 0, max: MAX_COUNT }).check(purse, "trade.purse"),
  };
  if (shop.wares.has(money)) fail(`trade.wares.${money}`, "that is its money, which has no price");
  if (shop.wares.size > MAX_WARES) fail("trade.wares", `there are ${shop.wares.size}, and the limit is ${MAX_WARES}`);

  const hasCustomer = condition<Own>("has a customer", (agent) => {
    if (agent.isResuming || agent.entity.has("trade")) return true;
    const caller = takeCaller(agent);
    if (caller) agent.target = caller;
    return caller;
  });
  const serve = action<Own>("serve", {
    start(agent) {
      const { world, entity, target } = agent;
      halt(agent);
      if (target && !entity.has("trade") && !startTrade(world, entity, target)) welcome(shop, agent, target);
    },
    step: (agent) => haggle(shop, agent),
    stop: ({ world, entity }) => endTrade(world, entity, `${nameOf(world, entity)} has other things to do`),
  });
  const restocking = sequence<Own>(
    "keep shop",
    condition<Own>("is free", ({ entity }) => !entity.has("trade")),
    action<Own>("restock", (agent) => restock(shop, agent)),
  );
  return {
    ...selector<Own>(
      "trade",
      cooldown<Own>(SECONDS.check(restockSeconds, "trade.restockSeconds"), restocking),
      sequence<Own>("sell", hasCustomer, timeout<Own>(PATIENCE_SECONDS, serve)),
    ),
    check(_, catalogue, path) {
      for (const item of [money, ...shop.wares.keys()]) catalogue.item(item, `${path}: trade`);
      const slots = catalogue.slotsFor(usualStock(shop));
      if (slots > MAX_STOCK_SLOTS)
        fail(`${path}: trade`, `its stock fills ${slots} slots, and the limit is ${MAX_STOCK_SLOTS}`);
    },
  };
}
