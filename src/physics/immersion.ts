import type { Frame } from "../space/frame.ts";
import type { HullIndex } from "../space/hull-index.ts";
import type { FluidColumn } from "./fluid-column.ts";
import { isSwamped } from "./hull/buoyancy.ts";
import type { Vessel } from "./hull/vessel.ts";
import { HIGH, X, Y, Z } from "./sweep.ts";

const point = new Float64Array(3);
const region = new Float64Array(6);
/** A body standing on a floor is in the cell above it, whichever way rounding goes. */
const ANKLE_BLOCKS = 1 / 16;

/** Finds the fluid that a body is in: its home's, a nearby hull's, or the terrain's unless a hold keeps that out. */
export class Immersion {
  /** Whose fluid the last `measure` found. */
  source: Frame | undefined;
  private readonly terrain: Frame;
  private readonly index: HullIndex;
  private readonly vessels: ReadonlyMap<Frame, Vessel>;
  private readonly near: Frame[] = [];
  /** The body's feet, in the world. */
  private readonly feet = new Float64Array(3);

  constructor(terrain: Frame, index: HullIndex, vessels: ReadonlyMap<Frame, Vessel>) {
    this.terrain = terrain;
    this.index = index;
    this.vessels = vessels;
  }

  /** `box` is in the frame `home`. */
  measure(box: Float64Array, home: Frame, column: FluidColumn): void {
    const { feet, near, terrain } = this;
    feet[X] = (box[X] + box[X + HIGH]) / 2;
    feet[Y] = box[Y];
    feet[Z] = (box[Z] + box[Z + HIGH]) / 2;
    column.height = box[Y + HIGH] - box[Y];
    for (let axis = 0; axis < 3; axis++) column.foot[axis] = feet[axis];
    if (home.isHull) {
      if (this.findIn(home, column)) return;
      home.now.toWorld(feet);
    }
    let count = 0;
    if (this.index.all.length > 0) {
      for (let side = 0; side < 6; side++) region[side] = feet[side % 3];
      region[Y + HIGH] += column.height;
      count = this.index.near(region, near);
    }
    for (let index = 0; index < count; index++) {
      column.foot.set(feet);
      near[index].now.toLocal(column.foot);
      if (near[index] !== home && this.findIn(near[index], column)) return;
    }
    for (let axis = 0; axis < 3; axis++) column.foot[axis] = feet[axis];
    if (!this.findIn(terrain, column)) return;
    for (let index = 0; index < count; index++) {
      if (!this.isInDryHold(near[index])) continue;
      column.share = 0;
      column.density = 0;
      this.source = undefined;
    }
  }

  private findIn(frame: Frame, column: FluidColumn): boolean {
    column.measure(frame.grid);
    this.source = column.share > 0 ? frame : undefined;
    return column.share > 0;
  }

  private isInDryHold(hull: Frame): boolean {
    point.set(this.feet);
    hull.now.toLocal(point);
    const { hold } = this.vessels.get(hull) as Vessel;
    const spill = hold.spillHeight(Math.floor(point[X]), Math.floor(point[Y] + ANKLE_BLOCKS), Math.floor(point[Z]));
    return spill !== -Infinity && !isSwamped(this.terrain.grid, hull.now, point, spill);
  }
}
