import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import { checkInteger, checkObject } from "../schema/checks.ts";
import { CHUNK_SIZE } from "./chunk.ts";
import type { Terrain } from "./terrain.ts";

/** Level ground: solid below `height`, which is 0 by default. */
export function flat<const Block extends string>(options: { block: Block; height?: number }): Terrain<Block> {
  const { block, height = 0 } = checkObject(options, "flat", ["block", "height"]);
  checkInteger(height, "flat.height", -WORLD_LIMIT_BLOCKS, WORLD_LIMIT_BLOCKS);
  return {
    top: height,
    blocks: [block],
    generate(chunk) {
      const [left, bottom, back] = chunk.origin;
      if (bottom + CHUNK_SIZE <= height) return chunk.fill(block);
      for (let z = back; z < back + CHUNK_SIZE; z++) {
        for (let x = left; x < left + CHUNK_SIZE; x++) chunk.column(x, z, bottom, height, block);
      }
    },
  };
}
