import { defineKit } from "keelstone/kit";

const block = (name: string, ...from: string[]) => ({ block: name, from, stack: 256 });

/** What every character starts with. The first ten stacks fill the hotbar. */
const SUPPLIES = {
  ...{ planks: 256, brick: 256, stone: 256, slab: 128, stair: 128 },
  ...{ fence: 128, ladder: 64, trapdoor: 32, torch: 64, spring: 32 },
  bread: 6,
  ice: 64,
};

export const kit = defineKit({
  items: {
    planks: block("planks"),
    brick: block("brick"),
    stone: block("stone", "cobble", "masonry"),
    slab: block("slab"),
    stair: block("stair"),
    fence: block("fence", "rail", "pole"),
    ladder: block("ladder"),
    trapdoor: block("trapdoor"),
    ice: block("ice"),
    spring: block("spring"),
    dirt: block("dirt", "grass", "path"),
    sand: block("sand", "sandstone"),
    timber: block("timber", "log", "birch"),
    cloth: block("cloth", "sail", "awning"),
    chest: block("chest"),
    helm: block("helm"),
    torch: block("torch"),
    lantern: block("lantern", "sconce"),
    window: block("window"),

    sword: { icon: "items/sword.png", color: "#cfd8e3", weapon: { damage: 4 } },
    club: {
      icon: "items/club.png",
      color: "#a8763e",
      weapon: { damage: 2, cooldown: 1.5, effect: { name: "stun", seconds: 1 } },
    },
    bow: {
      icon: "items/bow.png",
      color: "#c08a48",
      weapon: { kind: "projectile", damage: 5, cooldown: 0.8, ammo: "arrow" },
    },
    pistol: {
      icon: "items/pistol.png",
      color: "#8e9bb0",
      weapon: { kind: "hitscan", damage: 3, cooldown: 0.7, reach: 48 },
    },
    arrow: { icon: "items/arrow.png", color: "#f4e9c8" },
    coat: { icon: "items/coat.png", label: "padded coat", color: "#4f86b5", slot: "body", armour: 0.4 },
    cultistRobe: {
      icon: "items/cultistRobe.png",
      label: "cultist's robe",
      color: "#5a2a6e",
      slot: "body",
      armour: 0.2,
    },

    coin: { icon: "items/coin.png", color: "#e8c03c", stack: 999 },
    wool: { icon: "items/wool.png", color: "#f0ece0" },
    bread: { icon: "items/bread.png", color: "#d9a253", consume: { heals: 4 } },
    mutton: { icon: "items/mutton.png", color: "#c9605a", consume: { heals: 6 } },
    potion: {
      icon: "items/potion.png",
      label: "cloak potion",
      color: "#a777f0",
      stack: 8,
      consume: { effect: { name: "cloak", seconds: 20 } },
    },
  },
  recipes: {
    planks: { needs: { timber: 1 }, gives: { planks: 4 } },
    chest: { needs: { planks: 8 }, gives: { chest: 1 } },
    cloth: { needs: { wool: 1 }, gives: { cloth: 4 } },
    arrows: { needs: { planks: 1, stone: 1 }, gives: { arrow: 8 } },
    torches: { needs: { planks: 1 }, gives: { torch: 4 } },
    window: { needs: { sand: 2 }, gives: { window: 4 } },
    sword: { needs: { planks: 1, stone: 4 }, gives: { sword: 1 } },
    bow: { needs: { planks: 3, wool: 1 }, gives: { bow: 1 } },
    coat: { needs: { wool: 6 }, gives: { coat: 1 } },
    potion: { needs: { ice: 2, wool: 2 }, gives: { potion: 1 } },
  },
  chests: ["chest"],
  bagSize: 30,
  chestSize: 30,
  looks: { red: "#b8382e", blue: "#2f66b8", green: "#2f8a45", gold: "#d19a1f" },
  starts: {
    knight: { ...SUPPLIES, sword: 1, coat: 1 },
    archer: { ...SUPPLIES, bow: 1, arrow: 64 },
    rogue: { ...SUPPLIES, pistol: 1, club: 1, potion: 2 },
  },
});

export type Item = Parameters<typeof kit.count>[1];
