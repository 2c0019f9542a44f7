import type { Chunk } from "../../voxel/chunk.ts";
import { CHUNK_COLUMNS } from "../../voxel/chunk.ts";
import type { Grid } from "../../voxel/grid.ts";
import { lowestBit } from "../../voxel/occupancy.ts";

/**
 * Over a set of blocks. Sums: their count, their mass, and its first and second moments on each axis. Minima: their
 * thinnest solid box and their low faces. Maxima: their high faces.
 */
const SUM = { blocks: 0, mass: 1, first: 2, second: 5, thinnest: 8, faces: 9, length: 15 } as const;

function emptySums(): Float64Array {
  return new Float64Array(SUM.length).fill(Infinity, SUM.thinnest).fill(-Infinity, SUM.faces + 3);
}

function thinnestOf(boxes: ArrayLike<number>): number {
  let thinnest = Infinity;
  for (let at = 0; at < boxes.length; at += 6) {
    for (let low = at; low < at + 3; low++) thinnest = Math.min(thinnest, boxes[low + 3] - boxes[low]);
  }
  return thinnest;
}

function sumChunk(grid: Grid, chunk: Chunk): Float64Array {
  const sums = emptySums();
  const cell = new Float64Array(3);
  for (let column = 0; column < CHUNK_COLUMNS; column++) {
    for (let bits = grid.occupancy.words[chunk.page + column]; bits !== 0; bits &= bits - 1) {
      const { type, volume, boxes, cube } = grid.palette.entries[chunk.stateAt((column << 5) | lowestBit(bits))];
      const mass = type.density * volume;
      cell[0] = 32 * chunk.x + (column & 31);
      cell[1] = 32 * chunk.y + lowestBit(bits);
      cell[2] = 32 * chunk.z + (column >> 5);
      sums[SUM.blocks]++;
      sums[SUM.mass] += mass;
      if (type.solid && !cube) sums[SUM.thinnest] = Math.min(sums[SUM.thinnest], thinnestOf(boxes));
      for (let axis = 0; axis < 3; axis++) {
        const centre = cell[axis] + 0.5;
        sums[SUM.first + axis] += mass * centre;
        sums[SUM.second + axis] += mass * (centre * centre + 1 / 12);
        sums[SUM.faces + axis] = Math.min(sums[SUM.faces + axis], cell[axis]);
        sums[SUM.faces + 3 + axis] = Math.max(sums[SUM.faces + 3 + axis], cell[axis] + 1);
      }
    }
  }
  return sums;
}

/** What a hull's blocks add up to. Each block's mass is at the centre of its cell. An edit costs one chunk's sum. */
export class Mass {
  blocks = 0;
  /** In blocks of water. */
  total = 0;
  /** The shortest side of any of its solid boxes, up to 1. */
  thinnestBlocks = 1;
  readonly centre = new Float64Array(3);
  /** About each of the hull's own axes through the centre. */
  readonly inertia = new Float64Array(3);
  /** The faces of the cells around the blocks. Zeros with no blocks. */
  readonly faces = new Float64Array(6);
  private readonly grid: Grid;
  private readonly sums = new WeakMap<Chunk, Float64Array>();

  constructor(grid: Grid) {
    this.grid = grid;
  }

  forget(chunk: Chunk): void {
    this.sums.delete(chunk);
  }

  refresh(): void {
    const all = emptySums();
    // Rounded sums depend on their order, which must not be the order that chunks were made or sent in.
    const chunks = [...this.grid.chunks.items].sort((a, b) => a.x - b.x || a.y - b.y || a.z - b.z);
    for (const chunk of chunks) {
      const sums = this.sums.get(chunk) ?? sumChunk(this.grid, chunk);
      this.sums.set(chunk, sums);
      for (let part = 0; part < SUM.length; part++) {
        if (part < SUM.thinnest) all[part] += sums[part];
        else all[part] = part < SUM.faces + 3 ? Math.min(all[part], sums[part]) : Math.max(all[part], sums[part]);
      }
    }
    this.blocks = all[SUM.blocks];
    this.total = all[SUM.mass];
    this.thinnestBlocks = Math.min(all[SUM.thinnest], 1);
    if (this.blocks === 0) all.fill(0);
    this.faces.set(all.subarray(SUM.faces));
    this.inertia.fill(0);
    for (let axis = 0; axis < 3; axis++) {
      this.centre[axis] = this.blocks === 0 ? 0 : all[SUM.first + axis] / this.total;
      const spread = all[SUM.second + axis] - this.total * this.centre[axis] * this.centre[axis];
      this.inertia[(axis + 1) % 3] += spread;
      this.inertia[(axis + 2) % 3] += spread;
    }
  }
}
