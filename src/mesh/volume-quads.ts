import { CellMap, type Located } from "../math/cell-map.ts";
import { CHUNK_CELLS, cellIndex } from "../voxel/chunk.ts";
import type { Volume } from "../voxel/volume.ts";
import { AIR_LOOK, CUBE_LOOK, FORM } from "./look.ts";
import { MeshBlocks } from "./mesh-chunk.ts";
import { MeshGrid } from "./mesh-grid.ts";
import { meshChunk } from "./mesher.ts";
import { type Quad, unpackQuads } from "./quads.ts";

/** The outside of a volume of cubes, with occlusion and no light. A quad's `state` is one more than its material. */
export function volumeQuads({ cells, materials }: Volume): Quad[] {
  const looks = [AIR_LOOK, ...materials.map(() => CUBE_LOOK)];
  const states = looks.map((_, state) => state);
  const Values = looks.length > 256 ? Uint16Array : Uint8Array;
  const filled = new CellMap<Located & { cells: Uint8Array | Uint16Array }>();
  for (let at = 0; at < cells.length; at += 4) {
    const [x, y, z] = [cells[at] >> 5, cells[at + 1] >> 5, cells[at + 2] >> 5];
    const chunk = filled.get(x, y, z) ?? filled.add({ x, y, z, cells: new Values(CHUNK_CELLS) });
    chunk.cells[cellIndex(cells[at], cells[at + 1], cells[at + 2])] = cells[at + 3] + 1;
  }
  const grid = new MeshGrid(-Infinity);
  const chunks = filled.items.map((chunk) => grid.add(chunk, new MeshBlocks({ states, cells: chunk.cells }, looks)));
  return chunks.flatMap((chunk) => {
    Array.from(grid.fillAround(chunk));
    return unpackQuads(meshChunk(chunk, looks)[FORM.opaque], chunk, looks);
  });
}
