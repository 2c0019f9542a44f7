import { ABSENT, CellTable } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import { SHAPE_STEPS_PER_BLOCK } from "../math/lattice.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { OpenList } from "./open-list.ts";
import type { Gait, Waypoint } from "./search.ts";

/** A node is named by where its row starts. */
export const enum NODE {
  x = 0,
  y = 1,
  z = 2,
  cost = 3,
  parent = 4,
  hold = 5,
  isClosed = 6,
  stride = 7,
}

/** The places that a walking search has reached, and how. */
export class WalkNodes {
  rows: Float64Array = new Float64Array(0);
  readonly gaits: Gait[] = [];
  readonly open = new OpenList();
  private end = 0;
  private table = new CellTable();

  clear(): this {
    this.end = 0;
    this.open.clear();
    this.table = new CellTable();
    return this;
  }

  /** A node that `at` cannot find, for a place that is not on the search's lattice. */
  add([x, y, z]: ReadonlyVec3): number {
    const node = this.end;
    this.end += NODE.stride;
    if (this.end > this.rows.length) this.rows = withRoom(this.rows, 2 * this.end);
    const { rows } = this;
    rows[node + NODE.x] = x;
    rows[node + NODE.y] = y;
    rows[node + NODE.z] = z;
    rows[node + NODE.cost] = Infinity;
    rows[node + NODE.parent] = ABSENT;
    rows[node + NODE.isClosed] = 0;
    this.gaits[node / NODE.stride] = "walk";
    return node;
  }

  /** The node at a place on the lattice, which is added if it is new. Heights are told apart over 2²¹ blocks. */
  at(place: ReadonlyVec3): number {
    const x = Math.floor(place[0]) | 0;
    const y = Math.floor(place[1] * SHAPE_STEPS_PER_BLOCK) | 0;
    const z = Math.floor(place[2]) | 0;
    const found = this.table.get(x, y, z);
    if (found !== ABSENT) return found;
    this.table.set(x, y, z, this.end);
    return this.add(place);
  }

  placeOf(node: number): Vec3 {
    return [this.rows[node + NODE.x], this.rows[node + NODE.y], this.rows[node + NODE.z]];
  }

  /** Every node from the start to this one. */
  wayTo(last: number): Waypoint[] {
    const points: Waypoint[] = [];
    for (let node = last; node !== ABSENT; node = this.rows[node + NODE.parent])
      points.push({ at: this.placeOf(node), by: this.gaits[node / NODE.stride] });
    return points.reverse();
  }
}
