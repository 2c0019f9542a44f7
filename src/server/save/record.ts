import { Packr } from "msgpackr";
import { hashBytes, hashText, mix } from "../../math/hash.ts";
import { expected } from "../../schema/checks.ts";

/** Stored bytes are not what was written. */
export class DamagedError extends Error {
  override name = "DamagedError";
}

/** A record is a checksum, and then plain data as MessagePack. */
const CHECKSUM_BYTES = 4;
const LARGE_RECORD_BYTES = 262_144;
const MAX_DETAIL_CHARACTERS = 200;
const packr = new Packr({ useRecords: false, variableMapSize: true });

export function viewOf(bytes: ArrayBufferView): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Doubles go into records as bytes, which keeps every bit of them. */
export function bytesOf(numbers: Float64Array | Int32Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

export function checkBytes(value: Uint8Array, path: string): Uint8Array {
  return ArrayBuffer.isView(value) ? value : expected(path, "bytes", value);
}

export function doublesOf(bytes: Uint8Array): Float64Array {
  return new Float64Array(new Uint8Array(checkBytes(bytes, "numbers")).buffer);
}

/** Puts a checksum in front of some bytes. */
export function seal(content: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(CHECKSUM_BYTES + content.length);
  const view = viewOf(bytes);
  bytes.set(content, CHECKSUM_BYTES);
  view.setUint32(0, hashBytes(1, view, CHECKSUM_BYTES, bytes.length), true);
  return bytes;
}

export function unseal(bytes: Uint8Array | undefined, key: string): Uint8Array {
  if (bytes === undefined) throw new DamagedError(`the record "${key}" is missing`);
  const view = viewOf(bytes);
  if (bytes.length < CHECKSUM_BYTES || view.getUint32(0, true) !== hashBytes(1, view, CHECKSUM_BYTES, bytes.length))
    throw new DamagedError(`the record "${key}" does not match its checksum`);
  return bytes.subarray(CHECKSUM_BYTES);
}

export function encodeRecord(value: unknown): Uint8Array {
  const content = packr.pack(value);
  // msgpackr would keep a buffer of four times its largest record. This copy is small, and of the class that it uses.
  if (content.length > LARGE_RECORD_BYTES)
    packr.useBuffer(Uint8Array.prototype.slice.call(content, 0, 8192) as typeof content);
  return seal(content);
}

export function decodeRecord<Value>(bytes: Uint8Array | undefined, key: string): Value {
  const content = unseal(bytes, key);
  return orDamaged(`the record "${key}"`, () => packr.unpack(content));
}

/** Runs code that trusts stored data to be as the engine writes it. Whatever that throws is then the data's fault. */
export function orDamaged<Value>(what: string, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof DamagedError) throw cause;
    const detail = String((cause as Error).message).slice(0, MAX_DETAIL_CHARACTERS);
    throw new DamagedError(`${what} cannot be read (${detail})`, { cause });
  }
}

/** What a record adds to the hash of a world, unless it has a hash of its own. */
export function hashRecord(key: string, bytes: Uint8Array): number {
  return bytes.length === 0 ? 0 : mix(hashText(key), viewOf(bytes).getUint32(0, true));
}

/** A record whose content has been copied out of the world, and which can therefore be encoded in a later tick. */
export class Draft {
  /** Roughly the microseconds that encoding takes, so that the work can be spread without a clock. */
  readonly cost: number;
  /** For a record whose bytes depend on slots, which the hash must not. `content` sets it. */
  hash: number | undefined;
  private source: Uint8Array | ((draft: Draft) => unknown);

  constructor(source: Uint8Array | ((draft: Draft) => unknown), cost = 5) {
    this.source = source;
    this.cost = cost;
  }

  /** For a value that nothing will change. */
  static of(value: unknown, cost?: number): Draft {
    return new Draft(() => value, cost);
  }

  get bytes(): Uint8Array {
    if (typeof this.source === "function") this.source = encodeRecord(this.source(this));
    return this.source;
  }
}
