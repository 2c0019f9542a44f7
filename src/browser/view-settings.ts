import type { Game } from "../world/game.ts";

/** What a player may choose about the picture. It is read in every frame, so a change shows at once. */
export interface ViewSettings {
  /** How far the ground is drawn, in blocks. The server sends no more than the game's `view.terrain`. */
  distance: number;
  /** From the top of the picture to its bottom, in degrees. */
  fieldOfView: number;
  camera: "first" | "third";
  /** The share of the screen's pixels, along each side, that is drawn. */
  resolution: number;
}

export function defaultViewSettings(game: Game): ViewSettings {
  return { distance: game.view.terrain, fieldOfView: 70, camera: "first", resolution: 1 };
}
