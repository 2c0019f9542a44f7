import type { Game } from "../world/game.ts";
import { terrainGenerator } from "../world/terrain-jobs.ts";

/** Answers each `TerrainRequest` that is posted to this worker. */
export function runTerrainWorker(game: Game): void {
  const generate = terrainGenerator(game);
  addEventListener("message", ({ data }) => postMessage(generate(data)));
}
