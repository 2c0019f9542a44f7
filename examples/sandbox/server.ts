import { cos, defineRules, sin, t } from "keelstone";
import game from "./game.ts";

export default defineRules(game, {
  systems: {
    wander(world) {
      for (const sheep of world.with("wander")) {
        if (world.tick < (sheep.get("wander")?.turnAtTick ?? 0)) continue;
        const heading = world.random.between(0, 2 * Math.PI);
        const speed = world.random.pick([0, 1.2]);
        sheep.walk([speed * sin(heading), speed * cos(heading)]);
        sheep.set("wander", { turnAtTick: world.tick + world.random.int(45, 150) });
      }
    },
  },
  on: {
    start(world) {
      for (let count = 0; count < 12; count++) {
        const x = world.random.between(-30, 30);
        const z = world.random.between(-30, 30);
        world.spawn("sheep", { at: [x, world.surface(x, z) + 1, z] });
      }
    },
    join: (world, { player }) => world.tell(`${player.name} joined`),
    leave: (world, { player }) => world.tell(`${player.name} left`),
  },
  commands: {
    home: {
      description: "Go back to where you started",
      permission: "everyone",
      run: (world, { player }) => player.teleport(world.spawnPoint),
    },
    fly: {
      description: "Take off, or land",
      permission: "everyone",
      run(_, { player }) {
        const flies = !player.movement.flies;
        player.setMovement({ flies, speed: flies ? 12 : 4.3 });
        return flies ? "Flying. Jump to rise and crouch to sink." : "Walking.";
      },
    },
    tp: {
      description: "Go to the ground at x and z",
      args: { x: t.number({ min: -33e6, max: 33e6 }), z: t.number({ min: -33e6, max: 33e6 }) },
      run: (world, { player, args: { x, z } }) => player.teleport([x, world.surface(x, z), z]),
    },
  },
});
