import { BoxGeometry, EdgesGeometry, Group, LineBasicMaterial, LineSegments } from "three";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Grid } from "../voxel/grid.ts";
import { AIR } from "../voxel/palette.ts";
import { boxesAt } from "../world/targeting.ts";

const EDGES = new EdgesGeometry(new BoxGeometry());
const MATERIAL = new LineBasicMaterial({ color: "#101216" });
/** Keeps the lines clear of the faces that they would otherwise flicker in. */
const MARGIN_BLOCKS = 0.004;

/** Outlines each box of one block. */
export class Highlight {
  readonly group = new Group();
  private state = AIR;

  show(grid: Grid, cell: ReadonlyVec3 | undefined): void {
    const state = (cell && grid.stateAt(...cell)) ?? AIR;
    if (cell) this.group.position.set(...cell);
    if (state === this.state) return;
    this.state = state;
    this.group.clear();
    for (const { min, max } of boxesAt(grid.palette.entries[state].boxes, [0, 0, 0])) {
      const outline = new LineSegments(EDGES, MATERIAL);
      outline.scale.fromArray(max.map((face, axis) => face - min[axis] + 2 * MARGIN_BLOCKS));
      outline.position.fromArray(max.map((face, axis) => (face + min[axis]) / 2));
      this.group.add(outline);
    }
  }
}
