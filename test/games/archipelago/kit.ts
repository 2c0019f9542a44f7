import { defineKit } from "keelstone/kit";

/** Bags are small, so that they are often full. */
export const kit = defineKit({
  items: {
    wood: { block: "wood", stack: 8 },
    stone: { block: "stone", from: ["grass"], stack: 8 },
    chest: { block: "chest", stack: 4 },
    wool: { stack: 4 },
    arrow: { stack: 16 },
    stew: { stack: 4, consume: { heals: 3, effect: { name: "cloak", seconds: 2 } } },
    club: { weapon: { damage: 7, cooldown: 0.3, effect: { name: "stun", seconds: 0.5 } } },
    sling: { weapon: { kind: "hitscan", damage: 5, reach: 16, ammo: "stone" } },
    bow: { weapon: { kind: "projectile", damage: 8, ammo: "arrow" } },
    coat: { slot: "body", armour: 0.3 },
  },
  recipes: {
    arrows: { needs: { wood: 1, stone: 1 }, gives: { arrow: 6 } },
    chest: { needs: { wood: 2 }, gives: { chest: 1 } },
    coat: { needs: { wool: 2 }, gives: { coat: 1 } },
  },
  chests: ["chest"],
  starts: { all: { club: 1, sling: 1, wood: 8, stone: 8, chest: 2, stew: 2 } },
  bagSize: 8,
  chestSize: 3,
});
