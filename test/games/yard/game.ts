import { defineGame, flat } from "keelstone";

export default defineGame({
  blocks: {
    grass: { color: "#30c030" },
    brick: { color: "#d02020" },
    stair: {
      color: "#a9824a",
      boxes: [
        [0, 0, 0, 1, 0.5, 1],
        [0, 0.5, 0, 1, 1, 0.5],
      ],
    },
    helm: { color: "#e0c040", helm: true },
    cork: { color: "#d02020", density: 0.8 },
    water: { color: "#1020e0", fluid: true },
    ladder: { color: "#d8b56a", boxes: [[0, 0, 0, 1, 1, 0.0625]], climbable: true },
  },
  terrain: flat({ block: "grass" }),
  building: { blocks: ["brick", "stair", "ladder"] },
  actions: { use: { target: ["blocks"], run: ({ refuse }) => refuse("<i>nothing</i> happens") } },
  view: { terrain: 32 },
});
