import type { EntityTable } from "../entity/entity-table.ts";
import type { Box } from "../math/vector.ts";
import type { Mask } from "../space/layers.ts";
import { RegionSearch } from "../space/region-search.ts";
import type { Space } from "../space/space.ts";
import type { Grid } from "../voxel/grid.ts";
import { Bodies, FLAG } from "./bodies.ts";
import { Mover, SLEEP_REACH_BLOCKS } from "./mover.ts";
import { Pushing } from "./pushing.ts";
import { HIGH, Y } from "./sweep.ts";

/** The bodies of one grid, and their tick. */
export class Physics {
  readonly bodies: Bodies;
  readonly mover: Mover;
  private readonly entities: EntityTable;
  private readonly everyEntity: Mask;
  private readonly pushing: Pushing;
  private readonly search: RegionSearch;

  constructor(grid: Grid, space: Space, entities: EntityTable, everyEntity: Mask) {
    this.bodies = new Bodies(space);
    this.mover = new Mover(grid, space, this.bodies);
    this.entities = entities;
    this.everyEntity = everyEntity;
    this.pushing = new Pushing(space, this.bodies, entities, everyEntity);
    this.search = new RegionSearch(space, entities);
  }

  step(tick: number): void {
    this.pushing.update(tick);
    const { flags } = this.bodies;
    const mover = this.mover;
    for (let slot = 0, end = this.entities.end; slot < end; slot++) {
      if ((flags[slot] & (FLAG.exists | FLAG.asleep | FLAG.commanded)) === FLAG.exists) mover.stepBody(slot);
    }
  }

  /** Wakes every body whose next step could change now that this box of cells is edited, loaded or unloaded. */
  groundChanged({ min, max }: Box): void {
    const search = this.search;
    for (let axis = 0; axis < 3; axis++) {
      search.region[axis] = min[axis] - SLEEP_REACH_BLOCKS[axis];
      // A block's boxes end up to one block past its cell's coordinate, and two upwards.
      search.region[axis + HIGH] = max[axis] + (axis === Y ? 2 : 1) + SLEEP_REACH_BLOCKS[axis];
    }
    search.search(this.everyEntity);
    for (let index = 0; index < search.count; index++) this.bodies.wake(search.found[index]);
  }
}
