import { BoxGeometry, EdgesGeometry, Group, LineSegments, ShaderMaterial } from "three";
import { boxesAt } from "../voxel/grid-region.ts";
import { AIR } from "../voxel/palette.ts";
import type { Hit } from "../world/query-types.ts";
import { drawnPlacement } from "./drawn-placement.ts";
import type { Stage } from "./stage.ts";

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

  show(stage: Stage, hit: Hit | undefined): void {
    const cell = hit?.cell;
    const { grid } = hit?.hull?.vessel.frame ?? stage.world.tables;
    const state = (cell && grid.stateAt(...cell)) ?? AIR;
    if (cell) {
      const placement = drawnPlacement(stage, hit.hull);
      this.group.position.set(...placement.worldPoint(cell));
      this.group.quaternion.fromArray(placement.rotation);
    }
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
