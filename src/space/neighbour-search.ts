import type { EntityTable } from "../entity/entity-table.ts";
import { CELL, ENTRY, type Level } from "./level.ts";
import { RegionSearch } from "./region-search.ts";
import type { Space } from "./space.ts";

/** A cell with more members than this is a crowd. */
export const CROWD_SIZE = 96;
const SAMPLE_SIZE = 32;

export interface CrowdRules {
  /** Whether a collider is worth finding. Others may be found too, but never take a member's place in the window. */
  isMember(slot: number): boolean;
  /** Told of each crowd, the first time that a search meets it after `forgetCrowds`. */
  found(members: Int32Array): void;
}

/**
 * A region search whose cost is bounded however dense the crowd. It sees a crowded cell through a window on that
 * cell's members in id order. The caller moves the window from tick to tick, so every pair meets in time.
 */
export class NeighbourSearch extends RegionSearch {
  /** Where the window starts. */
  window = 0;
  /** Set when a search sees only part of a crowd, and left for the caller to clear. */
  isPartial = false;
  private readonly rules: CrowdRules;
  /** The members of each cell that has many colliders. Valid until anything moves. */
  private readonly crowds = new Map<Level, Map<number, Int32Array>>();

  constructor(space: Space, entities: EntityTable, rules: CrowdRules) {
    super(space, entities);
    this.rules = rules;
    this.crowdSize = CROWD_SIZE;
  }

  /** Call after anything has moved. */
  forgetCrowds(): void {
    if (this.crowds.size > 0) this.crowds.clear();
  }

  protected override addCrowd(level: Level, cell: number): void {
    const crowd = this.crowds.get(level)?.get(cell) ?? this.listCrowd(level, cell);
    const taken = crowd.length > CROWD_SIZE ? SAMPLE_SIZE : crowd.length;
    this.isPartial ||= taken < crowd.length;
    for (let index = 0, at = (this.window * SAMPLE_SIZE) % (crowd.length || 1); index < taken; index++) {
      this.found[this.count++] = crowd[at] | (this.space.layerOf(crowd[at]) << ENTRY.layerShift) | (1 << 31);
      if (++at === crowd.length) at = 0;
    }
  }

  private listCrowd(level: Level, cell: number): Int32Array {
    const { cells, entries } = level;
    const slotAt = (index: number): number =>
      entries[cells[cell + CELL.start] + index * ENTRY.stride + ENTRY.tag] & ENTRY.slotMask;
    const crowd = Int32Array.from({ length: cells[cell + CELL.count] }, (_, index) => slotAt(index)).filter(
      this.rules.isMember,
    );
    this.entities.sortById(crowd, crowd.length);
    this.crowds.set(level, (this.crowds.get(level) ?? new Map()).set(cell, crowd));
    if (crowd.length > CROWD_SIZE) this.rules.found(crowd);
    return crowd;
  }
}
