import type { Grid } from "../../voxel/grid.ts";
import { AIR } from "../../voxel/palette.ts";

const SEALED = 255;
const WALL = 254;

/**
 * Which of a hull's cells keep water out, and up to what height.
 *
 * Water is raised around the hull one layer at a time. A cell's spill layer is the one at which it first gets wet.
 * For open air that is the cell's own layer. For a boat's hold it is the layer above the lowest part of the rim.
 */
export class Hold {
  /** The lowest cell and the size of the hull's bounds, with one cell of open air all round. */
  readonly low: Int32Array;
  readonly size: Int32Array;
  private readonly spills: Uint8Array;

  constructor(grid: Grid, faces: Float64Array) {
    this.low = Int32Array.of(faces[0] - 1, faces[1] - 1, faces[2] - 1);
    this.size = this.low.map((low, axis) => faces[axis + 3] + 1 - low);
    this.spills = new Uint8Array(this.size[0] * this.size[1] * this.size[2]).fill(SEALED);
    this.markWalls(grid);
    this.flood();
  }

  /** The height in the hull's frame that water must pass to reach a cell. -Infinity for a cell that is no hold. */
  spillHeight(x: number, y: number, z: number): number {
    const { low, size } = this;
    const layer = y - low[1];
    if ((x - low[0]) >>> 0 >= size[0] || layer >>> 0 >= size[1] || (z - low[2]) >>> 0 >= size[2]) return -Infinity;
    const spill = this.spills[(layer * size[2] + z - low[2]) * size[0] + x - low[0]];
    if (spill === SEALED) return Infinity;
    return spill === WALL || spill === layer ? -Infinity : low[1] + spill;
  }

  /** A slab in a wall would leak and a fence in it would not hold, so only full cubes are watertight. */
  private markWalls(grid: Grid): void {
    const { low, size, spills } = this;
    const { entries } = grid.palette;
    for (let y = 0, at = 0; y < size[1]; y++) {
      for (let z = 0; z < size[2]; z++) {
        for (let x = 0; x < size[0]; x++, at++) {
          const { cube, type } = entries[grid.stateAt(low[0] + x, low[1] + y, low[2] + z) ?? AIR];
          if (cube && type.solid) spills[at] = WALL;
        }
      }
    }
  }

  private flood(): void {
    const { size, spills } = this;
    const layerCells = size[0] * size[2];
    // A step off the end of a row or layer lands in the open rim of the next, which is wet by then too.
    const neighbours = [1, -1, size[0], -size[0], layerCells, -layerCells];
    const queue = new Int32Array(spills.length);
    for (let layer = 0; layer < size[1]; layer++) {
      const end = (layer + 1) * layerCells;
      let count = 0;
      for (let at = end - layerCells; at < end; at++) {
        if (spills[at] !== SEALED || (layer > 0 && spills[at - layerCells] >= WALL)) continue;
        spills[at] = layer;
        queue[count++] = at;
      }
      while (count > 0) {
        const from = queue[--count];
        for (const step of neighbours) {
          const to = from + step;
          if (to < 0 || to >= end || spills[to] !== SEALED) continue;
          spills[to] = layer;
          queue[count++] = to;
        }
      }
    }
  }
}
