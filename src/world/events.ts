import type { ReadonlyVec3 } from "../math/vector.ts";
import { describeUnknown, fail } from "../schema/checks.ts";
import type { Entity } from "./entity.ts";
import type { Hull } from "./hull.ts";
import type { Journal } from "./journal.ts";
import type { LostReason } from "./journey.ts";
import type { Names } from "./names.ts";
import type { Player } from "./player.ts";

/** What happens in a world, and what each handler is told. */
export interface WorldEvents<N extends Names = Names> {
  /** Once in a world's life, before its first tick. */
  start: Record<never, never>;
  /** Each time that a saved world is started again. */
  resume: Record<never, never>;
  /** Before either of those, and when a replay begins. It may read the world and call `world.on`, but change nothing. */
  open: Record<never, never>;
  /** A new character comes with its `choices`. */
  join: { player: Player<N>; isNew: boolean; choices: N["choices"] | undefined };
  /** Just before the player's entity is put away. */
  leave: { player: Player<N> };
  press: { player: Player<N>; control: N["control"] };
  release: { player: Player<N>; control: N["control"] };
  spawn: { entity: Entity<N> };
  despawn: { entity: Entity<N> };
  /** Just before an entity is put away with its chunk or hull, and once it is back. */
  unload: { entity: Entity<N> };
  load: { entity: Entity<N> };
  hullUnload: { hull: Hull<N> };
  hullLoad: { hull: Hull<N> };
  hullDespawn: { hull: Hull<N> };
  /** An entity has hit the ground at this many blocks a second, which is at least 10. */
  land: { entity: Entity<N>; speed: number };
  /** Block data has gone with its block or its hull. `at` is the middle of its cell, in the world. */
  spill: {
    [Name in keyof N["blockData"]]: {
      name: Name;
      value: N["blockData"][Name];
      at: ReadonlyVec3;
      hull: Hull<N> | undefined;
    };
  }[keyof N["blockData"]];
  /** An entity has come to be caught between grids, with no position that suits them all. */
  squeeze: { entity: Entity<N> };
  /** A grid has gone so far into an entity that it cannot be moved out. It is held where it is. */
  crush: { entity: Entity<N> };
  /** A player placed or broke a block with a built-in action, in the terrain or in `hull`. */
  place: { player: Player<N>; cell: ReadonlyVec3; block: N["block"]; hull?: Hull<N> };
  break: { player: Player<N>; cell: ReadonlyVec3; block: N["block"]; hull?: Hull<N> };
  /** An entity has come to the target of its `goTo`, or has given up. */
  arrive: { entity: Entity<N> };
  lost: { entity: Entity<N>; reason: LostReason };
  areaEnter: { entity: Entity<N>; area: string };
  /** Also when the entity or the area is removed. */
  areaLeave: { entity: Entity<N>; area: string };
}

export type EventName = keyof WorldEvents;

const EVENT_NAMES: readonly EventName[] = [
  ...(["start", "join", "leave", "press", "release", "spawn", "despawn", "arrive", "lost"] as const),
  ...(["place", "break", "areaEnter", "areaLeave", "hullDespawn", "squeeze", "crush"] as const),
  ...(["resume", "open", "unload", "load", "hullUnload", "hullLoad", "land", "spill"] as const),
];

export function checkEventName(name: string): EventName {
  return EVENT_NAMES.find((each) => each === name) ?? fail("on", describeUnknown("event", name, EVENT_NAMES));
}

type Listener = (event: never) => void;

/** Runs an author's code so that an exception is reported under `where` and goes no further. */
export type Guard = (where: string, run: () => void, subject?: Entity) => void;

/** Listeners, and the events that wait for the tick's events phase. */
export class Events {
  private readonly listeners = new Map<EventName, readonly Listener[]>();
  readonly queue: [EventName, object][] = [];
  private readonly journal: Journal;

  constructor(journal: Journal) {
    this.journal = journal;
  }

  /** Returns the function that stops listening. */
  listen(name: EventName, listener: Listener): () => void {
    this.changeListeners(name, (old) => [...old, listener]);
    return () => this.changeListeners(name, (old) => old.filter((each) => each !== listener));
  }

  raise<Name extends EventName>(name: Name, event: WorldEvents[Name]): void {
    if (!this.listeners.has(name)) return;
    this.queue.push([name, event]);
    this.journal.steps?.push(() => this.queue.pop());
  }

  deliver<Name extends EventName>(name: Name, event: WorldEvents[Name], guard: Guard): void {
    const { player, entity = player } = event as { player?: Entity; entity?: Entity };
    for (const listener of this.listeners.get(name) ?? []) guard(`on.${name}`, () => listener(event as never), entity);
  }

  /** Events that the handlers raise wait for the next tick, so handlers that feed each other cannot hang this one. */
  deliverQueued(guard: Guard): void {
    if (this.queue.length === 0) return;
    for (const [name, event] of this.queue.splice(0)) this.deliver(name, event, guard);
  }

  private changeListeners(name: EventName, change: (old: readonly Listener[]) => readonly Listener[]): void {
    const old = this.listeners.get(name) ?? [];
    this.journal.steps?.push(() => this.listeners.set(name, old));
    this.listeners.set(name, change(old));
  }
}
