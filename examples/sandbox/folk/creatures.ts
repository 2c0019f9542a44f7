import type { Entity } from "keelstone";
import {
  type Agent,
  attackers,
  type Behaviour,
  condition,
  flee,
  hunt,
  idle,
  type KitSettings,
  patrol,
  selector,
  sequence,
  talk,
  trade,
  travel,
  wander,
} from "keelstone/kit";
import type { Sandbox } from "../game.ts";
import { type Item, kit } from "../kit.ts";
import { CAVE, TOWNS } from "../places.ts";

const GOSSIP = [
  "There are bandits in the cave, off the east road.",
  "The merchants in the square pay well for a sword.",
  "The airship calls at the top of the harbour steps.",
  `Wool fetches a fair price in ${TOWNS[1].name}.`,
];

function isCultist(other: Entity<Sandbox>): boolean {
  return kit.wears(other, "cultistRobe");
}

/** Bandits take a robe for one of their own, until its wearer strikes. */
function isFairGame(other: Entity<Sandbox>, agent: Agent<Sandbox>): boolean {
  return !isCultist(other) || attackers(other, agent);
}

function isBadlyHurt({ entity }: Agent<Sandbox>): boolean {
  return (entity.get("health")?.points ?? 0) <= 2;
}

const villager: Behaviour<Sandbox> = selector(
  "live",
  flee({ that: isCultist, within: 10, cry: "A cultist! Run!" }),
  flee({ that: attackers, cry: "Help!" }),
  talk({
    within: 2,
    line: (other, agent) => (agent.recall(other, "met") ? undefined : agent.world.random.pick(GOSSIP)),
  }),
  wander({ radius: 7, pause: [2, 8] }),
);

const merchant: Behaviour<Sandbox> = selector(
  "keep a stall",
  trade({
    money: "coin",
    purse: 300,
    wares: {
      ...{ bread: { price: 4, stock: 12 }, arrow: { price: 2, stock: 64 }, potion: { price: 30, stock: 3 } },
      ...{ sword: { price: 40, stock: 1 }, bow: { price: 35, stock: 1 }, coat: { price: 50, stock: 1 } },
      ...{ wool: { price: 6 }, mutton: { price: 6 }, club: { price: 12 }, pistol: { price: 90 } },
    },
  }),
  idle(),
);

const traveller: Behaviour<Sandbox> = selector(
  "live",
  hunt({ that: attackers, cry: "You again!" }),
  talk({ within: 3 }),
  travel(),
  wander({ radius: 5 }),
);

const bandit: Behaviour<Sandbox> = selector(
  "live",
  sequence("give up", condition("is badly hurt", isBadlyHurt), flee({ speed: 3, cry: "Mercy!" })),
  hunt({ that: isFairGame, speed: 3.8, cry: "Your purse or your life!" }),
  wander({ radius: 4 }),
);

const cultist: Behaviour<Sandbox> = selector(
  "live",
  hunt({ that: isFairGame, speed: 3, cry: "Intruder!" }),
  talk({ line: () => "The deep keeps you, sibling." }),
  patrol(CAVE.tunnel.slice(2)),
);

export const creatures: KitSettings<Item, Sandbox>["creatures"] = {
  sheep: { brain: selector("live", flee({ that: attackers }), wander({ speed: 1.2, pause: [2, 8] })) },
  bird: { travels: true, restSeconds: [15, 40] },
  villager: { brain: villager, names: ["Baker", "Cooper", "Fisher", "Weaver", "Potter", "Shipwright", "Miller"] },
  merchant: { brain: merchant, names: ["Merchant"] },
  traveller: {
    brain: traveller,
    travels: true,
    names: ["Pedlar", "Pilgrim", "Minstrel", "Courier"],
    carries: { coin: 6, bread: 2 },
  },
  bandit: { brain: bandit, sight: 12, carries: { sword: 1 } },
  cultist: { brain: cultist, sight: 10, carries: { cultistRobe: 1, bow: 1, arrow: 24 } },
};

export const loot: KitSettings<Item, Sandbox>["loot"] = {
  sheep: [
    { item: "wool", count: [1, 3] },
    { item: "mutton", count: [1, 2], chance: 0.75 },
  ],
  bandit: [{ item: "coin", count: [2, 9] }],
};
