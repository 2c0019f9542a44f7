import Flatbush from "flatbush";
import type { RayBatch } from "../workloads/ray-batch.ts";
import type { SpatialIndex } from "./playback.ts";
import { ENTITY_COUNT, RADIUS_BLOCKS } from "./script.ts";

/** A long ray's bounds hold thousands of entities, so it is searched a piece at a time, nearest first. */
const PIECE_BLOCKS = 8;
const NONE = -1;

/** Flatbush over the entities' footprints, rebuilt in each tick, with exact tests in three dimensions behind it. */
export class FlatbushIndex implements SpatialIndex<number> {
  private readonly halfWidth: number;
  private readonly height: number;
  private tree = new Flatbush(ENTITY_COUNT);
  private positions: Float64Array = new Float64Array(0);
  private lowestY = 0;
  private highestY = 0;
  /** The start of the ray or the centre of the sphere. The filters read it here, so a query makes no closure. */
  private readonly origin = new Float64Array(3);
  private readonly blocksPerAxis = new Float64Array(3);
  private nearest = NONE;
  private nearestBlocks = 0.5;

  constructor([width, height]: readonly [number, number]) {
    this.halfWidth = width / 2;
    this.height = height;
  }

  moveAll(positions: Float64Array): void {
    const { halfWidth } = this;
    const tree = new Flatbush(ENTITY_COUNT);
    let lowestY = Infinity;
    let highestY = -Infinity;
    for (let at = 0; at < positions.length; at += 3) {
      const x = positions[at];
      const z = positions[at + 2];
      tree.add(x - halfWidth, z - halfWidth, x + halfWidth, z + halfWidth);
      lowestY = Math.min(lowestY, positions[at + 1]);
      highestY = Math.max(highestY, positions[at + 1]);
    }
    tree.finish();
    this.tree = tree;
    this.positions = positions;
    this.lowestY = lowestY;
    this.highestY = highestY + this.height;
  }

  firstHit({ from, direction, lengthBlocks }: RayBatch): number | undefined {
    for (let axis = 0; axis < 3; axis++) {
      this.origin[axis] = from[axis];
      this.blocksPerAxis[axis] = 1 / direction[axis];
    }
    // Past this the ray is above or below every entity.
    const clearBlocks = ((direction[1] < 0 ? this.lowestY : this.highestY) - from[1]) / direction[1];
    this.nearest = NONE;
    this.nearestBlocks = lengthBlocks;
    for (let start = 0; start < this.nearestBlocks && start <= clearBlocks; start += PIECE_BLOCKS) {
      const end = Math.min(start + PIECE_BLOCKS, this.nearestBlocks);
      const x0 = from[0] + direction[0] * start;
      const z0 = from[2] + direction[2] * start;
      const x1 = from[0] + direction[0] * end;
      const z1 = from[2] + direction[2] * end;
      this.tree.search(Math.min(x0, x1), Math.min(z0, z1), Math.max(x0, x1), Math.max(z0, z1), this.keepIfNearer);
    }
    return this.nearest === NONE ? undefined : this.nearest;
  }

  within(x: number, y: number, z: number): number[] {
    this.origin[0] = x;
    this.origin[1] = y;
    this.origin[2] = z;
    const radius = RADIUS_BLOCKS;
    const found = this.tree.search(x - radius, z - radius, x + radius, z + radius);
    let kept = 0;
    for (const entity of found) if (this.isInSphere(entity)) found[kept++] = entity;
    found.length = kept;
    return found;
  }

  numberOf(entity: number): number {
    return entity;
  }

  private isInSphere(entity: number): boolean {
    const { origin, positions, halfWidth } = this;
    const feetY = positions[3 * entity + 1];
    const x = Math.max(0, Math.abs(positions[3 * entity] - origin[0]) - halfWidth);
    const y = Math.max(0, feetY - origin[1], origin[1] - feetY - this.height);
    const z = Math.max(0, Math.abs(positions[3 * entity + 2] - origin[2]) - halfWidth);
    return x * x + y * y + z * z <= RADIUS_BLOCKS * RADIUS_BLOCKS;
  }

  private readonly keepIfNearer = (entity: number): boolean => {
    const { origin, blocksPerAxis, positions, halfWidth } = this;
    let enter = 0;
    let leave = this.nearestBlocks;
    for (let axis = 0; axis < 3; axis++) {
      const offset = positions[3 * entity + axis] - origin[axis];
      const atLow = (axis === 1 ? offset : offset - halfWidth) * blocksPerAxis[axis];
      const atHigh = (offset + (axis === 1 ? this.height : halfWidth)) * blocksPerAxis[axis];
      enter = Math.max(enter, Math.min(atLow, atHigh));
      leave = Math.min(leave, Math.max(atLow, atHigh));
      if (enter > leave) return false;
    }
    if (enter < this.nearestBlocks || this.nearest === NONE || entity < this.nearest) {
      this.nearest = entity;
      this.nearestBlocks = enter;
    }
    return false;
  };
}
