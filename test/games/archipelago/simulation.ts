import type { NamesOf } from "keelstone";
import type { SimulationDefinition } from "keelstone/testing";
import type game from "./game.ts";
import { trader } from "./trader.ts";

export default {
  invariants: {
    "every coin was minted"(world, { everything }) {
      const coins = everything().reduce((sum, entity) => sum + (entity.get("purse")?.coins ?? 0), 0);
      return coins === world.data("minted") || `there are ${coins}, and ${world.data("minted")} were minted`;
    },
    "every item was made by a rule"(world, { everything, blockData }) {
      const left = { ...world.data("census") };
      const held = everything().flatMap((entity) => [
        entity.get("bag")?.slots ?? [],
        Object.values(entity.get("equipment") ?? {}),
      ]);
      for (const slots of [...held, ...blockData("chest")])
        for (const stack of slots) if (stack) left[stack.item] -= stack.count;
      return Object.values(left).every((count) => count === 0) || `these are missing: ${JSON.stringify(left)}`;
    },
  },
  bots: {
    trader,
    travel({ client, random }) {
      if (random.next() < 1 / 300)
        client.command(random.pick(["board", "board", "travel home", "travel home", "travel outpost"]));
    },
  },
} satisfies SimulationDefinition<NamesOf<typeof game>>;
