import { defineGame, flat, t } from "keelstone";

export default defineGame({
  blocks: { stone: { color: "#888888" }, coin: { color: "#ffcc00" } },
  terrain: flat({ block: "stone" }),
  components: { stamp: { fields: { tick: t.int() } } },
  entities: { runner: { size: [0.6, 1.8], components: { stamp: {} } } },
  blockData: { stamp: { type: t.int() } },
  timers: { stamp: t.int() },
  worldData: { stamp: t.int(), timerStamp: t.int() },
  view: { terrain: 32, entities: 8 },
});
