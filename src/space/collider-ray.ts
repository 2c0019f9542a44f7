import type { EntityTable } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { CULL_MARGIN_BLOCKS, MISS, type Ray } from "../math/ray.ts";
import { Beam } from "./beam.ts";
import type { Frame } from "./frame.ts";
import type { Mask } from "./layers.ts";
import { CELL, ENTRY, heightBits, indexHeight, type Level } from "./level.ts";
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
  protected readonly ray: Ray;
  private readonly beam: Beam;
  private all: ColliderHit[] | undefined;
  private ignored = ABSENT;
  /** How much further than a level's largest collider the search reaches, and what that comes to. */
  protected readonly slack = { aside: 0.5, rise: 0.5 };
  protected readonly extent = { maxHalf: 0.5, maxHeight: 0.5 };

  constructor(space: Space, entities: EntityTable, ray: Ray) {
    this.space = space;
    this.entities = entities;
    this.ray = ray;
    this.beam = new Beam(ray);
    this.widen(0, 0);
  }

  /** Shortens the ray to its first collider. With `all`, adds every hit to that list, in no order, instead. */
  cast(frame: Frame, mask: Mask, ignoredSlot: number, all?: ColliderHit[]): boolean {
    this.all = all;
    this.hit.distance = MISS;
    this.search(frame, mask, ignoredSlot);
    return this.hit.distance !== MISS;
  }

  /** Makes `search` also test the colliders that miss the ray by up to this much. */
  protected widen(asideBlocks: number, riseBlocks: number): void {
    this.slack.aside = asideBlocks;
    this.slack.rise = riseBlocks;
  }

  protected search({ levels }: Frame, mask: Mask, ignoredSlot: number): void {
    this.ignored = ignoredSlot;
    for (let index = 0; index < levels.length; index++) {
      if (levels[index].count > 0) this.walk(levels[index], mask.has);
    }
  }

  private walk(level: Level, layers: Uint8Array): void {
    const { ray, extent } = this;
    const { dy } = ray;
    const { shift, cells, table } = level;
    extent.maxHalf = level.maxHalf + this.slack.aside;
    extent.maxHeight = level.maxHeight + 2 * this.slack.rise;
    this.beam.fit(extent);
    const width = 1 << shift;
    const margin = extent.maxHalf + CULL_MARGIN_BLOCKS;
    // Axes are picked by arithmetic, because a branch on a ray's direction could not be predicted.
    const isAlongZ = +(Math.abs(ray.dz) > Math.abs(ray.dx));
    const isAlongX = 1 - isAlongZ;
    const origin = isAlongX * ray.x + isAlongZ * ray.z;
    const rate = isAlongX * ray.dx + isAlongZ * ray.dz;
    const sideOrigin = isAlongX * ray.z + isAlongZ * ray.x;
    const sideRate = isAlongX * ray.dz + isAlongZ * ray.dx;
    const step = 1 - 2 * +(rate < 0);
    // How far the ray goes in a slice. A steep one is taken to go all the way in each.
    const isSteep = Math.abs(rate) * ray.limit <= width;
    const perBlock = isSteep ? 0 : 1 / Math.abs(rate);
    const length = isSteep ? ray.limit : (width + 2 * margin) * perBlock;
    const sideSpan = sideRate * length;
    const rise = ray.dy * length;
    const sideLow = sideOrigin + (sideSpan - Math.abs(sideSpan)) / 2 - margin;
    const sideHigh = sideOrigin + (sideSpan + Math.abs(sideSpan)) / 2 + margin;
    const low = ray.y + (rise - Math.abs(rise) - extent.maxHeight) / 2 - CULL_MARGIN_BLOCKS;
    const high = ray.y + (rise + Math.abs(rise) + extent.maxHeight) / 2 + CULL_MARGIN_BLOCKS;
    let slice = Math.floor(origin - step * margin) >> shift;
    let from = (step * ((slice + (step >>> 31)) * width - origin) - margin) * perBlock;
    const lastSlice = Math.floor(origin + rate * ray.limit + step * margin) >> shift;
    for (; slice !== lastSlice + step && from <= ray.limit; slice += step, from += width * perBlock) {
      const bottom = indexHeight(low + dy * from);
      const top = indexHeight(high + dy * from);
      const heights = heightBits(bottom, top);
      if ((level.heights & heights) === 0) continue;
      const minSide = Math.floor(sideLow + sideRate * from) >> shift;
      const maxSide = Math.floor(sideHigh + sideRate * from) >> shift;
      for (let y = bottom >> 6; y <= top >> 6; y++) {
        for (let side = minSide; side <= maxSide; side++) {
          const swap = (slice ^ side) & (0 - isAlongZ);
          const cell = table.get(slice ^ swap, y, side ^ swap);
          if (cell !== ABSENT && cells[cell | CELL.heights] & heights) this.searchCell(level, cell, layers);
        }
      }
    }
  }

  private searchCell(level: Level, cell: number, layers: Uint8Array): void {
    const { cells, entries } = level;
    const { beam } = this;
    const start = cells[cell + CELL.start];
    const end = start + cells[cell + CELL.count] * ENTRY.stride;
    beam.enter(level, cell);
    for (let at = start; ; at += ENTRY.stride) {
      at = beam.next(entries, at, end);
      if (at === end) return;
      const tag = entries[at + ENTRY.tag];
      if (layers[tag >> ENTRY.layerShift] === 1 && (tag & ENTRY.slotMask) !== this.ignored)
        this.test(tag & ENTRY.slotMask);
    }
  }

  protected test(slot: number): void {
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
