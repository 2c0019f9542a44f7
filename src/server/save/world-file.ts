import { hashBytes, hashText, mix } from "../../math/hash.ts";
import { type Entry, readBundle, writeBundle } from "./bundle.ts";
import { KEY } from "./keys.ts";
import { DamagedError, decodeRecord, encodeRecord, unseal, viewOf } from "./record.ts";
import { checkFormat } from "./saved-world.ts";
import type { Records } from "./section.ts";

export const WORLD_FILE_EXTENSION = ".keelworld";
/** A file is checked in memory, whole. */
export const MAX_WORLD_FILE_MEBIBYTES = 512;

const TITLE = "world";
const DIGEST = "digest";

/** A record's own checksum does not cover its key, and says nothing of records that are missing. */
function digestOf(entries: readonly Entry[]): number {
  return entries.reduce((hash, [key, bytes]) => hashBytes(mix(hash, hashText(key)), viewOf(bytes), 0, bytes.length), 1);
}

/** Takes every record of one checkpoint, and reads none: a damaged or newer world is written as it is. */
export function writeWorldFile(records: Records): Uint8Array[] {
  const entries = [...records];
  return writeBundle(TITLE, [[DIGEST, encodeRecord(digestOf(entries))], ...entries]);
}

/** Checks the format and every checksum. The records are views of the file. */
export function readWorldFile(file: Uint8Array): Records {
  const [first, ...entries] = readBundle(TITLE, file);
  const records = new Map(entries);
  checkFormat(decodeRecord(records.get(KEY.run), KEY.run));
  for (const [key, bytes] of records) unseal(bytes, key);
  if (decodeRecord(first[1], DIGEST) !== digestOf(entries))
    throw new DamagedError("its records are not those that were exported");
  return records;
}
