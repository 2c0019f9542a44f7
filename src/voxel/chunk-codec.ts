import { deflateSync, inflateSync } from "fflate";
import { ByteReader, ByteWriter, MalformedError } from "../schema/bytes.ts";
import { CHUNK_CELLS, type ChunkBlocks } from "./chunk.ts";
import { MAX_STATES } from "./palette.ts";

/** A run takes at most three bytes for its value and, where every run is one cell, one for its length. */
const MAX_RUN_BYTES = CHUNK_CELLS * 4;

const runs = new ByteWriter();
const inflated = new Uint8Array(MAX_RUN_BYTES);

/** Deflates the runs of equal cells. Runs shrink a chunk tenfold, which makes deflating them cheap. */
export function packCells({ states, cells }: ChunkBlocks<unknown>): Uint8Array | undefined {
  if (states.length === 1 || cells === undefined) return undefined;
  for (let start = 0, end = 1; start < CHUNK_CELLS; start = end++) {
    const value = cells[start];
    while (end < CHUNK_CELLS && cells[end] === value) end++;
    runs.uint(value);
    runs.uint(end - start);
  }
  return deflateSync(runs.take(), { level: 3, mem: 1 });
}

export function unpackCells(packed: Uint8Array, stateCount: number): Uint8Array | Uint16Array {
  const cells = stateCount > 256 ? new Uint16Array(CHUNK_CELLS) : new Uint8Array(CHUNK_CELLS);
  const source = new ByteReader(inflateSync(packed, { out: inflated }));
  for (let start = 0; start < CHUNK_CELLS; ) {
    const value = source.uint(stateCount - 1);
    const end = start + source.uint(CHUNK_CELLS - start);
    while (start < end) cells[start++] = value;
  }
  return cells;
}

export function writeChunk(writer: ByteWriter, chunk: ChunkBlocks, packed = packCells(chunk)): void {
  writer.uint(chunk.states.length);
  for (const state of chunk.states) writer.uint(state);
  if (packed) writer.blob(packed);
}

export function readChunk(reader: ByteReader): ChunkBlocks {
  const states = Array.from({ length: reader.uint(MAX_STATES) }, () => reader.uint(MAX_STATES - 1));
  if (states.length === 0) throw new MalformedError("a chunk has no states");
  return { states, cells: states.length === 1 ? undefined : unpackCells(reader.blob(), states.length) };
}
