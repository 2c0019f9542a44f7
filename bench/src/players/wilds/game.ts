import { defineGame, hills } from "keelstone";

/** Hills with caves, and the default view. */
export default defineGame({
  blocks: { stone: { color: "#888888" }, dirt: { color: "#795548" }, grass: { color: "#4caf50" } },
  terrain: hills({ surface: "grass", soil: "dirt", rock: "stone" }),
});
