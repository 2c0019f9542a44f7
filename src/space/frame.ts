import { Placement } from "../math/placement.ts";
import type { Grid } from "../voxel/grid.ts";
import { Level } from "./level.ts";

export const TERRAIN_ID = 0;

/** A grid with a place in the world, and the index of the bodies whose home it is: the terrain, or a hull. */
export class Frame {
  readonly id: number;
  readonly isHull: boolean;
  readonly grid: Grid;
  readonly levels: readonly Level[] = [new Level(this, 3), new Level(this, 5), new Level(this, 6)];
  /** The slots of the bodies whose home a hull is. The terrain lists none. */
  readonly riders = new Set<number>();
  /** Where it is, and where it was a tick ago. */
  readonly now = new Placement();
  readonly before = new Placement();
  /** Whether a hull is, in this tick, too far from terrain and other hulls for any rider to touch them. */
  isAlone = false;
  /** On a client, where the server last said that it is. */
  received: Placement | undefined;
  /** The faces of the cells around a hull's blocks, in its frame. They grow at once, and shrink at its next step. */
  readonly bounds = new Float64Array(6);
  /** The faces of a world box that holds a hull and all whose home it is, both now and before. */
  readonly reach = new Float64Array(6);

  constructor(id: number, grid: Grid) {
    this.id = id;
    this.isHull = id !== TERRAIN_ID;
    this.grid = grid;
  }

  /** Replaces a point of the frame with how far it moved through the world in the last tick. */
  toSurfaceStep(point: Float64Array): void {
    const { now, before } = this;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    for (let axis = 0, row = 0; axis < 3; axis++, row += 3) {
      const turned =
        (now.matrix[row] - before.matrix[row]) * x +
        (now.matrix[row + 1] - before.matrix[row + 1]) * y +
        (now.matrix[row + 2] - before.matrix[row + 2]) * z;
      point[axis] = now.origin[axis] - before.origin[axis] + turned;
    }
  }
}
