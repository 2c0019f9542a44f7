import { cos, defineRules, sin, t } from "keelstone";
import { AIRSHIP_REACH_BLOCKS, BEHIND_HELM, spawnAirship } from "./airship.ts";
import { moorBoat } from "./boat.ts";
import { launchFerry, resumeFerry, startFerry, watchFerry } from "./ferry.ts";
import game, { SEA_LEVEL } from "./game.ts";
import { findSite, MOORING_OFFSET, pavePath, TOWER_OFFSET } from "./site.ts";
import { buildTower } from "./tower.ts";

const LAUNCH_TRIES = 8;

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
  timers: { startFerry, watchFerry, resumeFerry },
  on: {
    start(world) {
      const [x, y, z] = findSite(world);
      world.spawnPoint = [x + 0.5, y, z + 0.5];
      pavePath(world, [x, y, z]);
      buildTower(world, [x + TOWER_OFFSET[0], y, z + TOWER_OFFSET[1]]);
      moorBoat(world, x + MOORING_OFFSET[0], z + MOORING_OFFSET[1]);
      launchFerry(world);
      for (let count = 0; count < 12; count++) {
        const east = x + world.random.between(-30, 0);
        const south = z + world.random.between(5, 40);
        world.spawn("sheep", { at: [east, world.surface(east, south) + 1, south] });
      }
    },
    join(world, { player, isNew }) {
      world.tell(`${player.name} joined`);
      if (isNew) player.tell("The airship calls at the tower by the bay. Take the lift up.");
    },
    leave: (world, { player }) => world.tell(`${player.name} left`),
  },
  commands: {
    airship: {
      description: "Launch an airship overhead, and stand at its helm",
      run(world, { player, refuse }) {
        const [x, y, z] = player.position;
        const reach = AIRSHIP_REACH_BLOCKS;
        for (let tries = 0; tries < LAUNCH_TRIES; tries++) {
          const keel = Math.max(y + 3, game.terrain.top + 2) + tries * reach;
          const room = { min: [x - reach, keel, z - reach], max: [x + reach, keel + reach, z + reach] } as const;
          if (world.queryBox({ ...room, mask: ["blocks"] }).blocks.length > 0) continue;
          player.teleport(BEHIND_HELM, { on: spawnAirship(world, [x, keel, z], player.yaw) });
          return "Press E at the helm to fly.";
        }
        return refuse("There is no room in the sky here.");
      },
    },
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
      run: (world, { player, args: { x, z } }) => player.teleport([x, Math.max(world.surface(x, z), SEA_LEVEL), z]),
    },
  },
});
