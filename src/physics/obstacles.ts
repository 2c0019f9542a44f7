import { withRoom } from "../math/grow.ts";
import { type Chunk, isChunkInWorld } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import { bitRange, lowestBit } from "../voxel/occupancy.ts";

/** The state recorded for a run of plain cubes. */
export const PLAIN = -1;

/**
 * The solid boxes of a grid near one body. Reading the grid once and sweeping against this short list gives cubes
 * and shaped blocks one collision routine. A vertical run of plain cubes is one box.
 */
export class Obstacles {
  /** The region to gather: min x, y, z, then max x, y, z. */
  readonly region = new Float64Array(6);
  /** Six faces to a box, in the same order. The first `end` numbers are in use. */
  faces: Float64Array = new Float64Array(6 * 64);
  end = 0;
  /** For each box, its block's state or `PLAIN`. */
  states: Int32Array = new Int32Array(64);
  /** The climbable cells, as x, y, z. */
  readonly ladders: number[] = [];
  /** Whether every block in the region is a plain cube. */
  allPlain = true;
  /** Set when a gather meets unknown ground, and left for the caller to clear. */
  unknown = false;

  gather(grid: Grid): void {
    const region = this.region;
    const minX = Math.floor(region[0]) | 0;
    const minY = (Math.floor(region[1]) | 0) - grid.palette.overhangCells;
    const minZ = Math.floor(region[2]) | 0;
    const maxX = (Math.ceil(region[3]) | 0) - 1;
    const maxY = (Math.ceil(region[4]) | 0) - 1;
    const maxZ = (Math.ceil(region[5]) | 0) - 1;
    this.end = 0;
    if (!this.allPlain) this.ladders.length = 0;
    this.allPlain = true;
    for (let bottom = minY & ~31; bottom <= maxY; bottom += 32) {
      const heights = bitRange(Math.max(minY - bottom, 0), Math.min(maxY - bottom, 31));
      for (let back = minZ; back <= maxZ; back = (back | 31) + 1) {
        for (let left = minX; left <= maxX; left = (left | 31) + 1) {
          const chunk = grid.find(left >> 5, bottom >> 5, back >> 5);
          if (chunk === undefined) {
            this.addMissing(left >> 5, bottom >> 5, back >> 5);
            continue;
          }
          const words = grid.occupancy.words;
          for (let z = back, front = Math.min(maxZ, back | 31); z <= front; z++) {
            for (let x = left, right = Math.min(maxX, left | 31); x <= right; x++) {
              const bits = words[chunk.page + ((z & 31) << 5) + (x & 31)] & heights;
              this.addRuns(x, bottom, z, chunk.plain ? bits : this.addShapes(grid, chunk, x, z, bits));
            }
          }
        }
      }
    }
  }

  private addRuns(x: number, bottom: number, z: number, cubes: number): void {
    for (let bits = cubes; bits !== 0; ) {
      // Adding the lowest bit carries through its run, which clears the run and sets the bit above it.
      const carried = (bits + (bits & -bits)) | 0;
      const top = carried === 0 ? 32 : lowestBit(carried);
      this.add(x, bottom + lowestBit(bits), z, x + 1, bottom + top, z + 1, PLAIN);
      bits &= carried;
    }
  }

  /** Adds the marked cells that are not plain cubes, and returns the bits of those that are. */
  private addShapes(grid: Grid, chunk: Chunk, x: number, z: number, marked: number): number {
    let cubes = marked;
    for (let bits = marked; bits !== 0; bits &= bits - 1) {
      const bit = lowestBit(bits);
      const state = chunk.stateAt(((z & 31) << 10) | ((x & 31) << 5) | bit);
      const { plain, type, boxes } = grid.palette.entries[state];
      if (plain) continue;
      const y = (chunk.y << 5) + bit;
      cubes ^= 1 << bit;
      this.allPlain = false;
      if (type.climbable) this.ladders.push(x, y, z);
      for (let at = 0; type.solid && at < boxes.length; at += 6) {
        const start = this.end;
        this.add(x, y, z, x, y, z, state);
        for (let side = 0; side < 6; side++) this.faces[start + side] += boxes[at + side];
      }
    }
    return cubes;
  }

  /** Beyond the edge of the world, every chunk is a wall. */
  private addMissing(x: number, y: number, z: number): void {
    if (isChunkInWorld(x, y, z)) this.unknown = true;
    else this.add(x << 5, y << 5, z << 5, (x + 1) << 5, (y + 1) << 5, (z + 1) << 5, PLAIN);
  }

  private add(minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number, state: number): void {
    const at = this.end;
    if (at + 6 > this.faces.length) this.grow();
    const faces = this.faces;
    faces[at] = minX;
    faces[at + 1] = minY;
    faces[at + 2] = minZ;
    faces[at + 3] = maxX;
    faces[at + 4] = maxY;
    faces[at + 5] = maxZ;
    this.states[(at / 6) | 0] = state;
    this.end = at + 6;
  }

  private grow(): void {
    this.faces = withRoom(this.faces, this.end + 6);
    this.states = withRoom(this.states, Math.ceil(this.faces.length / 6));
  }
}
