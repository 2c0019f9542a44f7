import { existsSync } from "node:fs";
import { mkdir, mkdtemp, open, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { explain } from "./files.ts";
import { defaultWorldFolder } from "./game-folder.ts";
import { openEnvironment } from "./lmdb-environment.ts";
import { DATA_FILE, probeFolder } from "./lmdb-store.ts";

/** Copies one whole save of a world, running or not, to a new folder. `from` may be a game's folder. Returns the world's. */
export async function backUp(from: string, to: string): Promise<string> {
  const folder = [from, defaultWorldFolder(from)].find((each) => existsSync(join(each, DATA_FILE)));
  if (folder === undefined)
    throw new Error(`${from}: ${existsSync(from) ? "there is no saved world in it" : "no such folder"}`);
  await probeFolder(folder).catch((cause) => {
    throw new Error(`${folder}: ${cause.message}`, { cause });
  });
  const database = openEnvironment(folder, true);
  let partial: string | undefined;
  try {
    await mkdir(to, { recursive: true, mode: 0o700 });
    if ((await readdir(to)).length > 0) throw new Error("it is not empty, and a backup overwrites nothing");
    // The copy gets its name only once it is whole.
    partial = await mkdtemp(join(to, "partial-"));
    await database.backup(partial, false);
    const copy = await open(join(partial, DATA_FILE), "r+");
    await copy.sync().finally(() => copy.close());
    await rename(join(partial, DATA_FILE), join(to, DATA_FILE));
    return folder;
  } catch (cause) {
    throw new Error(`${to}: ${explain(cause as Error)}`, { cause });
  } finally {
    if (partial) await rm(partial, { recursive: true, force: true });
    await database.close();
  }
}
