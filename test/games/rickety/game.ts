import { defineGame, flat, t } from "keelstone";

export default defineGame({
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone" }),
  entities: { goat: { size: [1, 1] } },
  actions: { ask: { args: { words: t.string() } }, trip: { args: { words: t.string() } } },
  view: { terrain: 32, entities: 32 },
});
