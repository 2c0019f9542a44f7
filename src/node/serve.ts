import { createServer } from "node:http";
import { Pacer } from "../server/pacer.ts";
import type { Server } from "../server/server.ts";
import type { World } from "../world/world.ts";
import { bundlePage } from "./bundle-page.ts";
import { defaultWorldFolder, findGameFolder } from "./game-folder.ts";
import { hostWorld } from "./host-world.ts";
import { listen } from "./listen.ts";
import { loadGame } from "./load-game.ts";
import { servePage } from "./page-files.ts";
import { acceptSockets } from "./sockets.ts";

export interface ServeOptions {
  /** 3000 by default. 0 picks a free one. */
  port?: number;
  /** Loopback by default, so that only this machine can join. */
  host?: string;
  /** A new world's. A saved world has its own, and refuses another. */
  seed?: number;
  /** The folder that the world is saved in. `.keelstone/world` in the game's folder by default. */
  world?: string;
  /** Serves only a page, in which each visitor runs a world of their own. That page includes `server.ts`. */
  singlePlayer?: boolean;
  /** Called with the world before its first tick. */
  prepare?(world: World, isNew: boolean): void;
}

export interface Serving {
  readonly url: string;
  /** Whoever presents this is an admin. It is new on each start, and undefined in single-player. */
  readonly adminKey: string | undefined;
  /** The folder that the world is saved in, or undefined in single-player. */
  readonly worldFolder: string | undefined;
  /** Saves everything and stops. If the save fails it rejects, and can be called again. */
  stop(): Promise<void>;
}

/** Serves the game in a folder: its page, and its world over WebSocket. */
export async function serve(path: string, options: ServeOptions = {}): Promise<Serving> {
  const { port = 3000, host = "127.0.0.1", seed, singlePlayer = false } = options;
  const folder = findGameFolder(path);
  /** Run last to first. */
  const cleanUps: (() => unknown)[] = [];
  let save: (() => Promise<void>) | undefined;
  const release = async (): Promise<void> => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  const stop = async (): Promise<void> => {
    await save?.();
    save = undefined;
    await release();
  };
  try {
    const loaded = await loadGame(folder);
    cleanUps.push(loaded.dispose);
    const http = createServer(
      servePage(await bundlePage({ folder, game: loaded.game, singlePlayer, seed: seed ?? 1, code: loaded.code })),
    );
    const url = await listen(http, port, host);
    cleanUps.push(() => http.close().closeAllConnections());
    if (singlePlayer) return { url, adminKey: undefined, worldFolder: undefined, stop };

    const worldFolder = options.world ?? defaultWorldFolder(folder.path);
    const { server, adminKey, saveRecording, release: releaseWorld } = await hostWorld(loaded, worldFolder, seed);
    cleanUps.push(releaseWorld);
    options.prepare?.(server.world, server.isNew);
    cleanUps.push(acceptSockets(http, (link) => server.connect(link)));
    const stopTicking = keepTicking(server);
    save = async () => {
      stopTicking();
      await server.close();
      await saveRecording("stop").catch((error) => console.error("The recording could not be written:", error.message));
    };
    return { url, adminKey, worldFolder, stop };
  } catch (error) {
    await release();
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
