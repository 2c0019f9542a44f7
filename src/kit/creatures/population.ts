import { checkObject, fail, type Stowed } from "../../index.ts";
import type { Catalogue } from "../catalogue.ts";
import { outfit } from "../drops.ts";
import type { KitEntity, KitWorld, Own } from "../names.ts";
import { Atlas } from "./atlas.ts";
import { Company } from "./company.ts";
import { Journeys } from "./journeys.ts";
import { HARM, remember } from "./memory.ts";
import { CREATURE_NAME, type Creature, compileCreature, type PerWorld, type PopulationSettings } from "./settings.ts";
import { Thinking } from "./thinking.ts";
import { Wildlife } from "./wildlife.ts";

/** So that meeting any number of others does not drive out a grudge until it has nearly faded. */
const HARM_STRENGTH = 100;

export interface TravellerOptions {
  /** The site that it starts at. */
  from: string;
  /** Where it goes first. It chooses by default. */
  to?: string;
  name?: string;
}

/** All that one world's creatures need beside their components. None of it has to be saved. */
export class Population {
  readonly atlas: Atlas;
  readonly company: Company;
  readonly thinking: Thinking;
  readonly journeys: Journeys;
  readonly wildlife: Wildlife;
  private readonly world: KitWorld;
  private readonly catalogue: Catalogue;
  private readonly creatures = new Map<string, Creature>();

  constructor(world: KitWorld, catalogue: Catalogue, settings: PopulationSettings<string, Own>) {
    const resolve = <Value>(given: PerWorld<Value, Own>): Value =>
      typeof given === "function" ? (given as (world: KitWorld) => Value)(world) : given;
    const { creatures } = this;
    this.world = world;
    this.catalogue = catalogue;
    this.atlas = new Atlas(resolve(settings.sites), resolve(settings.roads));
    this.company = new Company(world);
    this.thinking = new Thinking(world, catalogue, creatures, this.company);
    this.journeys = new Journeys(world, this.atlas, creatures, this.company);
    this.wildlife = new Wildlife(world, catalogue, this.company, resolve(settings.wildlife));
    const surroundings = { catalogue, atlas: this.atlas, company: this.company, journeys: this.journeys };
    for (const [kind, given = {}] of Object.entries(checkObject(settings.creatures ?? {}, "creatures")))
      creatures.set(kind, compileCreature(world, surroundings, kind, given));
  }

  /** Gives a creature what its kind's definition has for it, once. */
  enliven(entity: KitEntity): void {
    const { world, atlas } = this;
    const creature = this.creatures.get(entity.kind);
    if (creature === undefined || !entity.exists) return;
    if (!entity.has("home")) {
      entity.set("home", { at: entity.localPosition, hull: entity.hull?.id });
      entity.set("brain");
      if (creature.names.length > 0 && !entity.has("called"))
        entity.set("called", { name: world.random.pick(creature.names) });
      if (creature.carries.length > 0) outfit(this.catalogue, world, entity, creature.carries);
    }
    if (creature.travels && !entity.has("journey")) this.journeys.restAt(entity, atlas.nearest(entity.position));
  }

  /** For a saved world, whose game may have made creatures of more kinds since. */
  resume(): void {
    for (const entity of this.creatures.size > 0 ? this.world.entities() : []) this.enliven(entity);
  }

  /** It starts stowed, and takes a body within a second if a player is near. */
  addTraveller(kind: string, options: TravellerOptions): Stowed<Own> {
    const { world, atlas, journeys } = this;
    const { name, ...sites } = checkObject(options, "addTraveller", ["from", "to", "name"]);
    world.game.kinds.get(kind, "addTraveller");
    if (!this.creatures.get(kind)?.travels) fail("addTraveller", `creatures.${kind} does not have travels: true`);
    const from = atlas.site(sites.from, "addTraveller.from");
    const to = sites.to === undefined ? undefined : atlas.site(sites.to, "addTraveller.to");
    const called = name === undefined ? {} : { called: { name: CREATURE_NAME.check(name, "addTraveller.name") } };
    const entity = world.spawn(kind, { at: from.at, components: { ...called, journey: {} } });
    this.enliven(entity);
    journeys.restAt(entity, from, to);
    return world.stow(entity);
  }

  harmed(entity: KitEntity, by: KitEntity): void {
    const creature = this.creatures.get(entity.kind);
    if (creature === undefined || by === entity) return;
    const memory = { of: by.id, what: HARM, seconds: creature.grudgeSeconds, strength: HARM_STRENGTH };
    remember(this.world, entity, memory, creature.memories);
  }

  unloading(entity: KitEntity): void {
    this.wildlife.unloading(entity);
    if (entity.exists) this.journeys.stow(entity);
  }
}
