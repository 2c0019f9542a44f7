import type { EntityTable } from "../entity/entity-table.ts";
import { mix } from "../math/hash.ts";
import { snap, truncate } from "../math/lattice.ts";
import { ClosePairs } from "../space/close-pairs.ts";
import type { Frame } from "../space/frame.ts";
import type { Mask } from "../space/layers.ts";
import { CROWD_SIZE, NeighbourSearch } from "../space/neighbour-search.ts";
import { PLACE, SMALL_HALF_BLOCKS, type Space } from "../space/space.ts";
import { BODY, type Bodies, FLAG } from "./bodies.ts";

/** The share of an overlap that two bodies undo between them in a tick. */
const STIFFNESS = 0.4;
/** Added to each push, so that an overlap ends in a few ticks and does not fade for ever. */
const LEAST_PUSH_BLOCKS = 1 / 256;
const MAX_PUSH_BLOCKS = 0.125;

/**
 * Bodies with the same home that overlap ease apart. A push is only a wish for a displacement, which `stepBody`
 * sweeps like any other, so it never puts a body in a wall.
 * Each part of it is on the lattice, so the sum is the same in any order.
 */
export class Pushing {
  private readonly space: Space;
  private readonly bodies: Bodies;
  private readonly entities: EntityTable;
  private readonly everyEntity: Mask;
  private readonly neighbours: NeighbourSearch;
  private readonly pairs = new ClosePairs();
  private readonly crowded = new Set<Frame>();
  private readonly woken: number[] = [];

  constructor(space: Space, bodies: Bodies, entities: EntityTable, everyEntity: Mask) {
    this.space = space;
    this.bodies = bodies;
    this.entities = entities;
    this.everyEntity = everyEntity;
    this.neighbours = new NeighbourSearch(space, entities, {
      isMember: (slot) => bodies.has(slot, FLAG.pushes),
      // A window can hide a sleeper from the body that overlaps it, so nobody sleeps in a crowd.
      found: (members) => {
        for (const slot of members) if (bodies.has(slot, FLAG.asleep)) this.woken.push(slot);
      },
    });
  }

  /** Works out the push on every waking body, from where all of them are now. */
  update(tick: number): void {
    const { flags } = this.bodies;
    const { woken } = this;
    this.neighbours.forgetCrowds();
    const { end } = this.entities;
    let awake = 0;
    for (let slot = 0; slot < end; slot++) awake += +((flags[slot] & (FLAG.pushes | FLAG.asleep)) === FLAG.pushes);
    if (awake === 0) return;
    // Going through all pairs costs about an eighth as much for each body as a search does.
    if (8 * awake > this.entities.count) this.pushByPairs(tick);
    else for (let slot = 0; slot < end; slot++) this.pushIfAwake(slot, tick);
    // Sleepers wake after the pass, or whether they were pushed in it would depend on the order of slots.
    for (const slot of woken) {
      if (!(flags[slot] & FLAG.asleep)) continue;
      flags[slot] &= ~FLAG.asleep;
      this.push(slot, tick);
    }
    woken.length = 0;
  }

  private pushIfAwake(slot: number, tick: number): void {
    if ((this.bodies.flags[slot] & (FLAG.pushes | FLAG.asleep)) === FLAG.pushes) this.push(slot, tick);
  }

  /** Gives the same pushes as a search for each body would. A frame with a crowd is searched after all. */
  private pushByPairs(tick: number): void {
    const { space, crowded } = this;
    const { flags, rows } = this.bodies;
    const { end } = this.entities;
    for (let slot = 0; slot < end; slot++) {
      // A step uses up its push, so only a player whose command is late can still have one.
      if (flags[slot] & FLAG.commanded)
        rows.fill(0, slot * BODY.stride + BODY.pushX, slot * BODY.stride + BODY.pushZ + 1);
      flags[slot] &= ~FLAG.jostled;
    }
    let largeCount = this.addPairs(space.terrain);
    for (const hull of space.hulls.all) largeCount += this.addPairs(hull);
    for (let slot = 0; slot < end; slot++) if (flags[slot] & FLAG.jostled) this.limitPush(slot);
    if (largeCount > 0) this.pushAroundLarge(tick);
    if (crowded.size === 0) return;
    for (let slot = 0; slot < end; slot++)
      if (flags[slot] & FLAG.pushes && crowded.has(space.frameOf(slot))) this.pushIfAwake(slot, tick);
    crowded.clear();
  }

  /** Returns how many of the frame's colliders are too large to be in its pairs. */
  private addPairs(frame: Frame): number {
    const { pairs } = this;
    const { flags } = this.bodies;
    const largeCount = frame.levels[1].count + frame.levels[2].count;
    if (largeCount > CROWD_SIZE || !pairs.list(frame.levels[0], CROWD_SIZE)) {
      this.crowded.add(frame);
      return 0;
    }
    for (let at = 0; at < pairs.end; at += 2) {
      const first = pairs.slots[at];
      const second = pairs.slots[at + 1];
      if (!(flags[first] & flags[second] & FLAG.pushes) || !this.addPush(first, second)) continue;
      this.addPush(second, first);
      flags[first] = (flags[first] & ~FLAG.asleep) | FLAG.jostled;
      flags[second] = (flags[second] & ~FLAG.asleep) | FLAG.jostled;
    }
    return largeCount;
  }

  /** Searches for the large bodies, and for all that they touch. */
  private pushAroundLarge(tick: number): void {
    const { neighbours, space, bodies } = this;
    const touched = new Set<number>();
    for (let slot = 0; slot < this.entities.end; slot++) {
      if (!bodies.has(slot, FLAG.pushes) || space.halfOf(slot) <= SMALL_HALF_BLOCKS) continue;
      if (this.crowded.has(space.frameOf(slot))) continue;
      space.copyFaces(slot, neighbours.region);
      neighbours.search(space.frameOf(slot), this.everyEntity);
      for (let index = 0; index < neighbours.count; index++) touched.add(neighbours.found[index]);
    }
    for (const slot of touched) this.pushIfAwake(slot, tick);
  }

  private push(slot: number, tick: number): void {
    const { neighbours, bodies } = this;
    const { flags, rows } = bodies;
    const row = slot * BODY.stride;
    this.space.copyFaces(slot, neighbours.region);
    neighbours.window = ((this.entities.ids[slot] | 0) + tick) & 0xffffff;
    neighbours.isPartial = false;
    neighbours.search(this.space.frameOf(slot), this.everyEntity);
    let isJostled: boolean = neighbours.isPartial;
    rows[row + BODY.pushX] = 0;
    rows[row + BODY.pushZ] = 0;
    for (let index = 0; index < neighbours.count; index++) {
      const other = neighbours.found[index];
      if (other === slot || !(flags[other] & FLAG.pushes) || !this.addPush(slot, other)) continue;
      isJostled = true;
      if (flags[other] & FLAG.asleep) this.woken.push(other);
    }
    bodies.setFlag(slot, FLAG.jostled, isJostled);
    this.limitPush(slot);
  }

  private limitPush(slot: number): void {
    const { rows } = this.bodies;
    const row = slot * BODY.stride;
    const x = rows[row + BODY.pushX];
    const z = rows[row + BODY.pushZ];
    if (x * x + z * z <= MAX_PUSH_BLOCKS * MAX_PUSH_BLOCKS) return;
    const share = MAX_PUSH_BLOCKS / Math.sqrt(x * x + z * z);
    rows[row + BODY.pushX] = truncate(x * share);
    rows[row + BODY.pushZ] = truncate(z * share);
  }

  /** Adds the push of `other` on a body, and returns whether they overlap. The smaller body gives more way. */
  private addPush(slot: number, other: number): boolean {
    const places = this.space.places;
    const own = slot * PLACE.stride;
    const its = other * PLACE.stride;
    const ownHalf = places[own + PLACE.half];
    const itsHalf = places[its + PLACE.half];
    const ownHeight = places[own + PLACE.height];
    const itsHeight = places[its + PLACE.height];
    const above = places[own + PLACE.y] - places[its + PLACE.y];
    let x = places[own + PLACE.x] - places[its + PLACE.x];
    let z = places[own + PLACE.z] - places[its + PLACE.z];
    const depth = ownHalf + itsHalf - Math.max(Math.abs(x), Math.abs(z));
    if (depth <= 0 || above >= itsHeight || -above >= ownHeight) return false;
    if (x === 0 && z === 0) {
      // Bodies in the very same place part in opposite directions that their ids choose.
      const { ids } = this.entities;
      const bits = mix(Math.min(ids[slot], ids[other]), Math.max(ids[slot], ids[other]));
      const sign = ids[slot] < ids[other] ? 1 : -1;
      x = sign * ((bits & 255) - 127.5);
      z = sign * (((bits >> 8) & 255) - 127.5);
    }
    const itsBulk = itsHalf * itsHalf * itsHeight;
    const share = itsBulk / (itsBulk + ownHalf * ownHalf * ownHeight);
    const scale = (share * (STIFFNESS * depth + LEAST_PUSH_BLOCKS)) / Math.sqrt(x * x + z * z);
    this.bodies.rows[slot * BODY.stride + BODY.pushX] += snap(x * scale);
    this.bodies.rows[slot * BODY.stride + BODY.pushZ] += snap(z * scale);
    return true;
  }
}
