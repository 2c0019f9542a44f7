import { defineGame, flat } from "keelstone";

/** Its rules take every liberty that the promises allow game code. */
export default defineGame({
  blocks: { stone: { color: "#888888" }, slab: { color: "#aaaaaa", boxes: [[0, 0, 0, 1, 0.5, 1]] } },
  terrain: flat({ block: "stone" }),
  entities: { rock: { size: [0.8, 0.8] } },
  view: { terrain: 32, entities: 24 },
});
