import { defineGame, defineRules, flat } from "keelstone";
import { defineKit } from "keelstone/kit";
import { createRig } from "keelstone/testing";
import { BLOCKS } from "./arena.ts";

export const kit = defineKit({
  items: {
    stone: { block: "stone" },
    chest: { block: "chest" },
    coin: { stack: 100 },
    arrow: { stack: 16 },
    bread: { consume: { heals: 5 } },
    smoke: { consume: { effect: { name: "cloak", seconds: 2 } } },
    sword: { weapon: { damage: 6 } },
    mace: { weapon: { damage: 1, effect: { name: "stun", seconds: 1 } } },
    rifle: { weapon: { kind: "hitscan", damage: 8, reach: 20, ammo: "coin" } },
    bow: { weapon: { kind: "projectile", damage: 7, gravity: 0, ammo: "arrow" } },
    mail: { slot: "body", armour: 0.5 },
  },
  effects: { poison: { damagePerSecond: 2 }, haste: { movement: { speed: 9 } } },
  recipes: { arrows: { needs: { stone: 2, coin: 1 }, gives: { arrow: 16 } } },
  chests: ["chest"],
  bagSize: 4,
  chestSize: 3,
});

export const campGame = defineGame({
  with: [kit],
  blocks: { ...BLOCKS, chest: { color: "#c08030" }, helm: { color: "#c08030", helm: true } },
  terrain: flat({ block: "stone" }),
  entities: { bandit: { size: [0.6, 1.8], components: { health: { max: 10 }, bag: {}, equipment: {} } } },
  view: { terrain: 32, entities: 48 },
});

/** A rig on a game with the kit, where ann stands at the origin and bob two blocks along x. */
export async function camp({ settings = {}, rules = {}, ...options } = {}) {
  const rig = await createRig(campGame, {
    rules: defineRules(campGame, { with: [kit.rules(settings)], ...rules }),
    ...options,
  });
  const ann = await rig.join("ann", { at: [0.5, 0, 0.5] });
  const bob = await rig.join("bob", { at: [2.5, 0, 0.5] });
  const real = ({ id }) => rig.world.entity(id);
  const give = (owner, counts) => {
    for (const [item, count] of Object.entries(counts)) kit.give(rig.world, real(owner), { item, count });
  };
  const wield = (owner, item) => kit.transfer(rig.world, [{ item, count: 1, to: kit.equipment(real(owner)) }]);
  const ofKind = (kind) => rig.world.entities().filter((entity) => entity.kind === kind);
  return { rig, ann, bob, real, give, wield, ofKind, has: (owner) => tally(real(owner).get("bag").slots) };
}

/** How many of each item some slots have. */
export function tally(slots) {
  const counts = {};
  for (const stack of slots) if (stack) counts[stack.item] = (counts[stack.item] ?? 0) + stack.count;
  return counts;
}

/** All that lies in the bags of some entities. */
export function heldBy(entities) {
  return tally(entities.flatMap((entity) => entity.get("bag")?.slots ?? []));
}
