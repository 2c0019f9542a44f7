import { MAX_TICK } from "../../math/lattice.ts";
import { checkInteger } from "../../schema/checks.ts";
import { ENGINE_VERSION } from "../engine-version.ts";
import { type Entry, readBundle, writeBundle } from "../save/bundle.ts";
import { checkBytes, DamagedError, decodeRecord, encodeRecord, orDamaged, unseal } from "../save/record.ts";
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

function readStretch(bytes: Uint8Array, before: Stretch | undefined): Stretch & { isSnapshot: boolean } {
  const stretch = decodeRecord<Stretch & { isSnapshot: boolean }>(bytes, "stretch");
  const { tick, tape, changedAt } = stretch;
  // Each tick leaves a byte on its tape, so a short file cannot ask for a long replay.
  checkInteger(tick, "tick", before?.tick ?? 0, before ? before.tick + checkBytes(tape, "tape").length : MAX_TICK);
  if (changedAt !== undefined) checkInteger(changedAt, "changedAt", before?.tick ?? 0, tick);
  return stretch;
}

export function readRecording(file: Uint8Array): Recording {
  const [first, ...entries] = readBundle(TITLE, file);
  const provenance = decodeRecord<Provenance>(first?.[1], "provenance");
  if (typeof provenance?.engine !== "string") throw new DamagedError("it does not say what it was made with");
  if (provenance.engine !== ENGINE_VERSION)
    throw new Error(
      `it was made by Keelstone ${provenance.engine}, and this is ${ENGINE_VERSION}. Replay it with that version.`,
    );
  const stretches: Stretch[] = [];
  let snapshot: Map<string, Uint8Array | undefined> | undefined;
  for (const [name, bytes] of entries) {
    if (name === "stretch") {
      const { isSnapshot, ...stretch } = orDamaged("a stretch", () => readStretch(bytes, stretches.at(-1)));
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
