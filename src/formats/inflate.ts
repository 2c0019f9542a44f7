import crc32 from "crc-32";
import { Gunzip, Unzlib } from "fflate";
import { FormatError } from "./format-error.ts";
import { MAX_GZIP_MEMBERS, MAX_INFLATED_BYTES } from "./schematic-limits.ts";

/** Deflate expands at most 1,032 times, so one slice overshoots the limit by no more than 17 MB. */
const SLICE_BYTES = 1 << 14;
const GZIP_TRAILER_BYTES = 8;
/** Tools that pad a file to a block, or end it with a newline, leave no more than this after the trailer. */
const MAX_PADDING_BYTES = 4096;

export function isCompressed(bytes: Uint8Array): boolean {
  return isGzip(bytes) || (bytes[0] === 0x78 && (0x7800 + bytes[1]) % 31 === 0);
}

function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** The library does not check a gzip member's trailer, and a flipped bit would otherwise be a different block. */
function endsInTrailer(bytes: Uint8Array, pieces: readonly Uint8Array[]): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const checksum = pieces.reduce((sum, piece) => crc32.buf(piece, sum), 0);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const last = bytes.length - GZIP_TRAILER_BYTES;
  for (let at = last; at >= Math.max(0, last - MAX_PADDING_BYTES); at--) {
    if (view.getInt32(at, true) === checksum && view.getUint32(at + 4, true) === length) return true;
  }
  return false;
}

/** Unpacks gzip or zlib data, and stops as soon as it passes the limit. */
export function inflate(bytes: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  const members: { end: number; pieces: number }[] = [];
  let length = 0;
  let fault: string | undefined;
  const stream = new (isGzip(bytes) ? Gunzip : Unzlib)((piece: Uint8Array) => {
    if (piece.length > 0) pieces.push(piece);
    length += piece.length;
    if (length > MAX_INFLATED_BYTES) {
      throw new FormatError(`the file inflates past the limit of ${MAX_INFLATED_BYTES >> 20} MiB. Save it in parts`);
    }
  });
  const endMember = (end: number): void => {
    if (members.push({ end, pieces: pieces.length }) > MAX_GZIP_MEMBERS) {
      throw new FormatError(`the file has more than the limit of ${MAX_GZIP_MEMBERS} gzip members`);
    }
  };
  if (stream instanceof Gunzip) stream.onmember = endMember;
  try {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      stream.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    }
  } catch (error) {
    if (error instanceof FormatError) throw error;
    fault = (error as Error).message;
  }
  if (stream instanceof Gunzip) {
    endMember(bytes.length);
    // The library takes padding for a bad member, so the checksums decide.
    const isWhole = members.every(({ end, pieces: to }, index) =>
      endsInTrailer(bytes.subarray(0, end), pieces.slice(members[index - 1]?.pieces, to)),
    );
    fault = isWhole ? undefined : (fault ?? "its gzip checksum does not match");
  }
  if (fault !== undefined) throw new FormatError(`the file is damaged or truncated: ${fault}`);
  const inflated = new Uint8Array(length);
  let end = 0;
  for (const piece of pieces) {
    inflated.set(piece, end);
    end += piece.length;
  }
  return inflated;
}
