import { Byte, decode, Int, Short, type Tag } from "@enginehub/nbt-ts";
import { strFromU8 } from "fflate";
import type { Vec3 } from "../math/vector.ts";
import { show } from "../schema/checks.ts";
import { FormatError } from "./format-error.ts";
import { checkNbtBounds } from "./nbt-bounds.ts";
import { MAX_OFFSET_BLOCKS } from "./schematic-limits.ts";

/** The part of Node's `Buffer` that the library reads through, which browsers lack. */
function asBuffer(bytes: Uint8Array, view: DataView): Parameters<typeof decode>[0] {
  const reader = {
    buffer: bytes.buffer,
    byteOffset: bytes.byteOffset,
    byteLength: bytes.byteLength,
    readInt8: (at: number) => view.getInt8(at),
    readUInt8: (at: number) => view.getUint8(at),
    readInt16BE: (at: number) => view.getInt16(at),
    readUInt16BE: (at: number) => view.getUint16(at),
    readInt32BE: (at: number) => view.getInt32(at),
    readUInt32BE: (at: number) => view.getUint32(at),
    readFloatBE: (at: number) => view.getFloat32(at),
    readDoubleBE: (at: number) => view.getFloat64(at),
    slice: (from: number, to: number) => bytes.subarray(from, to),
    toString: (_: string, from: number, to: number) => strFromU8(bytes.subarray(from, to)),
  };
  return reader as unknown as Parameters<typeof decode>[0];
}

function integerIn(tag: unknown): number | undefined {
  return tag instanceof Int || tag instanceof Short || tag instanceof Byte ? tag.value : undefined;
}

/** A compound tag. Each getter throws an error that names the field if it is missing or of another type. */
export class Compound {
  private readonly tags: ReadonlyMap<string, Tag>;
  private readonly path: string;

  constructor(tag: unknown, path: string) {
    if (!(tag instanceof Map)) throw new FormatError(`corrupt schematic: ${path} should be a compound`);
    this.tags = tag;
    this.path = path;
  }

  keys(): string[] {
    return [...this.tags.keys()];
  }

  has(key: string): boolean {
    return this.tags.has(key);
  }

  fail(key: string, fault: string): never {
    throw new FormatError(`corrupt schematic: ${this.pathTo(key)} ${fault}`);
  }

  integer(key: string): number {
    return integerIn(this.tags.get(key)) ?? this.expected(key, "a whole number");
  }

  /** A length, which writers store in a signed short even when it is above 32,767. */
  side(key: string): number {
    const value = this.tags.get(key) instanceof Short ? this.integer(key) & 0xffff : this.integer(key);
    return value >= 0 ? value : this.expected(key, "0 or more");
  }

  text(key: string): string {
    const tag = this.tags.get(key);
    return typeof tag === "string" ? tag : this.expected(key, "text");
  }

  bytes(key: string): Uint8Array {
    const tag: unknown = this.tags.get(key);
    return tag instanceof Uint8Array ? tag : this.expected(key, "an array of bytes");
  }

  longs(key: string): BigInt64Array {
    const tag = this.tags.get(key);
    return tag instanceof BigInt64Array ? tag : this.expected(key, "an array of longs");
  }

  /** Three whole numbers in a list, in an array, or in a compound as x, y and z. */
  vector(key: string): Vec3 {
    const tag = this.tags.get(key);
    const listed: unknown = tag instanceof Map ? ["x", "y", "z"].map((axis) => tag.get(axis)) : tag;
    const parts = listed instanceof Int32Array ? listed : Array.isArray(listed) ? listed.map(integerIn) : [];
    if (parts.length !== 3 || parts.some((part) => part === undefined || Math.abs(part) > MAX_OFFSET_BLOCKS)) {
      this.expected(key, `three whole numbers within ${MAX_OFFSET_BLOCKS} of 0`);
    }
    return [...parts] as Vec3;
  }

  compound(key: string): Compound {
    return this.has(key) ? new Compound(this.tags.get(key), this.pathTo(key)) : this.expected(key, "a compound");
  }

  /** An empty compound if there is none. */
  optional(key: string): Compound {
    return new Compound(this.tags.get(key) ?? new Map(), this.pathTo(key));
  }

  length(key: string): number {
    return this.list(key, this.tags.get(key)).length;
  }

  /** The compounds in a list, or in list number `within` of a list of lists. */
  compounds(key: string, within?: number): Compound[] {
    const outer = this.list(key, this.tags.get(key));
    const path = this.pathTo(key);
    const items = within === undefined ? outer : this.list(key, outer[within]);
    return items.map((item, index) => new Compound(item, `${path}[${index}]`));
  }

  private list(key: string, tag: unknown): unknown[] {
    return Array.isArray(tag) ? tag : this.expected(key, "a list");
  }

  private pathTo(key: string): string {
    return (this.path && `${this.path}.`) + (/^\w{1,64}$/.test(key) ? key : show(key));
  }

  private expected(key: string, wanted: string): never {
    return this.fail(key, this.has(key) ? `should be ${wanted}` : "is missing");
  }
}

/** Reads uncompressed, big-endian NBT whose root is a compound. */
export function readNbt(bytes: Uint8Array): Compound {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  checkNbtBounds(view);
  return new Compound(decode(asBuffer(bytes, view), { useMaps: true }).value, "");
}
