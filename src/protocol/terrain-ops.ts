import type { Located } from "../math/cell-map.ts";
import type { ByteReader, ByteWriter } from "../schema/bytes.ts";
import { CHUNK_CELLS, type Chunk } from "../voxel/chunk.ts";
import { writeChunk } from "../voxel/chunk-codec.ts";
import { type Edit, packCell } from "../voxel/edit.ts";
import { type BlockState, MAX_STATES, type PaletteEntry, UP_DIRECTIONS } from "../voxel/palette.ts";
import type { BlockDataType, Game } from "../world/game.ts";
import { OP } from "./server-messages.ts";

export function writePlace(writer: ByteWriter, op: number, { x, y, z }: Located): void {
  writer.uint(op);
  writer.int(x);
  writer.int(y);
  writer.int(z);
}

export function readPlace(reader: ByteReader): Located {
  return { x: reader.int() | 0, y: reader.int() | 0, z: reader.int() | 0 };
}

/** The next states of the server's palette. Both ends start with the default state of each block. */
export function writeStates(writer: ByteWriter, game: Game, entries: readonly PaletteEntry[]): void {
  const types = [...game.blocks.values()];
  writer.uint(OP.states);
  writer.uint(entries.length);
  for (const { type, state } of entries) {
    writer.uint(types.indexOf(type));
    writer.uint(4 * UP_DIRECTIONS.indexOf(state.up) + state.turn);
    writer.uint(Number.parseInt(state.color.slice(1), 16));
    for (const [key, values] of Object.entries(type.properties)) writer.uint(values.indexOf(state.properties[key]));
  }
}

export function readStates(reader: ByteReader, game: Game): BlockState[] {
  const types = [...game.blocks.values()];
  return Array.from({ length: reader.uint(MAX_STATES) }, () => {
    const { name, properties } = reader.pick(types);
    const rotation = reader.uint(23);
    const color = `#${reader.uint(0xffffff).toString(16).padStart(6, "0")}`;
    const chosen = Object.entries(properties).map(([key, values]) => [key, reader.pick(values)]);
    return {
      name,
      up: UP_DIRECTIONS[rotation >> 2],
      turn: rotation & 3,
      color,
      properties: Object.fromEntries(chosen),
    };
  });
}

export function writeWholeChunk(writer: ByteWriter, chunk: Chunk, packed?: Uint8Array): void {
  writePlace(writer, OP.chunk, chunk);
  writeChunk(writer, chunk, packed);
}

export function writeEdit(writer: ByteWriter, place: Located, edit: Edit): void {
  writePlace(writer, OP.edit, place);
  if ("cells" in edit) {
    writer.uint(1 + edit.cells.length);
    for (const cell of edit.cells) {
      writer.uint(cell >> 16);
      writer.uint(cell & 0xffff);
    }
  } else for (const part of [0, edit.low, edit.high - edit.low, edit.state]) writer.uint(part);
}

/** `states` gives the reader's own number for each of the server's. */
export function readEdit(reader: ByteReader, states: readonly number[]): Edit {
  const count = reader.uint(CHUNK_CELLS + 1) - 1;
  const readIndex = (): number => reader.uint(CHUNK_CELLS - 1);
  if (count >= 0) return { cells: Array.from({ length: count }, () => packCell(readIndex(), reader.pick(states))) };
  const low = readIndex();
  return { low, high: low + readIndex(), state: reader.pick(states) };
}

export interface BlockDatum {
  readonly index: number;
  readonly data: BlockDataType;
  /** Undefined where it was removed. */
  readonly value: unknown;
}

export function writeBlockDatum(writer: ByteWriter, place: Located, { index, data, value }: BlockDatum): void {
  writePlace(writer, OP.blockData, place);
  writer.uint(index);
  writer.uint(data.index);
  writer.byte(Number(value !== undefined));
  if (value !== undefined) data.type.write(writer, value);
}

export function readBlockDatum(reader: ByteReader, game: Game): BlockDatum {
  const index = reader.uint(CHUNK_CELLS - 1);
  const data = reader.pick(game.blockData.all);
  return { index, data, value: reader.uint(1) ? data.type.check(data.type.read(reader), data.name) : undefined };
}
