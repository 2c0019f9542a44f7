import {
  type ActOptions,
  atan2,
  checkInteger,
  checkPosition,
  type Entity,
  type Names,
  type ReadonlyVec3,
  TICKS_PER_SECOND,
  toTicks,
  type World,
} from "../../index.ts";
import type { KitEntity, KitWorld, Own } from "../names.ts";
import { NOTHING } from "./brain.ts";
import { recall, remember } from "./memory.ts";
import type { Creature } from "./settings.ts";
import { type Lookout, nearestSeen, sees } from "./sight.ts";

type Saved = Own["components"]["brain"];

/**
 * A creature as its behaviours see it. What it carries from one thought to the next is its `brain` component, read here
 * once and written back when a thought has changed it.
 */
export class Agent<N extends Names = Names> {
  /** @internal The index of the action that is running. */
  running = NOTHING;
  /** @internal */
  targetId = 0;
  /** True in a condition that is asked again because what follows it is running. */
  isResuming = false;
  /** @internal The tick at which each cooldown or timeout ends. */
  readonly timers: number[];
  /** @internal By node, how it came out in the last thought, and a hash of that. */
  results: readonly number[] = [];
  /** @internal */
  trace = NOTHING;
  /** @internal */
  readonly creature: Creature;
  /** @internal */
  stunnedTick = NOTHING;
  /** @internal The component that the fields here were read from. */
  saved: Saved;
  readonly world: World<N>;
  readonly entity: Entity<N>;
  private savedRunning = NOTHING;
  private savedTargetId = 0;
  private changes: { -readonly [Key in keyof Saved]?: Saved[Key] } | undefined = undefined;

  /** @internal */
  constructor(world: KitWorld, entity: KitEntity, creature: Creature, saved: Saved) {
    const { timed, byPath } = creature.brain;
    const running = byPath.get(saved.doing);
    this.world = world as unknown as World<N>;
    this.entity = entity as unknown as Entity<N>;
    this.creature = creature;
    this.saved = saved;
    this.running = this.savedRunning = running?.steps ? running.index : NOTHING;
    this.targetId = this.savedTargetId = saved.target;
    this.timers = timed.map(({ path }) => saved.timers.find(({ node }) => node === path)?.untilTick ?? 0);
  }

  /** How long its present action has been running. */
  get seconds(): number {
    return (this.world.tick - (this.changes?.sinceTick ?? this.saved.sinceTick)) / TICKS_PER_SECOND;
  }

  /** Whom it is dealing with. Undefined once they have gone. */
  get target(): Entity<N> | undefined {
    return this.world.entity(this.targetId);
  }

  set target(other: Entity<N> | undefined) {
    this.targetId = other === undefined ? 0 : checkInteger(other?.id, "agent.target.id", 1, Number.MAX_SAFE_INTEGER);
  }

  /** A whole number for its present action to use. It is 0 when each action starts. */
  get count(): number {
    return this.changes?.count ?? this.saved.count;
  }

  set count(count: number) {
    if (count !== this.count) this.change().count = checkInteger(count, "agent.count", -1e15, 1e15);
  }

  /** A point for its actions to use, such as where it is going. */
  get place(): ReadonlyVec3 {
    return this.changes?.place ?? this.saved.place;
  }

  set place(at: ReadonlyVec3) {
    this.change().place = [...checkPosition(at, "agent.place")];
  }

  /** True in one thought of every so many seconds. Agents take turns, so that they do not all act at once. */
  every(seconds: number): boolean {
    return (this.world.tick + this.entity.id) % Math.max(1, toTicks(seconds)) < this.creature.thinkTicks;
  }

  /** Whether another is within its sight, with no solid block between them, and not hidden or dead. */
  sees(other: Entity<N>): boolean {
    return sees(this.own, other as unknown as KitEntity);
  }

  /** The nearest entity that it sees. */
  see(lookout: Lookout<N> = {}): Entity<N> | undefined {
    return nearestSeen(this.own, lookout as unknown as Lookout<Own>) as unknown as Entity<N> | undefined;
  }

  /** Turns it to look at another's middle. */
  face(other: Entity<N>): void {
    const [from, [x, y, z]] = [this.entity.eye, other.position];
    const [dx, dy, dz] = [x - from[0], y + other.size[1] / 2 - from[1], z - from[2]];
    this.entity.look(atan2(-dx, -dz), atan2(dy, Math.sqrt(dx * dx + dz * dz)));
  }

  /** Uses one of the game's actions, as a player would. Returns why not, if it is refused. */
  act<Name extends keyof N["actions"] & string>(name: Name, options?: ActOptions<N, Name>): string | undefined {
    return this.world.act(this.entity, name, options);
  }

  /** Speaks in nearby chat, and in a bubble. Returns why not, if it has only just spoken. */
  say(text: string): string | undefined {
    return this.own.act("say", { args: { text, range: "near" } });
  }

  /** How strongly it remembers this of another, or 0. */
  recall(other: { readonly id: number }, what: string): number {
    return recall(this.own.world, this.own.entity, other.id, what);
  }

  /** Keeps a memory, which fades evenly to nothing. It replaces a weaker one of the same. */
  remember(other: { readonly id: number }, what: string, memory: { seconds: number; strength?: number }): void {
    remember(this.own.world, this.own.entity, { of: other.id, what, ...memory }, this.creature.memories);
  }

  /** @internal */
  begin(action: number): void {
    this.running = action;
    this.count = 0;
    this.change().sinceTick = this.world.tick;
  }

  /** @internal */
  setTimer(timer: number, ticks: number): void {
    const { tick } = this.world;
    this.timers[timer] = tick + ticks;
    this.change().timers = this.creature.brain.timed
      .map(({ path }, at) => ({ node: path, untilTick: this.timers[at] }))
      .filter(({ untilTick }) => untilTick > tick);
  }

  /** @internal */
  save(): void {
    if (this.changes !== undefined || this.running !== this.savedRunning || this.targetId !== this.savedTargetId)
      this.write();
  }

  private write(): void {
    const { entity } = this.own;
    const changes = this.change();
    changes.doing = this.running === NOTHING ? "" : this.creature.brain.nodes[this.running].path;
    changes.target = this.targetId;
    this.changes = undefined;
    this.savedRunning = this.running;
    this.savedTargetId = this.targetId;
    if (!entity.exists || entity.get("brain") !== this.saved) return;
    entity.set("brain", changes);
    this.saved = entity.get("brain") as Saved;
  }

  private get own(): Agent<Own> {
    return this as unknown as Agent<Own>;
  }

  private change(): NonNullable<Agent["changes"]> {
    this.changes ??= {};
    return this.changes;
  }
}
