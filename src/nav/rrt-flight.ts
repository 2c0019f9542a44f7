import { Random } from "../math/random.ts";
import { clamp, distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import type { Grid } from "../voxel/grid.ts";
import { Airspace } from "./airspace.ts";
import { flightThrough } from "./flight-path.ts";
import { roomAt, sweep, type Task } from "./flight-sweep.ts";
import { PointTree, type TreePoint } from "./point-tree.ts";
import { IMPOSSIBLE, type Outcome, type Path, type Question, type Search, type Workspace } from "./search.ts";
import { takeShortcuts } from "./shortcuts.ts";

/** What it costs to find a nearest point, and to add one, in nodes. */
const TREE_NODES = 2;
const MAX_SLIDES = 4;
const MAX_GOALS = 8;
/** With nowhere known to stand at the goal, it stops after this many samples that bring it no nearer. */
const PATIENCE_SAMPLES = 200;
const AXES = [0, 1, 2];
const MARGIN_BLOCKS = 1e-6;
const MAX_SAMPLE_RATIO = 1024;

/**
 * RRT-Connect: a tree grows from each end towards random places, and after each growth the other reaches for it.
 *
 * Gaps among blocks are often just as wide as the body, and a line in a random direction never passes one. So the trees
 * stop only where the body is centred in its cells, and a branch that is blocked slides on along the axes.
 */
export class RrtFlight implements Search {
  private readonly question: Question;
  private readonly airspace: Airspace;
  private readonly random: Random;
  private readonly task: Task<Path>;
  /** From a whole number to where the feet are, when the body is centred in its cells. */
  private readonly offsets: readonly number[];
  private outcome: Outcome = "partial";
  private route: readonly ReadonlyVec3[];

  constructor(grid: Grid, question: Question, workspace: Workspace) {
    this.question = question;
    this.airspace = workspace.get(Airspace).reset(grid, question);
    this.random = new Random(question.seed);
    this.offsets = [...this.airspace.centring];
    this.route = [question.from];
    this.task = this.plan();
  }

  get nodes(): number {
    return Math.floor(this.airspace.work);
  }

  runTo(limit: number): Path | undefined {
    while (this.airspace.work < limit) {
      const step = this.task.next();
      if (step.done) return step.value;
    }
    return undefined;
  }

  /** A way that is whole counts as found, even if there was no time to shorten it. */
  giveUp(): Path {
    return flightThrough(this.outcome, this.route);
  }

  hasRead(x: number, y: number, z: number): boolean {
    return this.airspace.hasRead(x, y, z);
  }

  private *plan(): Task<Path> {
    const { airspace } = this;
    const { from, to, within } = this.question;
    airspace.work += 4;
    const room = roomAt(airspace, from);
    if (room !== "free") return room === "blocked" ? IMPOSSIBLE : this.giveUp();
    if (distance(from, to) <= within) return flightThrough("found", [from]);
    const goalRoom = roomAt(airspace, to);
    if (goalRoom === "blocked" && within === 0) return IMPOSSIBLE;
    if (goalRoom === "free" && (yield* sweep(airspace, from, to)) === 1) return flightThrough("found", [from, to]);
    yield* this.connect(goalRoom === "free");
    yield* takeShortcuts(airspace, this.route, (route) => {
      this.route = route;
    });
    return this.giveUp();
  }

  /** Leaves in `route` a way to the goal, or towards it. */
  private *connect(isGoalFree: boolean): Task<void> {
    const { from, to, within } = this.question;
    const starts = new PointTree();
    const goals = new PointTree();
    let goalCount = +isGoalFree;
    let leastBlocks = distance(from, to);
    starts.add(from);
    if (isGoalFree) goals.add(to);
    for (let samples = 0, bestSample = 0; goalCount > 0 || samples - bestSample < PATIENCE_SAMPLES; samples++) {
      if (within > 0 && goalCount < MAX_GOALS) goalCount += +this.plantGoal(goals);
      // The tree that has found less room is the one to work on.
      const isGoalsTurn = goalCount > 0 && goals.points.length < starts.points.length;
      const tip = yield* this.grow(isGoalsTurn ? goals : starts, this.sample(isGoalsTurn ? goals : starts));
      const other = isGoalsTurn || goalCount === 0 ? starts : goals;
      const reached = tip && (yield* this.grow(other, goalCount === 0 ? this.centred(to) : tip.at));
      if (tip && reached && goalCount > 0 && distance(tip.at, reached.at) === 0) {
        const [start, goal] = isGoalsTurn ? [reached, tip] : [tip, reached];
        this.route = [...starts.routeTo(start), ...goals.routeTo(goal).reverse().slice(1)];
        this.outcome = "found";
        return;
      }
      const nearest = this.nearestIn(starts, to);
      if (distance(nearest.at, to) >= leastBlocks) continue;
      leastBlocks = distance(nearest.at, to);
      bestSample = samples;
      this.route = starts.routeTo(nearest);
      if (leastBlocks > within) continue;
      this.outcome = "found";
      return;
    }
  }

  /** Tries a random place near enough to the goal as one more root. */
  private plantGoal(goals: PointTree): boolean {
    const { to, within } = this.question;
    const place = this.centred(this.around(to, within));
    const isGood = distance(place, to) <= within && roomAt(this.airspace, place) === "free";
    if (isGood) goals.add(place);
    return isGood;
  }

  /**
   * A place near one of a tree's points. Each scale, from the body's size to the journey's, is as likely. A young tree
   * keeps to the small ones, so that a near way round is found before a far one.
   */
  private sample(tree: PointTree): Vec3 {
    const { random } = this;
    const { from, to, half, height } = this.question;
    const least = Math.max(2, Math.min(half, height / 2));
    const most = Math.max(distance(from, to), 8 * half, 4 * height, 16);
    const doublings = 32 - Math.clz32(Math.min(most / least, 2 + tree.points.length / 2, MAX_SAMPLE_RATIO));
    return this.centred(this.around(random.pick(tree.points).at, least * (1 << random.int(0, doublings - 1))));
  }

  private around([x, y, z]: ReadonlyVec3, blocks: number): Vec3 {
    const { random } = this;
    return [
      x + random.between(-blocks, blocks),
      y + random.between(-blocks, blocks),
      z + random.between(-blocks, blocks),
    ];
  }

  /** The nearest place in bounds where the body is centred in its cells, or against the bounds. */
  private centred(at: ReadonlyVec3): Vec3 {
    const { limits } = this.airspace;
    return this.offsets.map((offset, axis) =>
      clamp(Math.round(at[axis] - offset) + offset, limits[axis], limits[axis + 3]),
    ) as Vec3;
  }

  private nearestIn(tree: PointTree, to: ReadonlyVec3): TreePoint {
    this.airspace.work += TREE_NODES;
    return tree.nearest(to) as TreePoint;
  }

  /** Grows a tree towards a target as far as it can. Returns the point at the target, or else the last new one. */
  private *grow(tree: PointTree, target: ReadonlyVec3): Task<TreePoint | undefined> {
    const root = this.nearestIn(tree, target);
    yield;
    let tip = (yield* this.advance(tree, root, target)) ?? root;
    for (let slides = 0; slides < MAX_SLIDES; slides++) {
      const { at } = tip;
      const left = AXES.map((axis) => Math.abs(target[axis] - at[axis]));
      let next: TreePoint | undefined;
      for (const axis of AXES.filter((each) => left[each] > 0).sort((a, b) => left[b] - left[a]))
        next ??= yield* this.advance(tree, tip, at.with(axis, target[axis]) as Vec3);
      if (next === undefined) break;
      tip = next;
    }
    return tip !== root || distance(root.at, target) === 0 ? tip : undefined;
  }

  /** Adds the target, or the last centred place before an obstacle, unless that is no step at all. */
  private *advance(tree: PointTree, parent: TreePoint, target: ReadonlyVec3): Task<TreePoint | undefined> {
    const { airspace } = this;
    const from = parent.at;
    const share = yield* sweep(airspace, from, target);
    const stop = share === 1 ? target : this.shortOf(from, target, share);
    if (distance(from, stop) === 0) return undefined;
    if (share < 1 && (yield* sweep(airspace, from, stop)) < 1) return undefined;
    airspace.work += TREE_NODES;
    return tree.add(stop, parent);
  }

  private shortOf(from: ReadonlyVec3, to: ReadonlyVec3, share: number): Vec3 {
    return this.offsets.map((offset, axis) => {
      const move = to[axis] - from[axis];
      const reached = from[axis] + move * share - offset;
      // The margin forgives the rounding in `share`.
      return move > 0
        ? Math.max(Math.floor(reached + MARGIN_BLOCKS) + offset, from[axis])
        : Math.min(Math.ceil(reached - MARGIN_BLOCKS) + offset, from[axis]);
    }) as Vec3;
  }
}
