import { type ReadonlyVec3, type Stowed, TICKS_PER_SECOND, toTicks, type Vec3 } from "../../index.ts";
import type { KitEntity, KitHull, KitWorld, Own } from "../names.ts";
import type { Atlas, Road, Site } from "./atlas.ts";
import type { Company } from "./company.ts";
import { isDockedAt, seatFor, serves } from "./ferries.ts";
import { footingNear } from "./footing.ts";
import type { Creature } from "./settings.ts";

/*
 * A traveller is an entity while a player is near, and is stowed otherwise, so it exists once whichever it is. A stowed
 * one's place follows from its `journey` and the tick. Nothing is written until it arrives.
 */

export type Journey = Own["components"]["journey"];
type Traveller = KitEntity | Stowed<Own>;

/** Each traveller is looked at once in this many ticks. */
const ROUND_TICKS = TICKS_PER_SECOND;
/** The most that take a body in and around one square of the map, and in one tick. The rest pass unseen. */
const MOST_IN_SQUARE = 48;
const MOST_IN_TICK = 16;
const CRUISING_BLOCKS = 12;
/** A flier chooses among this many sites, at random, and goes to the nearest. */
const FLIGHT_CHOICES = 3;

/** A journey with its names looked up. */
export interface Leg {
  readonly from: Site;
  readonly to: Site;
  readonly road: Road;
}

/** Moves travellers between sites, and gives each a body while a player is near. */
export class Journeys {
  private readonly world: KitWorld;
  private readonly atlas: Atlas;
  private readonly creatures: ReadonlyMap<string, Creature>;
  private readonly company: Company;
  /** These are worked out when first needed in an `update`. */
  private crowds: Map<number, number> | undefined;
  private ferries: KitHull[] | undefined;
  private embodied = 0;

  constructor(world: KitWorld, atlas: Atlas, creatures: ReadonlyMap<string, Creature>, company: Company) {
    this.world = world;
    this.atlas = atlas;
    this.creatures = creatures;
    this.company = company;
  }

  update(): void {
    const { world, company } = this;
    const turn = world.tick % ROUND_TICKS;
    this.crowds = undefined;
    this.embodied = 0;
    this.ferries = world.hulls().filter((hull) => hull.has("ferry"));
    for (const entity of world.with("journey"))
      if (entity.id % ROUND_TICKS === turn && !company.isNear(entity.position, company.farBlocks)) this.stow(entity);
    for (const traveller of world.allStowed(turn, ROUND_TICKS)) this.advance(traveller);
    this.ferries = undefined;
  }

  /** Has a traveller rest at a site, and then leave for `to`, or for a place of its own choosing. */
  restAt(traveller: Traveller, from: Site, to?: Site): void {
    const { world } = this;
    const { restSeconds, flies } = this.creatures.get(traveller.kind) as Creature;
    const ways = flies ? this.flightsFrom(from) : this.waysFrom(from);
    const known = to ? ways.filter((way) => way.to === to.name) : ways;
    const way = known.length > 0 ? world.random.pick(known) : { to: (to ?? from).name };
    const leaveTick = world.tick + toTicks(world.random.between(...restSeconds));
    traveller.set("journey", { from: from.name, ferry: undefined, deck: undefined, ...way, leaveTick });
    if ("position" in traveller) traveller.set("home", { at: from.at, hull: undefined });
  }

  /** Undefined, once it has been started afresh, for a journey whose sites are no longer declared. */
  legOf(traveller: Traveller, journey: Journey): Leg | undefined {
    const { atlas } = this;
    const [from, to] = [atlas.sites.get(journey.from), atlas.sites.get(journey.to)];
    if (from && to) return { from, to, road: atlas.way(from, to, this.creatures.get(traveller.kind)?.flies === true) };
    this.restAt(traveller, from ?? to ?? atlas.nearest(traveller.get("home")?.at ?? [0, 0, 0]));
    return undefined;
  }

  /** A point of a way at the height that a traveller would pass it. */
  pointOn(road: Road, blocks: number, flies: boolean): Vec3 {
    const point = road.pointAt(blocks);
    const fromEnds = Math.min(blocks, road.length - blocks);
    if (fromEnds <= 0) return point;
    const surface = this.world.game.terrain.surface ? this.world.surface(point[0], point[2]) : -Infinity;
    point[1] = Math.max(point[1], surface) + (flies ? Math.min(CRUISING_BLOCKS, fromEnds / 2) : 0);
    return point;
  }

  /** Takes a traveller's body away, and has it go on from where it had got to. */
  stow(entity: KitEntity): void {
    const { world } = this;
    const creature = this.creatures.get(entity.kind);
    const journey = entity.get("journey");
    if (!creature?.travels || journey === undefined || entity.kind === "player" || entity.has("dying")) return;
    const road = this.legOf(entity, journey)?.road;
    if (road && journey.ferry !== undefined)
      entity.set("journey", { deck: entity.hull?.id === journey.ferry ? entity.localPosition : undefined });
    else if (road && world.tick >= journey.leaveTick)
      entity.set("journey", { leaveTick: world.tick - toTicks(road.progressAt(entity.position) / creature.pace) });
    entity.set("brain", { doing: "", target: 0 });
    for (const name of ["trade", "addressed"] as const) entity.remove(name);
    world.stow(entity);
  }

  /** Where a stowed traveller is, roughly. */
  locate(id: number): ReadonlyVec3 | undefined {
    const traveller = this.world.stowed(id);
    const [journey, creature] = [traveller?.get("journey"), this.creatures.get(traveller?.kind ?? "")];
    const [from, to] = [journey?.from, journey?.to].map((name) => this.atlas.sites.get(name ?? ""));
    if (!journey || !creature || !from || !to) return undefined;
    if (journey.ferry === undefined)
      return this.pointOn(this.atlas.way(from, to, creature.flies), this.blocksGone(journey, creature), creature.flies);
    return (journey.deck && this.world.hull(journey.ferry)?.toWorld(journey.deck)) ?? landingOf(from);
  }

  private blocksGone({ leaveTick }: Journey, { pace }: Creature): number {
    return Math.max(0, ((this.world.tick - leaveTick) * pace) / TICKS_PER_SECOND);
  }

  private waysFrom(from: Site): { to: string; ferry?: number }[] {
    const sailings = (this.ferries ?? this.world.hulls()).flatMap((hull) =>
      (hull.get("ferry")?.stops ?? []).flatMap((name) => {
        const to = this.atlas.sites.get(name);
        return to && to !== from && serves(hull, from, to) ? { to: name, ferry: hull.id } : [];
      }),
    );
    return [...Array.from(from.roads.keys(), (to) => ({ to })), ...sailings];
  }

  private flightsFrom(from: Site): { to: string }[] {
    const { world, atlas } = this;
    const picks = Array.from({ length: FLIGHT_CHOICES }, () => world.random.pick(atlas.all));
    const blocksTo = (to: Site): number => (to === from ? Infinity : atlas.way(from, to, true).length);
    return [{ to: picks.reduce((best, to) => (blocksTo(to) < blocksTo(best) ? to : best)).name }];
  }

  private advance(traveller: Stowed<Own>): void {
    const journey = traveller.get("journey");
    const creature = this.creatures.get(traveller.kind);
    if (journey && !creature?.travels) this.retire(traveller);
    const leg = journey && creature?.travels ? this.legOf(traveller, journey) : undefined;
    if (!journey || !creature || !leg) return;
    if (journey.ferry !== undefined) {
      this.ride(traveller, journey, leg);
      return;
    }
    const blocks = this.blocksGone(journey, creature);
    if (blocks > leg.road.length) this.restAt(traveller, leg.to);
    else if (this.hasRoom(leg.road.pointAt(blocks)))
      this.embody(traveller, this.pointOn(leg.road, blocks, creature.flies));
  }

  /** One whose kind no longer travels takes a body at its last site, and stays. */
  private retire(traveller: Stowed<Own>): void {
    const at = this.lastSiteOf(traveller);
    if (at && this.company.isNear(at)) this.embody(traveller, at)?.remove("journey");
  }

  private lastSiteOf(traveller: Stowed<Own>): ReadonlyVec3 | undefined {
    return (this.atlas.sites.get(traveller.get("journey")?.from ?? "") ?? traveller.get("home"))?.at;
  }

  private ride(traveller: Stowed<Own>, { ferry: id = 0, deck, leaveTick }: Journey, { from, to }: Leg): void {
    const ferry = this.world.hull(id);
    const isDue = this.world.tick >= leaveTick;
    if (!serves(ferry, from, to)) this.restAt(traveller, from);
    else if (deck && isDockedAt(ferry, to) && !this.hasRoom(ferry.position)) this.restAt(traveller, to);
    else if (deck) {
      if (this.hasRoom(ferry.position)) this.embody(traveller, deck, ferry);
    } else if (this.hasRoom(isDue ? landingOf(from) : from.at))
      this.embody(traveller, isDue ? landingOf(from) : from.at);
    else if (isDue && isDockedAt(ferry, from)) traveller.set("journey", { deck: seatFor(ferry, traveller.id) });
  }

  private hasRoom(at: ReadonlyVec3): boolean {
    if (!this.company.isNear(at)) return false;
    return (this.countCrowds().get(this.company.squareOf(at[0], at[2])) ?? 0) < MOST_IN_SQUARE;
  }

  private countCrowds(): Map<number, number> {
    if (this.crowds) return this.crowds;
    this.crowds = new Map();
    for (const { position } of this.world.with("journey")) this.join(this.crowds, position);
    return this.crowds;
  }

  private join(crowds: Map<number, number>, at: ReadonlyVec3): void {
    for (const square of this.company.squaresAround(at)) crowds.set(square, (crowds.get(square) ?? 0) + 1);
  }

  /** Where there is no safe place it stays stowed, and goes on. */
  private embody(traveller: Stowed<Own>, near: ReadonlyVec3, on?: KitHull): KitEntity | undefined {
    const { world } = this;
    if (this.embodied++ >= MOST_IN_TICK) return undefined;
    const { flies } = world.game.kinds.get(traveller.kind, "kind").movement.settings;
    const at = footingNear(world, { size: traveller.size, flies }, near, { on, rise: on ? 2 : 12 });
    const crowds = this.countCrowds();
    const home = { at: this.lastSiteOf(traveller) ?? near, hull: undefined };
    const entity = at && traveller.restore({ at, on });
    entity?.set("home", home);
    if (entity) this.join(crowds, entity.position);
    return entity;
  }
}

export function landingOf({ at, berth }: Site): ReadonlyVec3 {
  return berth?.landing ?? at;
}
