import type { Catalogue } from "../catalogue.ts";
import { hindrance } from "../effects.ts";
import type { KitEntity, KitWorld, Own } from "../names.ts";
import { Agent } from "./agent.ts";
import { NOTHING, type Node } from "./brain.ts";
import type { Company } from "./company.ts";
import type { Creature } from "./settings.ts";

/** Each step of strain has a creature with no player near think this many times less often. */
const STRAIN_FACTOR = 3;

export interface Explanation {
  /** The names from the root of its tree down to the action that is running. Empty if none is. */
  readonly doing: readonly string[];
  readonly seconds: number;
  /** How the conditions and actions of its last thought came out, in order. */
  readonly why: readonly string[];
}

/** The agents of one world. */
export class Thinking {
  private readonly world: KitWorld;
  private readonly catalogue: Catalogue;
  private readonly creatures: ReadonlyMap<string, Creature>;
  private readonly company: Company;
  private readonly agents = new WeakMap<KitEntity, Agent<Own>>();
  /** Those that thought in the last tick, in order. Few come and go, so most are found here without a look-up. */
  private readonly lineUp: (Agent<Own> | undefined)[] = [];

  constructor(world: KitWorld, catalogue: Catalogue, creatures: ReadonlyMap<string, Creature>, company: Company) {
    this.world = world;
    this.catalogue = catalogue;
    this.creatures = creatures;
    this.company = company;
  }

  update(): void {
    const { world, lineUp } = this;
    const { tick, strain } = world;
    const entities = world.with("brain");
    if (entities.length > 0) for (const entity of world.with("effects", "brain")) this.noteStun(entity);
    lineUp.length = entities.length;
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at];
      let agent = lineUp[at];
      if (agent?.entity !== entity) agent = lineUp[at] = this.agentFor(entity);
      if (agent === undefined) continue;
      const { thinkTicks } = agent.creature;
      if ((thinkTicks > 1 && (tick + entity.id) % thinkTicks !== 0) || !entity.exists) continue;
      if (strain > 0 && this.isSpared(entity, thinkTicks)) continue;
      if (entity.get("brain") !== agent.saved) agent = lineUp[at] = this.agentFor(entity);
      if (agent) this.think(agent, agent.stunnedTick === tick);
    }
  }

  /** Stops what a creature is doing, so that it chooses afresh. */
  interrupt(entity: KitEntity): void {
    const agent = this.agentFor(entity);
    if (agent) this.think(agent, true);
  }

  explain(entity: KitEntity): Explanation | undefined {
    const agent = this.agentFor(entity);
    if (agent === undefined) return undefined;
    const { brain } = agent.creature;
    const doing: string[] = [];
    for (let node: Node | undefined = brain.nodes[agent.running]; node; node = node.parent)
      doing.unshift(node.source.name);
    const thought = agent.trace === NOTHING ? [] : brain.reasons(agent);
    const why = agent.stunnedTick === this.world.tick ? ["it is stunned"] : thought;
    return { doing, seconds: doing.length > 0 ? agent.seconds : 0, why };
  }

  private agentFor(entity: KitEntity): Agent<Own> | undefined {
    const saved = entity.exists ? entity.get("brain") : undefined;
    const creature = this.creatures.get(entity.kind);
    if (saved === undefined || creature === undefined) return undefined;
    const known = this.agents.get(entity);
    if (known?.saved === saved) return known;
    const agent = new Agent<Own>(this.world, entity, creature, saved);
    this.agents.set(entity, agent);
    return agent;
  }

  private noteStun(entity: KitEntity): void {
    const agent = hindrance(this.catalogue, entity) ? this.agentFor(entity) : undefined;
    if (agent) agent.stunnedTick = this.world.tick;
  }

  private isSpared(entity: KitEntity, thinkTicks: number): boolean {
    const { tick, strain } = this.world;
    return (tick + entity.id) % (thinkTicks * STRAIN_FACTOR * strain) !== 0 && !this.company.isNear(entity.position);
  }

  /** An agent whose thought throws drops what it was doing, and the others go on. */
  private think(agent: Agent<Own>, onlyStops: boolean): void {
    const { brain } = agent.creature;
    try {
      if (onlyStops) brain.interrupt(agent);
      else brain.think(agent);
    } catch (error) {
      const { entity } = agent;
      agent.running = NOTHING;
      agent.isResuming = false;
      agent.trace = NOTHING;
      if (entity.exists) entity.halt();
      this.world.report(error, `brains.${entity.kind}.${brain.nodes[brain.blamed].path}`, entity);
    }
    agent.save();
  }
}
