import { type EntityTable, NO_ENTITY } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import { CULL_MARGIN_BLOCKS } from "../math/ray.ts";
import { gap } from "../math/vector.ts";
import type { Frame } from "./frame.ts";
import type { Mask } from "./layers.ts";
import { indexCellY, type Level, PAGE } from "./level.ts";
import { LINK, PLACE, type Space } from "./space.ts";

/** With this many more cells in a region than there are entities, it is quicker to test every entity. */
const MAX_CELLS = 1024;

/**
 * Finds the colliders within `radius` of a box, which for a point is a sphere. Of a box it may also find those that
 * miss by a rounding error. The result lasts until the next search.
 */
export class RegionSearch {
  /** The box to search: min x, y, z, then max x, y, z. */
  readonly region = new Float64Array(6);
  radius = CULL_MARGIN_BLOCKS;
  /** The slots found, in no order. */
  found: Int32Array = new Int32Array(0);
  count = 0;
  protected readonly space: Space;
  protected readonly entities: EntityTable;
  /** A cell with more colliders than this goes to `addCrowd`. */
  protected crowdSize = 0x3fffffff;

  constructor(space: Space, entities: EntityTable) {
    this.space = space;
    this.entities = entities;
  }

  /** Searches the colliders whose home is `frame`, which the region is in too. Keeps the first `kept` found before. */
  search(frame: Frame, mask: Mask, kept = 0): void {
    if (this.found.length <= this.entities.end) this.found = withRoom(this.found, this.entities.end + 1);
    this.count = kept;
    const { levels } = frame;
    for (let index = 0; index < 3; index++) if (levels[index].count > 0) this.addCandidates(frame, levels[index]);
    this.keepNear(kept, mask.has);
  }

  /** Writes some of a crowded cell's colliders into `found` from `at` on, and returns where they end. */
  protected addCrowd(_head: number, at: number): number {
    return at;
  }

  private addCandidates(frame: Frame, level: Level): void {
    const { region, found, crowdSize } = this;
    const { links } = this.space;
    const { shift, cells, maxHalf } = level;
    const reach = this.radius + CULL_MARGIN_BLOCKS;
    const minZ = Math.floor(region[2] - maxHalf - reach) >> shift;
    const maxZ = Math.floor(region[5] + maxHalf + reach) >> shift;
    const minY = indexCellY(region[1] - level.maxHeight - reach);
    const maxY = indexCellY(region[4] + reach);
    const columns = (region[3] - region[0] + 2 * (maxHalf + reach)) / (1 << shift) + 1;
    if (columns * (maxY - minY + 1) * (maxZ - minZ + 1) > MAX_CELLS + this.entities.end) {
      this.addLevel(frame, level);
      return;
    }
    let count = this.count;
    for (let z = minZ; z <= maxZ; z++) {
      // A sphere is narrower in the rows of cells that are further from its middle.
      const apart = gap(region[2], (z << shift) - maxHalf - (region[5] - region[2]), ((z + 1) << shift) + maxHalf);
      const aside = maxHalf + Math.sqrt(Math.abs(reach * reach - apart * apart)) + CULL_MARGIN_BLOCKS;
      const minX = Math.floor(region[0] - aside) >> shift;
      const maxX = Math.floor(region[3] + aside) >> shift;
      for (let y = minY; y <= maxY; y++) {
        for (let x = minX, cell = 0; x <= maxX; x++, cell += PAGE.cellStride) {
          if (x === minX || (x & 7) === 0) cell = level.find(x, y, z);
          let slot = cells[cell + PAGE.head];
          if (cells[cell + PAGE.count] > crowdSize) count = this.addCrowd(slot, count);
          else for (; slot !== ABSENT; slot = links[Math.imul(slot, LINK.stride) | LINK.next]) found[count++] = slot;
        }
      }
    }
    this.count = count;
  }

  private addLevel(frame: Frame, level: Level): void {
    const { ids, end } = this.entities;
    for (let slot = 0; slot < end; slot++) {
      const isOnLevel = this.space.links[slot * LINK.stride + LINK.shift] === level.shift;
      if (isOnLevel && ids[slot] !== NO_ENTITY && this.space.frameOf(slot) === frame) this.found[this.count++] = slot;
    }
  }

  /** It takes no branch on a collider, as one would be mispredicted half the time. */
  private keepNear(first: number, layers: Uint8Array): void {
    const { places, links } = this.space;
    const { region, found, count } = this;
    const spanX = (region[3] - region[0]) / 2;
    const spanY = (region[4] - region[1]) / 2;
    const spanZ = (region[5] - region[2]) / 2;
    const middleX = region[0] + spanX;
    const middleY = region[1] + spanY;
    const middleZ = region[2] + spanZ;
    const limit = 4 * this.radius * this.radius;
    for (let index = first; index < count; index++) {
      const slot = found[index];
      const row = Math.imul(slot, PLACE.stride);
      const half = places[row | PLACE.half];
      const halfHeight = places[row | PLACE.height] * 0.5;
      const x = Math.abs(places[row] - middleX) - (half + spanX);
      const y = Math.abs(places[row | PLACE.y] + halfHeight - middleY) - (halfHeight + spanY);
      const z = Math.abs(places[row | PLACE.z] - middleZ) - (half + spanZ);
      // A number plus its size is twice the number, or 0 for a negative one.
      const apartX = x + Math.abs(x);
      const apartY = y + Math.abs(y);
      const apartZ = z + Math.abs(z);
      const isKept =
        +(apartX * apartX + apartY * apartY + apartZ * apartZ <= limit) &
        layers[links[Math.imul(slot, LINK.stride) | LINK.layer]];
      found[index] = slot | (isKept - 1);
    }
    let kept = first;
    for (let index = first; index < count; index++) {
      const slot = found[index];
      found[kept] = slot;
      kept = (kept + (~slot >>> 31)) | 0;
    }
    this.count = kept;
  }
}
