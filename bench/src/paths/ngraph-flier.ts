import type { Vec3 } from "keelstone";
import type { Graph, Node } from "ngraph.graph";
import { nba } from "ngraph.path";
import type { Scenario, VoxelMap } from "./voxel-map.ts";

/** Of equally short ways it then follows one, and does not spread over them all. */
const TIE_BREAK = 1 + 1e-10;
const SQRT3 = Math.sqrt(3);
const NODES_BETWEEN_CLOCKS = 1024;
const AROUND = Array.from(
  { length: 27 },
  (_, at): Vec3 => [(at % 3) - 1, (Math.floor(at / 3) % 3) - 1, Math.floor(at / 9) - 1],
);
/** For each move, a bit for each cell of the box that it spans. */
const SPANS = Int32Array.from(AROUND, (move) =>
  AROUND.reduce((bits, cell, at) => bits | (+cell.every((part, axis) => part === 0 || part === move[axis]) << at), 0),
);
const LINKS = AROUND.map((move) => ({ data: Math.hypot(...move) }));

interface Cell {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

class OutOfTime {}

function octile(a: Cell, b: Cell): number {
  const x = Math.abs(a.x - b.x);
  const y = Math.abs(a.y - b.y);
  const z = Math.abs(a.z - b.z);
  const most = Math.max(x, y, z);
  const least = Math.min(x, y, z);
  const middle = x + y + z - most - least;
  return most - middle + Math.SQRT2 * (middle - least) + SQRT3 * least;
}

/**
 * The two calls that ngraph.path makes of a graph, answered from a byte for each cell. A stored ngraph.graph of even
 * the smallest public map would have 18 million links.
 */
class VoxelGraph {
  deadlineMs = Infinity;
  private readonly solid: Uint8Array;
  private readonly row: number;
  private readonly layer: number;
  private readonly offsets: Int32Array;
  private expanded = 0;

  constructor({ size, solid }: VoxelMap) {
    this.row = size[0] + 2;
    this.layer = this.row * (size[1] + 2);
    this.offsets = Int32Array.from(AROUND, ([x, y, z]) => x + y * this.row + z * this.layer);
    this.solid = new Uint8Array(this.layer * (size[2] + 2)).fill(1);
    for (let z = 0; z < size[2]; z++)
      for (let y = 0; y < size[1]; y++) this.solid.fill(0, this.idOf([0, y, z]), this.idOf([size[0], y, z]));
    for (const cell of solid) this.solid[this.idOf(cell)] = 1;
  }

  idOf([x, y, z]: Vec3): number {
    return x + 1 + (y + 1) * this.row + (z + 1) * this.layer;
  }

  getNode(id: number): Cell {
    return { id, x: id % this.row, y: ((id % this.layer) / this.row) | 0, z: (id / this.layer) | 0 };
  }

  forEachLinkedNode(id: number, visit: (cell: Cell, link: object) => void): void {
    if (++this.expanded % NODES_BETWEEN_CLOCKS === 0 && performance.now() > this.deadlineMs) throw new OutOfTime();
    const { solid, offsets } = this;
    const { x, y, z } = this.getNode(id);
    let blocked = 0;
    for (let at = 0; at < 27; at++) blocked |= solid[id + offsets[at]] << at;
    for (let at = 0; at < 27; at++) {
      if (offsets[at] === 0 || (SPANS[at] & blocked) !== 0) continue;
      const move = AROUND[at];
      visit({ id: id + offsets[at], x: x + move[0], y: y + move[1], z: z + move[2] }, LINKS[at]);
    }
  }
}

/** Returns what gives the length of a shortest flight, Infinity if there is none, or undefined past a deadline. */
export function createPeerFlier(map: VoxelMap): (scenario: Scenario, deadlineMs: number) => number | undefined {
  const graph = new VoxelGraph(map);
  const cellOf = (node: Node): Cell => node as unknown as Cell;
  const finder = nba(graph as unknown as Graph<unknown, number>, {
    heuristic: (a, b) => TIE_BREAK * octile(cellOf(a), cellOf(b)),
    distance: (_from, _to, link) => link.data,
  });
  return ({ from, to }, deadlineMs) => {
    // Its two ends never meet when they are one node.
    if (graph.idOf(from) === graph.idOf(to)) return 0;
    graph.deadlineMs = deadlineMs;
    try {
      const cells = finder.find(graph.idOf(from), graph.idOf(to)).map(cellOf);
      return cells.length === 0 ? Infinity : cells.slice(1).reduce((sum, cell, at) => sum + octile(cells[at], cell), 0);
    } catch (error) {
      if (error instanceof OutOfTime) return undefined;
      throw error;
    }
  };
}
