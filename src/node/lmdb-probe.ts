// LMDB trusts its file, and kills the process that reads a damaged one. So a process of its own reads it first.
import { openEnvironment } from "./lmdb-environment.ts";

/** Damage further on in a vast world shows when it is read. */
const PROBE_MS = 500;

const database = openEnvironment(process.argv[2], true);
const endMs = performance.now() + PROBE_MS;
const { entryCount } = database.getStats() as { entryCount: number };
let count = 0;
// Last to first, which reaches all that a start reads before the chunks.
for (const _ of database.getRange({ reverse: true })) {
  if (++count % 1024 === 0 && performance.now() > endMs) process.exit(0);
}
process.exit(count === entryCount ? 0 : 1);
