import type { Located } from "../math/cell-map.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { type LightLevels, levelsOf } from "../mesh/light-levels.ts";
import { LitGrid } from "../mesh/lit-grid.ts";
import { type Look, lookOf } from "../mesh/look.ts";
import { meshChunk } from "../mesh/mesher.ts";
import { type ChunkMesh, type Quad, unpackQuads } from "../mesh/quads.ts";
import { checkCell, fail } from "../schema/checks.ts";
import type { Grid } from "../voxel/grid.ts";
import type { BlockState } from "../voxel/palette.ts";
import type { BlockAccess } from "./block-access.ts";

function chunkAt(cell: ReadonlyVec3, path: string): Located {
  const [x, y, z] = checkCell(cell, path);
  return { x: x >> 5, y: y >> 5, z: z >> 5 };
}

/**
 * Lights and meshes a copy of a world's or a hull's blocks as the page does, for a renderer or an exporter of one's own.
 * A chunk is named by any of its cells.
 */
export class Mesher {
  private readonly grid: Grid;
  private readonly looks: Look[] = [];
  private readonly lit: LitGrid;

  constructor(blocks: BlockAccess) {
    this.grid = blocks.blocks.frame.grid;
    this.lit = new LitGrid(this.looks, this.grid.top);
  }

  /** Copies a chunk as it is now, or forgets it if it is not loaded. Returns the chunks whose meshes that outdates. */
  update(cell: ReadonlyVec3): ReadonlyVec3[] {
    const { grid, looks, lit } = this;
    const place = chunkAt(cell, "update");
    const chunk = grid.chunks.at(place);
    for (const entry of grid.palette.entries.slice(looks.length)) looks.push(lookOf(entry));
    const outdated = chunk ? lit.set(place, { states: chunk.states, cells: chunk.cells?.slice() }) : lit.remove(place);
    return Array.from(outdated, ({ x, y, z }) => [32 * x, 32 * y, 32 * z]);
  }

  /** A chunk's packed quads, by pass: opaque, cut-out, translucent and fluid. */
  mesh(cell: ReadonlyVec3): ChunkMesh {
    const chunk =
      this.lit.chunks.at(chunkAt(cell, "mesh")) ?? fail("mesh", "that chunk is not held. Pass it to update first.");
    return meshChunk(chunk, this.looks);
  }

  /** The same unpacked, in one list. */
  quads(cell: ReadonlyVec3): (Quad & { block: BlockState })[] {
    const quads = this.mesh(cell).flatMap((words) => unpackQuads(words, chunkAt(cell, "quads"), this.looks));
    return quads.map((quad) => ({ ...quad, block: this.grid.palette.entries[quad.state].state }));
  }

  light(cell: ReadonlyVec3): LightLevels {
    return levelsOf(this.lit.lightAt(...checkCell(cell, "light")));
  }
}
