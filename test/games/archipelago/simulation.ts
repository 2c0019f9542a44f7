import type { NamesOf } from "keelstone";
import type { SimulationDefinition } from "keelstone/testing";
import type game from "./game.ts";

export default {
  invariants: {
    "every coin was minted"(world, { everything }) {
      const coins = everything().reduce((sum, entity) => sum + (entity.get("purse")?.coins ?? 0), 0);
      return coins === world.data("minted") || `there are ${coins}, and ${world.data("minted")} were minted`;
    },
  },
  bots: {
    travel({ client, random }) {
      if (random.next() < 1 / 300)
        client.command(random.pick(["board", "board", "travel home", "travel home", "travel outpost"]));
    },
  },
} satisfies SimulationDefinition<NamesOf<typeof game>>;
