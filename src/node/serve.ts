import { Pacer } from "../server/pacer.ts";
import type { World } from "../world/world.ts";
import { bundlePage } from "./bundle-page.ts";
import { dashboardFiles } from "./dashboard/files.ts";
import { FrontDoor } from "./front-door.ts";
import { defaultWorldFolder, findGameFolder } from "./game-folder.ts";
import { type HostedWorld, hostWorld } from "./host-world.ts";
import { listen } from "./listen.ts";
import { loadGame } from "./load-game.ts";
import { createLog, type Log } from "./log.ts";
import { servePage } from "./page-files.ts";
import { collectSeldom } from "./tuning.ts";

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
  /** Gives the page's debug overlay its latency slider. */
  development?: boolean;
  /** A pino logger. By default, plain text goes to stdout and stderr. */
  log?: Log;
  /** Called with the world before its first tick. */
  prepare?(world: World, isNew: boolean): void;
}

export interface Serving {
  readonly url: string;
  /** Whoever presents this is an admin. It is new on each start, and undefined in single-player. */
  readonly adminKey: string | undefined;
  /** The folder that the world is saved in, or undefined in single-player. */
  readonly worldFolder: string | undefined;
  /** How long each tick of the last minute took, in milliseconds, oldest first. */
  ticks(): number[];
  /** Saves everything and stops. If the save fails it rejects, and can be called again. */
  stop(): Promise<void>;
}

/** Serves the game in a folder: its page, and its world over WebSocket. */
export async function serve(path: string, options: ServeOptions = {}): Promise<Serving> {
  const { port = 3000, host = "127.0.0.1", seed, singlePlayer = false, development, log = createLog("text") } = options;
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
    const page = await bundlePage({
      folder,
      game: loaded.game,
      singlePlayer,
      development,
      seed: seed ?? 1,
      code: loaded.code,
    });
    const door = new FrontDoor(servePage(singlePlayer ? page : new Map([...page, ...(await dashboardFiles())])));
    const url = await listen(door.http, port, host);
    cleanUps.push(() => door.close());
    if (singlePlayer) {
      door.open();
      return { url, adminKey: undefined, worldFolder: undefined, ticks: () => [], stop };
    }

    const worldFolder = options.world ?? defaultWorldFolder(folder.path);
    const world = await hostWorld(loaded, worldFolder, seed, log);
    const { server, keys, metrics } = world;
    cleanUps.push(world.release);
    options.prepare?.(server.world, server.isNew);
    collectSeldom();
    const stopTicking = keepTicking(world);
    door.open(world);
    save = async () => {
      door.state = "stopping";
      stopTicking();
      await server.close();
      await world
        .saveRecording("stop")
        .catch((error) => log.warn(`The recording could not be written: ${error.message}`));
    };
    const ticks = (): number[] => metrics.profiler.timeline.ticks.map(({ startMs, endMs }) => endMs - startMs);
    return { url, adminKey: keys.admin, worldFolder, ticks, stop };
  } catch (error) {
    await release();
    throw error;
  }
}

/** Runs the first tick at once. Returns the function that stops it. */
function keepTicking({ server, metrics }: HostedWorld): () => void {
  let dueMs = performance.now();
  const pacer = new Pacer(dueMs);
  let timer: NodeJS.Timeout;
  const run = (): void => {
    dueMs = pacer.run(performance.now(), (strain) => metrics.tick(server, dueMs, strain));
    timer = setTimeout(run, Math.max(1, Math.ceil(dueMs - performance.now())));
  };
  run();
  return () => clearTimeout(timer);
}
