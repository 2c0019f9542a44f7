// The references that the checks compare with. They visit every cell and every body, and use no index or sweep.
import { type Box, length3, type ReadonlyVec3, type Vec3 } from "../../math/vector.ts";
import { TERRAIN_ID } from "../../space/frame.ts";
import type { BlockType } from "../../voxel/block-type.ts";
import type { Grid } from "../../voxel/grid.ts";
import type { World } from "../../world/world.ts";
import type { Body, Moment } from "./witness.ts";

export interface Overlap {
  readonly cell: Vec3;
  readonly type: BlockType;
  /** How far the box would have to move to leave the block. */
  readonly depth: number;
}

export function gridOf(world: World, id: number): Grid {
  return (world.hull(id) ?? world).blocks.frame.grid;
}

/** One for each box of each known block that a box is in. */
export function overlapsOf(grid: Grid, { min, max }: Box): Overlap[] {
  const found: Overlap[] = [];
  for (let x = Math.floor(min[0]); x < max[0]; x++) {
    for (let z = Math.floor(min[2]); z < max[2]; z++) {
      // A block may reach into the cell above its own.
      for (let y = Math.floor(min[1]) - 1; y < max[1]; y++) {
        const { boxes, type } = grid.palette.entries[grid.stateAt(x, y, z) ?? 0];
        for (let at = 0; at < boxes.length; at += 6) {
          const depth = Math.min(
            Math.min(max[0] - (x + boxes[at]), x + boxes[at + 3] - min[0]),
            Math.min(max[1] - (y + boxes[at + 1]), y + boxes[at + 4] - min[1]),
            Math.min(max[2] - (z + boxes[at + 2]), z + boxes[at + 5] - min[2]),
          );
          if (depth > 0) found.push({ cell: [x, y, z], type, depth });
        }
      }
    }
  }
  return found;
}

export function solidIn(grid: Grid, box: Box, allowedDepth = 0): Overlap | undefined {
  return overlapsOf(grid, box).find(({ type, depth }) => type.solid && depth > allowedDepth);
}

export function describeOverlap({ type, cell, depth }: Overlap): string {
  return `${depth} into the ${type.name} at [${cell}]`;
}

export function toWorld(moment: Moment, gridId: number, point: Vec3): Vec3 {
  return gridId === TERRAIN_ID ? point : (moment.hulls.get(gridId)?.worldPoint(point) ?? point);
}

export function toLocal(moment: Moment, gridId: number, point: Vec3): Vec3 {
  return gridId === TERRAIN_ID ? point : (moment.hulls.get(gridId)?.localPoint(point) ?? point);
}

export function centreOf(moment: Moment, { homeId, position, size }: Body): Vec3 {
  return toWorld(moment, homeId, [position[0], position[1] + size[1] / 2, position[2]]);
}

export function boxAround([x, y, z]: ReadonlyVec3, half: number, halfHeight = half): Box {
  return { min: [x - half, y - halfHeight, z - half], max: [x + half, y + halfHeight, z + half] };
}

/** A body's box as a grid meets it: the same size and centre, lined up with that grid. */
export function boxIn(moment: Moment, gridId: number, body: Body): Box {
  if (gridId === body.homeId) return body.box;
  return boxAround(toLocal(moment, gridId, centreOf(moment, body)), body.size[0] / 2, body.size[1] / 2);
}

export function boxesOverlap(a: Box, b: Box, spare = 0): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (a.min[axis] >= b.max[axis] + spare || b.min[axis] >= a.max[axis] + spare) return false;
  return true;
}

export function distanceTo(point: ReadonlyVec3, { min, max }: Box): number {
  const along = (axis: number): number => Math.max(min[axis] - point[axis], 0, point[axis] - max[axis]);
  return length3(along(0), along(1), along(2));
}

/** Whether a segment meets a box that has grown by `spare` all round. */
export function segmentMeets(from: ReadonlyVec3, to: ReadonlyVec3, { min, max }: Box, spare: number): boolean {
  let enters = 0;
  let leaves = 1;
  for (let axis = 0; axis < 3; axis++) {
    const low = (min[axis] - spare - from[axis]) / (to[axis] - from[axis]);
    const high = (max[axis] + spare - from[axis]) / (to[axis] - from[axis]);
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return enters <= leaves;
}
