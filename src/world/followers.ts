import { NO_ENTITY } from "../entity/entity-table.ts";
import { withRoom } from "../math/grow.ts";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import { DEFAULT_DROP_BLOCKS } from "../nav/walker.ts";
import { BODY, FLAG } from "../physics/bodies.ts";
import { checkNumber, checkObject, checkPosition, fail } from "../schema/checks.ts";
import { Entity } from "./entity.ts";
import { rememberBody } from "./entity-record.ts";
import { Follower } from "./follower.ts";
import type { Hull } from "./hull.ts";
import { JOURNEY, type Journey, type Route, routeOf, TRAVELS, type Travel } from "./journey.ts";
import type { Component } from "./kinds.ts";
import type { Names } from "./names.ts";
import { checkSearchOptions } from "./path-options.ts";
import type { Paths } from "./paths.ts";
import type { Tables } from "./tables.ts";

export interface GoToOptions<N extends Names = Names> {
  /** The hull in whose frame a point is given. */
  on?: Hull<N> | undefined;
  /** In blocks per second. Its movement's `speed` by default. */
  speed?: number | undefined;
  /** It has arrived when its feet are this near. 0.25 by default, or for an entity 0.5 more than their half-widths. */
  within?: number | undefined;
  /** As for `findPath`. 1.2 by default. */
  weight?: number | undefined;
  /** For each search. 10,000 by default. */
  maxNodes?: number | undefined;
  /** The furthest that it plans to fall. 3 by default. */
  maxDrop?: number | undefined;
}

const OPTIONS = ["on", "speed", "within", "weight", "maxNodes", "maxDrop"];
const ORDER = ["quarry", "targetFrame", "speed", "within", "weight", "maxNodes", "maxDrop"] as const;
const DEFAULT = { within: 0.25, gap: 0.5, weight: 1.2, maxNodes: 10_000 } as const;
const KEPT_SEARCH_BLOCKS = 2;
const MAX_SPEED = 10_000;
/** A failure stands this long against the same order, so that a caller who repeats it sees that, and searches less. */
const FAILED_TICKS = TICKS_PER_SECOND;
/** One that has arrived stays so against the same order until it is this much further off. */
const ARRIVED_SPARE_BLOCKS = { point: 0.5, entity: 0 } as const;
const NOWHERE: ReadonlyVec3 = Object.freeze([0, 0, 0] as const);
const NO_ROUTE: Route = Object.freeze({ points: Object.freeze([]), hullId: undefined, reason: undefined });

/** The entities that have been told to go somewhere. It mirrors their journeys, and is the one way to change them. */
export class Followers {
  /** Those that are planning or moving, in no particular order. */
  readonly active: Follower[] = [];
  /** Rises whenever any route changes. */
  revision = 0;
  /** A client has none, and follows nothing. */
  paths: Paths | undefined;
  private readonly tables: Tables;
  private readonly component: Component;
  private readonly bySlot = new Map<number, Follower>();
  /** By slot, an index into `TRAVELS`. */
  private states: Uint8Array = new Uint8Array(0);

  constructor(tables: Tables) {
    this.tables = tables;
    this.component = tables.game.components.get(JOURNEY, "components");
    tables.observers.push({
      componentChanged: (slot, component) => {
        if (component === this.component)
          this.mirror(slot, tables.components[component.index].get(slot) as Journey | undefined);
      },
      removing: (slot) => this.mirror(slot, undefined),
    });
  }

  travelOf(slot: number): Travel {
    return slot < this.states.length ? TRAVELS[this.states[slot]] : "idle";
  }

  routeOf(slot: number): Route {
    const journey = this.bySlot.get(slot)?.journey;
    return journey ? routeOf(journey) : NO_ROUTE;
  }

  goTo(slot: number, target: ReadonlyVec3 | Entity, options: GoToOptions): void {
    const { tables } = this;
    const order = this.checkOrder(slot, target, options);
    tables.checkWritable("goTo");
    if (tables.isReplica) return;
    const follower = this.bySlot.get(slot);
    const point = target instanceof Entity ? NOWHERE : target;
    if (follower && isSameOrder(follower.journey, order, point) && this.stands(follower)) return;
    const asked = { ...order, target: Object.freeze([point[0] + 0, point[1] + 0, point[2] + 0] as const) };
    const fresh = { state: "planning", mustPlan: true, planTick: tables.tick, best: -1, setbacks: 0 } as const;
    // One that is under way keeps to its route until it has the next, and does not stop in between.
    const isUnderWay = follower !== undefined && follower.index >= 0;
    const base = isUnderWay ? follower.journey : (this.component.type.initial as Journey);
    if (!isUnderWay) this.stop(slot);
    const search = serves(base, asked) ? base.search : 0;
    if (search === 0) this.paths?.byId.get(base.search)?.cancel();
    this.write(slot, { ...base, ...asked, ...fresh, search });
  }

  halt(slot: number): void {
    this.tables.checkWritable("halt");
    if (this.tables.physics.bodies.has(slot, FLAG.commanded)) return;
    const journey = this.bySlot.get(slot)?.journey;
    this.stop(slot);
    if (journey === undefined) return;
    this.paths?.byId.get(journey.search)?.cancel();
    this.write(slot, undefined);
  }

  change({ slot, journey }: Follower, changes: Partial<Journey>): void {
    this.write(slot, { ...journey, ...changes });
  }

  /** Makes a body want to stand still. One that does already is left asleep. */
  stop(slot: number): void {
    const { bodies } = this.tables.physics;
    const at = slot * BODY.stride + BODY.wish;
    if (bodies.rows[at] === 0 && bodies.rows[at + 1] === 0 && bodies.rows[at + 2] === 0) return;
    if (this.tables.journal.steps) rememberBody(this.tables, slot);
    bodies.setVector(slot, BODY.wish, 0, 0, 0);
  }

  private checkOrder(slot: number, target: ReadonlyVec3 | Entity, options: GoToOptions): Order {
    const { physics, space, fleet, handles } = this.tables;
    const { on, speed, within, weight, maxNodes, maxDrop } = checkObject(options, "goTo", OPTIONS);
    if (physics.bodies.has(slot, FLAG.commanded)) fail("goTo", "a player is steered by its client");
    let usual: number = DEFAULT.within;
    if (target instanceof Entity) {
      if (on !== undefined) fail("goTo.on", "an entity is followed wherever it is. Leave this out.");
      if (handles[target.slot] !== target) fail("goTo", `${target.kind} ${target.id} is not in this world`);
      usual = space.halfOf(slot) + space.halfOf(target.slot) + DEFAULT.gap;
    } else checkPosition(target, "goTo");
    const order = {
      quarry: target instanceof Entity ? target.id : NO_ENTITY,
      targetFrame: fleet.frameFor(on, "goTo.on").id,
      speed: checkNumber(speed ?? physics.bodies.movements[slot].settings.speed, "goTo.speed", 0, MAX_SPEED) + 0,
      within: within === 0 ? 0 : (within ?? usual),
      weight: weight ?? DEFAULT.weight,
      maxNodes: maxNodes ?? DEFAULT.maxNodes,
      maxDrop: maxDrop === 0 ? 0 : (maxDrop ?? DEFAULT_DROP_BLOCKS),
    };
    checkSearchOptions(order, "goTo");
    return order;
  }

  /** Whether a journey still answers the order that began it. */
  private stands(follower: Follower): boolean {
    if (follower.index >= 0) return true;
    const { state, since, quarry, within, best } = follower.journey;
    if (state === "failed") return this.tables.tick < since + FAILED_TICKS;
    const spare =
      quarry === NO_ENTITY ? Math.max(0, best - within) + ARRIVED_SPARE_BLOCKS.point : ARRIVED_SPARE_BLOCKS.entity;
    return follower.isThere(spare);
  }

  private write(slot: number, journey: Journey | undefined): void {
    const { tables, component } = this;
    const old = this.bySlot.get(slot)?.journey;
    const handle = tables.handles[slot];
    tables.journal.steps?.push(() => tables.putComponent(handle.slot, component, old));
    tables.putComponent(slot, component, journey);
  }

  private mirror(slot: number, journey: Journey | undefined): void {
    const { active, bySlot } = this;
    if (journey === undefined && !bySlot.has(slot)) return;
    const follower = bySlot.get(slot) ?? new Follower(this.tables, slot);
    if (journey?.points !== follower.journey?.points) this.revision++;
    this.states = withRoom(this.states, slot + 1);
    this.states[slot] = TRAVELS.indexOf(journey?.state ?? "idle");
    if (journey) bySlot.set(slot, follower).get(slot)?.load(journey);
    else bySlot.delete(slot);
    const isActive = journey?.state === "planning" || journey?.state === "moving";
    if (isActive && follower.index < 0) follower.index = active.push(follower) - 1;
    if (isActive || follower.index < 0) return;
    const last = active.pop() as Follower;
    if (last !== follower) active[follower.index] = last;
    last.index = follower.index;
    follower.index = -1;
  }
}

type Order = Pick<Journey, (typeof ORDER)[number]>;

/** Whether a journey's search will do for a new order. A point that moves a little in every tick is then still followed. */
function serves(journey: Journey, asked: Order & Pick<Journey, "target">): boolean {
  const isNear = asked.quarry !== NO_ENTITY || distance(journey.goal, asked.target) <= KEPT_SEARCH_BLOCKS;
  return isNear && ORDER.every((key) => key === "speed" || journey[key] === asked[key]);
}

function isSameOrder(journey: Journey, order: Order, point: ReadonlyVec3): boolean {
  const { target } = journey;
  if (target[0] !== point[0] || target[1] !== point[1] || target[2] !== point[2]) return false;
  for (const key of ORDER) if (journey[key] !== order[key]) return false;
  return true;
}
