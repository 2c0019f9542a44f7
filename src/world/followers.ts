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
import { JOURNEY, type Journey, NO_JOURNEY, type Route, routeOf, TRAVELS, type Travel } from "./journey.ts";
import type { Component } from "./kinds.ts";
import { Legs } from "./legs.ts";
import type { Names } from "./names.ts";
import { checkSearchOptions } from "./path-options.ts";
import type { Paths } from "./paths.ts";
import { Steering } from "./steering.ts";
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
const DEFAULT = { within: 0.25, gap: 0.5, weight: 1.2, maxNodes: 10_000 } as const;
const KEPT_SEARCH_BLOCKS = 2;
const MAX_SPEED = 10_000;
/** A failure stands this long against the same order, so that a caller who repeats it sees that, and searches less. */
const FAILED_TICKS = TICKS_PER_SECOND;
/** One that has arrived stays so against the same order until it is this much further off. */
const ARRIVED_SPARE_BLOCKS = { point: 0.5, entity: 0.01 } as const;
const NOWHERE: ReadonlyVec3 = Object.freeze([0, 0, 0] as const);
const NO_ROUTE: Route = Object.freeze({ points: Object.freeze([]), hullId: undefined, reason: undefined });

/** The entities that have been told to go somewhere. It mirrors their journeys, and is the one way to change them. */
export class Followers {
  /** Those that are planning or moving, in no particular order. */
  readonly active: Follower[] = [];
  readonly activeSlots: number[] = [];
  readonly steering: Steering;
  /** Rises whenever any route changes. */
  revision = 0;
  /** A client has none, and follows nothing. */
  paths: Paths | undefined;
  private readonly tables: Tables;
  private readonly component: Component;
  private readonly bySlot = new Map<number, Follower>();
  /** By slot, an index into `TRAVELS`. */
  private states: Uint8Array = new Uint8Array(0);
  private readonly legs = new Legs();
  private isWriting = false;

  constructor(tables: Tables) {
    this.tables = tables;
    this.steering = new Steering(tables, this.legs);
    this.component = tables.game.components.get(JOURNEY, "components");
    tables.observers.push({
      componentChanged: (slot, component) => {
        if (component === this.component && !this.isWriting) this.adopt(slot);
      },
      removing: (slot) => this.forget(slot),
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
    const asked = { target: Object.freeze([point[0] + 0, point[1] + 0, point[2] + 0] as const), ...order };
    const fresh = { state: "planning", mustPlan: true, planTick: tables.tick, best: -1, setbacks: 0 } as const;
    // One that is under way keeps to its route until it has the next, and does not stop in between.
    if (follower === undefined || follower.index < 0) this.stop(slot);
    const search = follower && serves(follower.journey, asked) ? follower.journey.search : 0;
    if (follower && search === 0) this.paths?.byId.get(follower.journey.search)?.cancel();
    this.change(follower ?? new Follower(tables, slot), Object.assign(asked, fresh, { search }));
  }

  halt(slot: number): void {
    const { tables } = this;
    tables.checkWritable("halt");
    if (tables.physics.bodies.has(slot, FLAG.commanded)) return;
    const journey = this.bySlot.get(slot)?.journey;
    this.stop(slot);
    if (journey === undefined) return;
    this.paths?.byId.get(journey.search)?.cancel();
    this.remember(slot);
    tables.putComponent(slot, this.component, undefined);
  }

  change(follower: Follower, changes: Partial<Journey>): void {
    this.remember(follower.slot);
    this.mirror(follower, changes);
    this.isWriting = true;
    this.tables.putComponent(follower.slot, this.component, Object.freeze({ ...follower.journey }));
    this.isWriting = false;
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
    const spare = quarry === NO_ENTITY ? ARRIVED_SPARE_BLOCKS.point : ARRIVED_SPARE_BLOCKS.entity;
    return follower.isThere(Math.max(0, best - within) + spare);
  }

  /** Call before changing a journey, so that an open transaction can put it back. */
  private remember(slot: number): void {
    const { tables, component } = this;
    if (tables.journal.steps === undefined) return;
    const old = tables.components[component.index].get(slot);
    const handle = tables.handles[slot];
    tables.journal.steps.push(() => tables.putComponent(handle.slot, component, old));
  }

  /** Takes in a journey that was loaded, put back or removed. */
  private adopt(slot: number): void {
    const journey = this.tables.components[this.component.index].get(slot);
    if (journey) this.mirror(this.bySlot.get(slot) ?? new Follower(this.tables, slot), journey);
    else this.forget(slot);
  }

  private forget(slot: number): void {
    const follower = this.bySlot.get(slot);
    if (follower) this.mirror(follower, NO_JOURNEY);
    this.bySlot.delete(slot);
  }

  private mirror(follower: Follower, changes: Partial<Journey>): void {
    const { active, activeSlots } = this;
    const { slot, journey } = follower;
    if (changes.points) this.revision++;
    Object.assign(journey, changes);
    this.legs.load(slot, journey);
    this.bySlot.set(slot, follower);
    this.states = withRoom(this.states, slot + 1);
    this.states[slot] = TRAVELS.indexOf(journey.state);
    const isActive = journey.state === "planning" || journey.state === "moving";
    if (isActive && follower.index < 0) {
      follower.index = active.push(follower) - 1;
      activeSlots.push(slot);
    }
    if (isActive || follower.index < 0) return;
    const last = active[active.length - 1];
    active[follower.index] = last;
    activeSlots[follower.index] = last.slot;
    last.index = follower.index;
    follower.index = -1;
    active.pop();
    activeSlots.pop();
  }
}

type Order = Pick<Journey, "quarry" | "targetFrame" | "speed" | "within" | "weight" | "maxNodes" | "maxDrop">;

function isPlannedAlike(a: Order, b: Order): boolean {
  const isSameGoal = a.quarry === b.quarry && a.targetFrame === b.targetFrame && a.within === b.within;
  return isSameGoal && a.weight === b.weight && a.maxNodes === b.maxNodes && a.maxDrop === b.maxDrop;
}

/** Whether a journey's search will do for a new order. A point that moves a little in every tick is then still followed. */
function serves(journey: Journey, asked: Order & Pick<Journey, "target">): boolean {
  const isNear = asked.quarry !== NO_ENTITY || distance(journey.goal, asked.target) <= KEPT_SEARCH_BLOCKS;
  return isNear && isPlannedAlike(journey, asked);
}

function isSameOrder(journey: Journey, order: Order, point: ReadonlyVec3): boolean {
  const { target } = journey;
  const isSamePoint = target[0] === point[0] && target[1] === point[1] && target[2] === point[2];
  return isSamePoint && journey.speed === order.speed && isPlannedAlike(journey, order);
}
