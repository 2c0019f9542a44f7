import { WrongAnswer } from "../harness/wrong-answer.ts";
import { CHUNK_BLOCKS } from "../workloads/landscape-world.ts";
import type { Patch } from "./meshers.ts";

/** The two sides give a face on a chunk's border to different chunks, so those are left out. */
function facesOf(patches: readonly Patch[]): string[] {
  const faces: string[] = [];
  for (const { min, max, sign, block } of patches) {
    const axis = min.findIndex((low, each) => low === max[each]);
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    if (min[axis] % CHUNK_BLOCKS === 0) continue;
    for (let a = min[u]; a < max[u]; a++)
      for (let b = min[v]; b < max[v]; b++) faces.push(`${block} ${axis} ${sign} ${min[axis]} ${a} ${b}`);
  }
  return faces.sort();
}

/** Throws unless both cover the same faces of the same blocks. Returns how many that is. */
export function compare(ours: readonly Patch[], theirs: readonly Patch[], where: string): number {
  const [mine, peers] = [ours, theirs].map(facesOf);
  for (let at = 0; at < Math.max(mine.length, peers.length); at++)
    if (mine[at] !== peers[at])
      throw new WrongAnswer(`in the chunk at [${where}]: the face ${mine[at]} against ${peers[at]}`);
  return mine.length;
}
