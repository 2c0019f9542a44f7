import { hashText, mix } from "../math/hash.ts";
import { checkInteger, checkList, checkNumber, checkObject, fail } from "../schema/checks.ts";
import { CHUNK_SIZE } from "./chunk.ts";
import type { BlockSpec } from "./palette.ts";
import type { ChunkCanvas } from "./terrain.ts";
import { checkVolume, standing, turnVolume, type Volume, type VolumeOf } from "./volume.ts";

/** Something that grows or lies about in a biome. Give either `block` or `volumes`. */
export interface Scatter<Block extends string = string> {
  block?: BlockSpec<Block>;
  /** One is picked for each place, and turned at random. It stands on its origin, or else on the middle of its base. */
  volumes?: readonly VolumeOf<Block>[];
  /** The ground is cut into squares this wide, with at most one in each. 1 for a block, and 8 for volumes, by default. */
  spacing?: number;
  /** The share of the squares that have one. 1 by default. */
  chance?: number;
}

/** Draws what reaches into a chunk. `groundAt` gives the height to stand at, or undefined where nothing may stand. */
export type Sower = (chunk: ChunkCanvas, groundAt: (x: number, z: number) => number | undefined) => void;

/** Each chunk looks at every square within reach, so the work grows with the square of this. */
const MAX_SCATTERED_BLOCKS = 128;
const WORD_RANGE = 4_294_967_296;

function everyTurn(volume: Volume, path: string): Volume[] {
  const stood = standing(checkVolume(volume, path));
  if ([...stood.size, ...stood.origin].some((blocks) => Math.abs(blocks) > MAX_SCATTERED_BLOCKS)) {
    fail(path, `what is scattered is at most ${MAX_SCATTERED_BLOCKS} blocks on a side, within that of its origin`);
  }
  return [0, 1, 2, 3].map((quarters) => turnVolume(stood, quarters));
}

/** Where things stand depends on the seed, `path` and the square alone, so neighbouring chunks agree on them. */
export function compileScatter(scatter: Scatter, path: string): Sower {
  const { block, volumes = [] } = checkObject(scatter, path, ["block", "volumes", "spacing", "chance"]);
  if ((block === undefined) === (checkList(volumes, `${path}.volumes`).length === 0)) {
    fail(path, "give either a block or a list of volumes");
  }
  const spacing = checkInteger(scatter.spacing ?? (block ? 1 : 8), `${path}.spacing`, 1, 1_000_000);
  const threshold = checkNumber(scatter.chance ?? 1, `${path}.chance`, 0, 1) * WORD_RANGE;
  const choices = volumes.flatMap((volume, index) => everyTurn(volume, `${path}.volumes[${index}]`));
  // All four turns are listed, so the reach towards -x is the reach every way.
  const reach = Math.max(0, ...choices.map(({ origin }) => origin?.[0] ?? 0));
  // The last third of each square stays empty, which keeps neighbours apart.
  const play = Math.ceil((2 * spacing) / 3);
  const salt = hashText(path);

  return (chunk, groundAt) => {
    const [left, , back] = chunk.origin;
    const key = mix(mix(salt, chunk.seed / WORD_RANGE), chunk.seed % WORD_RANGE);
    for (let row = Math.floor((back - reach) / spacing); row * spacing < back + CHUNK_SIZE + reach; row++) {
      const rowKey = mix(key, row);
      for (let file = Math.floor((left - reach) / spacing); file * spacing < left + CHUNK_SIZE + reach; file++) {
        const roll = mix(rowKey, file);
        if (roll >= threshold) continue;
        const x = file * spacing + (mix(roll, 1) % play);
        const z = row * spacing + (mix(roll, 2) % play);
        const y = groundAt(x, z);
        if (y === undefined) continue;
        if (block) chunk.set(x, y, z, block);
        else chunk.paste(choices[mix(roll, 3) % choices.length], [x, y, z]);
      }
    }
  };
}
