import type { Placement } from "../../math/placement.ts";
import type { Grid } from "../../voxel/grid.ts";
import { AIR } from "../../voxel/palette.ts";
import { FluidColumn } from "../fluid-column.ts";
import type { Hold } from "./hold.ts";

/** A large hull is measured in cubes of several cells, so that floating costs about the same at any size. */
const MAX_CUBES = 1024;

/** A part of a hull that displaces fluid: its blocks within one cube, or its hold within one. */
interface Part {
  readonly centre: Float64Array;
  volume: number;
  bottom: number;
  top: number;
  /** It displaces nothing once the fluid outside is above this height in the hull's frame. */
  spill: number;
}

const column = new FluidColumn();
const arm = new Float64Array(3);

/** What a hull displaces: its blocks, and the air in its hold for as long as that stays dry. */
export class Buoyancy {
  /** The mass of the fluid displaced, and its moment about the pivot, from the last `measure`. */
  displaced = 0;
  readonly moment = new Float64Array(3);
  unknown = false;
  private readonly parts: Part[];

  constructor(grid: Grid, hold: Hold) {
    const { low, size } = hold;
    let side = 1;
    while ((size[0] - 2) * (size[1] - 2) * (size[2] - 2) > MAX_CUBES * side * side * side) side++;
    const parts = new Map<number, Part>();
    for (let y = 1; y < size[1] - 1; y++) {
      for (let z = 1; z < size[2] - 1; z++) {
        for (let x = 1; x < size[0] - 1; x++) {
          const spill = hold.spillHeight(low[0] + x, low[1] + y, low[2] + z);
          const isHold = spill !== -Infinity;
          const volume = isHold
            ? 1
            : grid.palette.entries[grid.stateAt(low[0] + x, low[1] + y, low[2] + z) ?? AIR].volume;
          if (volume === 0) continue;
          const key = (((y - 1) / side) << 17) | (((z - 1) / side) << 9) | (((x - 1) / side) << 1) | +isHold;
          const part = parts.get(key) ?? {
            centre: new Float64Array(3),
            volume: 0,
            bottom: low[1] + y,
            top: 0,
            spill: Infinity,
          };
          parts.set(key, part);
          part.volume += volume;
          part.top = low[1] + y + 1;
          if (isHold) part.spill = Math.min(part.spill, spill);
          part.centre[0] += volume * (low[0] + x + 0.5);
          part.centre[1] += volume * (low[1] + y + 0.5);
          part.centre[2] += volume * (low[2] + z + 0.5);
        }
      }
    }
    this.parts = [...parts.values()];
    for (const { centre, volume } of this.parts) for (let axis = 0; axis < 3; axis++) centre[axis] /= volume;
  }

  /** `pivot` is a point of the hull, in its frame. */
  measure(terrain: Grid, placement: Placement, pivot: Float64Array): void {
    const { moment } = this;
    this.displaced = 0;
    this.unknown = false;
    moment.fill(0);
    for (const part of this.parts) {
      column.foot.set(part.centre);
      placement.toWorld(column.foot);
      column.height = part.top - part.bottom;
      column.foot[1] -= column.height / 2;
      column.measure(terrain);
      this.unknown ||= column.unknown;
      const mass = part.volume * column.density;
      if (mass === 0 || isSwamped(terrain, placement, part.centre, part.spill)) continue;
      for (let axis = 0; axis < 3; axis++) arm[axis] = part.centre[axis] - pivot[axis];
      placement.rotate(arm);
      this.displaced += mass;
      for (let axis = 0; axis < 3; axis++) moment[axis] += mass * arm[axis];
    }
  }
}

/** Whether the fluid outside stands above the height at which it would spill into a point of a hold. */
export function isSwamped(terrain: Grid, placement: Placement, point: Float64Array, spill: number): boolean {
  if (spill === Infinity) return false;
  arm[0] = point[0];
  arm[1] = spill;
  arm[2] = point[2];
  placement.toWorld(arm);
  const state = terrain.stateAt(Math.floor(arm[0]), Math.floor(arm[1]), Math.floor(arm[2]));
  return terrain.palette.entries[state ?? AIR].type.fluid;
}
