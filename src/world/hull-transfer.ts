import type { Located } from "../math/cell-map.ts";
import { Placement } from "../math/placement.ts";
import type { Box, Vec3 } from "../math/vector.ts";
import { fail } from "../schema/checks.ts";
import { cellIndex } from "../voxel/chunk.ts";
import { splitCells } from "../voxel/edit.ts";
import { forEachBlockNear, isKnown } from "../voxel/grid-region.ts";
import { AIR } from "../voxel/palette.ts";
import { type Blocks, MAX_HULL_BLOCKS } from "./blocks.ts";
import type { Hull } from "./hull.ts";
import type { Tables } from "./tables.ts";

/** The cosine of the most that a hull may lean and still be set down, which is about 10°. */
const UPRIGHT = 0.985;

function placeOf([x, y, z]: Vec3): [Located, number] {
  return [{ x: x >> 5, y: y >> 5, z: z >> 5 }, cellIndex(x, y, z)];
}

/** Blocks on their way from one grid to another. */
class Shipment {
  /** x, y, z and state for each, where it is going. */
  readonly arriving: number[] = [];
  /** The same where each comes from, with air for its state. */
  readonly leaving: number[] = [];

  add(from: Vec3, to: Vec3, state: number): void {
    this.leaving.push(...from, AIR);
    this.arriving.push(...to, state);
  }

  /** Puts the blocks in `to`, and moves their data there from `from`. */
  deliver(tables: Tables, from: Blocks, to: Blocks): void {
    const { leaving, arriving } = this;
    write(tables, to, arriving);
    for (let at = 0; at < leaving.length; at += 4) {
      const [place, index] = placeOf(leaving.slice(at, at + 3) as Vec3);
      for (const [type, value] of [...(from.data.inChunk(place)?.get(index) ?? [])]) {
        from.data.set(place, index, type, undefined);
        to.data.set(...placeOf(arriving.slice(at, at + 3) as Vec3), type, value);
      }
    }
  }
}

function write(tables: Tables, blocks: Blocks, cells: readonly number[]): void {
  const states = tables.grid.palette.entries.map((_, state) => state);
  for (const placed of splitCells(Int32Array.from(cells), states, [0, 0, 0])) blocks.edit(placed);
}

/** The origin that a hull lifted from these cells gets: the corner nearest the middle of their floor. */
export function liftOrigin(tables: Tables, { min, max }: Box): Vec3 {
  const longest = Math.max(...max.map((high, axis) => high - min[axis] + 1));
  if (longest > MAX_HULL_BLOCKS)
    fail("liftHull", `the region is ${longest} blocks long, and the limit is ${MAX_HULL_BLOCKS}`);
  if (!isKnown(tables.grid, { min, max })) fail("liftHull", "the region is not loaded");
  return [Math.ceil((min[0] + max[0]) / 2), min[1], Math.ceil((min[2] + max[2]) / 2)];
}

/** Moves the blocks in a box of cells from the terrain to an empty hull that stands at `liftOrigin`. */
export function lift(hull: Hull, { min, max }: Box, takesFluids: boolean): void {
  const { tables, position: origin } = hull;
  const shipment = new Shipment();
  forEachBlockNear(tables.grid, { min, max }, (x, y, z, { type }) => {
    const isInside = x >= min[0] && y >= min[1] && z >= min[2];
    if (!isInside || (type.fluid && !takesFluids)) return;
    shipment.add([x, y, z], [x - origin[0], y - origin[1], z - origin[2]], tables.grid.stateAt(x, y, z) ?? AIR);
  });
  shipment.deliver(tables, tables.blocks, hull.blocks);
  write(tables, tables.blocks, shipment.leaving);
}

export function setDown(hull: Hull): boolean {
  const { tables, vessel } = hull;
  const { grid } = tables;
  const { frame } = vessel;
  if (frame.now.matrix[4] < UPRIGHT) return false;
  const quarters = Math.round(hull.yaw / (Math.PI / 2));
  const resting = new Placement();
  resting.origin.set(hull.position.map(Math.round));
  resting.setAngles((quarters * Math.PI) / 2, 0, 0);

  const turned = new Map<object, number>();
  const shipment = new Shipment();
  let hasRoom = true;
  forEachBlockNear(frame.grid, hull.bounds, (x, y, z, { state }) => {
    const cell = resting.worldPoint([x + 0.5, y + 0.5, z + 0.5]).map(Math.floor) as Vec3;
    const there = grid.stateAt(...cell);
    hasRoom &&= there === AIR || (there !== undefined && grid.palette.entries[there].type.fluid);
    if (!turned.has(state))
      turned.set(state, grid.palette.idOf({ ...state, turn: (state.turn + quarters) & 3 }, "setDown"));
    shipment.add([x, y, z], cell, turned.get(state) as number);
  });
  if (!hasRoom) return false;
  tables.fleet.place(frame, resting);
  shipment.deliver(tables, hull.blocks, tables.blocks);
  hull.despawn();
  return true;
}
