import { defineRules, t } from "keelstone";
import game, { kit } from "./game.ts";

export default defineRules(game, {
  with: [kit.rules({ loot: { sheep: [{ item: "wool", count: 4 }] } })],
  authenticate: (credential) => (credential.startsWith("key-") ? { id: credential } : undefined),
  newCharacter(_, { name, refuse }) {
    if (name === "Nobody") refuse("<i>Nobody</i> is not a name.");
  },
  on: {
    start(world) {
      world.spawn("sheep", { at: [4.5, 0, -2] });
      world.setBlock([-4, 0, -2], "chest");
    },
  },
  commands: {
    go: {
      permission: "everyone",
      args: { x: t.number(), z: t.number() },
      run: (_, { player, args: { x, z } }) => player.teleport([x, 0, z]),
    },
  },
});
