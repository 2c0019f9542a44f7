import { ABSENT, CellTable } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { type Chunk, cellIndex } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import { bitRange, lowestBit, TILES_AT } from "../voxel/occupancy.ts";
import type { Question } from "./search.ts";

/** An obstacle is min x, y, z, then max x, y, z, then its kind. */
export const enum OBSTACLE {
  high = 3,
  kind = 6,
  stride = 7,
}

export const enum KIND {
  /** Whole cells. */
  cubes,
  shape,
  unknown,
}

/** What reading the grid costs, in nodes. */
const COST = { chunk: 1 / 8, tile: 1 / 64, filledTile: 3 / 16, obstacle: 1 / 16 } as const;
const tileCubes = new Int32Array(16);
const ORIGIN: ReadonlyVec3 = [0, 0, 0];

/** The ground as one flying body meets it: the boxes that it may not enter, and a note of the chunks that were read. */
export class Airspace {
  /** What `gather` found. The first `end` numbers are in use. */
  obstacles: Float64Array = new Float64Array(64 * OBSTACLE.stride);
  end = 0;
  /** In nodes, and only ever a multiple of 1/64. */
  work = 0;
  /** Whether unknown ground has been in the way. */
  metUnknown = false;
  /** From the body's feet to its faces, and the faces of the box that its feet stay in. */
  readonly body = new Float64Array(6);
  readonly limits = new Float64Array(6);
  /** From the lowest of the cells that the body takes to its feet, when it is in the middle of them. */
  readonly centring = new Float64Array(3);
  /** The cells to gather: the lowest x, y, z, then the highest. */
  readonly cells = new Int32Array(6);
  private grid!: Grid;
  private overhangCells = 0;
  private read = new CellTable();

  reset(grid: Grid, { half, height, bounds, overhangCells }: Question): this {
    const { body, limits, centring } = this;
    this.grid = grid;
    this.overhangCells = overhangCells;
    this.read = new CellTable();
    this.work = 0;
    this.metUnknown = false;
    body[0] = body[2] = 0 - half;
    body[3] = body[5] = half;
    body[4] = height;
    centring[0] = centring[2] = Math.ceil(2 * half) / 2;
    centring[1] = (Math.ceil(height) - height) / 2;
    for (let axis = 0; axis < 3; axis++) {
      limits[axis] = (bounds?.min[axis] ?? -WORLD_LIMIT_BLOCKS) - body[axis];
      limits[axis + 3] = (bounds?.max[axis] ?? WORLD_LIMIT_BLOCKS) - body[axis + 3];
    }
    return this;
  }

  hasRead(x: number, y: number, z: number): boolean {
    return this.read.get(x, y, z) !== ABSENT;
  }

  isInBounds(at: ReadonlyVec3): boolean {
    return at.every((part, axis) => part >= this.limits[axis] && part <= this.limits[axis + 3]);
  }

  /** Gathers what is near the box that holds the body at both places. */
  gatherAround(a: ArrayLike<number>, b: ArrayLike<number>): void {
    const { body, cells } = this;
    for (let axis = 0; axis < 3; axis++) {
      cells[axis] = Math.floor(Math.min(a[axis], b[axis]) + body[axis]);
      cells[axis + 3] = Math.ceil(Math.max(a[axis], b[axis]) + body[axis + 3]) - 1;
    }
    this.gather();
  }

  /** Whether an obstacle that was gathered overlaps the box that holds the body at a place, and after a move from it. */
  blocks(at: ReadonlyVec3, move = ORIGIN): boolean {
    const { obstacles, body } = this;
    this.work += (this.end / OBSTACLE.stride) * COST.tile;
    for (let row = 0; row < this.end; row += OBSTACLE.stride) {
      let axis = 0;
      while (
        axis < 3 &&
        obstacles[row + axis] < at[axis] + Math.max(move[axis], 0) + body[axis + 3] &&
        obstacles[row + axis + OBSTACLE.high] > at[axis] + Math.min(move[axis], 0) + body[axis]
      )
        axis++;
      if (axis === 3) return true;
    }
    return false;
  }

  /** Lists every obstacle that reaches into `cells`, and perhaps some just under them. */
  gather(): void {
    const { cells } = this;
    const minY = cells[1] - this.overhangCells;
    this.end = 0;
    for (let y = minY >> 5; y <= cells[4] >> 5; y++) {
      const heights = bitRange(Math.max(minY - (y << 5), 0), Math.min(cells[4] - (y << 5), 31));
      for (let z = cells[2] >> 5; z <= cells[5] >> 5; z++) {
        for (let x = cells[0] >> 5; x <= cells[3] >> 5; x++) {
          const chunk = this.grid.find(x, y, z);
          this.read.set(x, y, z, 0);
          this.work += COST.chunk;
          if (chunk === undefined) this.add(x << 5, y << 5, z << 5, 32, 32 + this.overhangCells, KIND.unknown);
          else if (lowestBit(heights) < chunk.top) this.gatherChunk(chunk, heights);
        }
      }
    }
  }

  private gatherChunk(chunk: Chunk, heights: number): void {
    const { cells, grid } = this;
    const page = grid.solidPage(chunk);
    const { words } = grid.occupancy;
    const { entries } = grid.palette;
    const hasShapes = !chunk.plain && chunk.states.some((state) => entries[state].type.solid && !entries[state].cube);
    const left = chunk.x << 5;
    const back = chunk.z << 5;
    const minX = Math.max(cells[0] - left, 0);
    const maxX = Math.min(cells[3] - left, 31);
    const minZ = Math.max(cells[2] - back, 0);
    const maxZ = Math.min(cells[5] - back, 31);
    for (let tileZ = minZ & ~3; tileZ <= maxZ; tileZ += 4) {
      for (let tileX = minX & ~3; tileX <= maxX; tileX += 4) {
        this.work += COST.tile;
        if ((words[page + TILES_AT + (tileZ << 1) + (tileX >> 2)] & heights) === 0) continue;
        this.work += COST.filledTile;
        // The cubes that all 16 columns share are one box, so that solid ground costs a large body little.
        let shared = -1;
        for (let at = 0; at < 16; at++) {
          const x = tileX + (at & 3);
          const z = tileZ + (at >> 2);
          const bits = x < minX || x > maxX || z < minZ || z > maxZ ? 0 : words[page + (z << 5) + x] & heights;
          tileCubes[at] = hasShapes ? this.addShapes(chunk, left + x, back + z, bits) : bits;
          shared &= tileCubes[at];
        }
        this.addRuns(left + tileX, chunk.y << 5, back + tileZ, 4, shared);
        for (let at = 0; at < 16; at++)
          this.addRuns(left + tileX + (at & 3), chunk.y << 5, back + tileZ + (at >> 2), 1, tileCubes[at] ^ shared);
      }
    }
  }

  /** Adds the marked cells of a column that are not cubes, and returns the bits of those that are. */
  private addShapes(chunk: Chunk, x: number, z: number, marked: number): number {
    let cubes = marked;
    for (let bits = marked; bits !== 0; bits &= bits - 1) {
      const y = (chunk.y << 5) + lowestBit(bits);
      const { cube, boxes } = this.grid.palette.entries[chunk.stateAt(cellIndex(x, y, z))];
      if (cube) continue;
      cubes ^= bits & -bits;
      for (let at = 0; at < boxes.length; at += 6) {
        const row = this.end;
        this.add(x, y, z, 0, 0, KIND.shape);
        for (let side = 0; side < 6; side++) this.obstacles[row + side] += boxes[at + side];
      }
    }
    return cubes;
  }

  private addRuns(x: number, bottom: number, z: number, width: number, cubes: number): void {
    for (let bits = cubes; bits !== 0; ) {
      const low = lowestBit(bits);
      const gaps = ~bits & (-1 << low);
      this.add(x, bottom + low, z, width, (gaps === 0 ? 32 : lowestBit(gaps)) - low, KIND.cubes);
      bits &= 0 - (gaps & -gaps);
    }
  }

  private add(x: number, y: number, z: number, width: number, height: number, kind: KIND): void {
    const row = this.end;
    this.end += OBSTACLE.stride;
    this.work += COST.obstacle;
    if (this.end > this.obstacles.length) this.obstacles = withRoom(this.obstacles, 2 * this.end);
    const { obstacles } = this;
    obstacles[row] = x;
    obstacles[row + 1] = y;
    obstacles[row + 2] = z;
    obstacles[row + 3] = x + width;
    obstacles[row + 4] = y + height;
    obstacles[row + 5] = z + width;
    obstacles[row + OBSTACLE.kind] = kind;
  }
}
