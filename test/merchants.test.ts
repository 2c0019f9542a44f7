import fc from "fast-check";
import { selector, trade, wander } from "keelstone/kit";
import { expect, test } from "vitest";
import { outcome } from "./arena.ts";
import { tally } from "./camp.ts";
import { hamlet, kit, overheard } from "./hamlet.ts";

const WARES = { bread: { price: 4, stock: 12 }, sword: { price: 40, stock: 2 }, gem: { price: 100 } };

async function market(goods = { coin: 100 }, options = {}) {
  const brain = selector("live", trade({ money: "coin", wares: WARES, ...options }), wander({ radius: 1, pause: 0 }));
  const rig = await hamlet({ creatures: { merchant: { brain, names: ["Grocer"] } } });
  const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
  const { id } = rig.world.spawn("merchant", { at: [2.5, 0, 0.5] });
  const merchant = () => rig.world.entity(id);
  const give = (item, count) => kit.give(rig.world, rig.world.entity(ann.id), { item, count });
  for (const [item, count] of Object.entries(goods)) give(item, count);
  rig.step(15);
  const terms = () => ann.player.get("trade");
  const act = (name, args, aim) => {
    const answer = outcome(rig, ann, name, args, aim);
    rig.step(14);
    return answer;
  };
  const open = () => act("talk", {}, { entity: merchant() });
  const accept = () => act("accept", { version: terms().version });
  const has = () => tally(ann.player.get("bag").slots);
  return { rig, ann, merchant, give, terms, act, open, accept, has, lines: overheard(ann) };
}

test("a merchant that is spoken to stands still, names its price to all nearby, and sells with change", async () => {
  const { rig, merchant, terms, act, open, accept, has, lines } = await market();
  const [near, far] = [await rig.join("bob", { at: [0.5, 0, 9.5] }), await rig.join("cy", { at: [0.5, 0, 60.5] })].map(
    overheard,
  );
  open();
  const stood = merchant().position;
  expect(terms().wares).toEqual([
    { item: "bread", count: 12, price: 4 },
    { item: "sword", count: 2, price: 48 },
  ]);
  act("ask", { item: "sword", count: 1 });
  expect(terms().owed).toBe(48);
  accept();
  expect(has()).toEqual({ coin: 100 });
  act("offer", { item: "coin", count: 50 });
  expect(merchant().position).toEqual(stood);
  accept();
  expect([has(), terms()]).toEqual([{ coin: 52, sword: 1 }, undefined]);
  expect(lines).toEqual([
    "Grocer: Welcome, stranger. I have bread for 4, sword for 48.",
    "Grocer: I want 48 coin more for that.",
    "Grocer: I will give you 2 coin.",
    "Grocer: A pleasure.",
  ]);
  expect([near, far]).toEqual([lines, []]);
  open();
  expect([lines.at(-1), terms().wares[1].price]).toEqual([
    "Grocer: Welcome back, ann. I have bread for 4, sword for 50.",
    50,
  ]);
});

test("words said near a merchant open a trade, and it pays less for what it has more of", async () => {
  const { terms, act, open, accept, has } = await market({ gem: 3 });
  act("say", { text: "Good day", range: "near" });
  const prices = [];
  for (let sale = 0; sale < 3; sale++) {
    prices.push(terms().buys.find(({ item }) => item === "gem").price);
    act("offer", { item: "gem", count: 1 });
    accept();
    open();
  }
  expect([prices, has()]).toEqual([[70, 65, 60], { coin: 195 }]);
});

test("it takes nothing that it has no price for, sells only its wares, and says when it is short of money", async () => {
  const { terms, act, open, accept, has, lines } = await market({ gem: 1, robe: 1 }, { purse: 30 });
  open();
  expect(act("ask", { item: "coin", count: 5 })).toBe("that is not for sale");
  expect(act("ask", { item: "sword", count: 3 })).toBe("there is not enough sword");
  act("offer", { item: "robe", count: 1 });
  accept();
  expect([lines.at(-1), has()]).toEqual(["Grocer: I have no use for your robe.", { gem: 1, robe: 1 }]);
  act("offer", { item: "robe", count: 0 });
  act("offer", { item: "gem", count: 1 });
  expect([lines.at(-1), terms().theirs]).toEqual([
    "Grocer: I should give you 70 coin, but have only 30. Offer less.",
    [{ item: "coin", count: 30 }],
  ]);
});

test("it keeps no overpayment, and has room for any stock", async () => {
  const { merchant, act, open, accept, has } = await market(
    { coin: 500 },
    { wares: { sword: { price: 9, stock: 30 }, bread: { price: 4, stock: 12 } } },
  );
  expect(tally(merchant().get("bag").slots)).toEqual({ coin: 200, sword: 30, bread: 12 });
  open();
  act("ask", { item: "bread", count: 1 });
  act("offer", { item: "coin", count: 500 });
  accept();
  expect(has()).toEqual({ coin: 500 });
});

test("a second customer waits, and nobody keeps a merchant for ever", async () => {
  const { rig, merchant, terms, open, lines } = await market();
  const bob = await rig.join("bob", { at: [2.5, 0, 3.5] });
  open();
  outcome(rig, bob, "talk", {}, { entity: merchant() });
  rig.step(12);
  expect([lines.at(-1), bob.player.get("trade")]).toEqual(["Grocer: One moment, bob.", undefined]);
  expect(rig.until(() => terms() === undefined, 6000) / 30).toBeCloseTo(179, 0);
});

test("it is made up to its usual stock in time", async () => {
  const { rig, merchant, act, open, accept } = await market({ coin: 100, gem: 1 }, { restockSeconds: 10 });
  const stock = () => tally(merchant().get("bag").slots);
  open();
  act("offer", { item: "gem", count: 1 });
  act("ask", { item: "bread", count: 5 });
  accept();
  expect(stock()).toEqual({ coin: 200 - 70 + 24, bread: 7, sword: 2, gem: 1 });
  rig.step(300);
  expect(stock()).toEqual({ coin: 200, bread: 12, sword: 2 });
});

test("no deals that end with the goods that they began with make money, whenever it restocks", async () => {
  const deal = fc.record({ item: fc.constantFrom("bread", "sword"), buys: fc.nat(12), sells: fc.nat(12) });
  const property = fc.asyncProperty(
    fc.array(deal, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 1, max: 12 }),
    async (deals, restockSeconds) => {
      const start = { coin: 900, bread: 6, sword: 1 };
      const { terms, act, open, accept, has } = await market(start, { restockSeconds, purse: 900 });
      const make = ({ item, buys, sells }) => {
        open();
        act("ask", { item, count: Math.min(buys, terms().wares.find((ware) => ware.item === item)?.count ?? 0) });
        act("offer", { item, count: Math.min(sells, has()[item] ?? 0) });
        act("offer", { item: "coin", count: terms().owed });
        accept();
        expect(terms()).toBeUndefined();
      };
      deals.forEach(make);
      for (const item of ["bread", "sword"]) {
        const spare = (has()[item] ?? 0) - start[item];
        make({ item, buys: Math.max(0, -spare), sells: Math.max(0, spare) });
      }
      fc.pre(has().bread === start.bread && has().sword === start.sword);
      expect(has().coin).toBeLessThanOrEqual(start.coin);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 12 });
});

test("a ware that is no item is named when the world opens", async () => {
  await expect(market({}, { wares: { braed: { price: 1 } } })).rejects.toThrow('Did you mean "bread"?');
});
