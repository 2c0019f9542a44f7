import { defineRules, type Entity, type Random, type Vec3 } from "keelstone";
import { ENTITY_COUNT, FIELD_BLOCKS } from "../../wire/trace.ts";
import { steer, Wanderer } from "../../wire/wanderer.ts";
import game from "./game.ts";

const MARGIN_BLOCKS = 16;
const walkers: { entity: Entity; wanderer: Wanderer }[] = [];

function anywhere(random: Random): Vec3 {
  return [random.between(0, FIELD_BLOCKS), 0, random.between(0, FIELD_BLOCKS)];
}

/** Each player who joins takes the place of a walker. */
export default defineRules(game, {
  on: {
    start(world) {
      const far = FIELD_BLOCKS + MARGIN_BLOCKS;
      world.keepLoaded("field", [-MARGIN_BLOCKS, -1, -MARGIN_BLOCKS], [far, 0, far]);
      while (walkers.length < ENTITY_COUNT) {
        const entity = world.spawn("walker", { at: anywhere(world.random) }) as Entity;
        walkers.push({ entity, wanderer: new Wanderer("hard", world.random) });
      }
    },
    join(world, { player }) {
      player.teleport(anywhere(world.random));
      walkers.pop()?.entity.despawn();
    },
  },
  systems: {
    wander() {
      for (const { entity, wanderer } of walkers) {
        wanderer.decide(entity.position);
        steer(entity, wanderer);
      }
    },
  },
});
