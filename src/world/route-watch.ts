import { CellMap, type Located } from "../math/cell-map.ts";
import { type Box, clamp, type ReadonlyVec3 } from "../math/vector.ts";
import type { Frame } from "../space/frame.ts";
import { CHUNK_CELLS, type Chunk } from "../voxel/chunk.ts";
import { cellAt, cornersOf, type Edit } from "../voxel/edit.ts";
import type { Follower } from "./follower.ts";
import { POINT } from "./journey.ts";
import type { Tables } from "./tables.ts";

/** How far beyond its box a body's way depends on the blocks: its floor and its jumps, and the slopes along a line. */
const REACH_BLOCKS: ReadonlyVec3 = [0.25, 2, 0.25];

interface Watchers extends Located {
  readonly frame: Frame;
  readonly followers: readonly Follower[];
}

/** Has followers plan again when blocks on their routes change. It tells them at once, so it has nothing to save. */
export class RouteWatch {
  private readonly tables: Tables;
  /** Those whose routes cross each chunk that has been edited, valid for one `revision` of the routes. */
  private byChunk = new CellMap<Watchers>();
  private revision = 0;

  constructor(tables: Tables) {
    this.tables = tables;
    tables.observers.push({ editing: (frame, chunk, edit) => this.notice(frame, chunk, edit) });
  }

  private notice(frame: Frame, chunk: Chunk, edit: Edit): void {
    const { followers, journal, tick } = this.tables;
    if (journal.isUndoing || followers.active.length === 0) return;
    const [low, high] = cornersOf(edit);
    const cells = { min: cellAt(chunk, low), max: cellAt(chunk, high) };
    for (const follower of this.watchersOf(frame, chunk)) {
      if (!follower.journey.mustPlan && this.crosses(follower, cells, follower.journey.next))
        followers.change(follower, { mustPlan: true, planTick: tick, best: -1 });
    }
  }

  private watchersOf(frame: Frame, chunk: Chunk): readonly Follower[] {
    const { active, revision } = this.tables.followers;
    if (revision !== this.revision) this.byChunk = new CellMap();
    this.revision = revision;
    const known = this.byChunk.at(chunk);
    if (known?.frame === frame) return known.followers;
    const cells = { min: cellAt(chunk, 0), max: cellAt(chunk, CHUNK_CELLS - 1) };
    const followers = active.filter((each) => each.journey.frame === frame.id && this.crosses(each, cells, 1));
    return this.byChunk.add({ x: chunk.x, y: chunk.y, z: chunk.z, frame, followers }).followers;
  }

  /** Whether any leg, from the one that ends at waypoint `first`, passes by a box of cells. */
  private crosses({ slot, journey: { points } }: Follower, { min, max }: Box, first: number): boolean {
    const half = this.tables.space.halfOf(slot);
    const height = this.tables.space.heightOf(slot);
    for (let at = Math.max(first, 1) * POINT.stride; at < points.length; at += POINT.stride) {
      let enter = 0;
      let leave = 1;
      for (let axis = 0; axis < 3 && enter < leave; axis++) {
        const from = points[at - POINT.stride + axis];
        const travel = points[at + axis] - from || Number.MIN_VALUE;
        const near = (min[axis] - REACH_BLOCKS[axis] - (axis === 1 ? height : half) - from) / travel;
        const far = (max[axis] + 1 + REACH_BLOCKS[axis] + (axis === 1 ? 0 : half) - from) / travel;
        enter = clamp(Math.min(near, far), enter, 1);
        leave = clamp(Math.max(near, far), 0, leave);
      }
      if (enter < leave) return true;
    }
    return false;
  }
}
