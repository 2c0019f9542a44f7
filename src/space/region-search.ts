import type { EntityTable } from "../entity/entity-table.ts";
import { NO_ENTITY } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import type { Box } from "../math/vector.ts";
import type { Mask } from "./layers.ts";
import { indexCellY, type Level, LINK, PLACE, type Space } from "./space.ts";

/** Finds the colliders that touch or overlap a box. The result lasts until the next search. */
export class RegionSearch {
  /** The box to search: min x, y, z, then max x, y, z. */
  readonly region = new Float64Array(6);
  /** The slots found, in no order. */
  found: Int32Array = new Int32Array(0);
  count = 0;
  protected readonly space: Space;
  protected readonly entities: EntityTable;

  constructor(space: Space, entities: EntityTable) {
    this.space = space;
    this.entities = entities;
  }

  setRegion({ min, max }: Box): void {
    for (let axis = 0; axis < 3; axis++) {
      this.region[axis] = min[axis];
      this.region[axis + 3] = max[axis];
    }
  }

  search(mask: Mask): void {
    this.count = 0;
    this.found = withRoom(this.found, this.entities.end + 1);
    const levels = this.space.levels;
    for (let index = 0; index < levels.length; index++) {
      if (levels[index].count > 0) this.searchLevel(levels[index], mask.has);
    }
  }

  protected searchCell(head: number, layers: Uint8Array): void {
    const links = this.space.links;
    for (let slot = head; slot !== ABSENT; slot = links[slot * LINK.stride + LINK.next]) this.consider(slot, layers);
  }

  /** Writes the slot and counts it only if it qualifies, because a branch here would be mispredicted half the time. */
  protected consider(slot: number, layers: Uint8Array): void {
    const { places, links } = this.space;
    const region = this.region;
    const row = slot * PLACE.stride;
    const half = places[row + PLACE.half];
    const alongX = +(places[row] + half >= region[0]) & +(places[row] - half <= region[3]);
    const alongY = +(places[row + 1] + places[row + PLACE.height] >= region[1]) & +(places[row + 1] <= region[4]);
    const alongZ = +(places[row + 2] + half >= region[2]) & +(places[row + 2] - half <= region[5]);
    this.found[this.count] = slot;
    this.count += alongX & alongY & alongZ & layers[links[slot * LINK.stride + LINK.layer]];
  }

  /** Whether to test every collider of a level in place of visiting this many cells. */
  protected isScanCheaper(cells: number): boolean {
    return cells > 16 + this.entities.end;
  }

  private searchLevel(level: Level, layers: Uint8Array): void {
    const region = this.region;
    const { shift, maxHalf, heads } = level;
    const minX = Math.floor(region[0] - maxHalf) >> shift;
    const maxX = Math.floor(region[3] + maxHalf) >> shift;
    const minZ = Math.floor(region[2] - maxHalf) >> shift;
    const maxZ = Math.floor(region[5] + maxHalf) >> shift;
    const minY = indexCellY(region[1] - level.maxHeight);
    const maxY = indexCellY(region[4]);
    if (this.isScanCheaper((maxX - minX + 1) * (maxY - minY + 1) * (maxZ - minZ + 1))) {
      this.scan(level, layers);
      return;
    }
    for (let y = minY; y <= maxY; y++) {
      for (let z = minZ; z <= maxZ; z++) {
        for (let x = minX; x <= maxX; x++) this.searchCell(heads.get(x, y, z), layers);
      }
    }
  }

  private scan(level: Level, layers: Uint8Array): void {
    const { ids, end } = this.entities;
    for (let slot = 0; slot < end; slot++) {
      const isOnLevel = this.space.links[slot * LINK.stride + LINK.shift] === level.shift;
      if (isOnLevel && ids[slot] !== NO_ENTITY) this.consider(slot, layers);
    }
  }
}
