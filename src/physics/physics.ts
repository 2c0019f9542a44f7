import type { EntityTable } from "../entity/entity-table.ts";
import type { Box } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import type { Mask } from "../space/layers.ts";
import { RegionSearch } from "../space/region-search.ts";
import type { Space } from "../space/space.ts";
import type { Chunk } from "../voxel/chunk.ts";
import { Bodies, FLAG } from "./bodies.ts";
import { MAX_RIDER_BLOCKS } from "./cruise.ts";
import { Homes } from "./homes.ts";
import { HullMover } from "./hull/hull-mover.ts";
import type { Vessel } from "./hull/vessel.ts";
import { Immersion } from "./immersion.ts";
import { Mover, SLEEP_REACH_BLOCKS } from "./mover.ts";
import { Pushing } from "./pushing.ts";

/** Further than a cruising rider can reach beyond its hull's `reach`. */
const ALONE_BLOCKS = MAX_RIDER_BLOCKS + 2;

/** Hulls and bodies, and their ticks. */
export class Physics {
  readonly bodies: Bodies;
  readonly homes: Homes;
  readonly mover: Mover;
  readonly vessels = new Map<Frame, Vessel>();
  private readonly space: Space;
  private readonly entities: EntityTable;
  private readonly everyEntity: Mask;
  private readonly hullMover: HullMover;
  private readonly pushing: Pushing;
  private readonly search: RegionSearch;
  private readonly near: Frame[] = [];

  constructor(space: Space, entities: EntityTable, everyEntity: Mask, isReplica: boolean) {
    this.space = space;
    this.entities = entities;
    this.everyEntity = everyEntity;
    this.bodies = new Bodies(space);
    this.homes = new Homes(space, this.bodies);
    this.mover = new Mover(space, this.bodies, this.homes, new Immersion(space.terrain, space.hulls, this.vessels));
    this.hullMover = new HullMover(space.terrain, space.hulls, !isReplica);
    this.pushing = new Pushing(space, this.bodies, entities, everyEntity);
    this.search = new RegionSearch(space, entities);
  }

  remove(slot: number): void {
    this.bodies.remove(slot);
    this.mover.pinched.delete(slot);
    this.mover.landed.delete(slot);
  }

  stepHulls(): void {
    for (const frame of this.space.hulls.all) {
      const vessel = this.vessels.get(frame) as Vessel;
      this.hullMover.step(vessel);
      if (vessel.wasMoving || !frame.before.equals(frame.now)) this.hullChanged(frame, frame);
    }
    const { region } = this.search;
    for (const frame of this.space.hulls.all) {
      for (let side = 0; side < 6; side++) region[side] = frame.reach[side] + (side < 3 ? -ALONE_BLOCKS : ALONE_BLOCKS);
      frame.isAlone = region[1] > this.space.terrain.grid.ceiling && this.space.hulls.near(region, this.near) === 1;
    }
  }

  stepBodies(tick: number): void {
    this.pushing.update(tick);
    const { flags } = this.bodies;
    const mover = this.mover;
    const hasHulls = this.vessels.size > 0;
    for (let slot = 0, end = this.entities.end; slot < end; slot++) {
      if ((flags[slot] & (FLAG.exists | FLAG.asleep | FLAG.commanded)) === FLAG.exists) mover.stepBody(slot);
      else if (flags[slot] & FLAG.commanded) {
        if (hasHulls && !(flags[slot] & FLAG.stepped)) mover.makeWay(slot);
        flags[slot] &= ~FLAG.stepped;
      }
    }
  }

  /** Wakes every body on a hull or near it. The riders of one that has only `moved` still know their deck. */
  hullChanged(frame: Frame, moved?: Frame): void {
    for (let side = 0; side < 6; side++) this.search.region[side] = frame.reach[side] + (side < 3 ? -1 : 1);
    this.wakeRegion(moved);
  }

  /** Wakes every body whose next step could change now that these cells are edited, loaded or unloaded. */
  blocksChanged(frame: Frame, chunk: Chunk, cells: Box): void {
    if (!frame.isHull) {
      this.wakeNear(cells);
      return;
    }
    const { bounds } = frame;
    for (let axis = 0; axis < 3; axis++) {
      const isEmpty = bounds[axis] === bounds[axis + 3];
      bounds[axis] = Math.min(cells.min[axis], isEmpty ? Infinity : bounds[axis]);
      bounds[axis + 3] = Math.max(cells.max[axis] + 1, isEmpty ? -Infinity : bounds[axis + 3]);
    }
    this.vessels.get(frame)?.blocksChanged(chunk);
    this.space.hulls.update(frame);
    this.hullChanged(frame);
  }

  private wakeNear({ min, max }: Box): void {
    for (let axis = 0; axis < 3; axis++) {
      this.search.region[axis] = min[axis] - SLEEP_REACH_BLOCKS[axis];
      // A block's boxes end up to one block past its cell's coordinate, and two upwards.
      this.search.region[axis + 3] = max[axis] + (axis === 1 ? 2 : 1) + SLEEP_REACH_BLOCKS[axis];
    }
    this.wakeRegion();
  }

  private wakeRegion(moved?: Frame): void {
    const { search, bodies, near } = this;
    search.search(this.space.terrain, this.everyEntity);
    for (let index = 0; index < search.count; index++) bodies.wake(search.found[index]);
    for (let index = 0, count = this.space.hulls.near(search.region, near); index < count; index++) {
      const cleared = near[index] === moved ? FLAG.asleep : FLAG.asleep | FLAG.cruising;
      for (const slot of near[index].riders) bodies.flags[slot] &= ~cleared;
    }
  }
}
