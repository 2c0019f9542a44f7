import type { Located } from "../math/cell-map.ts";
import { packCells } from "../voxel/chunk-codec.ts";
import { Palette } from "../voxel/palette.ts";
import { type GeneratedChunk, generateChunk } from "../voxel/terrain.ts";
import type { Game } from "./game.ts";

export interface TerrainRequest extends Located {
  readonly seed: number;
}

/** A chunk, or what went wrong in the generator. It is plain data, so it can come from a worker. */
export type TerrainResult =
  /** `packed` is its cells as they are saved. */
  { readonly chunk: GeneratedChunk; readonly packed: Uint8Array | undefined } | { readonly error: string };

/** Whatever generates chunks for a world: workers on a real server, and the calling thread in a test. */
export interface TerrainJobs {
  /** `done` may be called at any time, even at once. The chunk enters the world when the next tick begins. */
  generate(request: TerrainRequest, done: (result: TerrainResult) => void): void;
}

/** The work behind every `TerrainJobs`. */
export function terrainGenerator(game: Game): (request: TerrainRequest) => TerrainResult {
  const palette = new Palette(game.blocks);
  return (request) => {
    try {
      const chunk = generateChunk(game.terrain, palette, request.seed, request);
      return { chunk, packed: packCells(chunk) };
    } catch (error) {
      return { error: error instanceof Error ? (error.stack ?? error.message) : String(error) };
    }
  };
}
