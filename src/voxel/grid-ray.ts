import { CULL_MARGIN_BLOCKS, MISS, type Ray } from "../math/ray.ts";
import { type Chunk, cellIndex } from "./chunk.ts";
import type { Grid } from "./grid.ts";
import { bitRange, lowestBit, TILES_AT } from "./occupancy.ts";

/** The state of a hit on unknown ground. */
export const UNLOADED = -1;

export interface GridHit {
  distance: number;
  face: number;
  x: number;
  y: number;
  z: number;
  state: number;
}

/**
 * Casts rays through a grid.
 *
 * The walk is over columns, not cells: the heights that the ray covers within a column make one bit mask, and a
 * 4 × 4 tile that misses the mask is crossed in one step. Masks only propose cells. `Ray.enter` decides each, so the
 * result is what testing every block would give.
 */
export class GridRaycaster {
  /** The first hit of the last cast, if that returned true. */
  readonly hit: GridHit = { distance: MISS, face: 0, x: 0, y: 0, z: 0, state: 0 };
  private readonly grid: Grid;
  private readonly ray: Ray;
  private all: GridHit[] | undefined;
  private chunk: Chunk | undefined;
  private chunkX = 0;
  private chunkY = 0;
  private chunkZ = 0;
  /** The heights of the cells that the current stretch of the ray could hit. */
  private low = 0;
  private high = 0;

  constructor(grid: Grid, ray: Ray) {
    this.grid = grid;
    this.ray = ray;
  }

  /**
   * Shortens the ray to its first block or unknown ground, and says whether it met either. With `all`, blocks are
   * added to that list, in no order, and only unknown ground stops the ray.
   */
  cast(all?: GridHit[]): boolean {
    const { ray, grid } = this;
    const toCeiling = (grid.ceiling + grid.palette.overhangCells - ray.y) * ray.perY;
    // For a level ray this is +Infinity below the ceiling, and -Infinity or NaN otherwise.
    if (ray.dy >= 0 ? !(toCeiling > 0) : toCeiling > ray.limit) return false;
    this.all = all;
    this.hit.distance = MISS;
    this.chunkY = 0x3fffffff;
    if (ray.dy >= 0) this.walk(0, toCeiling);
    else this.walk(Math.max(0, toCeiling - CULL_MARGIN_BLOCKS), MISS);
    return this.hit.distance !== MISS;
  }

  private walk(start: number, end: number): void {
    const ray = this.ray;
    const { perX, perZ } = ray;
    // 1 where the ray leaves a column through its high face. A parallel ray never does: that face is at +Infinity.
    const aheadX = +(perX > 0);
    const aheadZ = +(perZ > 0);
    const stepX = 2 * aheadX - 1;
    const stepZ = 2 * aheadZ - 1;
    let x = this.columnAt(ray.x, ray.dx, perX, start);
    let z = this.columnAt(ray.z, ray.dz, perZ, start);
    let from = start;
    let isNewTile = true;
    for (;;) {
      const stop = Math.min(end, ray.limit);
      if (from > stop) return;
      let exitX = (x + aheadX - ray.x) * perX;
      let exitZ = (z + aheadZ - ray.z) * perZ;
      let isClear = false;
      if (isNewTile) {
        const lastX = (x & ~3) + 3 * aheadX;
        const lastZ = (z & ~3) + 3 * aheadZ;
        const tileExitX = (lastX + aheadX - ray.x) * perX;
        const tileExitZ = (lastZ + aheadZ - ray.z) * perZ;
        const tileExit = Math.min(tileExitX, tileExitZ);
        isClear = this.isTileClear(x, z, from, Math.min(tileExit, stop));
        if (isClear) {
          if (tileExit > stop) return;
          // Going to the tile's last column leaves the step out of it, ties included, to the code below.
          // A tile that the ray only touches at a corner is left where it was entered, or the walk would turn back.
          if (tileExit > from) {
            x = tileExitX === tileExit ? lastX : this.columnAt(ray.x, ray.dx, perX, tileExit);
            z = tileExitZ === tileExit ? lastZ : this.columnAt(ray.z, ray.dz, perZ, tileExit);
          }
          exitX = (x + aheadX - ray.x) * perX;
          exitZ = (z + aheadZ - ray.z) * perZ;
        }
      }
      const exit = Math.min(exitX, exitZ);
      if (!isClear) this.searchColumn(x, z, from, Math.min(exit, stop));
      if (exitX <= exitZ) {
        if (exitX === exitZ && exit <= stop) this.searchColumn(x, z + stepZ, exit, exit);
        isNewTile = (x & 3) === 3 * aheadX;
        x += stepX;
      } else {
        isNewTile = (z & 3) === 3 * aheadZ;
        z += stepZ;
      }
      from = exit;
    }
  }

  /** Along one axis, the first column that the ray has not left before `distance`, by the walk's own arithmetic. */
  private columnAt(origin: number, direction: number, per: number, distance: number): number {
    const ahead = +(per > 0);
    const step = 2 * ahead - 1;
    let column = Math.floor(origin + direction * distance - step * CULL_MARGIN_BLOCKS) | 0;
    if (!((column + ahead - origin) * per >= distance)) column += step;
    return column;
  }

  private setHeights(from: number, to: number): void {
    const ray = this.ray;
    const first = ray.y + ray.dy * from;
    const last = ray.y + ray.dy * to;
    this.low = (Math.floor(Math.min(first, last) - CULL_MARGIN_BLOCKS) - this.grid.palette.overhangCells) | 0;
    this.high = Math.floor(Math.max(first, last) + CULL_MARGIN_BLOCKS) | 0;
  }

  private chunkAt(x: number, y: number, z: number): Chunk | undefined {
    if (x !== this.chunkX || y !== this.chunkY || z !== this.chunkZ) {
      this.chunk = this.grid.find(x, y, z);
      this.chunkX = x;
      this.chunkY = y;
      this.chunkZ = z;
    }
    return this.chunk;
  }

  /** The bits of a chunk's column that lie between `low` and `high`. */
  private heightBits(chunkY: number): number {
    return bitRange(Math.max(this.low - (chunkY << 5), 0), Math.min(this.high - (chunkY << 5), 31));
  }

  private isTileClear(x: number, z: number, from: number, to: number): boolean {
    this.setHeights(from, to);
    const tile = TILES_AT + ((z & 28) << 1) + ((x & 31) >> 2);
    for (let chunkY = this.high >> 5; chunkY >= this.low >> 5; chunkY--) {
      const chunk = this.chunkAt(x >> 5, chunkY, z >> 5);
      if (chunk === undefined || this.grid.occupancy.words[chunk.page + tile] & this.heightBits(chunkY)) return false;
    }
    return true;
  }

  private searchColumn(x: number, z: number, from: number, to: number): void {
    this.setHeights(from, to);
    const down = this.ray.dy < 0;
    const last = (down ? this.low : this.high) >> 5;
    for (let chunkY = (down ? this.high : this.low) >> 5; ; chunkY += down ? -1 : 1) {
      const chunk = this.chunkAt(x >> 5, chunkY, z >> 5);
      const filled = chunk === undefined ? -1 : this.grid.occupancy.words[chunk.page + ((z & 31) << 5) + (x & 31)];
      const bits = filled & this.heightBits(chunkY);
      if ((bits !== 0 && this.searchCells(chunk, x, chunkY << 5, z, bits)) || chunkY === last) return;
    }
  }

  /** Tests the marked cells in the ray's order. Returns true once the rest of the column is out of its reach. */
  private searchCells(chunk: Chunk | undefined, x: number, bottom: number, z: number, marked: number): boolean {
    const { ray, grid } = this;
    const down = ray.dy < 0;
    for (let bits = marked; bits !== 0; ) {
      const bit = down ? 31 - Math.clz32(bits) : lowestBit(bits);
      bits ^= 1 << bit;
      const y = bottom + bit;
      if (((down ? y + 1 + grid.palette.overhangCells : y) - ray.y) * ray.perY > ray.limit) return true;
      if (chunk === undefined) {
        if (y < grid.ceiling) this.record(ray.enter(x, y, z, x + 1, y + 1, z + 1), x, y, z, UNLOADED);
      } else this.testBlock(x, y, z, chunk.stateAt(cellIndex(x, y, z)));
    }
    return false;
  }

  private testBlock(x: number, y: number, z: number, state: number): void {
    const ray = this.ray;
    const boxes = this.grid.palette.entries[state].boxes;
    let nearest = MISS;
    let face = 0;
    for (let at = 0; at < boxes.length; at += 6) {
      const top = y + boxes[at + 4];
      const distance = ray.enter(
        x + boxes[at],
        y + boxes[at + 1],
        z + boxes[at + 2],
        x + boxes[at + 3],
        top,
        z + boxes[at + 5],
      );
      if (distance < nearest) {
        nearest = distance;
        face = ray.face;
      }
    }
    ray.face = face;
    this.record(nearest, x, y, z, state);
  }

  private record(distance: number, x: number, y: number, z: number, state: number): void {
    const { hit, ray } = this;
    if (distance >= hit.distance) return;
    if (this.all !== undefined && state !== UNLOADED) {
      this.all.push({ distance, face: ray.face, x, y, z, state });
      return;
    }
    hit.distance = distance;
    hit.face = ray.face;
    hit.x = x;
    hit.y = y;
    hit.z = z;
    hit.state = state;
    ray.limit = distance;
  }
}
