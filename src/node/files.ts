import { readFile, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";

const BYTES_PER_MEBIBYTE = 1 << 20;

/** Reads a file and gives it to `parse`. An error's message is the path and then the cause. */
export async function parseFile<Value>(
  path: string,
  limits: { noun: string; maxMebibytes: number },
  parse: (bytes: Uint8Array) => Value,
): Promise<Value> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) throw new Error(`it is a directory, not ${limits.noun}`);
    // A pipe or device has no size to check, and may never end.
    if (!stats.isFile()) throw new Error("it is not a regular file");
    const mebibytes = Math.ceil(stats.size / BYTES_PER_MEBIBYTE);
    if (mebibytes > limits.maxMebibytes) {
      throw new Error(`the file is too large: it has ${mebibytes} MiB, and the limit is ${limits.maxMebibytes} MiB`);
    }
    return parse(await readFile(path));
  } catch (cause) {
    throw new Error(`${path}: ${explain(cause as Error)}`, { cause });
  }
}

/** Node's own message for a system error repeats the path, and adds a code and the name of the call. */
export function explain({ errno, message }: NodeJS.ErrnoException): string {
  return errno === undefined ? message : (getSystemErrorMap().get(errno)?.[1] ?? message);
}

/** A compiled file of this folder. It goes by the package's root, so it holds where this one runs from source too. */
export function built(name: string): URL {
  return new URL(`../../dist/node/${name}.js`, import.meta.url);
}
