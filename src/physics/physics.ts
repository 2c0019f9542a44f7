import type { EntityTable } from "../entity/entity-table.ts";
import type { Box } from "../math/vector.ts";
import type { Mask } from "../space/layers.ts";
import { RegionSearch } from "../space/region-search.ts";
import type { Space } from "../space/space.ts";
import type { Grid } from "../voxel/grid.ts";
import { Bodies, FLAG } from "./bodies.ts";
import { MAX_STEP_BLOCKS } from "./movement.ts";
import { Mover, WHOLE_STEP_BLOCKS } from "./mover.ts";
import { Pushing } from "./pushing.ts";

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

  /** Wakes every body whose next step an edit to these blocks could change. */
  blocksChanged(box: Box): void {
    this.wakeNear(box, 2, MAX_STEP_BLOCKS + 2);
  }

  /** Wakes every body that could be waiting for this ground, or relying on it. */
  groundCameOrWent(box: Box): void {
    this.wakeNear(box, WHOLE_STEP_BLOCKS + 3, WHOLE_STEP_BLOCKS + MAX_STEP_BLOCKS + 3);
  }

  private wakeNear({ min, max }: Box, aside: number, vertically: number): void {
    const search = this.search;
    search.setRegion({
      min: [min[0] - aside, min[1] - vertically, min[2] - aside],
      max: [max[0] + aside, max[1] + vertically, max[2] + aside],
    });
    search.search(this.everyEntity);
    for (let index = 0; index < search.count; index++) this.bodies.wake(search.found[index]);
  }
}
