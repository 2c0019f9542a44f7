import { ABSENT, CellTable } from "../math/cell-table.ts";
import { withRoom } from "../math/grow.ts";
import type { Vec3 } from "../math/vector.ts";
import { type Airspace, type KIND, OBSTACLE } from "./airspace.ts";

/** A page is 8 × 8 × 8 nodes. It knows the 10 × 10 × 10 around them, as a word for each column. */
const enum PAGE {
  nodes = 512,
  columns = 100,
  /** A record holds the lowest node's x, y and z, what it holds, and the 27 pages around. */
  holds = 3,
  links = 4,
  stride = 32,
}

/** What is in a page and just around it. */
export const enum HOLDS {
  nothing,
  cubes,
  anything,
}

/** A column's word has ten bits for each kind of obstacle. */
const COLUMN_BITS = 10;
const PAGE_NODES = 2;

/**
 * The nodes of a flight search. The node x, y, z is the body in the middle of the cells from there up.
 * A node is named by its page times 512, plus its place within the page.
 */
export class FlightPages {
  count = 0;
  /** For each node and each end of the search: 1 more than its cost, or 0 if it has not been reached. */
  costs: Int32Array = new Int32Array(0);
  /** For each node and each end: the move that reached it, and flags. */
  marks: Uint8Array = new Uint8Array(0);
  private records: Int32Array = new Int32Array(0);
  /** How many cells the body takes, across and up. */
  private across = 1;
  private up = 1;
  private columns: Int32Array = new Int32Array(0);
  private index = new CellTable();
  private room = 0;
  private airspace!: Airspace;
  /** The lowest and highest nodes in bounds. */
  private readonly range = new Int32Array(6);

  reset(airspace: Airspace): this {
    this.airspace = airspace;
    this.across = Math.ceil(2 * airspace.body[3]);
    this.up = Math.ceil(airspace.body[4]);
    this.index = new CellTable();
    this.count = 0;
    for (let axis = 0; axis < 3; axis++) {
      this.range[axis] = Math.ceil(airspace.limits[axis] - this.offset(axis));
      this.range[axis + 3] = Math.floor(airspace.limits[axis + 3] - this.offset(axis));
    }
    return this;
  }

  /** From a node's coordinate to the body's feet. */
  offset(axis: number): number {
    return this.airspace.centring[axis];
  }

  nodeAt(x: number, y: number, z: number): number {
    return (this.pageAt(x >> 3, y >> 3, z >> 3) << 9) | ((z & 7) << 6) | ((x & 7) << 3) | (y & 7);
  }

  x(node: number): number {
    return this.records[(node >> 9) * PAGE.stride] + ((node >> 3) & 7);
  }

  y(node: number): number {
    return this.records[(node >> 9) * PAGE.stride + 1] + (node & 7);
  }

  z(node: number): number {
    return this.records[(node >> 9) * PAGE.stride + 2] + ((node >> 6) & 7);
  }

  feetAt(node: number): Vec3 {
    return [this.x(node) + this.offset(0), this.y(node) + this.offset(1), this.z(node) + this.offset(2)];
  }

  /** The node one step away. It may add a page, which replaces the arrays. */
  beside(node: number, stepX: number, stepY: number, stepZ: number): number {
    const x = ((node >> 3) & 7) + stepX;
    const y = (node & 7) + stepY;
    const z = ((node >> 6) & 7) + stepZ;
    const link = (node >> 9) * PAGE.stride + PAGE.links + 13 + 9 * (z >> 3) + 3 * (x >> 3) + (y >> 3);
    let page = this.records[link];
    if (page === ABSENT) {
      page = this.nodeAt(this.x(node) + stepX, this.y(node) + stepY, this.z(node) + stepZ) >> 9;
      this.records[link] = page;
    }
    return (page << 9) | ((z & 7) << 6) | ((x & 7) << 3) | (y & 7);
  }

  pageHolds(node: number): HOLDS {
    return this.records[(node >> 9) * PAGE.stride + PAGE.holds];
  }

  /** A bit for each of the 27 nodes around whose cells hold an obstacle of a kind. Out of bounds counts as cubes. */
  around(node: number, kind: KIND): number {
    const { columns } = this;
    const shift = (node & 7) + kind * COLUMN_BITS;
    let bits = 0;
    for (
      let z = 0, at = (node >> 9) * PAGE.columns + ((node >> 6) & 7) * 10 + ((node >> 3) & 7);
      z < 27;
      z += 9, at += 10
    ) {
      const three =
        ((columns[at] >> shift) & 7) |
        (((columns[at + 1] >> shift) & 7) << 3) |
        (((columns[at + 2] >> shift) & 7) << 6);
      bits |= three << z;
    }
    return bits;
  }

  private pageAt(x: number, y: number, z: number): number {
    const known = this.index.get(x, y, z);
    if (known !== ABSENT) return known;
    const page = this.count++;
    if (this.count > this.room) this.grow();
    const record = page * PAGE.stride;
    this.index.set(x, y, z, page);
    this.costs.fill(0, 2 * PAGE.nodes * page, 2 * PAGE.nodes * (page + 1));
    this.records.fill(ABSENT, record, record + PAGE.stride);
    this.records[record] = x << 3;
    this.records[record + 1] = y << 3;
    this.records[record + 2] = z << 3;
    this.records[record + PAGE.links + 13] = page;
    this.records[record + PAGE.holds] = this.survey(page, (x << 3) - 1, (y << 3) - 1, (z << 3) - 1);
    this.airspace.work += PAGE_NODES;
    return page;
  }

  private grow(): void {
    this.room = 2 * this.room + 8;
    this.costs = withRoom(this.costs, 2 * PAGE.nodes * this.room);
    this.marks = withRoom(this.marks, 2 * PAGE.nodes * this.room);
    this.records = withRoom(this.records, PAGE.stride * this.room);
    this.columns = withRoom(this.columns, PAGE.columns * this.room);
  }

  /** Fills in the columns that start at this node. */
  private survey(page: number, left: number, bottom: number, back: number): HOLDS {
    const { airspace, columns, across, up, range } = this;
    const { cells } = airspace;
    const first = page * PAGE.columns;
    cells[0] = Math.max(left, range[0]);
    cells[1] = Math.max(bottom, range[1]);
    cells[2] = Math.max(back, range[2]);
    cells[3] = Math.min(left + 9, range[3]);
    cells[4] = Math.min(bottom + 9, range[4]);
    cells[5] = Math.min(back + 9, range[5]);
    const isInside = cells[3] - cells[0] + cells[4] - cells[1] + cells[5] - cells[2] === 27;
    columns.fill(isInside ? 0 : 1023, first, first + PAGE.columns);
    const outside = 1023 & ~span(cells[1] - bottom, cells[4] - bottom);
    for (let z = cells[2] - back; !isInside && z <= cells[5] - back; z++)
      for (let x = cells[0] - left; x <= cells[3] - left; x++) columns[first + 10 * z + x] = outside;
    cells[3] += across - 1;
    cells[4] += up - 1;
    cells[5] += across - 1;
    airspace.gather();

    const { obstacles, end } = airspace;
    let seen = 0;
    for (let at = 0; at < end; at += OBSTACLE.stride) {
      const heights = span(Math.floor(obstacles[at + 1]) - up + 1 - bottom, Math.ceil(obstacles[at + 4]) - 1 - bottom);
      const bits = heights << (obstacles[at + OBSTACLE.kind] * COLUMN_BITS);
      const minX = Math.max(Math.floor(obstacles[at]) - across + 1 - left, 0) | 0;
      const minZ = Math.max(Math.floor(obstacles[at + 2]) - across + 1 - back, 0) | 0;
      const maxX = Math.min(Math.ceil(obstacles[at + 3]) - 1 - left, 9) | 0;
      const maxZ = Math.min(Math.ceil(obstacles[at + 5]) - 1 - back, 9) | 0;
      for (let z = minZ; z <= maxZ; z++) for (let x = minX; x <= maxX; x++) columns[first + 10 * z + x] |= bits;
      airspace.work += (((maxZ - minZ) * (maxX - minX)) >> 3) / 64;
      seen |= bits;
    }
    if (seen >> COLUMN_BITS !== 0) return HOLDS.anything;
    return isInside && seen === 0 ? HOLDS.nothing : HOLDS.cubes;
  }
}

/** The bits of a column from `low` to `high`, as far as it has them. */
function span(low: number, high: number): number {
  return high < 0 || low > 9 ? 0 : (1023 >> (9 - Math.min(high, 9))) & (-1 << Math.max(low, 0));
}
