import { NO_ENTITY } from "../entity/entity-table.ts";
import { distance, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { convert } from "../nav/gangways.ts";
import type { Waypoint } from "../nav/search.ts";
import { FLAG } from "../physics/bodies.ts";
import type { Frame } from "../space/frame.ts";
import { Crossings } from "./crossings.ts";
import { type Follower, frameWithId, NEED } from "./follower.ts";
import { type Journey, type LostReason, MAX_WAYPOINTS, POINT, packWaypoints } from "./journey.ts";
import type { Paths } from "./paths.ts";
import { RouteWatch } from "./route-watch.ts";
import type { Tables } from "./tables.ts";

/** It gives up after this many setbacks with no progress between them. One in a crowd counts for less. */
const MAX_SETBACKS = 4;
const JOSTLED_SETBACK = 0.2;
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
    const { active } = followers;
    for (let index = 0; index < active.length; index++) {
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
    else if (need === NEED.frameChanged) this.planAgain(follower, 0, {});
    else {
      const isJostled = this.tables.physics.bodies.has(follower.slot, FLAG.jostled);
      this.setBack(follower, isJostled ? JOSTLED_SETBACK : 1, "stuck", 0);
    }
  }

  private plan(follower: Follower): void {
    const { tables, paths } = this;
    const { slot, journey } = follower;
    const { quarry, within, weight, maxNodes, maxDrop } = journey;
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
    // A chaser aims closer than it has to, and so does not come to the end of its path while its quarry runs on.
    const isEager = quarry !== NO_ENTITY && journey.setbacks === 0;
    const search = paths.ask({
      body: tables.handles[slot],
      to: crossing?.from ?? goal,
      on: tables.fleet.hulls.get(frame.id),
      within: crossing ? 0 : Math.max(0, isEager ? within / 2 - SHORT_BLOCKS : within - SHORT_BLOCKS),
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
    tables.followers.change(follower, { search: 0 });
    // An answer is forgotten while its follower is unloaded.
    if (search === undefined || frame === undefined || goalFrame === undefined) this.planAgain(follower, 0, {});
    else if (search.status !== "impossible") {
      const points = search.points.slice(0, MAX_WAYPOINTS);
      const isWhole = search.status === "found" && points.length === search.points.length;
      const rest = distance(convert(points[points.length - 1].at, frame, goalFrame), journey.goal);
      const left = search.length + rest;
      const isProgress = journey.best < 0 || left < journey.best - PROGRESS_BLOCKS;
      // What a path that stops short leaves to go is all that can be compared with the next one.
      const gains = !isWhole && rest < journey.best - PROGRESS_BLOCKS;
      if (isProgress || gains) tables.followers.change(follower, { best: isWhole ? left : rest, setbacks: 0 });
      if (isWhole || isProgress || gains) this.setOut(follower, points, frame, isWhole ? journey.seeks : "halfway");
      else this.fallShort(follower, search.nodes < journey.maxNodes);
    } else if (journey.mustPlan) this.planAgain(follower, 0, {});
    else if (journey.quarry !== NO_ENTITY && journey.setbacks === 0) this.setBack(follower, 1, "unreachable", 0);
    else if (journey.seeks === "gangway") this.setBack(follower, 1, "unreachable", 0);
    else this.end(follower, "unreachable");
  }

  /** A search that stopped before its limit was stopped by unknown ground, which may yet load. */
  private fallShort(follower: Follower, metUnknown: boolean): void {
    if (metUnknown) this.setBack(follower, 1, "unloaded", RETRY_TICKS);
    else if (follower.journey.mustPlan) this.planAgain(follower, 0, {});
    else this.end(follower, "unreachable");
  }

  private setOut(follower: Follower, points: readonly Waypoint[], frame: Frame, endsAt: Journey["endsAt"]): void {
    const route = { points: packWaypoints(points), next: 1, frame: frame.id, endsAt };
    this.tables.followers.change(follower, { ...route, state: "moving", since: this.tables.tick });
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
    if (crossing) {
      const home = this.tables.space.frameOf(follower.slot);
      const points: Waypoint[] = [{ at: crossing.from, by: "walk" }, crossing.to];
      this.setOut(follower, points, home, "halfway");
    } else if (!isCurrent || distance(target, goal) > SHORT_BLOCKS) this.planAgain(follower, 0, {});
    else if (endsAt === "goal" && (quarry === NO_ENTITY || follower.isThere(SHORT_BLOCKS)))
      this.end(follower, undefined);
    else if (endsAt === "goal") this.setBack(follower, 1, "unreachable", RETRY_TICKS);
    else this.setBack(follower, JOSTLED_SETBACK, "unreachable", 0);
  }

  private setBack(follower: Follower, by: number, reason: LostReason, waitTicks: number): void {
    const setbacks = follower.journey.setbacks + by;
    if (setbacks >= MAX_SETBACKS) this.end(follower, reason);
    else this.planAgain(follower, waitTicks, { setbacks });
  }

  private planAgain(follower: Follower, waitTicks: number, changes: Partial<Journey>): void {
    const { followers, tick } = this.tables;
    const mustPlan = follower.journey.mustPlan || follower.journey.search === 0;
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
