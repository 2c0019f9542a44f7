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
    raft: {
      permission: "everyone",
      run(world, { player }) {
        const raft = world.spawnHull({ at: [0, 8, 0], yaw: Math.PI / 2, roll: 0.15 });
        raft.fill([-4, 0, -4], [4, 0, 4], "grass");
        raft.setBlock([0, 1, -2], "helm");
        player.teleport([0.5, 1, 0.5], { on: raft });
      },
    },
    cruise: { permission: "everyone", run: (_, { player }) => player.hull?.drive({ velocity: [3, 0, 0], turn: 0.2 }) },
    perch: { permission: "everyone", run: (_, { player }) => player.teleport([0.5, 3, 3.5], { on: player.hull }) },
    scrap: { permission: "everyone", run: (_, { player }) => player.hull?.despawn() },
    pond: {
      permission: "everyone",
      run(world, { player }) {
        world.fill([8, -9, -8], [24, -1, 8], "water");
        const tub = world.spawnHull({ at: [16, -2, 0], floats: true });
        tub.fill([-3, 0, -3], [3, 2, 3], "cork");
        tub.fill([-2, 1, -2], [2, 2, 2], "air");
        player.teleport([0.5, 1, 0.5], { on: tub });
      },
    },
    secret: { run: () => "The key is under the flowerpot." },
  },
});
