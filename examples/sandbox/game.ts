import { defineGame, type NamesOf, t } from "keelstone";
import { blocks } from "./blocks.ts";
import { kit } from "./kit.ts";
import { terrain } from "./land/terrain.ts";
import { sounds } from "./sounds.ts";

const game = defineGame({
  with: [kit],
  blocks,
  terrain,
  sounds,
  day: { seconds: 900, start: 8 },
  timers: {
    startFerry: t.object({ hull: t.int() }),
    watchFerry: t.object({ hull: t.int() }),
    resumeFerry: t.object({ hull: t.int() }),
    stockChest: t.vec3(),
    addSheep: t.object({}),
  },
  components: {
    wander: { fields: { turnAtTick: t.int() } },
  },
  entities: {
    player: { size: [0.6, 1.8], model: { file: "models/player.vox", tint: "#ff00ff" } },
    sheep: {
      model: "models/sheep.vox",
      size: [0.9, 1.1],
      color: "#f0ece0",
      movement: { stepHeight: 1 },
      components: { wander: {}, health: { max: 8 } },
    },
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
