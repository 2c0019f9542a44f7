import { Random } from "keelstone";

export const SIDE_BLOCKS = 256;
export const HEIGHT_BLOCKS = 64;
/** The hills straddle y = 32, so that the ground crosses chunk borders on every axis. */
const TROUGH_Y = 22;
const RELIEF_BLOCKS = 20;
const OCTAVES = [
  { spacingBlocks: 64, weight: 1 },
  { spacingBlocks: 16, weight: 0.15 },
];
const WALL = { count: 120, height: 3, minLength: 6, maxLength: 20 };

/** Hills with walls on them. Nothing overhangs, so two heights describe a column. */
export class Landscape {
  /** No block is at this height or above. */
  readonly top: number;
  private readonly hills: Uint8Array;
  private readonly heights: Uint8Array;

  constructor(seed: number) {
    const random = new Random(seed);
    this.hills = raiseHills(random);
    this.heights = this.hills.slice();
    for (let wall = 0; wall < WALL.count; wall++) this.buildWall(random);
    this.top = this.heights.reduce((highest, height) => Math.max(highest, height));
  }

  /** The height to stand at, walls included. 0 outside the landscape. */
  heightAt(x: number, z: number): number {
    return isInside(x, z) ? this.heights[columnOf(x, z)] : 0;
  }

  /** The same without the walls. */
  hillAt(x: number, z: number): number {
    return isInside(x, z) ? this.hills[columnOf(x, z)] : 0;
  }

  private buildWall(random: Random): void {
    const length = random.int(WALL.minLength, WALL.maxLength);
    const isAlongX = random.next() < 0.5;
    const start = random.int(0, SIDE_BLOCKS - length);
    const across = random.int(0, SIDE_BLOCKS - 1);
    for (let along = start; along < start + length; along++) {
      const column = isAlongX ? columnOf(along, across) : columnOf(across, along);
      this.heights[column] = this.hills[column] + WALL.height;
    }
  }
}

export function isInside(x: number, z: number): boolean {
  return x >= 0 && z >= 0 && x < SIDE_BLOCKS && z < SIDE_BLOCKS;
}

function columnOf(x: number, z: number): number {
  return Math.floor(z) * SIDE_BLOCKS + Math.floor(x);
}

/** Value noise, stretched so that every seed has the same relief. */
function raiseHills(random: Random): Uint8Array {
  const noise = new Float64Array(SIDE_BLOCKS * SIDE_BLOCKS);
  for (const { spacingBlocks, weight } of OCTAVES) {
    const side = SIDE_BLOCKS / spacingBlocks + 1;
    const knots = Float64Array.from({ length: side * side }, () => weight * random.next());
    for (let column = 0; column < noise.length; column++) {
      const x = (column % SIDE_BLOCKS) / spacingBlocks;
      const z = Math.floor(column / SIDE_BLOCKS) / spacingBlocks;
      const at = Math.floor(z) * side + Math.floor(x);
      const near = ease(knots[at], knots[at + 1], x % 1);
      noise[column] += ease(near, ease(knots[at + side], knots[at + side + 1], x % 1), z % 1);
    }
  }
  const low = noise.reduce((a, b) => Math.min(a, b));
  const high = noise.reduce((a, b) => Math.max(a, b));
  return Uint8Array.from(noise, (value) => TROUGH_Y + Math.round((RELIEF_BLOCKS * (value - low)) / (high - low)));
}

function ease(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}
