import { BoxGeometry, EdgesGeometry, Group, LineSegments, ShaderMaterial } from "three";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Grid } from "../voxel/grid.ts";
import { AIR } from "../voxel/palette.ts";
import { boxesAt } from "../world/targeting.ts";

const EDGES = new EdgesGeometry(new BoxGeometry());
/** Moved a little towards the eye, a line keeps its place in the picture and clears every face that it lies in. */
const MATERIAL = new ShaderMaterial({
  vertexShader: `void main() {
    gl_Position = projectionMatrix * vec4(0.98 * (modelViewMatrix * vec4(position, 1.0)).xyz, 1.0);
  }`,
  fragmentShader: "void main() { gl_FragColor = vec4(0.06, 0.07, 0.09, 1.0); }",
});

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
      outline.scale.fromArray(max.map((face, axis) => face - min[axis]));
      outline.position.fromArray(max.map((face, axis) => (face + min[axis]) / 2));
      this.group.add(outline);
    }
  }
}
