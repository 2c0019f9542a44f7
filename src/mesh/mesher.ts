import { CHUNK_CELLS, CHUNK_COLUMNS, CHUNK_SIZE } from "../voxel/chunk.ts";
import { bitRange, lowestBit } from "../voxel/occupancy.ts";
import { FACES } from "./faces.ts";
import { FORM, type Look, PASSES } from "./look.ts";
import { forEachCellOf, type MeshBlocks, type MeshChunk, NO_CELLS } from "./mesh-chunk.ts";
import { OCCLUSION_BY_RING, ringAt } from "./occlusion.ts";
import { addToMask, createPaddedMask, MASK_STRIDES, paddedColumn } from "./padded-mask.ts";
import { type ChunkMesh, QUAD, QuadList } from "./quads.ts";
import { lightAt, lightCorners, readLightOf } from "./smooth-light.ts";

/** Where x, y and z are in a cell index. */
const AXIS_SHIFTS = [5, 0, 10];
const TOP_FACE = 2;
const TOP_FIRST = [TOP_FACE, 0, 1, 3, 4, 5];
/** What hides the faces of each pass's cubes, beside opaque cubes. Plants stand in water with no bubble round them. */
const HIDERS = [[], [FORM.cutout], [FORM.translucent], [FORM.fluid, FORM.cutout, FORM.cross]];

const cubes = createPaddedMask();
const hiders = createPaddedMask();
/** The visible faces of one direction: a word for each slice and v, with bit u. Merging leaves it all zero. */
const rows = new Int32Array(CHUNK_COLUMNS);
/** Three words for each cell: the last three of its quad. Valid only where `rows` has a face. */
const surfaces = new Int32Array(3 * CHUNK_CELLS);
const lists = PASSES.map(() => new QuadList());

/** The quads of a chunk, packed as `quads.ts` says. */
export function meshChunk(chunk: MeshChunk, looks: readonly Look[]): ChunkMesh {
  const { blocks } = chunk;
  const slot = ((chunk.x & 3) | ((chunk.y & 3) << 2) | ((chunk.z & 3) << 4)) << QUAD.chunkShift;
  const bare = blocks.lookIds.map((id) => slot | (id << QUAD.lookShift));
  const isLit = readLightOf(chunk);
  addToMask(cubes.fill(0), chunk, FORM.opaque);
  for (const pass of PASSES) {
    if (blocks.forms[pass] === NO_CELLS) continue;
    hiders.set(cubes);
    for (const form of HIDERS[pass]) addToMask(hiders, chunk, form);
    for (const face of TOP_FIRST) {
      if (findCubeFaces(blocks, bare, pass, face, isLit)) mergeCubeFaces(face, lists[pass]);
      // A fluid shows under a pier's planks, but makes no shaft round its posts.
      if (pass === FORM.fluid && face === TOP_FACE) addToMask(hiders, chunk, FORM.shaped);
    }
  }
  const { cells, lookIds, forms } = blocks;
  forEachCellOf(forms[FORM.shaped], (cell) => addShape(looks[lookIds[cells[cell]]], bare[cells[cell]], cell));
  forEachCellOf(forms[FORM.cross], (cell) => addCross(bare[cells[cell]], cell));
  return lists.map((list) => list.take());
}

/** A fluid is not occluded. The corners of its top say instead how much shore is round them. */
function findCubeFaces(
  { cells, forms }: MeshBlocks,
  bare: Int32Array,
  pass: FORM,
  face: number,
  isLit: boolean,
): boolean {
  const { normal, sign, u, v } = FACES[face];
  const own = forms[pass];
  const ahead = sign * MASK_STRIDES[normal];
  const strideU = MASK_STRIDES[u];
  const strideV = MASK_STRIDES[v];
  const aheadX = normal === 0 ? sign : 0;
  const aheadY = normal === 1 ? sign : 0;
  const aheadZ = normal === 2 ? sign : 0;
  let found = 0;
  for (let z = 0; z < CHUNK_SIZE; z++) {
    for (let x = 0, at = paddedColumn(0, z); x < CHUNK_SIZE; x++, at++) {
      const visible = own[(z << 5) | x] & ~hiders[at + ahead];
      if (visible === 0) continue;
      found |= visible;
      if (normal !== 1) rows[normal === 0 ? (x << 5) | z : (z << 5) | x] = visible;
      for (let bits = visible; bits !== 0; bits &= bits - 1) {
        const y = lowestBit(bits);
        const cell = (z << 10) | (x << 5) | y;
        const ring = ringAt(cubes, at + ahead, y, strideU, strideV);
        const shading = pass !== FORM.fluid ? ring : face === TOP_FACE ? ringAt(cubes, at, y, strideU, strideV) : 0;
        surfaces[3 * cell] = bare[cells[cell]] | OCCLUSION_BY_RING[shading];
        if (isLit) lightCorners(x + aheadX, y + aheadY, z + aheadZ, face, ring, surfaces, 3 * cell + 1);
        else surfaces[3 * cell + 1] = surfaces[3 * cell + 2] = 0;
        if (normal === 1) rows[(y << 5) | z] |= 1 << x;
      }
    }
  }
  return found !== 0;
}

/**
 * Faces that touch share two corners. So where their occlusion and light are equal they cannot vary along the run, and
 * one quad shades exactly as they would.
 */
function mergeCubeFaces(face: number, quads: QuadList): void {
  const { normal, u, v } = FACES[face];
  const stepSlice = 1 << AXIS_SHIFTS[normal];
  const stepU = 1 << AXIS_SHIFTS[u];
  const stepV = 1 << AXIS_SHIFTS[v];
  for (let row = 0; row < CHUNK_COLUMNS; row++) {
    while (rows[row] !== 0) {
      const start = lowestBit(rows[row]);
      const cell = (row >> 5) * stepSlice + (row & 31) * stepV + start * stepU;
      const width = 1 + matchingRun(cell + stepU, stepU, lowestZero(rows[row] >>> start) - 1, cell);
      const run = bitRange(start, start + width - 1);
      let height = 1;
      rows[row] &= ~run;
      for (; (row & 31) + height < CHUNK_SIZE && (rows[row + height] & run) === run; height++) {
        if (matchingRun(cell + height * stepV, stepU, width, cell) < width) break;
        rows[row + height] &= ~run;
      }
      const size = ((width - 1) << QUAD.widthShift) | ((height - 1) << QUAD.heightShift);
      quads.add(cell | (face << QUAD.faceShift) | size, surfaces, 3 * cell);
    }
  }
}

function lowestZero(bits: number): number {
  return ~bits === 0 ? 32 : lowestBit(~bits);
}

/** How many cells from `first` have the surface of `model`. */
function matchingRun(first: number, step: number, limit: number, model: number): number {
  const like = 3 * model;
  let length = 0;
  for (let at = 3 * first; length < limit; length++, at += 3 * step) {
    const differences =
      (surfaces[at] ^ surfaces[like]) |
      (surfaces[at + 1] ^ surfaces[like + 1]) |
      (surfaces[at + 2] ^ surfaces[like + 2]);
    if (differences !== 0) break;
  }
  return length;
}

function addShape({ boxes, openFaces, pass }: Look, bare: number, cell: number): void {
  const [x, y, z] = [(cell >> 5) & 31, cell & 31, cell >> 10];
  const at = paddedColumn(x, z);
  for (let face = 0; face < FACES.length; face++) {
    const { normal, sign, u, v } = FACES[face];
    const isCubeAhead = ((cubes[at + sign * MASK_STRIDES[normal]] >>> y) & 1) === 1;
    for (let box = 0; box < openFaces.length; box++) {
      if (((openFaces[box] >> face) & 1) === 0) continue;
      const isOutermost = sign > 0 ? boxes[6 * box + 3 + normal] >= 1 : boxes[6 * box + normal] === 0;
      // The cube beside a tall block hides only the part of its side that is within the cell.
      const top = boxes[6 * box + 4];
      if (isOutermost && isCubeAhead && (normal === 1 ? sign < 0 || top < 2 : top <= 1)) continue;
      const out = isOutermost && !isCubeAhead ? sign : 0;
      const ring = ringAt(cubes, at + out * MASK_STRIDES[normal], y, MASK_STRIDES[u], MASK_STRIDES[v]);
      surfaces[0] = bare | OCCLUSION_BY_RING[ring];
      lightCorners(
        normal === 0 ? x + out : x,
        normal === 1 ? y + out : y,
        normal === 2 ? z + out : z,
        face,
        ring,
        surfaces,
        1,
      );
      lists[pass].add(cell | (face << QUAD.faceShift) | QUAD.shaped | (box << QUAD.boxShift), surfaces, 0);
    }
  }
}

function addCross(bare: number, cell: number): void {
  const light = lightAt((cell >> 5) & 31, cell & 31, cell >> 10);
  surfaces[0] = bare;
  surfaces[1] = surfaces[2] = light | (light << 16);
  for (let sheet = 0; sheet < 2; sheet++)
    lists[FORM.cutout].add(cell | ((QUAD.crossFace + sheet) << QUAD.faceShift), surfaces, 0);
}
