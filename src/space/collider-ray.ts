import type { EntityTable } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { CULL_MARGIN_BLOCKS, MISS, type Ray } from "../math/ray.ts";
import type { Frame } from "./frame.ts";
import type { Mask } from "./layers.ts";
import { CELL, CELL_DROP_BLOCKS, ENTRY, heightBits, indexCellY, type Level, SPOT_STEPS } from "./level.ts";
import { PLACE, type Space } from "./space.ts";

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
    const low = ray.y + (rise - Math.abs(rise) - level.maxHeight) / 2 - CULL_MARGIN_BLOCKS;
    const high = ray.y + (rise + Math.abs(rise) + level.maxHeight) / 2 + CULL_MARGIN_BLOCKS;
    let slice = Math.floor(origin - step * margin) >> shift;
    let from = (step * ((slice + (step >>> 31)) * width - origin) - margin) * perBlock;
    const lastSlice = Math.floor(origin + rate * ray.limit + step * margin) >> shift;
    for (; slice !== lastSlice + step && from <= ray.limit; slice += step, from += width * perBlock) {
      const heights = heightBits(low + ray.dy * from, high + ray.dy * from);
      if ((level.heights & heights) === 0) continue;
      const minSide = Math.floor(sideLow + sideRate * from) >> shift;
      const maxSide = Math.floor(sideHigh + sideRate * from) >> shift;
      for (let y = indexCellY(low + ray.dy * from), maxY = indexCellY(high + ray.dy * from); y <= maxY; y++) {
        for (let side = minSide; side <= maxSide; side++) {
          const cell = level.table.get(alongX ? slice : side, y, alongX ? side : slice);
          if (cell !== ABSENT && cells[cell + CELL.heights] & heights) this.searchCell(level, cell, layers);
        }
      }
    }
  }

  /** Nearly all spots lie well to one side of the ray, or well above or below it. */
  private searchCell(level: Level, cell: number, layers: Uint8Array): void {
    const { cells, entries, shift } = level;
    const { x, y, z, dx, dy, dz } = this.ray;
    const fromX = (x - ((cells[cell + CELL.place] << shift) & ~63)) * SPOT_STEPS;
    const fromY = (y + CELL_DROP_BLOCKS - (cells[cell + CELL.place + 1] << 6)) * SPOT_STEPS;
    const fromZ = (z - ((cells[cell + CELL.place + 2] << shift) & ~63)) * SPOT_STEPS;
    const reach = (level.maxHalf * SPOT_STEPS + 1.01) * (Math.abs(dx) + Math.abs(dz));
    // The first test is in whole numbers, with the direction in 4,096ths. Rounding that loses under a step.
    const acrossX = (dz * 4096) | 0;
    const acrossZ = (dx * 4096) | 0;
    const width = ((reach + 1) * 4096) | 0;
    const edge = (((fromX * dz - fromZ * dx) * 4096) | 0) - width;
    const flatness = dx * dx + dz * dz;
    const start = cells[cell + CELL.start];
    for (
      let at = start, end = start + cells[cell + CELL.count] * ENTRY.stride;
      at < end;
      at = (at + ENTRY.stride) | 0
    ) {
      const spot = entries[at];
      const aside = (Math.imul(spot & 1023, acrossX) - Math.imul((spot >> 10) & 1023, acrossZ) - edge) | 0;
      if ((aside | (2 * width - aside)) < 0) continue;
      const along = ((spot & 1023) - fromX) * dx + (((spot >> 10) & 1023) - fromZ) * dz;
      const above = Math.abs(((spot >> 20) - fromY) * flatness - along * dy);
      if (above > ((level.maxHeight / 2) * SPOT_STEPS + 1.01) * flatness + reach * Math.abs(dy)) continue;
      const tag = entries[at + ENTRY.tag];
      if (layers[tag >> ENTRY.layerShift] === 1 && (tag & ENTRY.slotMask) !== this.ignored)
        this.test(tag & ENTRY.slotMask);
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
