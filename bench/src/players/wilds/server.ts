import { defineRules } from "keelstone";
import game from "./game.ts";

const APART_BLOCKS = 2000;
const ROW = 16;

/** No two players see the same chunk. */
export default defineRules(game, {
  on: {
    join(world, { player }) {
      const [x, z] = [(player.id % ROW) * APART_BLOCKS, Math.floor(player.id / ROW) * APART_BLOCKS];
      player.teleport([x + 0.5, world.surface(x, z) + 1, z + 0.5]);
    },
  },
});
