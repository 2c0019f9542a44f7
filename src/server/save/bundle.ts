import { ByteReader, ByteWriter, MalformedError } from "../../schema/bytes.ts";
import { DamagedError } from "./record.ts";

export type Entry = readonly [name: string, bytes: Uint8Array];

/** A file of named blobs: a line that says what it is, the blobs, and an empty name. It comes in parts, uncopied. */
export function writeBundle(title: string, entries: Iterable<Entry>): Uint8Array[] {
  const writer = new ByteWriter();
  const parts: Uint8Array[] = [firstLine(title)];
  for (const [name, bytes] of entries) {
    writer.text(name);
    writer.uint(bytes.length);
    parts.push(writer.take(), bytes);
  }
  return [...parts, Uint8Array.of(0)];
}

export function readBundle(title: string, file: Uint8Array): Entry[] {
  const line = firstLine(title);
  if (!(file instanceof Uint8Array) || line.some((byte, at) => file[at] !== byte))
    throw new Error(`it is not a Keelstone ${title}`);
  const reader = new ByteReader(file.subarray(line.length));
  const entries: Entry[] = [];
  try {
    for (let name = reader.text(); name !== ""; name = reader.text()) entries.push([name, reader.blob()]);
  } catch (cause) {
    throw cause instanceof MalformedError ? new DamagedError("the file is cut short or damaged", { cause }) : cause;
  }
  if (!reader.done) throw new DamagedError("the file goes on past its end");
  return entries;
}

export function joinParts(parts: readonly Uint8Array[]): Uint8Array {
  const writer = new ByteWriter();
  writer.reserve(parts.reduce((length, part) => length + part.length, 0));
  for (const part of parts) writer.append(part);
  return writer.bytes.subarray(0, writer.length);
}

function firstLine(title: string): Uint8Array {
  return new TextEncoder().encode(`Keelstone ${title}\n`);
}
