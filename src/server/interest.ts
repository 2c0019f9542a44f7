import { CellMap, type Located } from "../math/cell-map.ts";
import { gap } from "../math/vector.ts";
import { PLACE, type Space } from "../space/space.ts";
import type { Stream } from "./stream.ts";
import type { Viewer } from "./viewer.ts";

/** A viewer's cells are chosen again after it has moved this far, and chosen with this much to spare. */
const SLACK_BLOCKS = 2;
/** A cell is kept until it is this much further than where it was taken up, so pacing costs no keyframes. */
const LINGER_BLOCKS = 3;

/** A chunk-sized cell of space that at least one viewer is near. */
export interface WatchedCell extends Located {
  readonly viewers: Viewer[];
  /** Viewers that do not hold the shared stream yet. They wait here for as long as it is empty. */
  readonly joiners: Viewer[];
  shared: Stream | undefined;
  readonly guarded: Stream[];
}

export function removeFrom<Item>(list: Item[], item: Item): void {
  const index = list.indexOf(item);
  if (index < 0) return;
  list[index] = list[list.length - 1];
  list.pop();
}

/** Which viewers are near which cells. */
export class Interest {
  readonly cells = new CellMap<WatchedCell>();
  private readonly space: Space;
  private readonly reach: number;
  private readonly stopped: (viewer: Viewer, cell: WatchedCell) => void;

  /** `stopped` is told when a viewer has stopped watching a cell. */
  constructor(space: Space, viewBlocks: number, stopped: (viewer: Viewer, cell: WatchedCell) => void) {
    this.space = space;
    this.reach = viewBlocks + SLACK_BLOCKS;
    this.stopped = stopped;
  }

  follow(viewer: Viewer): void {
    const { places } = this.space;
    const { watchedFrom: from, watched } = viewer;
    const row = viewer.player.slot * PLACE.stride;
    const x = places[row] - from[0];
    const y = places[row + 1] - from[1];
    const z = places[row + 2] - from[2];
    if (x * x + y * y + z * z < SLACK_BLOCKS * SLACK_BLOCKS && watched.length > 0) return;
    for (let axis = 0; axis < 3; axis++) from[axis] = places[row + axis];
    for (let index = watched.length - 1; index >= 0; index--) {
      const cell = watched[index];
      if (!isWithin(from, cell.x, cell.y, cell.z, this.reach + LINGER_BLOCKS)) this.unwatch(viewer, index);
    }
    this.watchAround(viewer);
  }

  forget(viewer: Viewer): void {
    while (viewer.watched.length > 0) this.unwatch(viewer, viewer.watched.length - 1);
  }

  private watchAround(viewer: Viewer): void {
    const { reach, cells } = this;
    const from = viewer.watchedFrom;
    const low = (axis: number): number => Math.floor(from[axis] - reach) >> 5;
    const high = (axis: number): number => Math.floor(from[axis] + reach) >> 5;
    for (let y = low(1); y <= high(1); y++) {
      for (let z = low(2); z <= high(2); z++) {
        for (let x = low(0); x <= high(0); x++) {
          if (!isWithin(from, x, y, z, reach) || viewer.watchedSet.get(x, y, z) >= 0) continue;
          const cell =
            cells.get(x, y, z) ?? cells.add({ x, y, z, viewers: [], joiners: [], shared: undefined, guarded: [] });
          cell.viewers.push(viewer);
          cell.joiners.push(viewer);
          viewer.watched.push(cell);
          viewer.watchedSet.set(x, y, z, 0);
        }
      }
    }
  }

  private unwatch(viewer: Viewer, index: number): void {
    const { watched } = viewer;
    const cell = watched[index];
    watched[index] = watched[watched.length - 1];
    watched.pop();
    viewer.watchedSet.delete(cell.x, cell.y, cell.z);
    removeFrom(cell.viewers, viewer);
    removeFrom(cell.joiners, viewer);
    if (cell.viewers.length === 0) this.cells.delete(cell);
    this.stopped(viewer, cell);
  }
}

function isWithin(from: Float64Array, cellX: number, cellY: number, cellZ: number, blocks: number): boolean {
  const x = gap(from[0], 32 * cellX, 32 * cellX + 32);
  const y = gap(from[1], 32 * cellY, 32 * cellY + 32);
  const z = gap(from[2], 32 * cellZ, 32 * cellZ + 32);
  return x * x + y * y + z * z <= blocks * blocks;
}
