import { Matrix4, PlaneGeometry, ShaderMaterial, Vector4 } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import type { Grid } from "../../voxel/grid.ts";
import { AIR } from "../../voxel/palette.ts";
import type { Batches, Coat, Shape } from "./batches.ts";

const MAX_DROP_BLOCKS = 5;
const FADE_BLOCKS = 48;
/** A body that is drawn easing up a step is this far inside it at most. */
const SINK_BLOCKS = 0.6;

// Moved a little towards the eye, it keeps its place in the picture and clears the ground that it lies on.
const SHADOW: Shape = {
  geometry: new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
  material: new ShaderMaterial({
    vertexShader: `
      attribute mat4 placement;
      attribute float strength;
      varying vec3 spot;
      void main() {
        vec3 inView = (modelViewMatrix * placement * vec4(position, 1.0)).xyz;
        spot = vec3(position.xz, strength * (1.0 - smoothstep(${FADE_BLOCKS / 2}.0, ${FADE_BLOCKS}.0, length(inView))));
        gl_Position = projectionMatrix * vec4(0.995 * inView, 1.0);
      }`,
    fragmentShader: `
      varying vec3 spot;
      void main() {
        gl_FragColor = vec4(0.0, 0.0, 0.03, spot.z * (1.0 - smoothstep(0.35, 1.0, length(spot.xy))));
      }`,
    transparent: true,
    depthWrite: false,
  }),
};

const coat: Coat = { light: new Vector4(), tint: undefined, strength: 0 };
const placement = new Matrix4();

/** How far below a point the nearest solid surface of a grid is. */
function dropTo(grid: Grid, [x, y, z]: ReadonlyVec3): number {
  const [cellX, cellZ] = [Math.floor(x), Math.floor(z)];
  for (let cellY = Math.floor(y); cellY > y - MAX_DROP_BLOCKS; cellY--) {
    const { type, boxes } = grid.palette.entries[grid.stateAt(cellX, cellY, cellZ) ?? AIR];
    let drop = Infinity;
    for (let at = 0; type.solid && at < boxes.length; at += 6) {
      const isOver =
        x - cellX >= boxes[at] &&
        x - cellX <= boxes[at + 3] &&
        z - cellZ >= boxes[at + 2] &&
        z - cellZ <= boxes[at + 5];
      const below = y - cellY - boxes[at + 4];
      if (isOver && below > -SINK_BLOCKS) drop = Math.min(drop, below);
    }
    if (drop < Infinity) return drop;
  }
  return Infinity;
}

/** Darkens the ground under a body, whose feet are at `local` in its grid and at the origin of `feet` in the picture. */
export function addShadow(
  batches: Batches,
  grid: Grid,
  local: ReadonlyVec3,
  feet: Matrix4,
  radiusBlocks: number,
): void {
  const drop = dropTo(grid, local);
  if (drop >= MAX_DROP_BLOCKS) return;
  coat.strength = 0.52 * (1 - Math.max(drop, 0) / MAX_DROP_BLOCKS);
  placement
    .makeScale(radiusBlocks, 1, radiusBlocks)
    .setPosition(0, 0.004 - drop, 0)
    .premultiply(feet);
  batches.add(SHADOW, placement, coat);
}
