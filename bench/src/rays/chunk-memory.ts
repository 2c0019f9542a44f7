import type { Vec3 } from "keelstone";
import { retainedBytes } from "../harness/memory.ts";
import type { Figure } from "../harness/report.ts";
import { type Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { CHUNK_BLOCKS, createUnloadedWorld, KEEPING_NOTHING, load } from "../workloads/landscape-world.ts";

const MAX_UNIFORM_CHUNK_BYTES = 200;
const MAX_SURFACE_CHUNK_BYTES = 40_000;
/** Enough chunks that the code compiled while loading them adds little to each. */
const BEDROCK_SIDE_CHUNKS = 30;

/** Both figures are all that a server keeps for a loaded chunk: its cells, its masks and its entries in tables. */
export async function measureChunks(landscape: Landscape): Promise<Figure[]> {
  const side = BEDROCK_SIDE_CHUNKS * CHUNK_BLOCKS;
  const bedrockBytes = await retainedBytes(await createUnloadedWorld(landscape, KEEPING_NOTHING), (rig) => {
    load(rig, [0, -side, 0], [side - 1, -1, side - 1]);
    rig.hash();
  });
  const origins = surfaceChunks(landscape);
  const surfaceBytes = await retainedBytes(await createUnloadedWorld(landscape, KEEPING_NOTHING), (rig) => {
    for (const origin of origins) load(rig, origin, origin);
    rig.hash();
  });
  return [
    {
      label: "Memory of a chunk of one block type",
      value: bedrockBytes / BEDROCK_SIDE_CHUNKS ** 3,
      unit: "bytes",
      limit: MAX_UNIFORM_CHUNK_BYTES,
    },
    {
      label: "Memory of a surface chunk",
      value: surfaceBytes / origins.length,
      unit: "bytes",
      limit: MAX_SURFACE_CHUNK_BYTES,
    },
  ];
}

/** The lowest cell of each chunk that holds the top of some column. */
function surfaceChunks(landscape: Landscape): Vec3[] {
  const origins = new Map<string, Vec3>();
  for (let z = 0; z < SIDE_BLOCKS; z++) {
    for (let x = 0; x < SIDE_BLOCKS; x++) {
      const origin = [x, landscape.heightAt(x, z) - 1, z].map((cell) => cell - (cell % CHUNK_BLOCKS)) as Vec3;
      origins.set(origin.join(), origin);
    }
  }
  return [...origins.values()];
}
