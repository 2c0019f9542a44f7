import { defineGame, hills, t } from "keelstone";
import { kit } from "./kit.ts";

/** Islands with a little of everything that the engine does, for the simulator to play. */
export default defineGame({
  with: [kit],
  blocks: {
    chest: { color: "#c08030" },
    grass: { color: "#30c030" },
    stone: { color: "#888888" },
    wood: { color: "#aa7744", density: 0.4 },
    ice: { color: "#bbddff", friction: 0.1 },
    slab: { color: "#aaaaaa", boxes: [[0, 0, 0, 1, 0.5, 1]] },
    stair: {
      color: "#a9824a",
      boxes: [
        [0, 0, 0, 1, 0.5, 1],
        [0, 0.5, 0, 1, 1, 0.5],
      ],
    },
    fence: { color: "#664422", boxes: [[0.4, 0, 0.4, 0.6, 1.5, 0.6]] },
    ladder: { color: "#d8b56a", boxes: [[0, 0, 0, 1, 1, 0.0625]], climbable: true },
    helm: { color: "#e0c040", helm: true },
    water: { color: "#1020e0", fluid: true },
  },
  terrain: hills({
    surface: "grass",
    rock: "stone",
    height: 14,
    amplitude: 5,
    spacing: 60,
    caves: false,
  }),
  components: {
    purse: { fields: { coins: t.int({ min: 0 }) }, to: "owner" },
    wanders: {},
    shy: {},
  },
  entities: {
    player: { size: [0.6, 1.8], components: { purse: {} } },
    sheep: { size: [0.9, 1.1], components: { wanders: {}, purse: {} } },
    boar: { size: [0.9, 0.9], components: { health: { max: 6 } } },
    pedlar: { size: [0.6, 1.8], components: { health: { max: 40 } } },
    gull: { size: [0.4, 0.4], movement: { flies: true, speed: 12 } },
    ghost: { size: [0.6, 1.8], components: { wanders: {}, shy: {}, purse: {} }, movement: { pushes: false } },
    crate: { size: [1, 1], components: { purse: {} } },
    coin: { size: [0.25, 0.25], components: { purse: {} }, movement: { pushes: false } },
  },
  layers: ["carcass"],
  blockData: { sign: { type: t.string(), to: "everyone" } },
  timers: { mint: t.int(), rot: t.int(), revive: t.int(), weather: t.int(), stock: t.int() },
  worldData: { minted: t.int(), ships: t.list(t.int()) },
  controls: { dash: {} },
  actions: {
    pilfer: { target: ["sheep", "ghost", "crate", "coin", "carcass", "player"], cooldown: 0.3 },
    fell: { target: ["sheep", "ghost"], reach: 8 },
    toss: { args: { coins: t.int({ min: 1, max: 5 }), style: t.oneOf(["high", "low"]) }, cooldown: 2 },
  },
  view: { terrain: 32, entities: 24 },
});
