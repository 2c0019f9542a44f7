import { CellMap, type Located } from "../math/cell-map.ts";
import { facesMeet } from "../math/turned-boxes.ts";
import type { Frame } from "./frame.ts";

/** A body keeps a hull as its home until its feet are this far outside the hull's bounds. */
export const ABOARD_BLOCKS = { aside: 2, above: 8 } as const;
const CELL_SHIFT = 6;

interface Cell extends Located {
  readonly frames: Frame[];
}

const local = new Float64Array(6);
const earlier = new Float64Array(6);

/** Finds the hulls near a box of the world. Whoever moves or reshapes a hull calls `update` before returning. */
export class HullIndex {
  /** In the order of their ids. */
  readonly all: Frame[] = [];
  private readonly cells = new CellMap<Cell>();
  /** The range of cells that each hull is listed in, as six faces. */
  private readonly ranges = new Map<Frame, Int32Array>();

  add(frame: Frame): void {
    const after = this.all.findIndex(({ id }) => id > frame.id);
    this.all.splice(after < 0 ? this.all.length : after, 0, frame);
    this.ranges.set(frame, Int32Array.of(1, 1, 1, 0, 0, 0));
    this.update(frame);
  }

  remove(frame: Frame): void {
    this.unlist(frame, this.ranges.get(frame) as Int32Array);
    this.ranges.delete(frame);
    this.all.splice(this.all.indexOf(frame), 1);
  }

  update(frame: Frame): void {
    const { bounds, reach, levels } = frame;
    const range = this.ranges.get(frame) as Int32Array;
    // It is a rider's nearer face that may be this far out, so its further face is a whole width beyond.
    const aside = ABOARD_BLOCKS.aside + 2 * Math.max(levels[0].maxHalf, levels[1].maxHalf, levels[2].maxHalf);
    for (let side = 0; side < 6; side++) local[side] = bounds[side] + (side < 3 ? -aside : aside);
    local[4] =
      bounds[4] + ABOARD_BLOCKS.above + Math.max(levels[0].maxHeight, levels[1].maxHeight, levels[2].maxHeight);
    frame.now.enclose(local, reach);
    frame.before.enclose(local, earlier);
    let isSame = true;
    for (let side = 0; side < 6; side++) {
      reach[side] = side < 3 ? Math.min(reach[side], earlier[side]) : Math.max(reach[side], earlier[side]);
      isSame &&= range[side] === Math.floor(reach[side]) >> CELL_SHIFT;
    }
    if (isSame) return;
    this.unlist(frame, range);
    for (let side = 0; side < 6; side++) range[side] = Math.floor(reach[side]) >> CELL_SHIFT;
    forEachCell(range, (x, y, z) =>
      (this.cells.get(x, y, z) ?? this.cells.add({ x, y, z, frames: [] })).frames.push(frame),
    );
  }

  /** Puts the hulls whose reach meets a region at the start of `found`, by id, and returns how many they are. */
  near(region: Float64Array, found: Frame[]): number {
    const minX = Math.floor(region[0]) >> CELL_SHIFT;
    const minY = Math.floor(region[1]) >> CELL_SHIFT;
    const minZ = Math.floor(region[2]) >> CELL_SHIFT;
    const maxX = Math.floor(region[3]) >> CELL_SHIFT;
    const maxY = Math.floor(region[4]) >> CELL_SHIFT;
    const maxZ = Math.floor(region[5]) >> CELL_SHIFT;
    if ((maxX - minX + 1) * (maxY - minY + 1) * (maxZ - minZ + 1) >= this.all.length)
      return take(this.all, region, found, 0);
    let count = 0;
    for (let y = minY; y <= maxY; y++) {
      for (let z = minZ; z <= maxZ; z++) {
        for (let x = minX; x <= maxX; x++) {
          const cell = this.cells.get(x, y, z);
          if (cell !== undefined) count = take(cell.frames, region, found, count);
        }
      }
    }
    return count;
  }

  private unlist(frame: Frame, range: Int32Array): void {
    forEachCell(range, (x, y, z) => {
      const cell = this.cells.get(x, y, z) as Cell;
      cell.frames.splice(cell.frames.indexOf(frame), 1);
      if (cell.frames.length === 0) this.cells.delete(cell);
    });
  }
}

/** Adds the frames that meet a region to the first `known` of `found`, in order and once each. */
function take(frames: readonly Frame[], region: Float64Array, found: Frame[], known: number): number {
  let count = known;
  for (let index = 0; index < frames.length; index++) {
    const frame = frames[index];
    if (!facesMeet(frame.reach, region)) continue;
    let at = count;
    while (at > 0 && found[at - 1].id > frame.id) at--;
    if (at > 0 && found[at - 1] === frame) continue;
    for (let moved = count++; moved > at; moved--) found[moved] = found[moved - 1];
    found[at] = frame;
  }
  return count;
}

function forEachCell(range: Int32Array, visit: (x: number, y: number, z: number) => void): void {
  for (let y = range[1]; y <= range[4]; y++) {
    for (let z = range[2]; z <= range[5]; z++) {
      for (let x = range[0]; x <= range[3]; x++) visit(x, y, z);
    }
  }
}
