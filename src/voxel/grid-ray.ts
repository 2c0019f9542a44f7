import { CULL_MARGIN_BLOCKS, MISS, type Ray } from "../math/ray.ts";
import { type Chunk, cellIndex } from "./chunk.ts";
import type { Grid } from "./grid.ts";
import { FULL_PAGE } from "./occupancy.ts";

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

/** Within a chunk, the ray is followed in whole numbers with 16 bits of fraction. */
const ONE = 65_536;
/** Covers what those numbers lose in rounding over a chunk. */
const SPARE = 64;
/** A ray steeper than this is taken to cover all of its heights in a chunk in every slice. */
const MAX_SLOPE = 32;
/**
 * Values are picked from here by index, because a branch on a ray's direction could not be predicted. A buffer of its
 * own gives it a fixed address.
 */
const choices = new Float64Array(new ArrayBuffer(6 * 8));

/**
 * Casts rays through a grid.
 *
 * The ray goes from chunk to chunk, and skips the air above each one's highest block. The rest is cut into slices one
 * block thick across the ray's main horizontal axis. The heights that it covers in a slice make one bit mask, so a
 * slice costs a few integer operations. Masks only propose cells. `Ray.enter` decides each, so the result is what
 * testing every block would give.
 */
export class GridRaycaster {
  /** The first hit of the last cast, if that returned true. */
  readonly hit: GridHit = { distance: MISS, face: 0, x: 0, y: 0, z: 0, state: 0 };
  /** The grid to cast through, and whether to meet its fluids and its other blocks. */
  grid: Grid;
  meetsFluids = false;
  meetsBlocks = true;
  private readonly ray: Ray;
  private all: GridHit[] | undefined;
  /** The stretch of the ray that is in the chunk being searched. */
  private from = 0;
  private to = 0;
  /** To the cell that was tested last. */
  private distance = MISS;

  constructor(grid: Grid, ray: Ray) {
    this.grid = grid;
    this.ray = ray;
  }

  /**
   * Shortens the ray to its first block or unknown ground, and says whether it met either. With `all`, blocks are
   * added to that list, in no order and perhaps twice, and only unknown ground stops the ray.
   */
  cast(all?: GridHit[]): boolean {
    const { ray, grid } = this;
    const ceiling = grid.ceiling + grid.palette.overhangCells + CULL_MARGIN_BLOCKS;
    if (ray.y > ceiling && ray.y + ray.dy * ray.limit > ceiling) return false;
    this.all = all;
    this.hit.distance = MISS;
    this.walk();
    return this.hit.distance !== MISS;
  }

  private walk(): void {
    const { ray, grid } = this;
    const { perX, perY, perZ } = ray;
    const toCeiling = (grid.ceiling + grid.palette.overhangCells + 2 * CULL_MARGIN_BLOCKS - ray.y) * perY;
    // 1 where the ray leaves a chunk through its high face. A parallel ray never does: that face is at +Infinity.
    const aheadX = +(perX > 0);
    const aheadY = +(perY > 0);
    const aheadZ = +(perZ > 0);
    const startsAbove = (1 - aheadY) & +(toCeiling > 0);
    choices[0] = 0;
    choices[1] = toCeiling;
    choices[2] = MISS;
    let from = choices[startsAbove];
    const end = choices[2 - aheadY];
    // Starting a little behind leaves it to the exact distances below to say when a border is crossed.
    const behind = startsAbove * CULL_MARGIN_BLOCKS;
    let x = Math.floor(ray.x + ray.dx * from - behind * (+(ray.dx > 0) - +(ray.dx < 0))) >> 5;
    let y = Math.floor(ray.y + ray.dy * from) >> 5;
    let z = Math.floor(ray.z + ray.dz * from - behind * (+(ray.dz > 0) - +(ray.dz < 0))) >> 5;
    for (;;) {
      const exitX = (((x + aheadX) << 5) - ray.x) * perX;
      const exitY = (((y + aheadY) << 5) - ray.y) * perY;
      const exitZ = (((z + aheadZ) << 5) - ray.z) * perZ;
      const crossesX = +(exitX <= exitY) & +(exitX <= exitZ);
      const crossesY = +(exitY <= exitX) & +(exitY <= exitZ);
      const crossesZ = +(exitZ <= exitX) & +(exitZ <= exitY);
      choices[0] = exitX;
      choices[1] = exitY;
      choices[2] = exitZ;
      const exit = choices[(1 - crossesX) * (2 - crossesY)];
      choices[0] = exit;
      choices[1] = ray.limit;
      this.from = from;
      this.to = choices[+(ray.limit < exit)];
      this.searchWithOverhang(x, y, z);
      if (+(exit > ray.limit) | +(exit > end)) return;
      const stepX = crossesX * (2 * aheadX - 1);
      const stepY = crossesY * (2 * aheadY - 1);
      const stepZ = crossesZ * (2 * aheadZ - 1);
      if (exit > from) from = exit;
      if (crossesX + crossesY + crossesZ > 1) {
        this.from = from;
        this.searchCorner(x, y, z, stepX, stepY, stepZ);
      }
      x += stepX;
      y += stepY;
      z += stepZ;
    }
  }

  /** A ray that leaves a chunk exactly through an edge or a corner grazes the chunks that meet there. */
  private searchCorner(x: number, y: number, z: number, stepX: number, stepY: number, stepZ: number): void {
    this.to = this.from;
    for (let axes = 1; axes < 7; axes++) {
      this.searchWithOverhang(x + (axes & 1) * stepX, y + ((axes >> 1) & 1) * stepY, z + (axes >> 2) * stepZ);
    }
  }

  private searchWithOverhang(x: number, y: number, z: number): void {
    const { ray } = this;
    this.searchChunk(x, y, z);
    if (this.grid.palette.overhangCells === 0) return;
    const lowest = ray.y + ray.dy * (ray.dy < 0 ? this.to : this.from);
    if (lowest <= (y << 5) + 1 + CULL_MARGIN_BLOCKS) this.searchChunk(x, y - 1, z);
  }

  private searchChunk(chunkX: number, chunkY: number, chunkZ: number): void {
    const { ray, grid } = this;
    const chunk = grid.find(chunkX, chunkY, chunkZ);
    const overhang = grid.palette.overhangCells;
    const y = ray.y - (chunkY << 5);
    const top = (chunk === undefined ? 32 : chunk.top) + overhang + CULL_MARGIN_BLOCKS;
    const isAboveFirst = +(y + ray.dy * this.from > top);
    const isAboveLast = +(y + ray.dy * this.to > top);
    if (isAboveFirst & isAboveLast) return;
    choices[0] = this.from;
    choices[1] = (top - y) * ray.perY;
    choices[2] = this.to;
    const from = choices[isAboveFirst];
    const to = choices[2 - isAboveLast];

    // `along` is the main horizontal axis, and `side` the other.
    const isAlongZ = +(Math.abs(ray.dz) > Math.abs(ray.dx));
    choices[0] = ray.x - (chunkX << 5);
    choices[1] = ray.z - (chunkZ << 5);
    choices[2] = ray.dx;
    choices[3] = ray.dz;
    choices[4] = ray.perX;
    choices[5] = ray.perZ;
    const along = choices[isAlongZ];
    const side = choices[1 - isAlongZ];
    const alongRate = choices[2 + isAlongZ];
    const sideRate = choices[3 - isAlongZ];
    const per = choices[4 + isAlongZ];
    const step = 1 - 2 * +(alongRate < 0);
    const first = Math.floor(along + alongRate * from - step * CULL_MARGIN_BLOCKS) | 0;
    const end = (Math.floor(along + alongRate * to + step * CULL_MARGIN_BLOCKS) + step) | 0;
    const isSteep = Math.abs(ray.dy) > MAX_SLOPE * Math.abs(alongRate);
    // Where the ray enters the first slice, and how far it goes in each. For a steep ray, the stretch stands for each.
    const enters = isSteep ? from : (first + (step >>> 31) - along) * per;
    const length = isSteep ? to - from : Math.abs(per);
    const sideSpan = (sideRate * length * ONE) | 0;
    const rise = (ray.dy * length * ONE) | 0;
    const sideStep = isSteep ? 0 : sideSpan;
    const riseStep = isSteep ? 0 : rise;
    let sideLow = ((((side + sideRate * enters) * ONE) | 0) + (sideSpan & (sideSpan >> 31)) - SPARE) | 0;
    let low = ((((y + ray.dy * enters - overhang) * ONE) | 0) + (rise & (rise >> 31)) - SPARE) | 0;
    const sideWidth = (Math.abs(sideSpan) + 2 * SPARE) | 0;
    const height = (Math.abs(rise) + (overhang << 16) + 2 * SPARE) | 0;
    // As many cells as a slice's heights can cover. A slice that may cover three columns is always looked into.
    const tall = height >= 30 * ONE ? -1 : (4 << (height >> 16)) - 1;
    const always = (ONE - sideWidth) >> 31;

    const words = grid.occupancy.words;
    const page = chunk === undefined ? FULL_PAGE : chunk.page;
    const alongShift = 5 * isAlongZ;
    const sideShift = 5 - alongShift;
    let slice = (first - step) | 0;
    sideLow = (sideLow - sideStep) | 0;
    low = (low - riseStep) | 0;
    for (;;) {
      let row: number;
      let near: number;
      let far: number;
      let bottom: number;
      let filled: number;
      // Slices that propose nothing pass in a loop of their own, because V8 optimises an innermost loop best.
      do {
        slice = (slice + step) | 0;
        if (slice === end) return;
        sideLow = (sideLow + sideStep) | 0;
        low = (low + riseStep) | 0;
        // Columns beyond the chunk wrap round, which can only propose cells that are then left out.
        row = (page + ((slice & 31) << alongShift)) | 0;
        near = sideLow >> 16;
        far = (sideLow + sideWidth) >> 16;
        bottom = (low >> 16) & ~(low >> 31);
        filled = words[(row + ((near & 31) << sideShift)) | 0] | words[(row + ((far & 31) << sideShift)) | 0] | always;
      } while (((filled >> bottom) & tall) === 0 || slice >>> 5 !== 0);
      const above = 31 - ((low + height) >> 16);
      const heights = (-1 << bottom) & (-1 >>> (above & ~(above >> 31)));
      let isOver = false;
      for (let column = near & ~(near >> 31); column <= far && column < 32; column++) {
        const bits = words[row + (column << sideShift)] & heights;
        if (bits === 0) continue;
        const place = (slice << alongShift) | (column << sideShift);
        if (this.searchCells(chunk, (chunkX << 5) + (place & 31), chunkY << 5, (chunkZ << 5) + (place >> 5), bits))
          isOver = true;
      }
      if (isOver) return;
    }
  }

  /** Tests the marked cells of a column in the ray's order, and returns whether one of them stopped it. */
  private searchCells(chunk: Chunk | undefined, x: number, bottom: number, z: number, marked: number): boolean {
    const { ray, grid } = this;
    const isPlain = chunk === undefined || chunk.plain;
    let isStopped = false;
    for (let bits = marked; bits !== 0; ) {
      // The highest bit on the way down, and otherwise the lowest.
      const bit = 31 - Math.clz32(bits & (-bits | (0 - +(ray.dy < 0))));
      bits ^= 1 << bit;
      const y = bottom + bit;
      // The state is seldom in the cache. Asking for it first lets the test run while it comes.
      const state = chunk === undefined ? UNLOADED : chunk.stateAt(cellIndex(x, y, z));
      if (!isPlain) this.testShape(x, y, z, state);
      else if (chunk === undefined ? y >= grid.ceiling : !this.meetsBlocks) continue;
      else this.distance = ray.enter(x, y, z, x + 1, y + 1, z + 1);
      if (this.distance >= this.hit.distance) continue;
      isStopped = this.record(x, y, z, state) || isStopped;
      if (isStopped && isPlain) break;
    }
    return isStopped;
  }

  private testShape(x: number, y: number, z: number, state: number): void {
    const ray = this.ray;
    const { boxes, type } = this.grid.palette.entries[state];
    let face = 0;
    this.distance = MISS;
    for (let at = 0; (type.fluid ? this.meetsFluids : this.meetsBlocks) && at < boxes.length; at += 6) {
      const top = y + boxes[at + 4];
      const distance = ray.enter(
        x + boxes[at],
        y + boxes[at + 1],
        z + boxes[at + 2],
        x + boxes[at + 3],
        top,
        z + boxes[at + 5],
      );
      if (distance < this.distance) {
        this.distance = distance;
        face = ray.face;
      }
    }
    ray.face = face;
  }

  /** Returns whether the hit stops the ray. */
  private record(x: number, y: number, z: number, state: number): boolean {
    const { hit, ray, distance } = this;
    if (this.all !== undefined && state !== UNLOADED) {
      this.all.push({ distance, face: ray.face, x, y, z, state });
      return false;
    }
    hit.distance = distance;
    hit.face = ray.face;
    hit.x = x;
    hit.y = y;
    hit.z = z;
    hit.state = state;
    ray.limit = distance;
    return true;
  }
}
