import { defineRules, t } from "keelstone";
import { AIRSHIP_REACH_BLOCKS, BEHIND_HELM, spawnAirship } from "./airship.ts";
import { spawnBoat } from "./boat.ts";
import { stockChest } from "./chests.ts";
import { guide, noteDeath } from "./errand.ts";
import { creatures, loot } from "./folk/creatures.ts";
import { EAST, roads, sites, WEST, wildlife } from "./folk/map.ts";
import { openFerry, settle } from "./folk/settle.ts";
import game, { type Sandbox } from "./game.ts";
import { kit } from "./kit.ts";
import { spawnLift } from "./lift.ts";
import { CAVE, SEA_LEVEL, START, STORE_CHEST, TOWNS } from "./places.ts";

const LAUNCH_TRIES = 8;
const COORDINATE = t.number({ min: -33e6, max: 33e6 });

const kitRules = kit.rules<Sandbox>({
  ...{ creatures, loot, sites, roads, wildlife },
  safeFallBlocks: 10,
  onDeath(world, { entity, corpse, by }) {
    noteDeath(entity, corpse, by);
    const { kind } = entity;
    if (kind === "traveller" || kind === "bird")
      kit.addTraveller(world, kind, { from: entity.position[0] < TOWNS[1].centre[0] / 2 ? EAST : WEST });
  },
  // A player's things stay on their corpse, so they come back with a little to build their way to it.
  onRespawn: (world, player) => kit.give(world, player, { item: "planks", count: 64 }),
  // Only the boat has health.
  onWreck(world, { hull }) {
    hull.despawn();
    spawnBoat(world);
  },
});

export default defineRules(game, {
  with: [kitRules],
  systems: { guide },
  timers: { stockChest },
  on: {
    start(world) {
      world.spawnPoint = [...START];
      spawnLift(world);
      spawnBoat(world);
      settle(world);
      world.setBlock(STORE_CHEST, "chest");
      for (const chest of [STORE_CHEST, CAVE.chest]) stockChest(world, chest);
    },
    join(world, { player, isNew }) {
      openFerry(world);
      world.tell(`${player.name} joined`);
      if (isNew) player.tell(`Welcome to ${WEST}. Take what you like from the chest by the flowers.`);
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
          const keel = y + 3 + tries * reach;
          const room = { min: [x - reach, keel, z - reach], max: [x + reach, keel + reach, z + reach] } as const;
          if (world.queryBox({ ...room, mask: ["blocks"] }).blocks.length > 0) continue;
          player.teleport(BEHIND_HELM, { on: spawnAirship(world, [x, keel, z], player.yaw) });
          return "Use the helm to fly.";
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
    time: {
      description: "Set the hour of the day",
      args: { hour: t.number({ min: 0, max: 24 }) },
      run: (world, { args: { hour } }) => world.setTimeOfDay(hour),
    },
    tp: {
      description: "Go to x, y and z",
      args: { x: COORDINATE, y: COORDINATE, z: COORDINATE },
      run: (_, { player, args: { x, y, z } }) => player.teleport([x, y, z]),
    },
    visit: {
      description: "Go to the ground at x and z",
      args: { x: COORDINATE, z: COORDINATE },
      run: (world, { player, args: { x, z } }) => player.teleport([x, Math.max(world.surface(x, z), SEA_LEVEL), z]),
    },
  },
});
