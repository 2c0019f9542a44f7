import { defineRules, t } from "keelstone";
import { trade } from "keelstone/kit";
import game, { kit } from "./game.ts";

const WARES = { potion: { price: 4, stock: 5 }, brick: { price: 10, stock: 100 } };

export default defineRules(game, {
  with: [
    kit.rules({
      loot: { sheep: [{ item: "wool", count: 4 }] },
      creatures: { grocer: { names: ["<b>Mara</b>"], brain: trade({ money: "coin", wares: WARES }) } },
    }),
  ],
  authenticate: (credential) => (credential.startsWith("key-") ? { id: credential } : undefined),
  newCharacter(_, { name, refuse }) {
    if (name === "Nobody") refuse("<i>Nobody</i> is not a name.");
  },
  on: {
    press: (_, { player, control }) => void (control === "wave" && player.tell("You wave.")),
    start(world) {
      world.spawn("sheep", { at: [4.5, 0, -2] });
      world.setBlock([-4, 0, -2], "chest");
    },
  },
  explain: (_, entity) => (entity.kind === "sheep" ? "<b>grazing</b>" : undefined),
  commands: {
    sheep: {
      permission: "everyone",
      run(world, { player }) {
        const [x, y, z] = player.position;
        const { id } = world.spawn("sheep", { at: [x, y, z - 2.5] });
        player.set("objective", { text: "Shear the <b>sheep</b>", hint: "Attack it with {break}.", entity: id });
      },
    },
    grocer: {
      permission: "everyone",
      run: (world, { player }) => void world.spawn("grocer", { at: [player.position[0], 0, -2] }),
    },
    raft: {
      permission: "everyone",
      run(world, { player }) {
        const raft = world.spawnHull({ at: [Math.floor(player.position[0]), 8, 0] });
        raft.fill([-4, 0, -4], [4, 0, 4], "grass");
        raft.setBlock([0, 1, -2], "helm");
        player.teleport([0.5, 1, 0.5], { on: raft });
      },
    },
    cruise: { permission: "everyone", run: (_, { player }) => player.hull?.drive({ velocity: [9, 0, 0], turn: 0.5 }) },
    ring: { permission: "everyone", run: (world, { player }) => world.playSound("hum", { on: player.hull }) },
    go: {
      permission: "everyone",
      args: { x: t.number(), z: t.number() },
      run: (_, { player, args: { x, z } }) => player.teleport([x, 0, z]),
    },
  },
});
