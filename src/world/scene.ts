import { expected } from "../schema/checks.ts";
import { BlockAccess } from "./block-access.ts";
import { hourAt } from "./day.ts";
import type { Entity } from "./entity.ts";
import type { Game } from "./game.ts";
import type { Hull } from "./hull.ts";
import type { ComponentName, Names } from "./names.ts";
import type { Player } from "./player.ts";
import type { BoxQuery, Contents, Found, Hit, RayQuery, SphereQuery } from "./query-types.ts";
import { type PlaySoundOptions, sendSound } from "./sounds.ts";
import type { Tables } from "./tables.ts";

/**
 * Blocks, entities and queries: what the server's world and a client's replica have in common, and so what an
 * action runs against. Lists of all entities or players are in the order of their ids.
 */
export class Scene<N extends Names = Names> extends BlockAccess<N> {
  /** @internal */
  constructor(tables: Tables) {
    super(tables, tables.blocks);
  }

  get game(): Game<N> {
    return this.tables.game as Game<N>;
  }

  /** How many ticks the server has run. */
  get tick(): number {
    return this.tables.tick;
  }

  /** The hour, from 0 up to 24. The sun rises at 6 and sets at 18. */
  get timeOfDay(): number {
    return hourAt(this.tables.game.day, this.tick, this.tables.dayShiftHours);
  }

  entity(id: number): Entity<N> | undefined {
    if (typeof id !== "number") expected("entity", "an id", id);
    return this.tables.entity(id) as Entity<N> | undefined;
  }

  hull(id: number): Hull<N> | undefined {
    return this.tables.fleet.hulls.get(id) as Hull<N> | undefined;
  }

  hulls(): Hull<N>[] {
    return [...this.tables.fleet.hulls.values()].sort((a, b) => a.id - b.id) as Hull<N>[];
  }

  player(id: number): Player<N> | undefined {
    return this.tables.players.get(id) as Player<N> | undefined;
  }

  players(): Player<N>[] {
    return [...this.tables.players.values()].sort((a, b) => a.id - b.id) as Player<N>[];
  }

  /** Every entity, or every one of a kind. */
  entities(kind?: N["kind"]): Entity<N>[] {
    const { handles, game, entities } = this.tables;
    const wanted = kind === undefined ? undefined : game.kinds.get(kind, "entities").index;
    const found = handles.filter(
      ({ slot }, at) => slot === at && (wanted === undefined || entities.kinds[at] === wanted),
    );
    return found.sort((a, b) => a.id - b.id) as Entity<N>[];
  }

  /** Every entity that has all of these components. */
  with(first: ComponentName<N>, ...others: ComponentName<N>[]): Entity<N>[] {
    const { game, components } = this.tables;
    const [fewest, ...rest] = [first, ...others]
      .map((name) => game.components.get(name, "with"))
      .sort((a, b) => components[a.index].slots.length - components[b.index].slots.length);
    const holders = this.tables.holders(fewest) as readonly Entity<N>[];
    if (rest.length === 0) return holders.slice();
    return holders.filter(({ slot }) => rest.every(({ index }) => components[index].has(slot)));
  }

  /** Plays a sound to the players in its range. In a predicted action, only the server's call is heard. */
  playSound(name: N["sound"], options: PlaySoundOptions<N> = {}): void {
    this.tables.checkWritable("playSound");
    sendSound(this.tables, name, options as PlaySoundOptions);
  }

  /** The first thing along a ray. At equal distances an entity comes before a block, and a lower id first. */
  raycast(query: RayQuery<N>): Hit<N> | undefined {
    return this.tables.rays.first(query as RayQuery) as Hit<N> | undefined;
  }

  /** Everything along a ray, nearest first, as far as the ground is loaded. */
  raycastAll(query: RayQuery<N>): Hit<N>[] {
    return this.tables.rays.all(query as RayQuery) as Hit<N>[];
  }

  /** What overlaps a box. Touching it is not enough. */
  queryBox(query: BoxQuery<N>): Contents<N> {
    return this.tables.regions.box(query as BoxQuery) as Contents<N>;
  }

  /** What comes within `radius` of a point, measured to its collider. */
  querySphere(query: SphereQuery<N>): Contents<N> {
    return this.tables.regions.sphere(query as SphereQuery) as Contents<N>;
  }

  /** The nearest thing within `radius` of a point. Ties go as they do for rays. */
  nearest(query: SphereQuery<N>): Found<N> | undefined {
    return this.tables.regions.nearest(query as SphereQuery) as Found<N> | undefined;
  }
}
