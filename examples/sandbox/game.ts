import { defineGame, hills, t } from "keelstone";

export default defineGame({
  blocks: {
    grass: { color: "#6aa84f" },
    dirt: { color: "#8a6642" },
    stone: { color: "#8d9096" },
    planks: { color: "#c49a5c" },
    brick: { color: "#b5533c" },
    slab: { color: "#b9bcc2", boxes: [[0, 0, 0, 1, 0.5, 1]] },
    stair: {
      color: "#a9824a",
      boxes: [
        [0, 0, 0, 1, 0.5, 1],
        [0, 0.5, 0, 1, 1, 0.5],
      ],
    },
    fence: { color: "#7a5a34", boxes: [[0.375, 0, 0.375, 0.625, 1.5, 0.625]] },
    ladder: { color: "#d8b56a", boxes: [[0, 0, 0, 1, 1, 0.0625]], climbable: true },
    trapdoor: {
      color: "#96703f",
      properties: { open: [false, true] },
      boxes: ({ open }) => [open ? [0, 0, 0, 1, 1, 0.1875] : [0, 0, 0, 1, 0.1875, 1]],
    },
    ice: { color: "#a8d8f0", friction: 0.05 },
    spring: { color: "#e066b0", bounce: 0.9 },
  },
  terrain: hills({ surface: "grass", soil: "dirt", rock: "stone" }),
  components: {
    wander: { fields: { turnAtTick: t.int() } },
  },
  entities: {
    sheep: { size: [0.9, 1.1], color: "#f0ece0", movement: { stepHeight: 1 }, components: { wander: {} } },
  },
  building: { blocks: ["planks", "brick", "stone", "slab", "stair", "fence", "ladder", "trapdoor", "ice", "spring"] },
  actions: {
    use: {
      target: ["blocks"],
      predicted: true,
      run({ world, target, refuse }) {
        const state = target?.cell && world.blockState(target.cell);
        if (!target?.cell || state?.name !== "trapdoor") return refuse("that does nothing");
        world.setBlock(target.cell, { ...state, properties: { open: !state.properties.open } });
      },
    },
  },
});
