import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { RECORDING_EXTENSION } from "../server/replay/recording.ts";
import type { Server } from "../server/server.ts";

/** Of each cause, so that routine ones never push out those of faults. */
const MAX_FILES = 5;

export type RecordingCause = "asked" | "error" | "stop";

/** Writes a server's recording to a new file in a folder, and deletes the oldest. Returns the file's path. */
export async function writeRecordingFile(server: Server, folder: string, cause: RecordingCause): Promise<string> {
  // It may have been asked for during a tick.
  await setImmediate();
  const parts = server.recording();
  const ending = `-${cause}${RECORDING_EXTENSION}`;
  const path = join(folder, new Date().toISOString().replaceAll(":", "-") + ending);
  const partial = `${path}.partial`;
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(partial, parts);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  const names = (await readdir(folder)).filter((name) => name.endsWith(ending)).sort();
  for (const name of names.slice(0, -MAX_FILES)) await rm(join(folder, name), { force: true });
  return path;
}
