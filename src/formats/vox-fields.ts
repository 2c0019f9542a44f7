import { FormatError } from "./format-error.ts";
import { MAX_ATTRIBUTES, MAX_STRING_BYTES } from "./vox-limits.ts";

export type Attributes = ReadonlyMap<string, string>;

const decoder = new TextDecoder();

/** Reads the fields of one chunk in order. No read passes the chunk's end, and every error says where it is. */
export class VoxFields {
  readonly id: string;
  private readonly file: DataView;
  private readonly chunkOffset: number;
  private readonly end: number;
  private offset: number;

  constructor(file: DataView, id: string, chunkOffset: number, contentOffset: number, contentBytes: number) {
    this.file = file;
    this.id = id;
    this.chunkOffset = chunkOffset;
    this.offset = contentOffset;
    this.end = contentOffset + contentBytes;
  }

  error(fault: string): FormatError {
    return new FormatError(`corrupt ${this.id} chunk at byte ${this.chunkOffset}: ${fault}`);
  }

  int(): number {
    return this.file.getInt32(this.advance(4), true);
  }

  /** A view of the file, not a copy. */
  bytes(length: number): Uint8Array {
    return new Uint8Array(this.file.buffer, this.file.byteOffset + this.advance(length), length);
  }

  /** Reads the length of a list, and refuses one that cannot fit before anything is allocated for it. */
  count(things: string, leastBytesEach: number, limit: number = Number.POSITIVE_INFINITY): number {
    const count = this.int();
    const room = Math.floor((this.end - this.offset) / leastBytesEach);
    if (count < 0 || count > room) throw this.error(`it declares ${count} ${things}, but has room for ${room}`);
    if (count > limit) throw this.error(`it declares ${count} ${things}, and the limit is ${limit}`);
    return count;
  }

  attributes(): Attributes {
    const attributes = new Map<string, string>();
    for (let left = this.count("attributes", 8, MAX_ATTRIBUTES); left > 0; left--) {
      attributes.set(this.string(), this.string());
    }
    return attributes;
  }

  /** Parses an attribute that holds `count` whole numbers between spaces. Undefined if it is absent. */
  integers(attributes: Attributes, key: string, count: number): number[] | undefined {
    const text = attributes.get(key);
    if (text === undefined) return undefined;
    const words = text.trim().split(/\s+/);
    const numbers = words.map(Number);
    if (words.length === count && words[0] !== "" && numbers.every(Number.isInteger)) return numbers;
    const wanted = count === 1 ? "a whole number" : `${count} whole numbers`;
    throw this.error(`${key} should be ${wanted}, but is ${JSON.stringify(text.slice(0, 60))}`);
  }

  private string(): string {
    return decoder.decode(this.bytes(this.count("bytes of text", 1, MAX_STRING_BYTES)));
  }

  private advance(length: number): number {
    const start = this.offset;
    if (length > this.end - start) throw this.error("it ends before its last field");
    this.offset += length;
    return start;
  }
}
