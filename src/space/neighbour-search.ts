import type { EntityTable } from "../entity/entity-table.ts";
import { ABSENT } from "../math/cell-table.ts";
import { RegionSearch } from "./region-search.ts";
import { LINK, type Space } from "./space.ts";

/** A cell with more members than this is a crowd. */
const CROWD_SIZE = 40;
const SAMPLE_SIZE = 24;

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
  /** The members of each cell that has a long list, by the head of that list. Valid until anything moves. */
  private readonly crowds = new Map<number, Int32Array>();

  constructor(space: Space, entities: EntityTable, rules: CrowdRules) {
    super(space, entities);
    this.rules = rules;
    this.crowdSize = CROWD_SIZE;
  }

  /** Call after anything has moved. */
  forgetCrowds(): void {
    if (this.crowds.size > 0) this.crowds.clear();
  }

  protected override addCrowd(head: number, start: number): number {
    const crowd = this.crowds.get(head) ?? this.listCrowd(head);
    const taken = crowd.length > CROWD_SIZE ? SAMPLE_SIZE : crowd.length;
    this.isPartial ||= taken < crowd.length;
    for (let index = 0, at = (this.window * SAMPLE_SIZE) % (crowd.length || 1); index < taken; index++) {
      this.found[start + index] = crowd[at];
      if (++at === crowd.length) at = 0;
    }
    return start + taken;
  }

  private listCrowd(head: number): Int32Array {
    const slots: number[] = [];
    for (let slot = head; slot !== ABSENT; slot = this.space.links[slot * LINK.stride + LINK.next]) {
      if (this.rules.isMember(slot)) slots.push(slot);
    }
    const crowd = Int32Array.from(slots);
    this.entities.sortById(crowd, crowd.length);
    this.crowds.set(head, crowd);
    if (crowd.length > CROWD_SIZE) this.rules.found(crowd);
    return crowd;
  }
}
