import { Replay, type ReplayOptions } from "../server/replay/replay.ts";
import { checkGame, type Game } from "../world/game.ts";
import type { Names } from "../world/names.ts";

/** Opens a recording at its first tick. */
export function openRecording<N extends Names>(
  game: Game<N>,
  file: Uint8Array,
  options: ReplayOptions<NoInfer<N>> = {},
): Replay<N> {
  return new Replay(checkGame(game, "openRecording"), file, options);
}
