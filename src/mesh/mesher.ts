import { CHUNK_CELLS, CHUNK_COLUMNS, CHUNK_SIZE } from "../voxel/chunk.ts";
import { bitRange, lowestBit } from "../voxel/occupancy.ts";
import { type ChunkSample, CUBE_STRIDES, cubeColumn } from "./chunk-sample.ts";
import { FACES } from "./faces.ts";
import { occlusionAt } from "./occlusion.ts";
import { BOX_SHIFT, FACE_SHIFT, HEIGHT_SHIFT, QuadList, SHAPED, VALUE_SHIFT, WIDTH_SHIFT } from "./quads.ts";

/** Where x, y and z are in a cell index. */
const AXIS_SHIFTS = [5, 0, 10];
const UNIFORM_CELLS = new Uint8Array(CHUNK_CELLS);

/** The visible faces of one direction: a word for each slice and v, with bit u. Merging leaves it all zero. */
const rows = new Int32Array(CHUNK_COLUMNS);
/** By cell index. Valid only where `rows` has a face. */
const surfaces = new Int32Array(CHUNK_CELLS);
const quads = new QuadList();

/** The quads of a chunk, in its own coordinates, packed as `quads.ts` says. Those of fluids come last. */
export function meshChunk(sample: ChunkSample): Int32Array {
  for (let face = 0; face < FACES.length; face++) {
    findCubeFaces(sample, face, undefined);
    mergeCubeFaces(face);
  }
  const { shaped, filled } = sample;
  for (let column = 0; shaped !== undefined && column < CHUNK_COLUMNS; column++) {
    for (let bits = shaped[column]; bits !== 0; bits &= bits - 1) addShape(sample, (column << 5) | lowestBit(bits));
  }
  for (let face = 0; filled !== undefined && face < FACES.length; face++) {
    findCubeFaces(sample, face, filled);
    mergeCubeFaces(face);
  }
  return quads.take();
}

/** With `filled` it finds the faces of fluids, which are not shaded, and otherwise those of opaque cubes. */
function findCubeFaces(
  { cubes, cells = UNIFORM_CELLS }: ChunkSample,
  face: number,
  filled: Int32Array | undefined,
): void {
  const { normal, sign, u, v } = FACES[face];
  const ahead = sign * CUBE_STRIDES[normal];
  const strideU = CUBE_STRIDES[u];
  const strideV = CUBE_STRIDES[v];
  for (let z = 0; z < CHUNK_SIZE; z++) {
    for (let x = 0, at = cubeColumn(0, z); x < CHUNK_SIZE; x++, at++) {
      const visible = filled ? filled[at] & ~cubes[at] & ~filled[at + ahead] : cubes[at] & ~cubes[at + ahead];
      if (visible === 0) continue;
      if (normal !== 1) rows[normal === 0 ? (x << 5) | z : (z << 5) | x] = visible;
      for (let bits = visible; bits !== 0; bits &= bits - 1) {
        const y = lowestBit(bits);
        const cell = (z << 10) | (x << 5) | y;
        const occlusion = filled ? 0 : occlusionAt(cubes, at + ahead, y, strideU, strideV);
        surfaces[cell] = (cells[cell] << VALUE_SHIFT) | occlusion;
        if (normal === 1) rows[(y << 5) | z] |= 1 << x;
      }
    }
  }
}

/**
 * Faces that touch share two corners. So where their occlusion is equal it cannot vary along the run, and one quad
 * shades exactly as they would.
 */
function mergeCubeFaces(face: number): void {
  const { normal, u, v } = FACES[face];
  const stepSlice = 1 << AXIS_SHIFTS[normal];
  const stepU = 1 << AXIS_SHIFTS[u];
  const stepV = 1 << AXIS_SHIFTS[v];
  for (let row = 0; row < CHUNK_COLUMNS; row++) {
    while (rows[row] !== 0) {
      const start = lowestBit(rows[row]);
      const cell = (row >> 5) * stepSlice + (row & 31) * stepV + start * stepU;
      const surface = surfaces[cell];
      const width = matchingRun(cell, stepU, lowestZero(rows[row] >>> start), surface);
      const run = bitRange(start, start + width - 1);
      let height = 1;
      rows[row] &= ~run;
      for (; (row & 31) + height < CHUNK_SIZE && (rows[row + height] & run) === run; height++) {
        if (matchingRun(cell + height * stepV, stepU, width, surface) < width) break;
        rows[row + height] &= ~run;
      }
      quads.add(cell | (face << FACE_SHIFT) | ((width - 1) << WIDTH_SHIFT) | ((height - 1) << HEIGHT_SHIFT), surface);
    }
  }
}

function lowestZero(bits: number): number {
  return ~bits === 0 ? 32 : lowestBit(~bits);
}

function matchingRun(cell: number, step: number, limit: number, surface: number): number {
  let length = 0;
  while (length < limit && surfaces[cell + length * step] === surface) length++;
  return length;
}

function addShape({ cubes, cells = UNIFORM_CELLS, looks }: ChunkSample, cell: number): void {
  const { boxes, openFaces } = looks[cells[cell]];
  const at = cubeColumn((cell >> 5) & 31, cell >> 10);
  const y = cell & 31;
  for (let face = 0; face < FACES.length; face++) {
    const { normal, sign, u, v } = FACES[face];
    const ahead = at + sign * CUBE_STRIDES[normal];
    for (let box = 0; box < openFaces.length; box++) {
      if (((openFaces[box] >> face) & 1) === 0) continue;
      const isOutermost = sign > 0 ? boxes[6 * box + 3 + normal] >= 1 : boxes[6 * box + normal] === 0;
      // The cube beside a tall block hides only the part of its side that is within the cell.
      const top = boxes[6 * box + 4];
      const canBeHidden = isOutermost && (normal === 1 ? sign < 0 || top < 2 : top <= 1);
      if (canBeHidden && (cubes[ahead] >>> y) & 1) continue;
      const occlusion = occlusionAt(cubes, isOutermost ? ahead : at, y, CUBE_STRIDES[u], CUBE_STRIDES[v]);
      quads.add(cell | (face << FACE_SHIFT) | SHAPED | (box << BOX_SHIFT), (cells[cell] << VALUE_SHIFT) | occlusion);
    }
  }
}
