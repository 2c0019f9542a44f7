import { defineGame, flat } from "keelstone";
import { defineKit } from "keelstone/kit";

export const kit = defineKit({
  items: {
    brick: { block: "brick" },
    sword: { color: "#cfd8e3", weapon: { damage: 4, cooldown: 0.2 } },
    pistol: { color: "#8e9bb0", weapon: { kind: "hitscan", damage: 20 } },
    coin: { color: "#e0c040" },
    wool: { color: "#f0ece0" },
    coat: { color: "#4f86b5", slot: "body", armour: 0.4 },
    potion: { color: "#a777f0", consume: { effect: { name: "cloak", seconds: 60 } } },
  },
  recipes: { coat: { needs: { wool: 3 }, gives: { coat: 1 } } },
  chests: ["chest"],
  looks: { red: "#d02020", blue: "#1020e0" },
  starts: { fighter: { brick: 20, sword: 1 }, trader: { brick: 40, potion: 1, sword: 1, pistol: 1 } },
});

export default defineGame({
  with: [kit],
  blocks: {
    grass: { color: "#30c030", sounds: { step: "rustle" } },
    brick: { color: "#d02020" },
    chest: { color: "#b9782c" },
    helm: { color: "#e0c040", helm: true },
  },
  sounds: { hum: "hum.wav", rustle: "tap.wav", place: "tap.wav", hit: "tap.wav", death: "tap.wav", pickUp: "tap.wav" },
  controls: { wave: { keys: ["KeyG", "PadUp"] } },
  terrain: flat({ block: "grass" }),
  entities: {
    grocer: { size: [0.6, 1.8], components: { health: {} } },
    sheep: { size: [0.9, 1.1], color: "#f0ece0", components: { health: { max: 8 } } },
  },
  view: { terrain: 32 },
});
