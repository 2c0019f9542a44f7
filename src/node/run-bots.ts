import { setTimeout } from "node:timers/promises";
import { Swarm, type SwarmOptions } from "../bots/swarm.ts";
import type { BotsReport } from "../bots/tally.ts";
import { checkNumber, checkObject, fail } from "../schema/checks.ts";
import type { Game } from "../world/game.ts";
import type { Names } from "../world/names.ts";
import { dial } from "./sockets.ts";

export const DEFAULT_BOTS_URL = "http://127.0.0.1:3000/";
export const MAX_BOTS_SECONDS = 86_400;
/** Several times a tick, so that the bots' commands arrive spread over it. */
const STEP_MS = 4;

export interface RunBotsOptions<N extends Names = Names> extends SwarmOptions<N> {
  /** The game's page. Port 3000 on this machine by default. */
  url?: string | undefined;
  seconds: number;
  /** Ends the run early. It still resolves to its report. */
  signal?: AbortSignal | undefined;
  /** Called once a second. */
  onProgress?: ((swarm: Pick<Swarm, "report" | "forget">) => void) | undefined;
}

/** Plays a served game with bots over WebSocket, and then has them leave. */
export async function runBots<N extends Names>(
  game: Game<N>,
  options: RunBotsOptions<NoInfer<N>>,
): Promise<BotsReport> {
  const { url = DEFAULT_BOTS_URL, seconds, signal, onProgress, ...rest } = checkObject(options, "runBots");
  if (!/^(http|ws)s?:\/\//.test(url) || !URL.canParse(url))
    fail("url", `expected an address such as ${DEFAULT_BOTS_URL}, got ${JSON.stringify(url)}`);
  const now = (): number => performance.now();
  const endMs = now() + 1000 * checkNumber(seconds, "seconds", 0, MAX_BOTS_SECONDS);
  const swarm = new Swarm(game, { now, dial: (attach) => dial(url, attach) }, rest);
  try {
    for (let shownMs = now(); now() < endMs && !signal?.aborted; await setTimeout(STEP_MS)) {
      swarm.advance();
      if (now() - shownMs < 1000) continue;
      shownMs = now();
      onProgress?.(swarm);
    }
    return swarm.report();
  } finally {
    swarm.stop();
  }
}
