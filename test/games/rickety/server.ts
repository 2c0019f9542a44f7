import { defineRules } from "keelstone";
import game from "./game.ts";

export default defineRules(game, {
  on: { start: (world) => void world.spawn("goat", { at: [4, 0, 4] }) },
  systems: {
    graze(world) {
      for (const goat of world.entities("goat")) if (goat.position[0] > 0) throw new Error("there is no grass");
    },
    dawdle() {
      let total = 0;
      for (let step = 0; step < 200_000; step++) total += Math.sqrt(step);
      return total;
    },
  },
  actions: {
    ask: (_, { args, refuse }) => refuse(`no to ${args.words}`),
    trip(_, { args }) {
      throw new Error(args.words);
    },
  },
});
