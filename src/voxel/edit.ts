import type { Located } from "../math/cell-map.ts";
import { CellMap } from "../math/cell-map.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { CHUNK_CELLS, CHUNK_SIZE, type Chunk, cellIndex } from "./chunk.ts";

/** Sets a box of cells within one chunk. `low` and `high` are the cell indices of its corners, both included. */
export interface FillEdit {
  readonly low: number;
  readonly high: number;
  readonly state: number;
}

/** Sets scattered cells within one chunk. Each is a cell index in the high half and a state in the low half. */
export interface CellsEdit {
  readonly cells: readonly number[];
}

/** A change to one chunk as plain data, which can wait for its chunk, be undone, or be sent. */
export type Edit = FillEdit | CellsEdit;

export interface PlacedEdit extends Located {
  readonly edit: Edit;
}

export function packCell(index: number, state: number): number {
  return (index << 16) | state;
}

export function isWholeChunk(edit: Edit): edit is FillEdit & { low: 0 } {
  return "low" in edit && edit.low === 0 && edit.high === CHUNK_CELLS - 1;
}

/** The world cell of an index within a chunk. */
export function cellAt(chunk: Located, index: number): Vec3 {
  return [chunk.x * 32 + ((index >> 5) & 31), chunk.y * 32 + (index & 31), chunk.z * 32 + (index >> 10)];
}

export function forEachCell(edit: Edit, visit: (index: number, state: number) => void): void {
  if ("cells" in edit) {
    for (const cell of edit.cells) visit(cell >> 16, cell & 0xffff);
    return;
  }
  const { low, high, state } = edit;
  for (let z = low >> 10; z <= high >> 10; z++) {
    for (let x = (low >> 5) & 31; x <= ((high >> 5) & 31); x++) {
      for (let y = low & 31; y <= (high & 31); y++) visit(cellIndex(x, y, z), state);
    }
  }
}

/** The cell indices of the corners of a box that holds every cell of the edit. */
export function cornersOf(edit: Edit): [low: number, high: number] {
  if ("low" in edit) return [edit.low, edit.high];
  let [low, high] = [CHUNK_CELLS - 1, 0];
  for (const cell of edit.cells) {
    for (let axis = 31; axis < CHUNK_CELLS; axis <<= 5) {
      const part = (cell >> 16) & axis;
      low = (low & ~axis) | Math.min(low & axis, part);
      high = (high & ~axis) | Math.max(high & axis, part);
    }
  }
  return [low, high];
}

/** The edit that takes `chunk` back to how it is now, once `edit` has been made. */
export function inverseOf(edit: Edit, chunk: Chunk): Edit {
  if ("low" in edit && chunk.cells === undefined) return { low: edit.low, high: edit.high, state: chunk.states[0] };
  const cells: number[] = [];
  forEachCell(edit, (index, state) => {
    const old = chunk.stateAt(index);
    if (old !== state) cells.push(packCell(index, old));
  });
  return { cells };
}

/** Cuts a box of cells, both corners included, into one edit for each chunk. */
export function splitFill(min: ReadonlyVec3, max: ReadonlyVec3, state: number): PlacedEdit[] {
  const edits: PlacedEdit[] = [];
  const from = (axis: number, chunk: number): number => Math.max(min[axis], chunk * CHUNK_SIZE);
  const to = (axis: number, chunk: number): number => Math.min(max[axis], chunk * CHUNK_SIZE + 31);
  for (let z = min[2] >> 5; z <= max[2] >> 5; z++) {
    for (let x = min[0] >> 5; x <= max[0] >> 5; x++) {
      for (let y = min[1] >> 5; y <= max[1] >> 5; y++) {
        const low = cellIndex(from(0, x), from(1, y), from(2, z));
        edits.push({ x, y, z, edit: { low, high: cellIndex(to(0, x), to(1, y), to(2, z)), state } });
      }
    }
  }
  return edits;
}

/** Sorts the cells of a volume into one edit for each chunk. `states` gives the state of each material. */
export function splitCells(cells: Int32Array, states: readonly number[], at: ReadonlyVec3): PlacedEdit[] {
  const edits = new CellMap<Located & { edit: { cells: number[] } }>();
  for (let next = 0; next < cells.length; next += 4) {
    const x = cells[next] + at[0];
    const y = cells[next + 1] + at[1];
    const z = cells[next + 2] + at[2];
    const placed =
      edits.get(x >> 5, y >> 5, z >> 5) ?? edits.add({ x: x >> 5, y: y >> 5, z: z >> 5, edit: { cells: [] } });
    placed.edit.cells.push(packCell(cellIndex(x, y, z), states[cells[next + 3]]));
  }
  return edits.items;
}
