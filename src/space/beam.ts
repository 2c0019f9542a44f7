import type { Ray } from "../math/ray.ts";
import { CELL, ENTRY, type Level, SPOT } from "./level.ts";

/** Directions are whole numbers of this fraction. Rounding them moves no spot by as much as a step. */
const ONE = 4096;

/**
 * The spots whose colliders a ray might hit. They lie in two slabs that hold the ray: an upright one, and one that is
 * level from side to side. Nearly all others lie well outside one of them.
 */
export class Beam {
  private readonly ray: Ray;
  /** The normal of each slab, and half its thickness along that. */
  private asideX = 0;
  private asideZ = 0;
  private halfWidth = 0;
  private upX = 0;
  private upY = 0;
  private upZ = 0;
  private halfHeight = 0;
  /** Where each slab begins, from the corner of the cell's cube of spots. */
  private left = 0;
  private bottom = 0;

  constructor(ray: Ray) {
    this.ray = ray;
  }

  /** Follows the ray, thick enough for colliders of up to this half-width and height. */
  fit({ maxHalf, maxHeight }: { maxHalf: number; maxHeight: number }): void {
    const { dx, dy, dz } = this.ray;
    const flatness = dx * dx + dz * dz;
    const reach = (maxHalf * SPOT.stepsPerBlock + 1.01) * (Math.abs(dx) + Math.abs(dz));
    const rise = ((maxHeight / 2) * SPOT.stepsPerBlock + 1.01) * flatness + reach * Math.abs(dy);
    this.asideX = (dz * ONE) | 0;
    this.asideZ = (-dx * ONE) | 0;
    this.halfWidth = ((reach + 1) * ONE) | 0;
    this.upX = (-dx * dy * ONE) | 0;
    this.upY = (flatness * ONE) | 0;
    this.upZ = (-dz * dy * ONE) | 0;
    this.halfHeight = ((rise + 1) * ONE) | 0;
  }

  enter({ cells, shift }: Level, cell: number): void {
    const { ray } = this;
    const { dx, dy, dz } = ray;
    const x = ray.x - ((cells[cell + CELL.place] << shift) & ~63);
    const y = ray.y + SPOT.dropBlocks - (cells[cell + CELL.place + 1] << 6);
    const z = ray.z - ((cells[cell + CELL.place + 2] << shift) & ~63);
    const scale = SPOT.stepsPerBlock * ONE;
    this.left = ((((x * dz - z * dx) * scale) | 0) - this.halfWidth) | 0;
    this.bottom = ((((y * (dx * dx + dz * dz) - (x * dx + z * dz) * dy) * scale) | 0) - this.halfHeight) | 0;
  }

  /** The first entry of the cell, from `start` on, whose spot is in the beam. If there is none, `end`. */
  next(entries: Int32Array, start: number, end: number): number {
    const { asideX, asideZ, left, upX, upY, upZ, bottom } = this;
    const width = this.halfWidth << 1;
    const height = this.halfHeight << 1;
    let at = start;
    for (; at < end; at = (at + ENTRY.stride) | 0) {
      const spot = entries[at];
      const x = spot & 1023;
      const z = (spot >> 10) & 1023;
      const aside = (Math.imul(x, asideX) + Math.imul(z, asideZ) - left) | 0;
      const above = (Math.imul(x, upX) + Math.imul(spot >> 20, upY) + Math.imul(z, upZ) - bottom) | 0;
      if ((aside | (width - aside) | above | (height - above)) >= 0) break;
    }
    return at;
  }
}
