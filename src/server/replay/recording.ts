import { ENGINE_VERSION } from "../engine-version.ts";
import { type Entry, readBundle, writeBundle } from "../save/bundle.ts";
import { DamagedError, decodeRecord, encodeRecord, unseal } from "../save/record.ts";
import type { Changes } from "../save/store.ts";

/** What a recording was made with. */
export interface Provenance {
  readonly engine: string;
  /** From `physicsOf`. */
  readonly physics: number;
  /** A digest of the game's source, where its host knows it. */
  readonly code: string | undefined;
  readonly controls: readonly string[];
}

/** From one checkpoint to the next. */
export interface Stretch {
  /** These are of the world at its end. */
  readonly tick: number;
  readonly hash: number;
  readonly tape: Uint8Array;
  /** The tick after which the world was first changed from outside a tick, which no tape can hold. */
  readonly changedAt: number | undefined;
  /** The resident records that differ from the last snapshot. The first stretch has all of them, and no use for its tape. */
  readonly snapshot: Changes | undefined;
}

export interface Recording {
  readonly provenance: Provenance;
  readonly stretches: readonly Stretch[];
}

export const RECORDING_EXTENSION = ".keelrec";
const TITLE = "recording";
const NOTHING = new Uint8Array(0);

export function writeRecording({ provenance, stretches }: Recording): Uint8Array[] {
  const entries: Entry[] = [["provenance", encodeRecord(provenance)]];
  for (const { snapshot, ...stretch } of stretches) {
    entries.push(["stretch", encodeRecord({ ...stretch, isSnapshot: snapshot !== undefined })]);
    for (const [key, bytes] of snapshot ?? []) entries.push(bytes ? [`+${key}`, bytes] : [`-${key}`, NOTHING]);
  }
  return writeBundle(TITLE, entries);
}

export function readRecording(file: Uint8Array): Recording {
  const [first, ...entries] = readBundle(TITLE, file);
  const provenance = decodeRecord<Provenance>(first?.[1], "provenance");
  if (provenance.engine !== ENGINE_VERSION)
    throw new Error(
      `it was made by Keelstone ${provenance.engine}, and this is ${ENGINE_VERSION}. Replay it with that version.`,
    );
  const stretches: Stretch[] = [];
  let snapshot: Map<string, Uint8Array | undefined> | undefined;
  for (const [name, bytes] of entries) {
    if (name === "stretch") {
      const { isSnapshot, ...stretch } = decodeRecord<Stretch & { isSnapshot: boolean }>(bytes, name);
      snapshot = isSnapshot ? new Map() : undefined;
      stretches.push({ ...stretch, snapshot });
      continue;
    }
    if (bytes.length > 0) unseal(bytes, name.slice(1));
    snapshot?.set(name.slice(1), name.startsWith("+") ? bytes : undefined);
  }
  if (stretches[0]?.snapshot === undefined) throw new DamagedError("it has no snapshot to start from");
  return { provenance, stretches };
}
