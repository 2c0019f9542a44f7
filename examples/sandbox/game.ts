import { defineGame, type NamesOf, t } from "keelstone";
import { blocks } from "./blocks.ts";
import { kit } from "./kit.ts";
import { terrain } from "./land/terrain.ts";
import { sounds } from "./sounds.ts";

const PERSON = [0.6, 1.8] as const;
/** In a model, this colour gives way to the wearer's own. */
const SHIRT = "#4f86b5";

const game = defineGame({
  with: [kit],
  blocks,
  terrain,
  sounds,
  day: { seconds: 900, start: 8 },
  timers: { stockChest: t.vec3() },
  worldData: { waitingFerry: t.int() },
  components: {
    /** How far a player has come, what they had when last looked at, and the bandit that they last brought down. */
    errand: {
      fields: {
        step: t.oneOf(["find", "fight", "loot", "sell", "board", "fly", "robe", "hoard", "done"]),
        ...{ swords: t.int(), coins: t.int(), corpse: t.int() },
      },
    },
  },
  entities: {
    player: { size: PERSON, model: { file: "models/player.vox", tint: SHIRT }, components: { errand: {} } },
    sheep: {
      model: "models/sheep.vox",
      size: [0.9, 1.1],
      color: "#f0ece0",
      movement: { stepHeight: 1 },
      components: { health: { max: 8 } },
    },
    bird: {
      size: [0.4, 0.35],
      model: { file: "models/bird.vox", height: 0.35 },
      movement: { flies: true, speed: 9, pushes: false },
      components: { health: { max: 1 } },
    },
    villager: { size: PERSON, model: { file: "models/villager.vox", tint: SHIRT }, components: { health: {} } },
    traveller: { size: PERSON, model: "models/traveller.vox", components: { health: {} } },
    // With no health, a merchant cannot be robbed.
    merchant: { size: PERSON, model: "models/merchant.vox", movement: { pushes: false } },
    bandit: { size: PERSON, model: "models/bandit.vox", components: { health: { max: 10 } } },
    cultist: { size: PERSON, model: "models/cultist.glb", components: { health: { max: 14 } } },
  },
  actions: {
    use: {
      target: ["blocks"],
      predicted: true,
      run({ world, target, refuse }) {
        const grid = target?.hull ?? world;
        const state = target?.cell && grid.blockState(target.cell);
        if (!target?.cell || state?.name !== "trapdoor") return refuse("that does nothing");
        grid.setBlock(target.cell, { ...state, properties: { open: !state.properties.open } });
      },
    },
  },
});

export type Sandbox = NamesOf<typeof game>;
export default game;
