import type { Located } from "../../math/cell-map.ts";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import type { Look } from "../../mesh/look.ts";
import type { ChunkMesh } from "../../mesh/quads.ts";
import type { ChunkBlocks } from "../../voxel/chunk.ts";

/** What the page tells the mesh worker. Grids are known by number. */
export type MeshOrder =
  | { type: "looks"; looks: Look[] }
  | { type: "open"; grid: number; top: number; viewBlocks: number }
  | { type: "close"; grid: number }
  | { type: "eye"; grid: number; eye: ReadonlyVec3 }
  | { type: "chunk"; grid: number; place: Located; blocks: ChunkBlocks; isEdit: boolean }
  | { type: "drop"; grid: number; place: Located }
  | { type: "probe"; cells: (readonly [grid: number, x: number, y: number, z: number])[] };

export type MeshReply =
  { type: "mesh"; grid: number; place: Located; mesh: ChunkMesh } | { type: "light"; lights: number[] };
