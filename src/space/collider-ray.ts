import type { EntityTable } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { CULL_MARGIN_BLOCKS, MISS, type Ray } from "../math/ray.ts";
import type { Frame } from "./frame.ts";
import type { Mask } from "./layers.ts";
import { heightBits, indexCellY, type Level, PAGE } from "./level.ts";
import { LINK, PLACE, type Space } from "./space.ts";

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
  cast(frame: Frame, mask: Mask, ignoredSlot: number, all?: ColliderHit[]): boolean {
    this.all = all;
    this.ignored = ignoredSlot;
    this.hit.distance = MISS;
    const levels = frame.levels;
    for (let index = 0; index < levels.length; index++) {
      if (levels[index].count > 0) this.walk(levels[index], mask.has);
    }
    return this.hit.distance !== MISS;
  }

  private walk(level: Level, layers: Uint8Array): void {
    const { ray } = this;
    const { shift, cells } = level;
    const width = 1 << shift;
    const margin = level.maxHalf + CULL_MARGIN_BLOCKS;
    const alongX = Math.abs(ray.dx) >= Math.abs(ray.dz);
    const origin = alongX ? ray.x : ray.z;
    const rate = alongX ? ray.dx : ray.dz;
    const sideOrigin = alongX ? ray.z : ray.x;
    const sideRate = alongX ? ray.dz : ray.dx;
    const step = 1 - 2 * +(rate < 0);
    // How far the ray goes in a slice. A steep one is taken to go all the way in each.
    const isSteep = Math.abs(rate) * ray.limit <= width;
    const perBlock = isSteep ? 0 : 1 / Math.abs(rate);
    const length = isSteep ? ray.limit : (width + 2 * margin) * perBlock;
    const sideSpan = sideRate * length;
    const rise = ray.dy * length;
    const sideLow = sideOrigin + (sideSpan - Math.abs(sideSpan)) / 2 - margin;
    const sideHigh = sideOrigin + (sideSpan + Math.abs(sideSpan)) / 2 + margin;
    const low = ray.y + (rise - Math.abs(rise)) / 2 - level.maxHeight - CULL_MARGIN_BLOCKS;
    const high = ray.y + (rise + Math.abs(rise)) / 2 + CULL_MARGIN_BLOCKS;
    const sliceStride = alongX ? PAGE.cellStride : PAGE.rowStride;
    const sideStride = PAGE.cellStride + PAGE.rowStride - sliceStride;
    const pitch = width * perBlock;
    let slice = Math.floor(origin - step * margin) >> shift;
    let from = (step * ((slice + (step >>> 31)) * width - origin) - margin) * perBlock;
    for (;;) {
      const left = step * ((Math.floor(origin + rate * ray.limit + step * margin) >> shift) - slice) + 1;
      if (left <= 0) return;
      // The slices up to the end of this row of pages.
      const slices = Math.min(left, 8 - ((slice ^ (step >> 31)) & 7));
      const last = from + (slices - 1) * pitch;
      const sideFirst = sideRate < 0 ? last : from;
      const lowFirst = ray.dy < 0 ? last : from;
      const lowest = low + ray.dy * lowFirst;
      const highest = high + ray.dy * (from + last - lowFirst);
      const maxPage = Math.floor(sideHigh + sideRate * (from + last - sideFirst)) >> (shift + 3);
      const heights = heightBits(lowest, highest);
      for (let y = indexCellY(lowest), maxY = indexCellY(highest); y <= maxY; y++) {
        for (
          let pageSide = Math.floor(sideLow + sideRate * sideFirst) >> (shift + 3);
          pageSide <= maxPage;
          pageSide++
        ) {
          const page = alongX ? level.findPage(slice >> 3, y, pageSide) : level.findPage(pageSide, y, slice >> 3);
          if ((cells[page + PAGE.whole + PAGE.heights] & heights) === 0) continue;
          for (let index = 0, at = from; index < slices; index++, at += pitch) {
            const here = heightBits(low + ray.dy * at, high + ray.dy * at);
            const row = page + ((slice + index * step) & 7) * sliceStride;
            const maxSide = (Math.floor(sideHigh + sideRate * at) >> shift) - (pageSide << 3);
            const minSide = (Math.floor(sideLow + sideRate * at) >> shift) - (pageSide << 3);
            for (let side = minSide & ~(minSide >> 31); side <= maxSide && side < 8; side++) {
              const cell = row + side * sideStride;
              if (cells[cell + PAGE.heights] & here) this.searchCell(cells[cell + PAGE.head], layers);
            }
          }
        }
      }
      slice += slices * step;
      from = last + pitch;
    }
  }

  private searchCell(head: number, layers: Uint8Array): void {
    const { places, links } = this.space;
    const { x, z, dx, dz } = this.ray;
    const width = Math.abs(dx) + Math.abs(dz);
    for (let slot = head; slot !== ABSENT; slot = links[slot * LINK.stride + LINK.next]) {
      const row = slot * PLACE.stride;
      // Seen from above, most colliders lie wholly to one side of the ray.
      const aside = Math.abs((places[row] - x) * dz - (places[row + 2] - z) * dx);
      if (aside > places[row + PLACE.half] * width + CULL_MARGIN_BLOCKS) continue;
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
