import type { EntityTable } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import { CULL_MARGIN_BLOCKS } from "../math/ray.ts";
import { apart, gap } from "../math/vector.ts";
import type { Frame } from "./frame.ts";
import type { Mask } from "./layers.ts";
import { CELL, ENTRY, indexCellY, type Level, SPOT } from "./level.ts";
import { PLACE, type Space } from "./space.ts";

/** A spot is less than a step from the truth on each axis, and so is a sphere's centre. This is just over √3. */
const SPOT_ERROR_STEPS = 1.75;
/** A region of more than this volume, with a cell to spare, is vast. Distances within any other fit 32 bits squared. */
const VAST_BLOCKS = 8_000_000;
/** Marks a tag whose row has to be read. */
const UNSURE = 1 << 31;

/**
 * Finds the colliders within `radius` of a box, which for a point is a sphere. The result lasts until the next search.
 *
 * Spots settle most colliders, and only those near the region's surface have their rows read. The loops over spots
 * write first and count only what qualifies, as a branch there would be mispredicted half the time.
 */
export class RegionSearch {
  /** The box to search: min x, y, z, then max x, y, z. It must be a point unless `radius` is 0. */
  readonly region = new Float64Array(6);
  radius = 0;
  /** Whether the order of the result must depend on nothing but the ids, positions and sizes of the colliders. */
  isOrdered = false;
  /** The slots found. */
  found: Int32Array = new Int32Array(0);
  count = 0;
  protected readonly space: Space;
  protected readonly entities: EntityTable;
  /** A cell with more colliders than this goes to `addCrowd`. */
  protected crowdSize = 0x3fffffff;
  /** The box that holds every centre worth a look on the level being searched. */
  private readonly around = new Float64Array(6);
  /** The cells to search. */
  private list: Int32Array = new Int32Array(0);

  constructor(space: Space, entities: EntityTable) {
    this.space = space;
    this.entities = entities;
  }

  /** Searches the colliders whose home is `frame`, which the region is in too. Keeps the first `kept` found before. */
  search(frame: Frame, mask: Mask, kept = 0): void {
    this.count = kept;
    const { levels } = frame;
    const { region } = this;
    const spare = 2 * this.radius + 64;
    const isVast =
      (region[3] - region[0] + spare) * (region[4] - region[1] + spare) * (region[5] - region[2] + spare) > VAST_BLOCKS;
    let layerBits = 0;
    for (let index = 0; index < 3; index++) {
      layerBits |= levels[index].layerBits;
      if (levels[index].count > 0) this.searchLevel(levels[index], isVast);
    }
    this.keepMeeting(kept, layerBits & mask.lacks ? mask.has : undefined);
    if (isVast && this.isOrdered) this.entities.sortById(this.found, this.count);
  }

  /** Adds the tags of some of a crowded cell's colliders to `found`, each with its top bit set. */
  protected addCrowd(_level: Level, _cell: number): void {}

  private searchLevel(level: Level, isVast: boolean): void {
    const { region, around, radius } = this;
    const reach = radius + level.maxHalf + CULL_MARGIN_BLOCKS;
    const rise = radius + level.maxHeight / 2 + CULL_MARGIN_BLOCKS;
    around[0] = region[0] - reach;
    around[1] = region[1] - rise;
    around[2] = region[2] - reach;
    around[3] = region[3] + reach;
    around[4] = region[4] + rise;
    around[5] = region[5] + reach;
    if (this.list.length < level.table.size) this.list = withRoom(this.list, level.table.size);
    const listed = isVast ? this.listCellsInUse(level) : this.listCells(level);
    const { list } = this;
    const { cells } = level;
    let room = this.count + 1;
    for (let index = 0; index < listed; index++) room += cells[list[index] | CELL.count];
    if (this.isOrdered) this.sortCells(level, listed);
    if (this.found.length < room) this.found = withRoom(this.found, room);
    if (radius > 0 && !isVast) {
      this.addInSphere(level, listed);
      return;
    }
    for (let index = 0; index < listed; index++) {
      if (cells[list[index] + CELL.count] > this.crowdSize) this.addCrowd(level, list[index]);
      else this.addInBox(level, list[index]);
    }
  }

  /** Puts the cells that the region reaches in `list`, and returns how many they are. */
  private listCells({ shift, maxHalf, table }: Level): number {
    const { region, around, radius, list } = this;
    const minX = Math.floor(around[0]) >> shift;
    const minZ = Math.floor(around[2]) >> shift;
    const maxX = Math.floor(around[3]) >> shift;
    const maxY = indexCellY(around[4]);
    const maxZ = Math.floor(around[5]) >> shift;
    const spread = maxHalf + CULL_MARGIN_BLOCKS;
    const pointX = region[0];
    const pointZ = region[2];
    const limit = radius > 0 ? radius * radius : Infinity;
    let listed = 0;
    for (let y = indexCellY(around[1]); y <= maxY; y++) {
      for (let z = minZ; z <= maxZ; z++) {
        const gapZ = gap(pointZ, (z << shift) - spread, ((z + 1) << shift) + spread);
        for (let x = minX; x <= maxX; x++) {
          const cell = table.get(x, y, z);
          if (cell === ABSENT) continue;
          // A sphere may miss the cells at the corners. Rows of equal length are quicker than rows cut to fit it.
          const gapX = gap(pointX, (x << shift) - spread, ((x + 1) << shift) + spread);
          list[listed] = cell;
          listed += +(gapX * gapX + gapZ * gapZ <= limit);
        }
      }
    }
    return listed;
  }

  /** The same for a vast region, which may have far more cells than are in use. */
  private listCellsInUse(level: Level): number {
    const { around, list } = this;
    const { cells, shift, table } = level;
    const low = [Math.floor(around[0]) >> shift, indexCellY(around[1]), Math.floor(around[2]) >> shift];
    const high = [Math.floor(around[3]) >> shift, indexCellY(around[4]), Math.floor(around[5]) >> shift];
    if (low.reduce((count, first, axis) => count * (high[axis] - first + 1), 1) <= table.size)
      return this.listCells(level);
    let listed = 0;
    for (let cell = 0; cell + CELL.stride <= cells.length; cell += CELL.stride) {
      let isInside = cells[cell + CELL.count] > 0;
      for (let axis = 0; axis < 3; axis++)
        isInside &&= cells[cell + CELL.place + axis] >= low[axis] && cells[cell + CELL.place + axis] <= high[axis];
      if (isInside) list[listed++] = cell;
    }
    return listed;
  }

  private sortCells(level: Level, listed: number): void {
    const { list } = this;
    const { cells } = level;
    for (let index = 0; index < listed; index++) {
      if (cells[list[index] | CELL.isSorted] === 0) this.space.sortCell(level, list[index], this.entities.ids);
    }
  }

  /** Searches the first `listed` cells in `list`. */
  private addInSphere(level: Level, listed: number): void {
    const { cells, entries, shift } = level;
    const { region, found, radius, list } = this;
    // Every collider on the level holds one ball around its centre, and fits in another. So a spot within `inner` of
    // the middle, in steps and squared, belongs to one that meets the sphere, and a spot beyond `outer` does not.
    const sure = (radius + level.innerRadius) * SPOT.stepsPerBlock - SPOT_ERROR_STEPS;
    const possible = (radius + level.outerRadius) * SPOT.stepsPerBlock + SPOT_ERROR_STEPS;
    const inner = Math.floor(sure * Math.abs(sure)) | 0;
    const outer = Math.ceil(possible * possible) | 0;
    // These wrap round far from the origin, and so do the corners taken from them, which leaves the difference right.
    const middleX = Math.floor(region[0] * SPOT.stepsPerBlock) | 0;
    const middleY = Math.floor((region[1] + SPOT.dropBlocks) * SPOT.stepsPerBlock) | 0;
    const middleZ = Math.floor(region[2] * SPOT.stepsPerBlock) | 0;
    let count = this.count;
    for (let index = 0; index < listed; index++) {
      const cell = list[index];
      const centreX = (middleX - ((cells[cell | CELL.place] << (shift + 4)) & ~1023)) | 0;
      const centreY = (middleY - (cells[cell | (CELL.place + 1)] << 10)) | 0;
      const centreZ = (middleZ - ((cells[cell | (CELL.place + 2)] << (shift + 4)) & ~1023)) | 0;
      const start = cells[cell];
      const end = (start + (cells[cell | CELL.count] << 1)) | 0;
      // V8 checks each array in every turn, so a turn takes two entries. A run has room for an even number of them.
      for (let at = start; at < end; at = (at + 2 * ENTRY.stride) | 0) {
        const first = squaredSteps(entries[at], centreX, centreY, centreZ);
        const second = squaredSteps(entries[at | ENTRY.stride], centreX, centreY, centreZ);
        const firstTag = entries[at | ENTRY.tag];
        const secondTag = entries[at | (ENTRY.stride + ENTRY.tag)];
        found[count] = firstTag | ((inner - first) & UNSURE);
        count = (count + ((first - outer) >>> 31)) | 0;
        found[count] = secondTag | ((inner - second) & UNSURE);
        count = (count + (((second - outer) & (at + ENTRY.stride - end)) >>> 31)) | 0;
      }
    }
    this.count = count;
  }

  private addInBox({ cells, entries, shift }: Level, cell: number): void {
    const { around, found } = this;
    const left = (cells[cell + CELL.place] << shift) & ~63;
    const bottom = (cells[cell + CELL.place + 1] << 6) - SPOT.dropBlocks;
    const back = (cells[cell + CELL.place + 2] << shift) & ~63;
    const minX = toSpot(around[0] - left);
    const minY = toSpot(around[1] - bottom);
    const minZ = toSpot(around[2] - back);
    const maxX = toSpot(around[3] - left);
    const maxY = toSpot(around[4] - bottom);
    const maxZ = toSpot(around[5] - back);
    const start = cells[cell + CELL.start];
    let count = this.count;
    for (
      let at = start, end = start + cells[cell + CELL.count] * ENTRY.stride;
      at < end;
      at = (at + ENTRY.stride) | 0
    ) {
      const spot = entries[at];
      const x = spot & 1023;
      const z = (spot >> 10) & 1023;
      const y = spot >> 20;
      found[count] = entries[at | ENTRY.tag] | UNSURE;
      count = (count + (~((x - minX) | (maxX - x) | (y - minY) | (maxY - y) | (z - minZ) | (maxZ - z)) >>> 31)) | 0;
    }
    this.count = count;
  }

  /**
   * Turns the tags from `first` on into the slots that really meet the region, and are on `layers` if that is given.
   * Verdicts are gathered as bits, 32 at a time, so that the reads of many rows can be under way at once.
   */
  private keepMeeting(first: number, layers: Uint8Array | undefined): void {
    const { found, region, count } = this;
    const { places } = this.space;
    const limit = this.radius * this.radius;
    const minX = region[0];
    const minY = region[1];
    const minZ = region[2];
    const maxX = region[3];
    const maxY = region[4];
    const maxZ = region[5];
    let kept = first;
    for (let start = first; start < count; start += 32) {
      const end = Math.min(start + 32, count);
      let wanted = layers === undefined ? ~(-2 << (end - start - 1)) : bitsOnLayers(found, start, end, layers);
      let unsure = 0;
      for (let at = end - 1; at >= start; at = (at - 1) | 0) unsure = (unsure << 1) | (found[at] >>> 31);
      for (unsure &= wanted; unsure !== 0; unsure &= (unsure - 1) | 0) {
        const bit = 31 - Math.clz32(unsure & (0 - unsure));
        const row = Math.imul(found[(start + bit) | 0] & ENTRY.slotMask, PLACE.stride);
        const half = places[(row + PLACE.half) | 0];
        const feetX = places[row];
        const feetY = places[(row + PLACE.y) | 0];
        const feetZ = places[(row + PLACE.z) | 0];
        const x = apart(minX, maxX, feetX - half, feetX + half);
        const y = apart(minY, maxY, feetY, feetY + places[(row + PLACE.height) | 0]);
        const z = apart(minZ, maxZ, feetZ - half, feetZ + half);
        wanted ^= +(x * x + y * y + z * z > limit) << bit;
      }
      for (; wanted !== 0; wanted &= (wanted - 1) | 0) {
        found[kept++] = found[(start + 31 - Math.clz32(wanted & (0 - wanted))) | 0] & ENTRY.slotMask;
      }
    }
    this.count = kept;
  }
}

/** A bit for each tag from `start` up to `end`, which is set if the tag is on one of these layers. */
function bitsOnLayers(tags: Int32Array, start: number, end: number, layers: Uint8Array): number {
  let bits = 0;
  for (let at = end - 1; at >= start; at = (at - 1) | 0)
    bits = (bits << 1) | layers[(tags[at] >> ENTRY.layerShift) & 1023];
  return bits;
}

/** Blocks from the corner of a cube of spots, in spots, held to where the difference cannot overflow. */
function toSpot(blocks: number): number {
  return Math.floor(Math.abs(blocks) < 1e6 ? blocks * SPOT.stepsPerBlock : Math.sign(blocks) * 1e6) | 0;
}

/** The squared distance from a spot to a point. It is a `const` so that V8 need not check what it is at each call. */
const squaredSteps = (spot: number, pointX: number, pointY: number, pointZ: number): number => {
  const x = ((spot & 1023) - pointX) | 0;
  const y = ((spot >> 20) - pointY) | 0;
  const z = (((spot >> 10) & 1023) - pointZ) | 0;
  return (Math.imul(x, x) + Math.imul(y, y) + Math.imul(z, z)) | 0;
};
