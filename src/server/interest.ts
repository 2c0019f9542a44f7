import { CellMap, type Located } from "../math/cell-map.ts";
import { gap } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import { ABOARD_BLOCKS } from "../space/hull-index.ts";
import { MAX_COLLIDER_BLOCKS } from "../space/space.ts";
import type { Stream } from "./stream.ts";
import type { Viewer } from "./viewer.ts";

/** A viewer's cells are chosen again after it has moved this far, and chosen with this much to spare. */
const SLACK_BLOCKS = 2;
/** A cell is kept until it is this much further than where it was taken up, so pacing costs no keyframes. */
const LINGER_BLOCKS = 3;
/** No rider's feet are further than this outside its hull's bounds. */
const RIDER_BLOCKS = ABOARD_BLOCKS.aside + MAX_COLLIDER_BLOCKS / 2;

/** A chunk-sized cell of one frame that at least one viewer is near. */
export interface WatchedCell extends Located {
  readonly frame: Frame;
  readonly viewers: Viewer[];
  /** Viewers that do not hold the shared stream yet. They wait here for as long as it is empty. */
  readonly joiners: Viewer[];
  shared: Stream | undefined;
  readonly guarded: Stream[];
}

/** The cells that one viewer watches, and where it was when they were chosen. */
interface Watch {
  readonly cells: CellMap<WatchedCell>;
  readonly from: Float64Array;
}

export function removeFrom<Item>(list: Item[], item: Item): void {
  const index = list.indexOf(item);
  if (index < 0) return;
  list[index] = list[list.length - 1];
  list.pop();
}

const point = new Float64Array(3);

/** Which viewers are near which cells of one frame. */
export class Interest {
  readonly cells = new CellMap<WatchedCell>();
  readonly watches = new Map<Viewer, Watch>();
  private readonly frame: Frame;
  private readonly reach: number;
  private readonly stopped: (viewer: Viewer, cell: WatchedCell) => void;
  /** The cells that can hold a body, as six faces. It only grows. */
  private readonly range: number[];

  /** `stopped` is told when a viewer has stopped watching a cell. */
  constructor(frame: Frame, viewBlocks: number, stopped: (viewer: Viewer, cell: WatchedCell) => void) {
    this.frame = frame;
    this.reach = viewBlocks + SLACK_BLOCKS;
    this.stopped = stopped;
    this.range = [1, 1, 1, -1, -1, -1].map((sign) => (frame.isHull ? sign : -sign) * Infinity);
  }

  /** `position` is the viewer's, in the world. */
  follow(viewer: Viewer, position: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) point[axis] = position[axis];
    if (this.frame.isHull) {
      this.frame.now.toLocal(point);
      this.growRange(this.frame.riders.has(viewer.player.slot));
    }
    const { cells, from } = this.watches.get(viewer) ?? this.begin(viewer);
    const x = point[0] - from[0];
    const y = point[1] - from[1];
    const z = point[2] - from[2];
    if (x * x + y * y + z * z < SLACK_BLOCKS * SLACK_BLOCKS) return;
    from.set(point);
    for (let index = cells.items.length - 1; index >= 0; index--) {
      const cell = cells.items[index];
      if (isWithin(cell.x, cell.y, cell.z, this.reach + LINGER_BLOCKS)) continue;
      cells.delete(cell);
      this.unwatch(viewer, cell);
    }
    this.watchAround(viewer, cells);
  }

  forget(viewer: Viewer): void {
    for (const cell of this.watches.get(viewer)?.cells.items ?? []) this.unwatch(viewer, cell);
    this.watches.delete(viewer);
  }

  private begin(viewer: Viewer): Watch {
    const watch = { cells: new CellMap<WatchedCell>(), from: new Float64Array(3).fill(Infinity) };
    this.watches.set(viewer, watch);
    return watch;
  }

  /** A player keeps its home until its next command, however the hull shrinks, and must always be sent itself. */
  private growRange(isAboard: boolean): void {
    for (let side = 0; side < 6; side++) {
      const bound = this.frame.bounds[side];
      const face = isAboard ? (side < 3 ? Math.min : Math.max)(bound, point[side % 3]) : bound;
      const cell = (face + (side < 3 ? -RIDER_BLOCKS : RIDER_BLOCKS)) >> 5;
      if (side < 3 ? cell >= this.range[side] : cell <= this.range[side]) continue;
      this.range[side] = cell;
      for (const { from } of this.watches.values()) from.fill(Infinity);
    }
  }

  private watchAround(viewer: Viewer, watched: CellMap<WatchedCell>): void {
    const { reach, cells, range, frame } = this;
    const low = (axis: number): number => Math.max(Math.floor(point[axis] - reach) >> 5, range[axis]) | 0;
    const high = (axis: number): number => Math.min(Math.floor(point[axis] + reach) >> 5, range[axis + 3]) | 0;
    for (let y = low(1), maxY = high(1); y <= maxY; y++) {
      for (let z = low(2), maxZ = high(2); z <= maxZ; z++) {
        for (let x = low(0), maxX = high(0); x <= maxX; x++) {
          if (!isWithin(x, y, z, reach) || watched.get(x, y, z) !== undefined) continue;
          const cell =
            cells.get(x, y, z) ??
            cells.add({ x, y, z, frame, viewers: [], joiners: [], shared: undefined, guarded: [] });
          cell.viewers.push(viewer);
          cell.joiners.push(viewer);
          watched.add(cell);
        }
      }
    }
  }

  private unwatch(viewer: Viewer, cell: WatchedCell): void {
    removeFrom(cell.viewers, viewer);
    removeFrom(cell.joiners, viewer);
    if (cell.viewers.length === 0) this.cells.delete(cell);
    this.stopped(viewer, cell);
  }
}

function isWithin(cellX: number, cellY: number, cellZ: number, blocks: number): boolean {
  const x = gap(point[0], 32 * cellX, 32 * cellX + 32);
  const y = gap(point[1], 32 * cellY, 32 * cellY + 32);
  const z = gap(point[2], 32 * cellZ, 32 * cellZ + 32);
  return x * x + y * y + z * z <= blocks * blocks;
}
