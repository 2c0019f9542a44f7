import { createNoise3D, type NoiseFunction3D } from "simplex-noise";
import { CHUNK_SIZE } from "./chunk.ts";
import type { ChunkCanvas } from "./terrain.ts";

export type CaveNoises = readonly [NoiseFunction3D, NoiseFunction3D];

/** Cave noise is sampled this many cells apart, and interpolated between. */
const CAVE_STEP = 4;
const CAVE_SAMPLES = CHUNK_SIZE / CAVE_STEP + 1;
const CAVE_SPACING = 72;
const CAVE_RADIUS_SQUARED = 0.014;

export function makeCaveNoises(next: () => number): CaveNoises {
  return [createNoise3D(next), createNoise3D(next)];
}

function sampleCaves(noise: NoiseFunction3D, [left, bottom, back]: readonly number[]): Float64Array {
  const samples = new Float64Array(CAVE_SAMPLES * CAVE_SAMPLES * CAVE_SAMPLES);
  let at = 0;
  for (let z = back; z <= back + CHUNK_SIZE; z += CAVE_STEP) {
    for (let x = left; x <= left + CHUNK_SIZE; x += CAVE_STEP) {
      for (let y = bottom; y <= bottom + CHUNK_SIZE; y += CAVE_STEP) {
        samples[at++] = noise(x / CAVE_SPACING + 0.37, (1.5 * y) / CAVE_SPACING + 0.61, z / CAVE_SPACING + 0.13);
      }
    }
  }
  return samples;
}

/** Interpolates the samples around one column of the chunk into `column`, one value for each sampled height. */
function sampleColumn(samples: Float64Array, x: number, z: number, column: Float64Array): void {
  const alongX = (x % CAVE_STEP) / CAVE_STEP;
  const alongZ = (z % CAVE_STEP) / CAVE_STEP;
  let near = (Math.floor(z / CAVE_STEP) * CAVE_SAMPLES + Math.floor(x / CAVE_STEP)) * CAVE_SAMPLES;
  for (let level = 0; level < CAVE_SAMPLES; level++, near++) {
    const far = near + CAVE_SAMPLES * CAVE_SAMPLES;
    const front = samples[near] + (samples[near + CAVE_SAMPLES] - samples[near]) * alongX;
    const behind = samples[far] + (samples[far + CAVE_SAMPLES] - samples[far]) * alongX;
    column[level] = front + (behind - front) * alongZ;
  }
}

/**
 * A tunnel runs where two noises are both near zero.
 * Cells from `keptFrom` of a column of the chunk up to `keptTo` stay.
 */
export function carveCaves(
  chunk: ChunkCanvas,
  noises: CaveNoises,
  keptFrom: (x: number, z: number) => number,
  keptTo: number,
): void {
  const [left, bottom, back] = chunk.origin;
  const [firstSamples, secondSamples] = noises.map((noise) => sampleCaves(noise, chunk.origin));
  const first = new Float64Array(CAVE_SAMPLES);
  const second = new Float64Array(CAVE_SAMPLES);
  for (let z = 0; z < CHUNK_SIZE; z++) {
    for (let x = 0; x < CHUNK_SIZE; x++) {
      sampleColumn(firstSamples, x, z, first);
      sampleColumn(secondSamples, x, z, second);
      const kept = keptFrom(x, z);
      for (let y = 0; y < CHUNK_SIZE; y++) {
        if (bottom + y >= kept && bottom + y < keptTo) continue;
        const level = (y / CAVE_STEP) | 0;
        const along = y / CAVE_STEP - level;
        const a = first[level] + (first[level + 1] - first[level]) * along;
        const b = second[level] + (second[level + 1] - second[level]) * along;
        if (a * a + b * b < CAVE_RADIUS_SQUARED) chunk.set(left + x, bottom + y, back + z, "air");
      }
    }
  }
}
