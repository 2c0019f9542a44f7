import type { Grid } from "../voxel/grid.ts";
import { AIR } from "../voxel/palette.ts";

/** Measures the fluid along an upright line in a grid. Fluids fill their cells, and do not flow. */
export class FluidColumn {
  /** The foot of the line. */
  readonly foot = new Float64Array(3);
  height = 0;
  /** The share of the line that is in fluid, and the same with each part weighted by its fluid's density. */
  share = 0;
  density = 0;
  /** Whether part of the line is in ground that is not loaded. */
  unknown = false;

  measure(grid: Grid): void {
    const x = Math.floor(this.foot[0]) | 0;
    const z = Math.floor(this.foot[2]) | 0;
    const bottom = this.foot[1];
    const top = bottom + this.height;
    this.share = 0;
    this.density = 0;
    this.unknown = false;
    for (let y = Math.floor(bottom) | 0; y < top; y++) {
      const state = grid.stateAt(x, y, z);
      this.unknown ||= state === undefined;
      const { fluid, density } = grid.palette.entries[state ?? AIR].type;
      if (!fluid) continue;
      const share = (Math.min(y + 1, top) - Math.max(y, bottom)) / this.height;
      this.share += share;
      this.density += share * density;
    }
  }
}
