import { describeOtherFile } from "./file-kind.ts";
import { FormatError } from "./format-error.ts";
import { VoxFields } from "./vox-fields.ts";
import { MAX_CHUNKS } from "./vox-limits.ts";

const SIGNATURE = "VOX ";
const FILE_HEADER_BYTES = 8;
const CHUNK_HEADER_BYTES = 12;

/** Checks the file's framing and yields the chunks inside MAIN, in order. */
export function* voxChunks(bytes: Uint8Array): Generator<VoxFields> {
  checkHeader(bytes);
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const start = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES + file.getUint32(FILE_HEADER_BYTES + 4, true);
  const declaredEnd = start + file.getUint32(FILE_HEADER_BYTES + 8, true);
  if (declaredEnd > bytes.length) {
    throw new FormatError(`the file is truncated: it declares ${declaredEnd} bytes, but has ${bytes.length}`);
  }
  // A writer that streams its output leaves MAIN's length at zero.
  const end = declaredEnd === start ? bytes.length : declaredEnd;

  for (let offset = start, chunks = 1; offset < end; chunks++) {
    if (chunks > MAX_CHUNKS) throw new FormatError(`the file has too many chunks: the limit is ${MAX_CHUNKS}`);
    const contentOffset = offset + CHUNK_HEADER_BYTES;
    if (contentOffset > end) throw overrun(offset, end);
    const contentBytes = file.getUint32(offset + 4, true);
    const next = contentOffset + contentBytes + file.getUint32(offset + 8, true);
    if (next > end) throw overrun(offset, end);
    yield new VoxFields(file, ascii(bytes, offset, 4), offset, contentOffset, contentBytes);
    offset = next;
  }
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes.length === 0) throw new FormatError("the file is empty");
  const start = ascii(bytes, 0, 32);
  if (!SIGNATURE.startsWith(start.slice(0, SIGNATURE.length))) {
    const other = describeOtherFile(bytes);
    const cause = other ? `it is ${other}` : `it does not start with "${SIGNATURE}"`;
    throw new FormatError(`not a MagicaVoxel .vox file: ${cause}`);
  }
  if (bytes.length < FILE_HEADER_BYTES + CHUNK_HEADER_BYTES) {
    throw new FormatError(`the file is truncated: it ends inside its header, at byte ${bytes.length}`);
  }
  if (!start.startsWith("MAIN", FILE_HEADER_BYTES)) {
    throw new FormatError("the file is corrupt: its first chunk is not MAIN");
  }
}

function overrun(offset: number, end: number): FormatError {
  return new FormatError(`the file is corrupt or truncated: the chunk at byte ${offset} runs past the end, at ${end}`);
}

function ascii(bytes: Uint8Array, offset: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + length));
}
