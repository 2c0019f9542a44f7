import { defineRules, t } from "keelstone";
import game from "./game.ts";

export default defineRules(game, {
  on: { join: (world, { player }) => world.tell(`${player.name} joined`) },
  commands: {
    go: {
      permission: "everyone",
      args: { x: t.number(), z: t.number() },
      run: (_, { player, args: { x, z } }) => player.teleport([x, 0, z]),
    },
    secret: { run: () => "The key is under the flowerpot." },
  },
});
