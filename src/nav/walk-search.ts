import { snap } from "../math/lattice.ts";
import { distance, length3, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import { FlatGround } from "./flat-ground.ts";
import { Footwork, HOLD, MAX_CLIMB_BLOCKS } from "./footwork.ts";
import { type Gait, IMPOSSIBLE, type Path, type Question, type Search, type Workspace } from "./search.ts";
import { NODE, WalkNodes } from "./walk-nodes.ts";
import { straighten, walkThrough } from "./walk-path.ts";
import { Walker } from "./walker.ts";

/** Costs are whole numbers, so that ways of equal length tie. */
const STRAIGHT = 4096;
const DIAGONAL = 5793;
/** The most that a way along the eight directions exceeds a straight line by. */
const OCTILE_EXCESS = 1.083;
/** Four along the axes, and then four between them. */
const WAYS_X = [1, 0, -1, 0, 1, -1, -1, 1];
const WAYS_Z = [0, 1, 0, -1, 1, 1, -1, -1];
const SHORTCUT_BLOCKS = 128;
/** How far above the ground a start or a goal may be. */
const FALL_BLOCKS = { start: 32, goal: 4 } as const;
const COLUMNS_PER_NODE = 18;

/** Along the eight directions, and then up or down. */
function costOf(x: number, y: number, z: number): number {
  const across = Math.abs(Math.abs(x) - Math.abs(z)) * STRAIGHT + Math.min(Math.abs(x), Math.abs(z)) * DIAGONAL;
  return y === 0 ? across : length3(across, y * STRAIGHT, 0);
}

/**
 * A* for a body that does not fly. It has a node for each height at which the body can stand, swim or hold a ladder in
 * each column. Flat ground is crossed in eight directions, and all else along the axes.
 */
export class WalkSearch implements Search {
  private readonly question: Question;
  private readonly workspace: Workspace;
  private readonly walker: Walker;
  private readonly flat: FlatGround;
  private readonly feet: Footwork;
  /** Set once the straight line has failed. */
  private found!: WalkNodes;
  private steps = 0;
  private goal: ReadonlyVec3;
  private isGoalUnknown = false;
  private isUnsure = false;
  private nearest = 0;
  private nearestBlocks = Infinity;
  /** The lowest and highest coordinates of the places that it has read around. */
  private readonly seen: number[];
  /** The node being expanded, and a place that it leads to. */
  private node = 0;
  private readonly here: Vec3 = [0.5, 0.5, 0.5];
  private readonly there: Vec3 = [0.5, 0.5, 0.5];

  constructor(grid: Grid, question: Question, workspace: Workspace) {
    this.question = question;
    this.workspace = workspace;
    this.walker = new Walker(question.half, question.height, question.movement, question.maxDrop);
    this.flat = new FlatGround(grid, this.walker, question.bounds);
    this.feet = new Footwork(grid, this.walker);
    this.goal = question.to;
    this.seen = [...question.from, ...question.from];
  }

  get nodes(): number {
    return this.steps + this.feet.gathers + Math.floor(this.flat.reads / COLUMNS_PER_NODE);
  }

  runTo(limit: number): Path | undefined {
    let path: Path | undefined;
    while (path === undefined && this.nodes < limit) path = this.steps++ === 0 ? this.begin() : this.advance();
    return path;
  }

  giveUp(): Path {
    const way = this.found?.wayTo(this.nearest) ?? [];
    return walkThrough("partial", [{ at: [...this.question.from], by: "walk" }, ...way]);
  }

  hasRead(...chunk: [number, number, number]): boolean {
    const { half, height, step, drop } = this.walker;
    const upAndDown = MAX_CLIMB_BLOCKS + 2 * height + step + drop + 3;
    return chunk.every((place, axis) => {
      const reach = axis === 1 ? upAndDown : half + 3;
      const low = place * CHUNK_SIZE;
      return low <= this.seen[axis + 3] + reach && low + CHUNK_SIZE >= this.seen[axis] - reach;
    });
  }

  private begin(): Path | undefined {
    const { feet, question } = this;
    const { from, to, within } = question;
    if (!feet.place(from, 1, FALL_BLOCKS.start)) return feet.metUnknown ? this.giveUp() : IMPOSSIBLE;
    const start: Vec3 = [from[0], feet.y, from[2]];
    const { hold } = feet;
    const by: Gait = hold === HOLD.water ? "swim" : feet.y < from[1] - this.walker.step ? "drop" : "walk";
    this.see(start);
    this.see(to);
    const goal = this.findFootingAt(to);
    this.goal = goal ?? to;
    this.isGoalUnknown = feet.metUnknown && !goal;
    if (!goal && !this.isGoalUnknown && within < 1) return IMPOSSIBLE;
    const end = this.cutAcross(start);
    this.seen[1] = Math.min(this.seen[1], this.flat.lowest);
    this.seen[4] = Math.max(this.seen[4], this.flat.highest);
    if (end) {
      const last = { at: end, by: this.flat.isWet ? "swim" : "walk" } as const;
      return walkThrough("found", [{ at: [...from], by: "walk" }, { at: start, by }, last]);
    }
    this.found = this.workspace.get(WalkNodes).clear();
    this.found.add(start);
    this.found.rows[NODE.cost] = 0;
    this.found.rows[NODE.hold] = hold;
    this.found.gaits[0] = by;
    this.found.open.push(0, 0);
    return undefined;
  }

  /** Authors name a point near the ground, and the body may not fit just there. */
  private findFootingAt(point: ReadonlyVec3): Vec3 | undefined {
    const { feet } = this;
    if (feet.place(point, 0.5, FALL_BLOCKS.goal)) return [point[0], feet.y, point[2]];
    const around = this.latticeAround(point).sort((a, b) => distance(a, point) - distance(b, point));
    for (const [lift, places] of [[0.5, around] as const, [1, [point, ...around]] as const]) {
      const place = places.find((each) => feet.place(each, lift, FALL_BLOCKS.goal));
      if (place) return [place[0], feet.y, place[2]];
    }
    return undefined;
  }

  /** The one, two or four places of the lattice that are less than a block from a point on both axes. */
  private latticeAround([x, y, z]: ReadonlyVec3): Vec3[] {
    const { offset } = this.walker;
    const beside = (at: number): number[] => {
      const below = Math.floor(at - offset) + offset;
      return below === at ? [at] : [below, below + 1];
    };
    return beside(z).flatMap((eachZ) => beside(x).map((eachX): Vec3 => [eachX, y, eachZ]));
  }

  /** The end of a straight line to the goal, if that is over flat ground. */
  private cutAcross(start: Vec3): Vec3 | undefined {
    const { goal } = this;
    const { within } = this.question;
    const across = length3(goal[0] - start[0], 0, goal[2] - start[2]);
    if (distance(start, goal) <= within) return start;
    if (across > SHORTCUT_BLOCKS + within || across === 0) return undefined;
    for (const short of [0.999 * Math.min(within, across), 0]) {
      const x = goal[0] + snap(((start[0] - goal[0]) * short) / across);
      const z = goal[2] + snap(((start[2] - goal[2]) * short) / across);
      const end: Vec3 = [x, this.flat.follow(start, x, z), z];
      if (Number.isNaN(end[1]) || across > SHORTCUT_BLOCKS + short) return undefined;
      if (distance(end, goal) <= within && this.isInBounds(end)) return end;
    }
    return undefined;
  }

  private advance(): Path | undefined {
    const { found, here, goal, feet } = this;
    if (found.open.size === 0) return this.isUnsure ? this.finish("partial", this.nearest) : IMPOSSIBLE;
    const node = found.open.pop();
    const { rows } = found;
    if (rows[node + NODE.isClosed]) return undefined;
    rows[node + NODE.isClosed] = 1;
    for (let axis = 0; axis < 3; axis++) here[axis] = rows[node + axis];
    const hold: HOLD = rows[node + NODE.hold];
    const left = distance(here, goal);
    // A body slides down a ladder when it stops, so a path ends on one only if it was asked to.
    const mayStop = hold !== HOLD.ladder || left === 0;
    if (mayStop && left <= this.question.within) return this.finish("found", node);
    if (mayStop && left < this.nearestBlocks) {
      this.nearest = node;
      this.nearestBlocks = left;
    }
    this.node = node;
    this.see(here);
    feet.metUnknown = false;
    if (node === 0) for (const [x, , z] of this.latticeAround(here)) this.tryMove(hold, x, z);
    else this.expand(hold);
    if (Math.abs(goal[0] - here[0]) < 1 && Math.abs(goal[2] - here[2]) < 1) this.tryGoal(hold);
    this.isUnsure ||= feet.metUnknown;
    // It has come to the edge of what is known, on the way to a goal beyond that.
    const isAtEdge = feet.metUnknown && this.isGoalUnknown && this.nearest === node && node !== 0;
    return isAtEdge ? this.finish("partial", node) : undefined;
  }

  private expand(hold: HOLD): void {
    const { flat, feet, walker, here } = this;
    const [x, y, z] = here;
    const reach = walker.half + 1;
    flat.survey(x - reach, z - reach, x + reach, z + reach, y);
    let isFlat = false;
    for (let way = 0; way < 8; way++) {
      const toX = x + WAYS_X[way];
      const toZ = z + WAYS_Z[way];
      const toY = flat.cross(x, z, toX, toZ, 0);
      if (!Number.isNaN(toY)) {
        isFlat = true;
        this.reach(toX, toY, toZ, flat.isWet ? HOLD.water : HOLD.floor, flat.isWet ? "swim" : "walk");
      } else if (way < 4) {
        const isWalked = this.tryMove(hold, toX, toZ) && feet.gait === "walk";
        if (!isWalked && walker.leaps && hold === HOLD.floor) this.tryLeap(toX + WAYS_X[way], toZ + WAYS_Z[way]);
      }
    }
    // Flat ground has no ladder in it.
    if (isFlat || !walker.climbsLadders) return;
    if (feet.climbUp(here)) this.reach(x, feet.y, z, feet.hold, "climb");
    if (hold === HOLD.ladder && feet.climbDown(here)) this.reach(x, feet.y, z, feet.hold, "climb");
  }

  private tryMove(hold: HOLD, x: number, z: number): boolean {
    const { feet } = this;
    const isMade = feet.move(this.here, hold, x, z);
    if (isMade) this.reach(x, feet.y, z, feet.hold, feet.gait);
    return isMade;
  }

  private tryLeap(x: number, z: number): void {
    if (this.feet.leap(this.here, x, z)) this.reach(x, this.here[1], z, HOLD.floor, "jump");
  }

  private tryGoal(hold: HOLD): void {
    const { feet, goal, found } = this;
    if (!feet.move(this.here, hold, goal[0], goal[2]) || feet.y !== goal[1] || !this.isInBounds(goal)) return;
    this.link(found.add(goal), feet.hold, feet.gait);
  }

  private reach(x: number, y: number, z: number, hold: HOLD, gait: Gait): void {
    const { there } = this;
    there[0] = x;
    there[1] = y;
    there[2] = z;
    if (this.isInBounds(there)) this.link(this.found.at(there), hold, gait);
  }

  private link(next: number, hold: HOLD, gait: Gait): void {
    const { found, here, goal, node } = this;
    const { rows } = found;
    if (rows[next + NODE.isClosed]) return;
    const x = rows[next + NODE.x];
    const y = rows[next + NODE.y];
    const z = rows[next + NODE.z];
    const cost = rows[node + NODE.cost] + Math.ceil(costOf(x - here[0], y - here[1], z - here[2]));
    if (cost >= rows[next + NODE.cost]) return;
    rows[next + NODE.cost] = cost;
    rows[next + NODE.parent] = node;
    rows[next + NODE.hold] = hold;
    found.gaits[next / NODE.stride] = gait;
    const { within, weight } = this.question;
    const left = costOf(goal[0] - x, goal[1] - y, goal[2] - z) - within * OCTILE_EXCESS * STRAIGHT;
    found.open.push(cost + Math.floor(weight * Math.max(0, left)), next);
  }

  private finish(outcome: "found" | "partial", node: number): Path {
    const points = straighten(this.found.wayTo(node), this.flat);
    return walkThrough(outcome, [{ at: [...this.question.from], by: "walk" }, ...points]);
  }

  private isInBounds(at: ReadonlyVec3): boolean {
    const { bounds, half, height } = this.question;
    if (bounds === undefined) return true;
    const { min, max } = bounds;
    const isLevel = at[1] >= min[1] && at[1] + height <= max[1];
    return isLevel && [0, 2].every((axis) => at[axis] - half >= min[axis] && at[axis] + half <= max[axis]);
  }

  private see(at: ReadonlyVec3): void {
    const { seen } = this;
    for (let axis = 0; axis < 3; axis++) {
      seen[axis] = Math.min(seen[axis], at[axis]);
      seen[axis + 3] = Math.max(seen[axis + 3], at[axis]);
    }
  }
}
