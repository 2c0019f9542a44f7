import { ABSENT } from "../math/cell-table.ts";
import { RegionSearch } from "./region-search.ts";
import { LINK } from "./space.ts";

/** A cell with more colliders than this is a crowd. */
const CROWD_SIZE = 40;
const SAMPLE_SIZE = 24;

/**
 * A region search whose cost is bounded however dense the crowd. It sees a crowded cell through a window on that
 * cell's colliders in id order. The caller moves the window from tick to tick, so every pair meets in time.
 */
export class NeighbourSearch extends RegionSearch {
  /** Where the window starts. */
  window = 0;
  /** The slots of each crowded cell, by the head of its list. Valid until anything moves. */
  private readonly crowds = new Map<number, Int32Array>();

  /** Call after anything has moved. */
  forgetCrowds(): void {
    if (this.crowds.size > 0) this.crowds.clear();
  }

  protected override isScanCheaper(): boolean {
    return false;
  }

  protected override searchCell(head: number, layers: Uint8Array): void {
    const links = this.space.links;
    const before = this.count;
    for (let slot = head, seen = 0; slot !== ABSENT; slot = links[slot * LINK.stride + LINK.next], seen++) {
      if (seen === CROWD_SIZE) {
        this.count = before;
        this.sample(head, layers);
        return;
      }
      this.consider(slot, layers);
    }
  }

  private sample(head: number, layers: Uint8Array): void {
    const crowd = this.crowds.get(head) ?? this.listCrowd(head);
    let at = (this.window * SAMPLE_SIZE) % crowd.length;
    for (let taken = 0; taken < SAMPLE_SIZE; taken++) {
      this.consider(crowd[at], layers);
      if (++at === crowd.length) at = 0;
    }
  }

  private listCrowd(head: number): Int32Array {
    const slots: number[] = [];
    for (let slot = head; slot !== ABSENT; slot = this.space.links[slot * LINK.stride + LINK.next]) slots.push(slot);
    const crowd = Int32Array.from(slots);
    this.entities.sortById(crowd, crowd.length);
    this.crowds.set(head, crowd);
    return crowd;
  }
}
