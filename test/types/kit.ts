// Compiled and never run. Each wrong line must be an error.
import { defineGame, defineRules, flat, type NamesOf } from "keelstone";
import { condition, defineKit, hunt, selector, trade } from "keelstone/kit";
import { createRig } from "keelstone/testing";

const kit = defineKit({
  items: {
    coin: {},
    bow: { weapon: { kind: "projectile", damage: 3, ammo: "coin", effect: { name: "slow", seconds: 1 } } },
  },
  effects: { slow: { movement: { speed: 1 } } },
  recipes: { bow: { needs: { coin: 2 }, gives: { bow: 1 } } },
});
// @ts-expect-error
defineKit({ items: { bow: { weapon: { damage: 3, ammo: "arow" } } } });
// @ts-expect-error
defineKit({ items: { coin: {} }, recipes: { more: { needs: { con: 1 }, gives: { coin: 2 } } } });

const game = defineGame({
  with: [kit],
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone" }),
  entities: { bandit: { size: [0.6, 1.8], components: { health: { max: 10 }, bag: {} } } },
});
type Names = NamesOf<typeof game>;

// @ts-expect-error
kit.rules<Names>({ loot: { bandt: [{ item: "coin" }] } });
// @ts-expect-error
kit.rules<Names>({ loot: { bandit: [{ item: "con" }] } });
const isHurt = condition<Names>("is hurt", ({ entity }) => entity.get("health")?.points === 1);
const anywhere = selector("live", hunt());
kit.rules<Names>({ creatures: { bandit: { brain: selector("live", isHurt, anywhere, hunt({ among: ["bandit"] })) } } });
// @ts-expect-error
kit.rules<Names>({ creatures: { bandit: { brain: selector("live", hunt({ among: ["bandt"] })) } } });
// @ts-expect-error
kit.rules<Names>({ creatures: { bandit: { brain: trade({ money: "con", wares: {} }) } } });
// @ts-expect-error
kit.rules<Names>({ creatures: { bandit: { carries: { bwo: 1 } } } });
// @ts-expect-error
condition<Names>("acts", (agent) => agent.act("strik"));

const rules = defineRules(game, {
  with: [kit.rules<Names>({ loot: { bandit: [{ item: "coin", count: [1, 5] }] } })],
  on: {
    join(world, { player }) {
      kit.give(world, player, { item: "coin", count: player.get("health")?.points ?? 1 });
      kit.applyEffect(world, player, "stun", 1);
      // @ts-expect-error
      kit.give(world, player, { item: "con", count: 1 });
      // @ts-expect-error
      kit.applyEffect(world, player, "slw", 1);
    },
  },
});

const client = await (await createRig(game, { rules })).join("ann");
client.act("craft", { recipe: "bow" });
client.act("drop", { item: "coin", count: 1 });
// @ts-expect-error
client.act("craft", { recipe: "coin" });
// @ts-expect-error
client.act("drop", { item: "stone", count: 1 });
