import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { Server } from "../server/server.ts";
import { errorLog } from "./error-log.ts";
import { explain } from "./files.ts";
import { LmdbStore } from "./lmdb-store.ts";
import type { LoadedGame } from "./load-game.ts";
import { type RecordingCause, writeRecordingFile } from "./recording-folder.ts";
import { TerrainWorkers } from "./terrain-workers.ts";

/** An error in the game's code saves the recording, at most this often. */
const ERROR_RECORDING_MS = 600_000;

export interface HostedWorld {
  readonly server: Server;
  readonly adminKey: string;
  /** Returns the path of the file. */
  saveRecording(cause: RecordingCause): Promise<string>;
  /** Stops the threads and lets go of the folder. It saves nothing. */
  release(): Promise<void>;
}

/** Opens the world in a folder, with its store, its terrain workers and its recordings. */
export async function hostWorld(loaded: LoadedGame, folder: string, seed: number | undefined): Promise<HostedWorld> {
  const store = await LmdbStore.open(folder);
  const jobs = new TerrainWorkers(loaded.gameUrl);
  const adminKey = randomBytes(18).toString("base64url");
  const log = errorLog();
  let server: Server | undefined;
  let errorRecordedMs = -Infinity;
  let recording: Promise<unknown> = Promise.resolve();

  const saveRecording = (cause: RecordingCause): Promise<string> => {
    const path = recording.then(() => writeRecordingFile(server as Server, join(folder, "recordings"), cause));
    recording = path.catch(() => {});
    return path;
  };
  const tell = (cause: RecordingCause, say: (text: string) => void): void => {
    saveRecording(cause).then(
      (path) => say(`The recording is in ${path}`),
      (error) => say(`The recording could not be written: ${explain(error)}`),
    );
  };
  const release = async (): Promise<void> => {
    await Promise.all([recording, jobs.close(), store.close()]);
  };
  try {
    server = await Server.open(loaded.game, {
      rules: loaded.rules,
      code: loaded.code,
      secret: randomBytes(32),
      ...{ seed, store, jobs, adminKey },
      onWarning: (message) => console.warn(message),
      onError(error, where) {
        log(error, where);
        if (!server || where === "saving" || performance.now() - errorRecordedMs < ERROR_RECORDING_MS) return;
        errorRecordedMs = performance.now();
        tell("error", console.error);
      },
      hostCommand(line, player, reply) {
        const isTaken = /^\/?recording\s*$/i.test(line) && player.hasRole("admin");
        if (isTaken) tell("asked", reply);
        return isTaken;
      },
    });
    return { server, adminKey, saveRecording, release };
  } catch (cause) {
    await release();
    throw new Error(`${folder}: ${(cause as Error).message}`, { cause });
  }
}
