import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import type { Grid } from "../voxel/grid.ts";
import { lowestBit } from "../voxel/occupancy.ts";
import { Airspace, KIND } from "./airspace.ts";
import { ANY_WAY, COST, MOVE_COSTS, MOVE_SPANS, MOVES, movesFrom } from "./flight-moves.ts";
import { FlightPages, HOLDS } from "./flight-pages.ts";
import { flightThrough } from "./flight-path.ts";
import { firstContact, roomAt } from "./flight-sweep.ts";
import { OpenList } from "./open-list.ts";
import { IMPOSSIBLE, type Path, type Question, type Search, type Workspace } from "./search.ts";

const enum END {
  start,
  goal,
}

/** A node's mark is the move that reached it, and this once it has been expanded. */
const CLOSED = 32;
const NONE = -1;
/** About 120,000 blocks. */
const MAX_COST = 2_000_000_000;
/** About 180 MB. */
const MAX_PAGES = 32_768;
/** The longest that a way on the grid can be, for each block of a straight line. */
const MAX_STRETCH = 1.129;
/** What expanding a node costs, and each move from it, in nodes. */
const WORK = { expansion: 1 / 8, move: 1 / 32 } as const;
const LEADER_TURNS = 8;
const STEPS_X = Int8Array.from(MOVES, ([x]) => x);
const STEPS_Y = Int8Array.from(MOVES, ([, y]) => y);
const STEPS_Z = Int8Array.from(MOVES, ([, , z]) => z);
const CORNERS = Array.from({ length: 8 }, (_, bits): Vec3 => [bits & 1, (bits >> 1) & 1, bits >> 2]);

class OpenLists {
  readonly ofEnds = [new OpenList(), new OpenList()];
}

/** The cost of the shortest way through open space. */
function estimate(offsetX: number, offsetY: number, offsetZ: number): number {
  const x = Math.abs(offsetX);
  const y = Math.abs(offsetY);
  const z = Math.abs(offsetZ);
  const most = Math.max(x, y, z);
  const least = Math.min(x, y, z);
  const middle = x + y + z - most - least;
  return COST.straight * (most - middle) + COST.diagonal * (middle - least) + COST.corner * least;
}

/**
 * The shortest flight on a grid of 26 neighbours. A move needs all of the box that it spans to be free.
 *
 * It runs A* from both ends, or from the start alone if the goal is not one node. Either end's least key is a bound on
 * the answer. An end in a pocket proves that bound in a few nodes, where the other would fill the open space outside.
 */
export class GridFlight implements Search {
  private readonly question: Question;
  private readonly airspace: Airspace;
  private readonly pages: FlightPages;
  private readonly open: readonly OpenList[];
  /** The coordinates of the node at each end. */
  private readonly ends = new Int32Array(6);
  private goal = NONE;
  private hasBegun = false;
  private isTwoWay = false;
  private slack = 0;
  private readonly expanded = [1, 1];
  /** Whether each end has left out a move for a reason other than an obstacle. */
  private readonly isUnsure = [false, false];
  private bestCost = Infinity;
  private meeting = NONE;
  private nearest = NONE;
  private nearestCost = Infinity;

  constructor(grid: Grid, question: Question, workspace: Workspace) {
    this.question = question;
    this.airspace = workspace.get(Airspace).reset(grid, question);
    this.pages = workspace.get(FlightPages).reset(this.airspace);
    this.open = workspace.get(OpenLists).ofEnds;
    for (const list of this.open) list.clear();
  }

  get nodes(): number {
    return Math.floor(this.airspace.work);
  }

  runTo(limit: number): Path | undefined {
    const { airspace, pages } = this;
    const [forward, backward] = this.open;
    const early = this.hasBegun ? undefined : this.begin();
    if (early) return early;
    while (airspace.work < limit) {
      const forwardKey = forward.leastKey;
      const backwardKey = backward.size > 0 ? backward.leastKey : 0;
      if (this.meeting !== NONE && this.bestCost <= Math.max(forwardKey, backwardKey)) return this.giveUp();
      if (forward.size === 0) return this.isUnsure[END.start] ? this.giveUp() : IMPOSSIBLE;
      if (this.isTwoWay && backward.size === 0) {
        if (this.meeting !== NONE) return this.giveUp();
        if (!this.isUnsure[END.goal]) return IMPOSSIBLE;
      }
      if (pages.count > MAX_PAGES) return this.giveUp();
      this.expand(backward.size > 0 && this.isGoalsTurn(forwardKey, backwardKey) ? END.goal : END.start);
    }
    return undefined;
  }

  /** A way that is whole counts as found, even if there was no time to show that it is the shortest. */
  giveUp(): Path {
    const { from, to } = this.question;
    if (this.meeting === NONE)
      return flightThrough("partial", [from, ...this.trace(this.nearest, END.start).reverse()]);
    const rest = this.isTwoWay ? this.trace(this.meeting, END.goal) : [];
    const last = this.isTwoWay || this.meeting === this.goal ? [to] : [];
    return flightThrough("found", [from, ...this.trace(this.meeting, END.start).reverse(), ...rest, ...last]);
  }

  hasRead(x: number, y: number, z: number): boolean {
    return this.airspace.hasRead(x, y, z);
  }

  private begin(): Path | undefined {
    const { airspace, pages, ends } = this;
    const { from, to, within } = this.question;
    this.hasBegun = true;
    airspace.work += 4;
    const room = roomAt(airspace, from);
    if (room !== "free") return room === "blocked" ? IMPOSSIBLE : this.giveUp();
    if (distance(from, to) <= within) return flightThrough("found", [from]);
    const start = this.entryAt(from);
    if (start === NONE) return airspace.metUnknown ? this.giveUp() : IMPOSSIBLE;
    airspace.metUnknown = false;
    const goalRoom = roomAt(airspace, to);
    if (goalRoom === "free") this.goal = this.entryAt(to);
    if (this.goal === NONE && within === 0 && goalRoom !== "unknown" && !airspace.metUnknown) return IMPOSSIBLE;

    const aim = this.goal === NONE ? to : pages.feetAt(this.goal);
    ends.set([pages.x(start), pages.y(start), pages.z(start)]);
    for (let axis = 0; axis < 3; axis++) ends[axis + 3] = Math.round(aim[axis] - pages.offset(axis));
    const offCentre = distance(to, [ends[3] + pages.offset(0), ends[4] + pages.offset(1), ends[5] + pages.offset(2)]);
    this.slack = within === 0 ? 0 : Math.ceil((within + offCentre) * MAX_STRETCH * COST.straight);
    this.isTwoWay = this.goal !== NONE && within === 0;
    this.reach(END.start, start, 1, ANY_WAY, ends[0], ends[1], ends[2]);
    if (this.isTwoWay) this.reach(END.goal, this.goal, 1, ANY_WAY, ends[3], ends[4], ends[5]);
    return undefined;
  }

  /** The nearest of the nodes around a place that the body can fly straight to. */
  private entryAt(at: ReadonlyVec3): number {
    const { airspace, pages } = this;
    const low = at.map((part, axis) => Math.floor(part - pages.offset(axis)) + pages.offset(axis));
    const isNode = at.every((part, axis) => part === low[axis]);
    const places = isNode ? [at] : CORNERS.map(([x, y, z]): Vec3 => [low[0] + x, low[1] + y, low[2] + z]);
    const place = places
      .sort((a, b) => distance(a, at) - distance(b, at))
      .find((each) => {
        if (!airspace.isInBounds(each)) return false;
        airspace.gatherAround(at, each);
        return firstContact(airspace, at, each) === 1;
      });
    return place
      ? pages.nodeAt(place[0] - pages.offset(0), place[1] - pages.offset(1), place[2] - pages.offset(2))
      : NONE;
  }

  /** The end with the higher bound is the nearer to ending the search, and gets most of the turns. */
  private isGoalsTurn(forwardKey: number, backwardKey: number): boolean {
    const { expanded } = this;
    const favour = this.question.weight === 1 ? LEADER_TURNS : 1;
    const forward = expanded[END.start];
    const backward = expanded[END.goal];
    return backward * (forwardKey > backwardKey ? favour : 1) < forward * (backwardKey > forwardKey ? favour : 1);
  }

  private expand(end: END): void {
    const { pages } = this;
    const node = this.open[end].pop();
    const mark = pages.marks[2 * node + end];
    let work = WORK.expansion;
    this.expanded[end]++;
    if (mark < CLOSED) {
      pages.marks[2 * node + end] = mark | CLOSED;
      const cost = pages.costs[2 * node + end];
      const x = pages.x(node);
      const y = pages.y(node);
      const z = pages.z(node);
      // Pruning holds only where nodes are expanded at their least cost.
      let moves = this.movesAt(end, node, this.question.weight === 1 ? mark : ANY_WAY);
      if (cost > MAX_COST) {
        moves = 0;
        this.isUnsure[end] = true;
      }
      for (; moves !== 0; moves &= moves - 1) {
        const move = lowestBit(moves);
        const next = pages.beside(node, STEPS_X[move], STEPS_Y[move], STEPS_Z[move]);
        const known = pages.costs[2 * next + end];
        const nextCost = cost + MOVE_COSTS[move];
        work += WORK.move;
        if (known === 0 || (nextCost < known && pages.marks[2 * next + end] < CLOSED))
          this.reach(end, next, nextCost, move, x + STEPS_X[move], y + STEPS_Y[move], z + STEPS_Z[move]);
      }
    }
    this.airspace.work += work;
  }

  private movesAt(end: END, node: number, arrival: number): number {
    const { pages } = this;
    const holds = pages.pageHolds(node);
    const cubes = holds === HOLDS.nothing ? 0 : pages.around(node, KIND.cubes);
    return holds === HOLDS.anything ? this.roughMovesAt(end, node, arrival, cubes) : movesFrom(cubes, arrival);
  }

  /** Beside a shaped block, free nodes do not make a free move, so each is tried and none is pruned. */
  private roughMovesAt(end: END, node: number, arrival: number, cubes: number): number {
    const { pages, airspace } = this;
    const unknown = pages.around(node, KIND.unknown);
    const shapes = pages.around(node, KIND.shape);
    if (unknown !== 0) this.isUnsure[end] = true;
    if (shapes === 0) return movesFrom(cubes | unknown, arrival);
    const [x, y, z] = pages.feetAt(node);
    airspace.gatherAround([x - 1, y - 1, z - 1], [x + 1, y + 1, z + 1]);
    let moves = movesFrom(cubes | unknown, ANY_WAY);
    for (let move = 0; move < MOVES.length; move++) {
      const isInDoubt = ((moves >> move) & 1) === 1 && (MOVE_SPANS[move] & shapes) !== 0;
      if (isInDoubt && airspace.blocks([x, y, z], MOVES[move])) moves ^= 1 << move;
    }
    return moves;
  }

  private reach(end: END, node: number, cost: number, move: number, x: number, y: number, z: number): void {
    const { ends } = this;
    const { costs, marks } = this.pages;
    const far = 3 - 3 * end;
    const ahead = estimate(x - ends[far], y - ends[far + 1], z - ends[far + 2]);
    const key = cost - 1 + Math.floor(this.question.weight * Math.max(ahead - this.slack, 0));
    costs[2 * node + end] = cost;
    marks[2 * node + end] = move;
    this.open[end].push(key, node);
    if (ahead < this.nearestCost && end === END.start) {
      this.nearestCost = ahead;
      this.nearest = node;
    }
    const rest = this.isTwoWay ? costs[2 * node + 1 - end] : +(ahead <= this.slack && this.isGoal(node));
    if (rest !== 0 && cost + rest - 2 < this.bestCost) {
      this.bestCost = cost + rest - 2;
      this.meeting = node;
    }
  }

  private isGoal(node: number): boolean {
    return node === this.goal || distance(this.pages.feetAt(node), this.question.to) <= this.question.within;
  }

  /** The places where the way from a node back to an end turns. */
  private trace(last: number, end: END): Vec3[] {
    const { pages } = this;
    const places: Vec3[] = [];
    for (let node = last, before = NONE; node !== NONE; ) {
      const move = pages.marks[2 * node + end] & ~CLOSED;
      if (move !== before) places.push(pages.feetAt(node));
      before = move;
      node = move === ANY_WAY ? NONE : pages.beside(node, -STEPS_X[move], -STEPS_Y[move], -STEPS_Z[move]);
    }
    return places;
  }
}
