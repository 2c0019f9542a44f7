import { readFile, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { readVox } from "../formats/vox.ts";
import type { Volume } from "../voxel/volume.ts";

const MAX_FILE_MEBIBYTES = 512;
const BYTES_PER_MEBIBYTE = 1 << 20;

/** Reads a MagicaVoxel `.vox` file. An error's message is the path and then the cause. */
export async function readVolumeFile(path: string): Promise<Volume> {
  try {
    return readVox(await readBoundedFile(path));
  } catch (cause) {
    throw new Error(`${path}: ${explain(cause as NodeJS.ErrnoException)}`, { cause });
  }
}

async function readBoundedFile(path: string): Promise<Uint8Array> {
  const stats = await stat(path);
  if (stats.isDirectory()) throw new Error("it is a directory, not a .vox file");
  // A pipe or device has no size to check, and may never end.
  if (!stats.isFile()) throw new Error("it is not a regular file");
  const mebibytes = Math.ceil(stats.size / BYTES_PER_MEBIBYTE);
  if (mebibytes > MAX_FILE_MEBIBYTES) {
    throw new Error(`the file is too large: it has ${mebibytes} MiB, and the limit is ${MAX_FILE_MEBIBYTES} MiB`);
  }
  return readFile(path);
}

/** Node's own message for a system error repeats the path, and adds a code and the name of the call. */
function explain({ errno, message }: NodeJS.ErrnoException): string {
  return errno === undefined ? message : (getSystemErrorMap().get(errno)?.[1] ?? message);
}
