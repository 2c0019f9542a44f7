import type { EntityTable } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { CULL_MARGIN_BLOCKS, MISS, type Ray } from "../math/ray.ts";
import type { Mask } from "./layers.ts";
import { indexCellY, type Level, LINK, PLACE, type Space } from "./space.ts";

export interface ColliderHit {
  distance: number;
  face: number;
  slot: number;
}

/**
 * Casts rays at colliders. Each level is cut into slices across the ray's main horizontal axis, nearest first, and
 * in each slice only the cells that could hold a collider on the ray are visited, each of them once.
 */
export class ColliderRaycaster {
  /** The first hit of the last cast, if that returned true. Equal distances go to the lower id. */
  readonly hit: ColliderHit = { distance: MISS, face: 0, slot: ABSENT };
  private readonly space: Space;
  private readonly entities: EntityTable;
  private readonly ray: Ray;
  private all: ColliderHit[] | undefined;
  private ignored = ABSENT;

  constructor(space: Space, entities: EntityTable, ray: Ray) {
    this.space = space;
    this.entities = entities;
    this.ray = ray;
  }

  /** Shortens the ray to its first collider. With `all`, adds every hit to that list, in no order, instead. */
  cast(mask: Mask, ignoredSlot: number, all?: ColliderHit[]): boolean {
    this.all = all;
    this.ignored = ignoredSlot;
    this.hit.distance = MISS;
    const levels = this.space.levels;
    for (let index = 0; index < levels.length; index++) {
      if (levels[index].count > 0) this.walk(levels[index], mask.has);
    }
    return this.hit.distance !== MISS;
  }

  private walk(level: Level, layers: Uint8Array): void {
    const ray = this.ray;
    const { shift, heads, maxHeight } = level;
    const margin = level.maxHalf + CULL_MARGIN_BLOCKS;
    const alongX = Math.abs(ray.dx) >= Math.abs(ray.dz);
    const origin = alongX ? ray.x : ray.z;
    const per = alongX ? ray.perX : ray.perZ;
    const sideOrigin = alongX ? ray.z : ray.x;
    const sideDirection = alongX ? ray.dz : ray.dx;
    const step = per > 0 ? 1 : -1;
    for (let slice = Math.floor(origin - step * margin) >> shift; ; slice += step) {
      const atLow = ((slice << shift) - margin - origin) * per;
      const atHigh = (((slice + 1) << shift) + margin - origin) * per;
      const from = Math.max(Math.min(atLow, atHigh), 0);
      const to = Math.min(Math.max(atLow, atHigh), ray.limit);
      if (from > ray.limit) return;
      if (!(from <= to)) continue;
      const sideFrom = sideOrigin + sideDirection * from;
      const sideTo = sideOrigin + sideDirection * to;
      const minSide = Math.floor(Math.min(sideFrom, sideTo) - margin) >> shift;
      const maxSide = Math.floor(Math.max(sideFrom, sideTo) + margin) >> shift;
      const minY = indexCellY(ray.y + Math.min(ray.dy * from, ray.dy * to) - maxHeight - CULL_MARGIN_BLOCKS);
      const maxY = indexCellY(ray.y + Math.max(ray.dy * from, ray.dy * to) + CULL_MARGIN_BLOCKS);
      for (let y = minY; y <= maxY; y++) {
        for (let side = minSide; side <= maxSide; side++) {
          this.searchCell(heads.get(alongX ? slice : side, y, alongX ? side : slice), layers);
        }
      }
    }
  }

  private searchCell(head: number, layers: Uint8Array): void {
    const { places, links } = this.space;
    const ray = this.ray;
    const width = Math.abs(ray.dx) + Math.abs(ray.dz);
    for (let slot = head; slot !== ABSENT; slot = links[slot * LINK.stride + LINK.next]) {
      const row = slot * PLACE.stride;
      // Seen from above, most colliders lie wholly to one side of the ray.
      const aside = (places[row] - ray.x) * ray.dz - (places[row + 2] - ray.z) * ray.dx;
      if (Math.abs(aside) > places[row + PLACE.half] * width + CULL_MARGIN_BLOCKS) continue;
      if (layers[links[slot * LINK.stride + LINK.layer]] === 1 && slot !== this.ignored) this.test(slot);
    }
  }

  private test(slot: number): void {
    const { ray, hit } = this;
    const places = this.space.places;
    const row = slot * PLACE.stride;
    const x = places[row];
    const y = places[row + 1];
    const z = places[row + 2];
    const half = places[row + PLACE.half];
    const distance = ray.enter(x - half, y, z - half, x + half, y + places[row + PLACE.height], z + half);
    if (distance === MISS) return;
    if (this.all !== undefined) this.all.push({ distance, face: ray.face, slot });
    else if (distance < hit.distance || this.entities.ids[slot] < this.entities.ids[hit.slot]) {
      hit.distance = distance;
      hit.face = ray.face;
      hit.slot = slot;
      ray.limit = distance;
    }
  }
}
