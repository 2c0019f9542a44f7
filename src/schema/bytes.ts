import { withRoom } from "../math/grow.ts";

/** Bytes that do not follow the format. */
export class MalformedError extends Error {
  override name = "MalformedError";
}

const SHORT_ASCII = /^[ -~]{0,64}$/;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const floatBytes = new Uint8Array(8);
const floatView = new DataView(floatBytes.buffer);

/** A growing buffer. Whole numbers take seven bits to a byte, low bits first, and may have up to 53 bits. */
export class ByteWriter {
  bytes: Uint8Array = new Uint8Array(64);
  length = 0;

  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.bytes = withRoom(this.bytes, this.length + count);
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  uint(value: number): void {
    this.reserve(8);
    let rest = value;
    for (; rest > 0x7fffffff; rest = Math.floor(rest / 128)) this.bytes[this.length++] = (rest & 127) | 128;
    for (rest |= 0; rest > 127; rest >>= 7) this.bytes[this.length++] = (rest & 127) | 128;
    this.bytes[this.length++] = rest;
  }

  /** Up to 52 bits and a sign. */
  int(value: number): void {
    this.uint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  float(value: number): void {
    floatView.setFloat64(0, value, true);
    this.append(floatBytes);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Bytes behind their count. */
  blob(bytes: Uint8Array): void {
    this.uint(bytes.length);
    this.append(bytes);
  }

  text(value: string): void {
    // The encoder costs a microsecond however short the text, and most texts are names.
    if (!SHORT_ASCII.test(value)) this.blob(encoder.encode(value));
    else {
      this.uint(value.length);
      for (let at = 0; at < value.length; at++) this.byte(value.charCodeAt(at));
    }
  }

  /** Empties the writer, and returns a copy of what it held that later writes never touch. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }
}

/** Reads what `ByteWriter` wrote, and throws `MalformedError` where that is impossible. */
export class ByteReader {
  readonly bytes: Uint8Array;
  at = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    if (this.done) throw new MalformedError("the message ends too early");
    return this.bytes[this.at++];
  }

  uint(max = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let scale = 1; scale <= Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (value > max) break;
      if (byte < 128) return value;
    }
    throw new MalformedError(`a number is above its limit of ${max}`);
  }

  int(): number {
    const folded = this.uint();
    return folded % 2 === 1 ? -(folded + 1) / 2 : folded / 2;
  }

  float(): number {
    floatBytes.set(this.span(8));
    return floatView.getFloat64(0, true);
  }

  /** Reads an index, and returns that item. */
  pick<Item>(items: readonly Item[]): Item {
    return items[this.uint(items.length - 1)];
  }

  blob(maxBytes?: number): Uint8Array {
    return this.span(this.uint(maxBytes));
  }

  text(maxBytes?: number): string {
    const bytes = this.blob(maxBytes);
    try {
      return decoder.decode(bytes);
    } catch {
      throw new MalformedError("a text is not UTF-8");
    }
  }

  private span(count: number): Uint8Array {
    if (count > this.bytes.length - this.at) throw new MalformedError("the message ends too early");
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }
}
