import { CHUNK_COLUMNS } from "../voxel/chunk.ts";
import { cellBeyond, DOWN, FACE_NEIGHBOURS, FACE_SHIFTS, type LightFlow, UP } from "./light-flow.ts";
import { SUNLIGHT } from "./light-levels.ts";
import { FORM } from "./look.ts";
import { ALL_CELLS, ALL_DARK, ALL_SUNLIT, forEachCellOf, type MeshChunk, MIDDLE, TRAIT } from "./mesh-chunk.ts";

/** By column, the cells that the sun reaches straight down through air. */
const sunlit = new Int32Array(CHUNK_COLUMNS);

/** Lights a chunk that has just been linked. Most of its sunlight is set by the column, and only the edges flow. */
export function lightNewChunk(chunk: MeshChunk, flow: LightFlow): void {
  const { blocks } = chunk;
  if (blocks.forms[FORM.opaque] !== ALL_CELLS) {
    letSunIn(chunk, flow);
    if (chunk.light !== ALL_DARK && chunk.light !== ALL_SUNLIT) spreadFromShafts(chunk, flow);
  }
  forEachCellOf(blocks.mask(Array.from(blocks.traits, (traits) => traits >> TRAIT.glowShift !== 0)), (cell) =>
    flow.raise(chunk, cell, blocks.traits[blocks.cells[cell]] >> TRAIT.glowShift),
  );
  for (let face = 0; face < 6; face++) joinBorder(chunk, face, flow);
  flow.settle();
}

function letSunIn(chunk: MeshChunk, flow: LightFlow): void {
  const above = chunk.around[FACE_NEIGHBOURS[UP]];
  if (above?.light === ALL_DARK) return;
  const stops = chunk.blocks.mask(Array.from(chunk.blocks.traits, (traits) => (traits & TRAIT.stopsSun) !== 0));
  let [some, all] = [0, -1];
  for (let column = 0; column < CHUNK_COLUMNS; column++) {
    const base = column << 5;
    const isOpen =
      !above || (above.light[base] >= SUNLIGHT && !((above.blocks.traits[above.blocks.cells[base]] >> DOWN) & 1));
    const depth = isOpen ? Math.clz32(stops[column]) : 0;
    sunlit[column] = depth === 0 ? 0 : -1 << (32 - depth);
    some |= sunlit[column];
    all &= sunlit[column];
    if (depth === 0 && !above) flow.suspects.push(chunk, base + 31);
  }
  if (some === 0) return;
  chunk.light = all === -1 ? ALL_SUNLIT : ALL_DARK.slice();
  for (let column = 0; all !== -1 && column < CHUNK_COLUMNS; column++)
    chunk.light.fill(SUNLIGHT, (column << 5) + 32 - Math.clz32(~sunlit[column]), (column + 1) << 5);
}

function spreadFromShafts(chunk: MeshChunk, flow: LightFlow): void {
  const cubes = chunk.blocks.forms[FORM.opaque];
  const shade = (column: number): number => ~(sunlit[column] | cubes[column]);
  const edges = sunlit.map((bits, column) => {
    const [x, z] = [column & 31, column >> 5];
    const alongX = (x > 0 ? shade(column - 1) : 0) | (x < 31 ? shade(column + 1) : 0);
    const alongZ = (z > 0 ? shade(column - 32) : 0) | (z < 31 ? shade(column + 32) : 0);
    return bits & (alongX | alongZ | (shade(column) << 1));
  });
  forEachCellOf(edges, (cell) => flow.sources.push(chunk, cell));
}

function joinBorder(chunk: MeshChunk, face: number, flow: LightFlow): void {
  const other = chunk.around[FACE_NEIGHBOURS[face]];
  if (other === undefined || (other.light === ALL_DARK && chunk.light === ALL_DARK)) return;
  // The chunk below took this one for open sky, and any other may still hold light from an earlier one.
  const isDoubtful = face === DOWN || ((other.lostNeighbours >> (2 * MIDDLE - FACE_NEIGHBOURS[face])) & 1) === 1;
  if (other.light === ALL_SUNLIT && chunk.light === ALL_SUNLIT) return;
  const shift = FACE_SHIFTS[face];
  for (let at = 0; at < CHUNK_COLUMNS; at++) {
    const cell = ((at >> shift) << (shift + 5)) | ((face & 1 ? 0 : 31) << shift) | (at & ((1 << shift) - 1));
    const beyond = cellBeyond(cell, face);
    const [mine, theirs] = [chunk.light[cell], other.light[beyond]];
    if (isDoubtful && theirs !== 0) flow.suspects.push(other, beyond);
    if (mine === theirs) continue;
    if (mine !== 0) flow.sources.push(chunk, cell);
    if (theirs !== 0) flow.sources.push(other, beyond);
  }
}
