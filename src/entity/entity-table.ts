import { withRoom } from "../math/grow.ts";
import { fail } from "../schema/checks.ts";

export const MAX_ENTITIES = 1_000_000;
export const NO_ENTITY = 0;
/**
 * Which entities exist. An id lasts for ever and is never reused. A slot is where an entity's rows are in every
 * table, and is reused at once, so no result may depend on one.
 */
export class EntityTable {
  nextId = 1;
  /** The id in each slot, or `NO_ENTITY`. Slots from `end` on have never been used. */
  ids: Float64Array = new Float64Array(0);
  end = 0;
  kinds: Uint16Array = new Uint16Array(0);
  /** The id of the entity that a game's code last used. Only reports of errors read it. */
  lastUsed = NO_ENTITY;
  private readonly slots = new Map<number, number>();
  /** By slot, for the few entities that have one. */
  private readonly owners = new Map<number, number>();
  private readonly freeSlots: number[] = [];

  get count(): number {
    return this.slots.size;
  }

  slotOf(id: number): number | undefined {
    return this.slots.get(id);
  }

  /** The id of the player who receives an entity's owner-only components, or `NO_ENTITY`. */
  ownerOf(slot: number): number {
    return this.owners.get(slot) ?? NO_ENTITY;
  }

  add(id: number, kind: number, owner: number): number {
    if (this.count === MAX_ENTITIES) fail("spawn", `the world already has its limit of ${MAX_ENTITIES} entities`);
    const slot = this.freeSlots.pop() ?? this.end++;
    this.ids = withRoom(this.ids, this.end);
    this.kinds = withRoom(this.kinds, this.end);
    this.ids[slot] = id;
    this.kinds[slot] = kind;
    if (owner !== NO_ENTITY) this.owners.set(slot, owner);
    this.slots.set(id, slot);
    return slot;
  }

  remove(slot: number): void {
    this.slots.delete(this.ids[slot]);
    this.owners.delete(slot);
    this.ids[slot] = NO_ENTITY;
    this.freeSlots.push(slot);
  }

  /** Puts the first `count` of `slots` in the order of their ids. */
  sortById(slots: Int32Array, count: number): void {
    const ids = this.ids;
    if (count > 64) {
      slots.subarray(0, count).sort((a, b) => ids[a] - ids[b]);
      return;
    }
    for (let sorted = 1; sorted < count; sorted++) {
      const slot = slots[sorted];
      const id = ids[slot];
      let at = sorted;
      for (; at > 0 && ids[slots[at - 1]] > id; at--) slots[at] = slots[at - 1];
      slots[at] = slot;
    }
  }
}
