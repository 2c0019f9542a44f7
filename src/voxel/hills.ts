import { createNoise2D, type NoiseFunction2D } from "simplex-noise";
import { Random } from "../math/random.ts";
import { checkBoolean, checkInteger, checkNumber, checkObject } from "../schema/checks.ts";
import { type CaveNoises, carveCaves, makeCaveNoises } from "./caves.ts";
import { CHUNK_SIZE } from "./chunk.ts";
import type { ChunkCanvas, Terrain } from "./terrain.ts";

export interface HillsOptions<Block extends string> {
  /** The top block of each column. */
  surface: Block;
  /** The three blocks under it. `rock` by default. */
  soil?: Block;
  rock: Block;
  /** The mean height of the ground. 0 by default. */
  height?: number;
  /** The most that the ground rises above or sinks below its mean. 16 by default. */
  amplitude?: number;
  /** Roughly how far one hill is from the next. 160 by default. */
  spacing?: number;
  /** Winding tunnels, some of which reach daylight. On by default. */
  caves?: boolean;
  /**
   * Fills the hollows with `block` up to the height `level`.
   * Ground below that, or one above, is topped with `shore`, which is `soil` by default.
   */
  sea?: { block: Block; level: number; shore?: Block };
}

interface Noises {
  seed: number;
  ground: NoiseFunction2D;
  caves: CaveNoises;
}

const SOIL_DEPTH = 3;
/** The shore reaches this far above the sea. */
const SHORE_BLOCKS = 1;
/** Fluids do not flow, so caves keep this far below the sea, or they would leave it standing in the air. */
const SEABED_BLOCKS = 3;
/** A chunk's columns with one more all round. */
const PADDED_SIZE = CHUNK_SIZE + 2;

function makeNoises(seed: number): Noises {
  const random = new Random(seed);
  const next = (): number => random.next();
  return { seed, ground: createNoise2D(next), caves: makeCaveNoises(next) };
}

function paddedColumn(x: number, z: number): number {
  return (z + 1) * PADDED_SIZE + x + 1;
}

function lowestAround(heights: Int32Array, x: number, z: number): number {
  const at = paddedColumn(x, z);
  return Math.min(heights[at], heights[at - 1], heights[at + 1], heights[at - PADDED_SIZE], heights[at + PADDED_SIZE]);
}

/** Rolling hills with caves under them, different for each seed. */
export function hills<const Block extends string>(options: HillsOptions<Block>): Terrain<Block> {
  checkObject(options, "hills", ["surface", "soil", "rock", "height", "amplitude", "spacing", "caves", "sea"]);
  const { surface, rock, soil = rock } = options;
  const height = checkInteger(options.height ?? 0, "hills.height", -33_000_000, 33_000_000);
  const amplitude = checkNumber(options.amplitude ?? 16, "hills.amplitude", 0, 4096);
  const spacing = checkNumber(options.spacing ?? 160, "hills.spacing", 4, 1e6);
  const caves = checkBoolean(options.caves ?? true, "hills.caves");
  const sea =
    options.sea === undefined ? undefined : checkObject(options.sea, "hills.sea", ["block", "level", "shore"]);
  const seaLevel = sea ? checkInteger(sea.level, "hills.sea.level", -33_000_000, 33_000_000) : -Infinity;
  const shore = sea?.shore ?? soil;
  let noises = makeNoises(0);

  function noisesFor(seed: number): Noises {
    if (noises.seed !== seed) noises = makeNoises(seed);
    return noises;
  }

  function groundHeight(x: number, z: number, seed: number): number {
    const { ground } = noisesFor(seed);
    const u = Math.floor(x) / spacing;
    const v = Math.floor(z) / spacing;
    const relief = 0.74 * ground(u, v) + 0.2 * ground(2.7 * u + 31, 2.7 * v) + 0.06 * ground(7.1 * u, 7.1 * v + 17);
    return height + Math.round(amplitude * relief);
  }

  function heightsAround({ origin: [left, , back], seed }: ChunkCanvas<Block>): Int32Array {
    const heights = new Int32Array(PADDED_SIZE * PADDED_SIZE);
    for (let z = -1; z <= CHUNK_SIZE; z++) {
      for (let x = -1; x <= CHUNK_SIZE; x++) heights[paddedColumn(x, z)] = groundHeight(left + x, back + z, seed);
    }
    return heights;
  }

  function fillColumn(chunk: ChunkCanvas<Block>, x: number, z: number, top: number): void {
    chunk.column(x, z, chunk.origin[1], top - 1 - SOIL_DEPTH, rock);
    chunk.column(x, z, top - 1 - SOIL_DEPTH, top - 1, soil);
    chunk.column(x, z, top - 1, top, top <= seaLevel + SHORE_BLOCKS ? shore : surface);
    if (sea) chunk.column(x, z, top, seaLevel, sea.block);
  }

  return {
    top: Math.max(height + Math.ceil(amplitude), seaLevel),
    blocks: sea ? [surface, soil, rock, sea.block, shore] : [surface, soil, rock],
    surface: groundHeight,
    generate(chunk) {
      const [left, bottom, back] = chunk.origin;
      const heights = bottom + CHUNK_SIZE < height - amplitude - SOIL_DEPTH - 2 ? undefined : heightsAround(chunk);
      if (heights === undefined) chunk.fill(rock);
      else {
        for (let z = 0; z < CHUNK_SIZE; z++) {
          for (let x = 0; x < CHUNK_SIZE; x++) fillColumn(chunk, left + x, back + z, heights[paddedColumn(x, z)]);
        }
      }
      const keptFrom = (x: number, z: number): number => {
        const lowest = heights ? lowestAround(heights, x, z) : Infinity;
        return lowest < seaLevel ? lowest - SEABED_BLOCKS : Infinity;
      };
      if (caves) carveCaves(chunk as ChunkCanvas, noisesFor(chunk.seed).caves, keptFrom, seaLevel);
    },
  };
}
