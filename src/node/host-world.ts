import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { Server } from "../server/server.ts";
import { type AccessKeys, openKeys } from "./access-keys.ts";
import { errorLog } from "./error-log.ts";
import { explain } from "./files.ts";
import { LmdbStore } from "./lmdb-store.ts";
import type { LoadedGame } from "./load-game.ts";
import type { Log } from "./log.ts";
import { Metrics } from "./metrics/metrics.ts";
import { type RecordingCause, writeRecordingFile } from "./recording-folder.ts";
import { TerrainWorkers } from "./terrain-workers.ts";

/** An error in the game's code saves the recording, at most this often. */
const ERROR_RECORDING_MS = 600_000;

export interface HostedWorld {
  readonly server: Server;
  readonly keys: AccessKeys;
  readonly metrics: Metrics;
  /** Returns the path of the file. */
  saveRecording(cause: RecordingCause): Promise<string>;
  /** Stops the threads and lets go of the folder. It saves nothing. */
  release(): Promise<void>;
}

/** Opens the world in a folder, with its store, its terrain workers, its recordings and its metrics. */
export async function hostWorld(
  loaded: LoadedGame,
  folder: string,
  seed: number | undefined,
  log: Log,
): Promise<HostedWorld> {
  const store = await LmdbStore.open(folder);
  const jobs = new TerrainWorkers(loaded.gameUrl);
  const metrics = new Metrics(log);
  store.onBusy = metrics.profiler.onBusy;
  jobs.onBusy = metrics.profiler.onBusy;
  const logError = errorLog(log);
  let server: Server | undefined;
  let errorRecordedMs = -Infinity;
  let recording: Promise<unknown> = Promise.resolve();
  /** Those that have not been started. All who ask meanwhile share one. */
  const queued = new Map<RecordingCause, Promise<string>>();

  const saveRecording = (cause: RecordingCause): Promise<string> => {
    const write = (): Promise<string> => {
      queued.delete(cause);
      return writeRecordingFile(server as Server, join(folder, "recordings"), cause);
    };
    if (!queued.has(cause)) {
      const path = recording.then(write);
      queued.set(cause, path);
      recording = path.catch(() => {});
    }
    return queued.get(cause) as Promise<string>;
  };
  const tell = (cause: RecordingCause, say: (text: string) => void): void => {
    saveRecording(cause).then(
      (path) => say(`The recording is in ${path}`),
      (error) => say(`The recording could not be written: ${explain(error)}`),
    );
  };
  const release = async (): Promise<void> => {
    metrics.profiler.close();
    await Promise.all([recording, jobs.close(), store.close()]);
  };
  try {
    const keys = await openKeys(folder);
    server = await Server.open(loaded.game, {
      rules: loaded.rules,
      code: loaded.code,
      secret: randomBytes(32),
      ...{ seed, store, jobs, adminKey: keys.admin, monitor: metrics },
      onWarning: (message) => log.warn(message),
      onError(error, where, entity) {
        metrics.addError(where);
        logError(error, where, { tick: server?.world.tick, entity });
        if (!server || where === "saving" || performance.now() - errorRecordedMs < ERROR_RECORDING_MS) return;
        errorRecordedMs = performance.now();
        tell("error", (text) => log.warn(text));
      },
      hostCommand(line, player, reply) {
        const isTaken = /^\/?recording\s*$/i.test(line) && player.hasRole("admin");
        if (isTaken) tell("asked", reply);
        return isTaken;
      },
    });
    return { server, keys, metrics, saveRecording, release };
  } catch (cause) {
    await release();
    throw new Error(`${folder}: ${(cause as Error).message}`, { cause });
  }
}
