import type { ByteReader, ByteWriter } from "../schema/bytes.ts";
import { MalformedError } from "../schema/bytes.ts";

/**
 * Packs bits, lowest first, onto the end of a `ByteWriter`, which must have room reserved.
 *
 * Signed numbers use the exponential Golomb code. Its `order` is about how many bits a typical value has.
 */
export class BitWriter {
  private readonly writer: ByteWriter;
  private pending = 0;
  private count = 0;

  constructor(writer: ByteWriter) {
    this.writer = writer;
  }

  /** At most 24 bits at a time. */
  bits(value: number, count: number): void {
    const writer = this.writer;
    const pending = this.pending | (value << this.count);
    const total = this.count + count;
    // All three bytes are stored, and only the full ones kept, to save a loop whose length cannot be predicted.
    writer.bytes[writer.length] = pending;
    writer.bytes[writer.length + 1] = pending >> 8;
    writer.bytes[writer.length + 2] = pending >> 16;
    writer.length += total >> 3;
    this.pending = pending >> (total & 24);
    this.count = total & 7;
  }

  /** For values within ±2^21. */
  signed(value: number, order: number): void {
    const biased = ((value << 1) ^ (value >> 31)) + (1 << order);
    const width = 31 - Math.clz32(biased);
    const zeros = width - order;
    if (width + zeros < 24) this.bits((((biased ^ (1 << width)) << 1) | 1) << zeros, width + zeros + 1);
    else {
      this.bits(1 << zeros, zeros + 1);
      this.bits(biased ^ (1 << width), width);
    }
  }

  /** Pads to a whole byte. */
  flush(): void {
    if (this.count > 0) this.bits(0, 8 - this.count);
  }
}

export class BitReader {
  private readonly reader: ByteReader;
  private pending = 0;
  private count = 0;

  constructor(reader: ByteReader) {
    this.reader = reader;
  }

  bits(count: number): number {
    for (; this.count < count; this.count += 8) this.pending |= this.reader.byte() << this.count;
    const value = this.pending & ((1 << count) - 1);
    this.pending >>>= count;
    this.count -= count;
    return value;
  }

  signed(order: number): number {
    let width = order;
    while (this.bits(1) === 0) if (++width > 23) throw new MalformedError("a packed number is too long");
    const folded = (this.bits(width) | (1 << width)) - (1 << order);
    return (folded >>> 1) ^ -(folded & 1);
  }
}
