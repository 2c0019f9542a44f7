import { createNoise2D } from "simplex-noise";
import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import { Random } from "../math/random.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkList,
  checkNumber,
  checkObject,
  lookUp,
  namedEntries,
} from "../schema/checks.ts";
import { type CaveNoises, carveCaves, makeCaveNoises } from "./caves.ts";
import { CHUNK_COLUMNS, CHUNK_SIZE, cellIndex } from "./chunk.ts";
import { compileScatter, type Scatter, type Sower } from "./scatter.ts";
import type { ChunkCanvas, Terrain } from "./terrain.ts";
import type { VolumeOf } from "./volume.ts";

/** Smooth noise from -1 to 1 for the world's seed, with features about `spacing` apart. Each spacing is unrelated. */
export type Noise = (x: number, z: number, spacing: number) => number;

export interface Biome<Block extends string = string> {
  /** The top block of each column. */
  surface: Block;
  /** The three blocks under it. `surface` by default. */
  soil?: Block;
  /** What stands on the ground. Later entries are drawn over earlier ones. */
  scatter?: readonly Scatter<Block>[];
}

export interface Structure<Block extends string = string> {
  volume: VolumeOf<Block>;
  at: ReadonlyVec3;
}

export interface LandscapeOptions<Block extends string, Name extends string> {
  /** Nothing reaches this height: no ground, tree or structure. */
  top: number;
  /** What is under the soil. */
  rock: Block;
  /** The height to stand at in a column. It is rounded down. */
  height(x: number, z: number, noise: Noise): number;
  biomes: Record<Name, Biome<Block>>;
  biome(x: number, z: number, height: number, noise: Noise): NoInfer<Name>;
  /** Fills the hollows with `block` up to the height `level`. */
  sea?: { block: Block; level: number };
  /** Winding tunnels, which keep well under the surface. On by default. */
  caves?: boolean;
  /** Volumes at fixed places, drawn last and in order. It is called once for a seed, where chunks are generated. */
  structures?(seed: number): readonly Structure<Block>[];
}

interface CompiledBiome {
  surface: string;
  soil: string;
  sowers: Sower[];
}

/** The ground of one stack of chunks, by column. */
interface Survey {
  heights: Int32Array;
  biomes: CompiledBiome[];
  lowest: number;
}

/** All that follows from a seed. */
interface Land {
  seed: number;
  noise: Noise;
  caves: CaveNoises;
  surveys: Map<string, Survey>;
  structures?: readonly Structure[];
}

const SOIL_DEPTH = 3;
/** Deep enough that no tunnel undermines a tree or a house, or drains the sea. */
const CAVE_ROOF_BLOCKS = 10;
/** The chunks of a stack are asked for at about the same time, so a few surveys serve most of them. */
const KEPT_SURVEYS = 256;
const FIELDS = ["top", "rock", "height", "biomes", "biome", "sea", "caves", "structures"];

function makeLand(seed: number): Land {
  const random = new Random(seed);
  const next = (): number => random.next();
  const simplex = createNoise2D(next);
  const noise: Noise = (x, z, spacing) => simplex(x / spacing + 1.618 * spacing, z / spacing - 2.414 * spacing);
  return { seed, noise, caves: makeCaveNoises(next), surveys: new Map() };
}

function compileBiome(biome: Biome, path: string): CompiledBiome {
  const { surface, soil = surface, scatter = [] } = checkObject(biome, path, ["surface", "soil", "scatter"]);
  const sowers = checkList(scatter, `${path}.scatter`).map((entry, index) =>
    compileScatter(entry, `${path}.scatter[${index}]`),
  );
  return { surface, soil, sowers };
}

function namesIn({ surface, soil = surface, scatter = [] }: Biome): string[] {
  const scattered = scatter.flatMap(({ block, volumes = [] }) => [
    block,
    ...volumes.flatMap(({ materials }) => materials.map((material) => material.block)),
  ]);
  return [surface, soil, ...scattered].flatMap((block) => (typeof block === "object" ? block.name : (block ?? [])));
}

/** Ground of any shape, with biomes, a sea, caves, and trees and buildings that cross the borders of chunks. */
export function landscape<const Block extends string, Name extends string>(
  options: LandscapeOptions<Block, Name>,
): Terrain<Block> {
  const { top, rock, sea } = checkObject(options, "landscape", FIELDS);
  for (const name of ["height", "biome"] as const) checkFunction(options[name], `landscape.${name}`);
  const structuresFor = checkFunction(options.structures ?? (() => []), "landscape.structures");
  const hasCaves = checkBoolean(options.caves ?? true, "landscape.caves");
  if (sea !== undefined) {
    checkObject(sea, "landscape.sea", ["block", "level"]);
    checkInteger(sea.level, "landscape.sea.level", -WORLD_LIMIT_BLOCKS, top);
  }
  const declared = namedEntries<Biome>(options.biomes, "landscape.biomes");
  const biomes = new Map(declared.map(([name, biome]) => [name, compileBiome(biome, `landscape.biomes.${name}`)]));
  let latest: Land | undefined;

  function landFor(seed: number): Land {
    if (latest?.seed !== seed) latest = makeLand(seed);
    return latest;
  }

  function heightAt(x: number, z: number, noise: Noise): number {
    return Math.floor(checkNumber(options.height(x, z, noise), "landscape.height", -WORLD_LIMIT_BLOCKS, top));
  }

  function biomeAt(x: number, z: number, height: number, noise: Noise): CompiledBiome {
    return lookUp(biomes, options.biome(x, z, height, noise), "biome", "landscape.biome");
  }

  function surveyOf({ noise, surveys }: Land, left: number, back: number): Survey {
    const key = `${left},${back}`;
    const known = surveys.get(key);
    if (known) return known;
    const survey: Survey = { heights: new Int32Array(CHUNK_COLUMNS), biomes: [], lowest: top };
    for (let column = 0; column < CHUNK_COLUMNS; column++) {
      const x = left + (column & 31);
      const z = back + (column >> 5);
      const height = heightAt(x, z, noise);
      survey.heights[column] = height;
      survey.biomes.push(biomeAt(x, z, height, noise));
      survey.lowest = Math.min(survey.lowest, height);
    }
    if (surveys.size === KEPT_SURVEYS) surveys.clear();
    surveys.set(key, survey);
    return survey;
  }

  function fillGround(chunk: ChunkCanvas, survey: Survey): void {
    const [left, bottom, back] = chunk.origin;
    for (let column = 0; column < CHUNK_COLUMNS; column++) {
      const x = left + (column & 31);
      const z = back + (column >> 5);
      const height = survey.heights[column];
      chunk.column(x, z, bottom, height - 1 - SOIL_DEPTH, rock);
      chunk.column(x, z, height - 1 - SOIL_DEPTH, height - 1, survey.biomes[column].soil);
      chunk.column(x, z, height - 1, height, survey.biomes[column].surface);
      if (sea) chunk.column(x, z, height, sea.level, sea.block);
    }
  }

  function sow(chunk: ChunkCanvas, survey: Survey, noise: Noise): void {
    const [left, , back] = chunk.origin;
    for (const biome of biomes.values()) {
      const groundAt = (x: number, z: number): number | undefined => {
        if (((x - left) | (z - back)) >> 5 === 0) {
          const column = cellIndex(x, 0, z) >> 5;
          return survey.biomes[column] === biome ? survey.heights[column] : undefined;
        }
        if (Math.max(Math.abs(x), Math.abs(z)) >= WORLD_LIMIT_BLOCKS) return undefined;
        const height = heightAt(x, z, noise);
        return biomeAt(x, z, height, noise) === biome ? height : undefined;
      };
      for (const sower of biome.sowers) sower(chunk, groundAt);
    }
  }

  return {
    top,
    blocks: [...new Set([rock, sea?.block ?? rock, ...declared.flatMap(([, biome]) => namesIn(biome))])] as Block[],
    surface: (x, z, seed) => heightAt(Math.floor(x), Math.floor(z), landFor(seed).noise),
    generate(canvas) {
      const chunk = canvas as ChunkCanvas;
      const [left, bottom, back] = chunk.origin;
      const land = landFor(chunk.seed);
      const survey = surveyOf(land, left, back);
      if (bottom + CHUNK_SIZE < survey.lowest - SOIL_DEPTH) chunk.fill(rock);
      else fillGround(chunk, survey);
      // The roof is level over a chunk's lowest column, so that no tunnel comes out of a cliff.
      const roof = survey.lowest - CAVE_ROOF_BLOCKS;
      if (hasCaves && bottom < roof) carveCaves(chunk, land.caves, () => roof, Infinity);
      sow(chunk, survey, land.noise);
      land.structures ??= checkList(structuresFor(chunk.seed), "landscape.structures");
      for (const { volume, at } of land.structures) chunk.paste(volume, at);
    },
  };
}
