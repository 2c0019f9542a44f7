import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { Pacer } from "../server/pacer.ts";
import { Server } from "../server/server.ts";
import type { World } from "../world/world.ts";
import { bundlePage } from "./bundle-page.ts";
import { errorLog } from "./error-log.ts";
import { findGameFolder } from "./game-folder.ts";
import { listen } from "./listen.ts";
import { loadGame } from "./load-game.ts";
import { servePage } from "./page-files.ts";
import { acceptSockets } from "./sockets.ts";
import { TerrainWorkers } from "./terrain-workers.ts";

export interface ServeOptions {
  /** 3000 by default. 0 picks a free one. */
  port?: number;
  /** Loopback by default, so that only this machine can join. */
  host?: string;
  seed?: number;
  /** Serves only a page, in which each visitor runs a world of their own. That page includes `server.ts`. */
  singlePlayer?: boolean;
  /** Called with the world before its first tick. */
  prepare?(world: World): void;
}

export interface Serving {
  readonly url: string;
  /** Whoever presents this is an admin. It is new on each start, and undefined in single-player. */
  readonly adminKey: string | undefined;
  stop(): Promise<void>;
}

/** Serves the game in a folder: its page, and its world over WebSocket. */
export async function serve(path: string, options: ServeOptions = {}): Promise<Serving> {
  const { port = 3000, host = "127.0.0.1", seed = 1, singlePlayer = false } = options;
  const folder = findGameFolder(path);
  /** Run last to first. */
  const cleanUps: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    const { game, rules, gameUrl, dispose } = await loadGame(folder);
    cleanUps.push(dispose);
    const http = createServer(servePage(await bundlePage({ folder, singlePlayer, seed })));
    const url = await listen(http, port, host);
    cleanUps.push(() => http.close().closeAllConnections());
    if (singlePlayer) return { url, adminKey: undefined, stop };

    const jobs = new TerrainWorkers(gameUrl);
    cleanUps.push(() => jobs.close());
    const adminKey = randomBytes(18).toString("base64url");
    const server = new Server(game, { rules, seed, jobs, adminKey, secret: randomBytes(32), onError: errorLog() });
    options.prepare?.(server.world);
    cleanUps.push(acceptSockets(http, (link) => server.connect(link)));
    cleanUps.push(() => server.close(), keepTicking(server));
    return { url, adminKey, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Returns the function that stops it. */
function keepTicking(server: Server): () => void {
  const pacer = new Pacer(performance.now());
  let timer: NodeJS.Timeout;
  const run = (): void => {
    const dueMs = pacer.run(performance.now(), () => server.tick());
    timer = setTimeout(run, Math.max(1, Math.ceil(dueMs - performance.now())));
  };
  run();
  return () => clearTimeout(timer);
}
