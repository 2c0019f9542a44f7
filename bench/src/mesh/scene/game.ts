import { defineGame } from "keelstone";
import { Landscape } from "../../workloads/landscape.ts";
import { BLOCKS, cavedTerrain } from "../caves.ts";

export const VIEW_BLOCKS = 256;

export default defineGame({
  blocks: BLOCKS,
  entities: { walker: { size: [0.6, 1.8] } },
  terrain: cavedTerrain(new Landscape(1), 1),
  view: { terrain: VIEW_BLOCKS },
  building: { blocks: ["brick"] },
});
