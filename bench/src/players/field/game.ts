import { defineGame, flat } from "keelstone";
import { VIEW_BLOCKS } from "../../wire/trace.ts";
import { TOP_PACE } from "../../wire/wanderer.ts";
import { WALKER } from "../../workloads/walker.ts";

const size = [WALKER.width, WALKER.height] as const;

/** Bodies push each other. Nobody uses `strike`, but declaring it makes the server keep the past, as a real game does. */
export default defineGame({
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone" }),
  entities: { player: { size, movement: { speed: TOP_PACE * WALKER.speed } }, walker: { size } },
  actions: { strike: { target: ["player", "walker"], reach: 3 } },
  view: { entities: VIEW_BLOCKS },
});
