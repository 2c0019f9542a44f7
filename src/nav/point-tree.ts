import { withRoom } from "../math/grow.ts";
import { gap, type ReadonlyVec3 } from "../math/vector.ts";
import { checkVec3 } from "../schema/checks.ts";

export interface TreePoint {
  readonly at: ReadonlyVec3;
  readonly parent: TreePoint | undefined;
}

/** A node is the tight box around its points, then these. */
const enum NODE {
  high = 3,
  split = 6,
  /** `LEAF`, or the axis that it splits. */
  axis = 7,
  count = 8,
  /** Where a leaf's bucket starts, or a branch's two children. */
  below = 9,
  stride = 10,
}

/** A bucket's entry is x, y, z and the number of the point. */
const enum BUCKET {
  entry = 4,
  points = 16,
  stride = 64,
}

const LEAF = -1;
/** A branch with more than this share of its points on one side is built again, as points along a line would cause. */
const MAX_SHARE = 0.8;
const LEAST_REBUILT = 96;
/** Squared distances stay finite. */
const MAX_COORDINATE = 1e150;

/** Points in space that each keep a parent, in a k-d tree that stays balanced as they are added. */
export class PointTree {
  readonly #points: TreePoint[] = [];
  #nodes: Float64Array = new Float64Array(NODE.stride);
  #nodesEnd: number = NODE.stride;
  #buckets: Float64Array = new Float64Array(0);
  #bucketsEnd = 0;
  readonly #freePairs: number[] = [];
  readonly #freeBuckets: number[] = [];
  /** The entries of a part that is being built. */
  #loose: Float64Array = new Float64Array(0);
  /** Pairs of a node that a query has yet to visit and the squared distance to its split. */
  readonly #pending: number[] = [];

  constructor() {
    this.#build(0, 0, 0);
  }

  /** In the order that they were added. */
  get points(): readonly TreePoint[] {
    return this.#points;
  }

  add(at: ReadonlyVec3, parent?: TreePoint): TreePoint {
    checkVec3(at, "PointTree.add", MAX_COORDINATE);
    const point: TreePoint = { at: [at[0], at[1], at[2]], parent };
    const nodes = this.#nodes;
    let node = 0;
    for (;;) {
      const axis = nodes[node + NODE.axis] | 0;
      const count = nodes[node + NODE.count];
      if (axis === LEAF) break;
      const child = (nodes[node + NODE.below] | 0) + NODE.stride * +(at[axis] >= nodes[node + NODE.split]);
      if (count >= LEAST_REBUILT && nodes[child + NODE.count] > MAX_SHARE * count) break;
      include(nodes, node, at, 0);
      node = child;
    }
    const count = nodes[node + NODE.count] | 0;
    if (count < BUCKET.points && nodes[node + NODE.axis] === LEAF) {
      include(nodes, node, at, 0);
      this.#enter(this.#buckets, (nodes[node + NODE.below] | 0) + count * BUCKET.entry, at);
    } else {
      this.#loose = withRoom(this.#loose, (count + 1) * BUCKET.entry);
      const end = this.#loosen(node, 0);
      this.#enter(this.#loose, end, at);
      this.#build(node, 0, end + BUCKET.entry);
    }
    this.#points.push(point);
    return point;
  }

  /** Undefined only while the tree is empty. */
  nearest(to: ReadonlyVec3): TreePoint | undefined {
    checkVec3(to, "PointTree.nearest", MAX_COORDINATE);
    const nodes = this.#nodes;
    const buckets = this.#buckets;
    const pending = this.#pending;
    const x = to[0];
    const y = to[1];
    const z = to[2];
    let least = Infinity;
    let found = 0;
    pending[0] = pending[1] = 0;
    for (let top = 2; top > 0; ) {
      top -= 2;
      let node = pending[top] | 0;
      if (pending[top + 1] >= least || squaredGap(nodes, node, x, y, z) >= least) continue;
      for (let axis = nodes[node + NODE.axis] | 0; axis !== LEAF; axis = nodes[node + NODE.axis] | 0) {
        const beyond = to[axis] - nodes[node + NODE.split];
        const side = NODE.stride * +(beyond >= 0);
        const pair = nodes[node + NODE.below] | 0;
        pending[top++] = pair + NODE.stride - side;
        pending[top++] = beyond * beyond;
        node = pair + side;
      }
      const first = nodes[node + NODE.below] | 0;
      for (let at = first, end = first + (nodes[node + NODE.count] | 0) * BUCKET.entry; at < end; at += BUCKET.entry) {
        const awayX = buckets[at] - x;
        const awayY = buckets[at + 1] - y;
        const awayZ = buckets[at + 2] - z;
        const squared = awayX * awayX + awayY * awayY + awayZ * awayZ;
        if (squared >= least) continue;
        least = squared;
        found = at;
      }
    }
    return this.#points[buckets[found + 3] | 0];
  }

  /** The places from a point's root to the point. */
  routeTo(point: TreePoint): ReadonlyVec3[] {
    const route: ReadonlyVec3[] = [];
    for (let step: TreePoint | undefined = point; step; step = step.parent) route.push(step.at);
    return route.reverse();
  }

  #enter(entries: Float64Array, at: number, place: ReadonlyVec3): void {
    entries[at] = place[0];
    entries[at + 1] = place[1];
    entries[at + 2] = place[2];
    entries[at + 3] = this.#points.length;
  }

  /** Moves the entries under a node to `loose` from `start`, frees all that is under it, and returns where they end. */
  #loosen(node: number, start: number): number {
    const below = this.#nodes[node + NODE.below] | 0;
    if (this.#nodes[node + NODE.axis] !== LEAF) {
      this.#freePairs.push(below);
      return this.#loosen(below + NODE.stride, this.#loosen(below, start));
    }
    const length = (this.#nodes[node + NODE.count] | 0) * BUCKET.entry;
    this.#freeBuckets.push(below);
    copy(this.#buckets, below, this.#loose, start, length);
    return start + length;
  }

  #build(node: number, start: number, end: number): void {
    const nodes = this.#nodes;
    const loose = this.#loose;
    for (let axis = 0; axis < 3; axis++) {
      nodes[node + axis] = Infinity;
      nodes[node + axis + NODE.high] = -Infinity;
    }
    nodes[node + NODE.count] = 0;
    for (let at = start; at < end; at += BUCKET.entry) include(nodes, node, loose, at);
    if (end - start <= BUCKET.stride) {
      const bucket = this.#takeBucket();
      nodes[node + NODE.axis] = LEAF;
      nodes[node + NODE.below] = bucket;
      copy(loose, start, this.#buckets, bucket, end - start);
      return;
    }
    let axis = 0;
    for (let other = 1; other < 3; other++) if (extent(nodes, node, other) > extent(nodes, node, axis)) axis = other;
    const middle = start + ((end - start) >> 3) * BUCKET.entry;
    select(loose, axis, start, middle, end - BUCKET.entry);
    const pair = this.#takePair();
    this.#nodes[node + NODE.axis] = axis;
    this.#nodes[node + NODE.split] = loose[middle + axis];
    this.#nodes[node + NODE.below] = pair;
    this.#build(pair, start, middle);
    this.#build(pair + NODE.stride, middle, end);
  }

  #takePair(): number {
    const free = this.#freePairs.pop();
    if (free !== undefined) return free;
    this.#nodesEnd += 2 * NODE.stride;
    if (this.#nodesEnd > this.#nodes.length) this.#nodes = withRoom(this.#nodes, 2 * this.#nodesEnd);
    return this.#nodesEnd - 2 * NODE.stride;
  }

  #takeBucket(): number {
    const free = this.#freeBuckets.pop();
    if (free !== undefined) return free;
    this.#bucketsEnd += BUCKET.stride;
    if (this.#bucketsEnd > this.#buckets.length) this.#buckets = withRoom(this.#buckets, 2 * this.#bucketsEnd);
    return this.#bucketsEnd - BUCKET.stride;
  }
}

function copy(source: Float64Array, from: number, target: Float64Array, to: number, length: number): void {
  for (let at = 0; at < length; at++) target[to + at] = source[from + at];
}

function extent(nodes: Float64Array, node: number, axis: number): number {
  return nodes[node + axis + NODE.high] - nodes[node + axis];
}

function include(nodes: Float64Array, node: number, numbers: ArrayLike<number>, at: number): void {
  nodes[node + NODE.count]++;
  for (let axis = 0; axis < 3; axis++) {
    const part = numbers[at + axis];
    if (part < nodes[node + axis]) nodes[node + axis] = part;
    if (part > nodes[node + axis + NODE.high]) nodes[node + axis + NODE.high] = part;
  }
}

function squaredGap(nodes: Float64Array, node: number, x: number, y: number, z: number): number {
  const gapX = gap(x, nodes[node], nodes[node + 3]);
  const gapY = gap(y, nodes[node + 1], nodes[node + 4]);
  const gapZ = gap(z, nodes[node + 2], nodes[node + 5]);
  return gapX * gapX + gapY * gapY + gapZ * gapZ;
}

/** Orders the entries from `first` to `last` so far that none before `wanted` is greater, and none after it less. */
function select(entries: Float64Array, axis: number, first: number, wanted: number, last: number): void {
  for (let low = first, high = last; low < high; ) {
    const pivot = entries[wanted + axis];
    let left = low;
    let right = high;
    while (left <= right) {
      while (entries[left + axis] < pivot) left += BUCKET.entry;
      while (entries[right + axis] > pivot) right -= BUCKET.entry;
      if (left > right) break;
      for (let part = 0; part < BUCKET.entry; part++) {
        const kept = entries[left + part];
        entries[left + part] = entries[right + part];
        entries[right + part] = kept;
      }
      left += BUCKET.entry;
      right -= BUCKET.entry;
    }
    if (right < wanted) low = left;
    if (wanted < left) high = right;
  }
}
