import { NO_ENTITY } from "../entity/entity-table.ts";
import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { convert } from "../nav/gangways.ts";
import type { Waypoint } from "../nav/search.ts";
import { FLAG } from "../physics/bodies.ts";
import type { Frame } from "../space/frame.ts";
import { Crossings } from "./crossings.ts";
import { type Follower, frameWithId } from "./follower.ts";
import { type Journey, type LostReason, MAX_WAYPOINTS, NEED, POINT, packWaypoints } from "./journey.ts";
import type { Paths } from "./paths.ts";
import { RouteWatch } from "./route-watch.ts";
import type { Tables } from "./tables.ts";

/** It gives up after this many setbacks with no progress between them. A stall in a crowd, or a change of frame, counts for less. */
const MAX_SETBACKS = 4;
const SMALL_SETBACK = 0.2;
const PROGRESS_BLOCKS = 0.5;
/** After a search that led nowhere, it waits this long for ground to load. */
const RETRY_TICKS = 20;
/** The most that is done for one follower in a tick. It takes a few to pass waypoints that are close together. */
const MAX_TURNS = 6;
/** A path ends this much nearer than it has to, because a body stops a little short of its end. */
const SHORT_BLOCKS = 0.25;
const AT_GANGWAY_BLOCKS = 0.75;
const NO_ROUTE = { points: packWaypoints([]), next: 0 } as const;

const spot = new Float64Array(3);

/** A chaser aims closer than it has to, and so does not come to the end of its path while its quarry runs on. */
function isEager({ quarry, setbacks }: Journey): boolean {
  return quarry !== NO_ENTITY && setbacks === 0;
}

/** Runs a world's followers: it plans for them, takes them from waypoint to waypoint, and ends their journeys. */
export class Guide {
  private readonly tables: Tables;
  private readonly paths: Paths;
  private readonly crossings: Crossings;
  private readonly needy: Follower[] = [];

  constructor(tables: Tables, paths: Paths) {
    this.tables = tables;
    this.paths = paths;
    this.crossings = new Crossings(tables);
    tables.followers.paths = paths;
    new RouteWatch(tables);
  }

  /** Call just after the searches have run, so that no block changes between an answer and its use. */
  update(): void {
    const { needy, paths } = this;
    const { followers, entities } = this.tables;
    const { active, activeSlots, steering } = followers;
    for (let index = 0; index < active.length; index++) {
      if (steering.steerSettled(activeSlots[index])) continue;
      const follower = active[index];
      follower.need = follower.follow(paths);
      if (follower.need !== NEED.nothing) needy.push(follower);
    }
    if (needy.length === 0) return;
    // Searches and events are in the order of the followers' ids.
    for (const follower of needy.sort((a, b) => entities.ids[a.slot] - entities.ids[b.slot])) {
      for (let turn = 0, { need } = follower; need !== NEED.nothing && turn < MAX_TURNS; turn++) {
        this.attend(follower, need);
        need = follower.index < 0 ? NEED.nothing : follower.follow(paths);
      }
    }
    needy.length = 0;
    this.crossings.forget();
  }

  private attend(follower: Follower, need: NEED): void {
    if (need === NEED.nextWaypoint) this.passWaypoint(follower);
    else if (need === NEED.plan) this.plan(follower);
    else if (need === NEED.answered) this.takeAnswer(follower);
    else if (need === NEED.arrived) this.end(follower, undefined);
    else if (need === NEED.targetGone) this.end(follower, "gone");
    else if (need === NEED.otherRoute) this.setBack(follower, SMALL_SETBACK, "stuck", 0);
    else {
      const isJostled = this.tables.physics.bodies.has(follower.slot, FLAG.jostled);
      this.setBack(follower, isJostled ? SMALL_SETBACK : 1, "stuck", 0);
    }
  }

  private plan(follower: Follower): void {
    const { tables, paths } = this;
    const { slot, journey } = follower;
    const { within, weight, maxNodes, maxDrop } = journey;
    if (paths.isFull) {
      tables.followers.change(follower, { mustPlan: true, planTick: tables.tick + RETRY_TICKS });
      return;
    }
    const [goal, goalFrame] = this.targetOf(follower);
    const frame = follower.flies() ? goalFrame : tables.space.frameOf(slot);
    const crossing = frame === goalFrame ? undefined : this.crossings.choose(follower, goal, goalFrame);
    if (frame !== goalFrame && crossing === undefined) {
      this.end(follower, "apart");
      return;
    }
    const search = paths.ask({
      body: tables.handles[slot],
      to: crossing?.from ?? goal,
      on: tables.fleet.hulls.get(frame.id),
      within: crossing ? 0 : Math.max(0, (isEager(journey) ? within / 2 : within) - SHORT_BLOCKS),
      weight,
      maxNodes,
      maxDrop,
    });
    const hasMoved = goalFrame.id !== journey.goalFrame || distance(goal, journey.goal) > within + PROGRESS_BLOCKS;
    tables.followers.change(follower, {
      goal,
      goalFrame: goalFrame.id,
      search: search.id,
      searchFrame: frame.id,
      seeks: crossing ? "gangway" : "goal",
      mustPlan: false,
      ...(hasMoved && { best: -1 }),
    });
  }

  private takeAnswer(follower: Follower): void {
    const { tables } = this;
    const { journey } = follower;
    const search = this.paths.byId.get(journey.search);
    const frame = frameWithId(tables, journey.searchFrame);
    const goalFrame = frameWithId(tables, journey.goalFrame);
    search?.cancel();
    // An answer is forgotten while its follower is unloaded.
    if (search === undefined || frame === undefined || goalFrame === undefined) {
      this.planAgain(follower, 0, { search: 0 });
      return;
    }
    if (search.status === "impossible") {
      // Another gangway may serve, or a place at the full distance from the quarry.
      if (journey.seeks === "gangway" || isEager(journey)) this.setBack(follower, 1, "unreachable", 0);
      else this.end(follower, "unreachable");
      return;
    }
    const points = search.points.slice(0, MAX_WAYPOINTS);
    const goal = convert(journey.goal, goalFrame, frame);
    const rest = distance(points[points.length - 1].at, goal);
    if (search.status === "found" || rest < distance(points[0].at, goal) - PROGRESS_BLOCKS) {
      const left = search.length + rest;
      const isWhole = search.status === "found" && points.length === search.points.length;
      const isProgress = journey.best < 0 || left < journey.best - PROGRESS_BLOCKS;
      const progress = isProgress ? { best: left, setbacks: 0 } : {};
      this.setOut(follower, points, { ...progress, frame: frame.id, endsAt: isWhole ? journey.seeks : "halfway" });
    } else if (search.nodes >= journey.maxNodes) this.end(follower, "unreachable");
    // A search that stopped before its limit was stopped by unknown ground, which may yet load.
    else this.setBack(follower, 1, "unloaded", RETRY_TICKS);
  }

  private setOut(follower: Follower, points: readonly Waypoint[], changes: Partial<Journey>): void {
    const { followers, tick } = this.tables;
    followers.change(follower, {
      ...changes,
      points: packWaypoints(points),
      next: 1,
      search: 0,
      state: "moving",
      since: tick,
    });
    if (points.length === 1) this.finishRoute(follower);
  }

  private passWaypoint(follower: Follower): void {
    const { next, points } = follower.journey;
    if ((next + 1) * POINT.stride === points.length) this.finishRoute(follower);
    else this.tables.followers.change(follower, { next: next + 1, since: this.tables.tick });
  }

  private finishRoute(follower: Follower): void {
    const { endsAt, mustPlan, search, goal, goalFrame, quarry } = follower.journey;
    const [target, frame] = this.targetOf(follower);
    const isCurrent = !mustPlan && search === 0 && frame.id === goalFrame;
    const crossing = isCurrent && endsAt === "gangway" && this.crossings.at(follower, frame, AT_GANGWAY_BLOCKS);
    if (crossing) this.setOut(follower, [{ at: crossing.from, by: "walk" }, crossing.to], { endsAt: "across" });
    // Each stage ends nearer to the goal than it began, so there cannot be stages for ever.
    else if (endsAt === "halfway") this.planAgain(follower, 0, { best: -1 });
    else if (!isCurrent || distance(target, goal) > SHORT_BLOCKS) this.planAgain(follower, 0, {});
    else if (endsAt !== "goal") this.setBack(follower, 1, "stuck", 0);
    else if (quarry === NO_ENTITY || follower.isThere(SHORT_BLOCKS)) this.end(follower, undefined);
    else this.setBack(follower, 1, "unreachable", RETRY_TICKS);
  }

  private setBack(follower: Follower, by: number, reason: LostReason, waitTicks: number): void {
    const setbacks = follower.journey.setbacks + by;
    this.paths.byId.get(follower.journey.search)?.cancel();
    if (setbacks >= MAX_SETBACKS) this.end(follower, reason);
    else this.planAgain(follower, waitTicks, { setbacks, search: 0 });
  }

  private planAgain(follower: Follower, waitTicks: number, changes: Partial<Journey>): void {
    const { followers, tick } = this.tables;
    const mustPlan = follower.journey.mustPlan || (changes.search ?? follower.journey.search) === 0;
    followers.stop(follower.slot);
    followers.change(follower, { ...NO_ROUTE, ...changes, state: "planning", mustPlan, planTick: tick + waitTicks });
  }

  private end(follower: Follower, reason: LostReason | undefined): void {
    const { followers, events, handles, tick } = this.tables;
    const entity = handles[follower.slot];
    this.paths.byId.get(follower.journey.search)?.cancel();
    followers.stop(follower.slot);
    const over = { ...NO_ROUTE, search: 0, since: tick };
    if (reason) {
      followers.change(follower, { ...over, state: "failed", reason });
      events.raise("lost", { entity, reason });
      return;
    }
    const [target, frame] = this.targetOf(follower);
    const best = distance(convert(target, frame, this.tables.space.terrain), entity.position);
    followers.change(follower, { ...over, state: "arrived", best });
    events.raise("arrive", { entity });
  }

  private targetOf(follower: Follower): [ReadonlyVec3, Frame] {
    const frame = follower.locateTarget(spot) as Frame;
    return [Object.freeze([spot[0] + 0, spot[1] + 0, spot[2] + 0] satisfies Vec3), frame];
  }
}
