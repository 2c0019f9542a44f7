import type { Placement } from "../../math/placement.ts";
import type { Box, Vec3 } from "../../math/vector.ts";
import { BODY } from "../../physics/bodies.ts";
import { TERRAIN_ID } from "../../space/frame.ts";
import { cellAt, cornersOf } from "../../voxel/edit.ts";
import type { Entity } from "../../world/entity.ts";
import type { Player } from "../../world/player.ts";
import type { Rules } from "../../world/rules.ts";
import type { World } from "../../world/world.ts";
import { watch } from "./watch.ts";

/** Longer than any frame is held up. */
const REMEMBERED_TICKS = 600;

/** Where an entity was. One that has not changed keeps the same object from tick to tick. */
export interface Body {
  readonly entity: Entity;
  readonly homeId: number;
  readonly position: Vec3;
  readonly box: Box;
  readonly size: readonly [width: number, height: number];
  readonly layer: string;
  readonly crouching: boolean;
  readonly squeezed: boolean;
}

/** The server's world at the end of one tick. */
export interface Moment {
  readonly bodies: ReadonlyMap<number, Body>;
  readonly hulls: ReadonlyMap<number, Placement>;
  /** The ids that each player may not see, by the player's id. */
  readonly hidden: ReadonlyMap<number, readonly number[]>;
}

export function nameOf({ kind, id }: Pick<Entity, "kind" | "id">): string {
  return `${kind} ${id}`;
}

export function isSame(a: readonly number[], b: readonly number[]): boolean {
  return a.every((part, index) => part === b[index]);
}

/** Asks the game's own rules, and not the server's use of them. */
export function isHidden(rules: Rules, world: World, entity: Entity, viewer: Player): boolean {
  if (entity.ownerId === viewer.id) return false;
  for (const [component, rule] of rules.visibility)
    if (entity.has(component) && !rule(entity, viewer, world)) return true;
  return false;
}

/** Keeps the truth of recent ticks, and notes what game code did in this one, which the promises make room for. */
export class Witness {
  now!: Moment;
  before!: Moment;
  /** The ids of the entities and hulls that were teleported. */
  readonly placed = new Set<number>();
  /** The ids of the entities that were thrown, or that tried to move. */
  readonly driven = new Set<number>();
  /** The first and last cells of each edit. */
  edits: (Box & { readonly gridId: number })[] = [];
  private readonly rules: Rules;
  private readonly moments = new Map<number, Moment>();
  private world!: World;

  constructor(rules: Rules) {
    this.rules = rules;
  }

  attach(world: World): void {
    const { entities, physics, fleet, observers } = world.tables;
    this.world = world;
    this.moments.clear();
    watch(physics.bodies, "teleport", (slot) => this.placed.add(entities.ids[slot]));
    watch(fleet, "place", (frame) => this.placed.add(frame.id));
    watch(physics.bodies, "setVector", (slot, vector, x, y, z) => {
      if (vector !== BODY.wish || x !== 0 || y !== 0 || z !== 0) this.driven.add(entities.ids[slot]);
    });
    observers.push({
      editing: (frame, chunk, edit) => {
        const [min, max] = cornersOf(edit).map((index) => cellAt(chunk, index));
        this.edits.push({ gridId: frame.id, min, max });
      },
    });
    this.observe();
  }

  at(tick: number): Moment | undefined {
    return this.moments.get(tick);
  }

  beginTick(): void {
    this.placed.clear();
    this.driven.clear();
    this.edits = [];
  }

  observe(): void {
    const { world, rules, moments } = this;
    const earlier = moments.get(world.tick - 1);
    const bodies = new Map<number, Body>();
    for (const entity of world.entities()) bodies.set(entity.id, bodyOf(entity, earlier?.bodies.get(entity.id)));
    const guarded = [...rules.visibility.keys()].flatMap((component) => world.with(component));
    const hiddenFrom = (player: Player): number[] =>
      guarded.filter((entity) => isHidden(rules, world, entity, player)).map(({ id }) => id);
    this.now = {
      bodies,
      hulls: new Map(world.hulls().map(({ id, vessel }) => [id, vessel.frame.now.clone()])),
      hidden: new Map(world.players().map((player) => [player.id, hiddenFrom(player)])),
    };
    this.before = earlier ?? this.now;
    moments.set(world.tick, this.now).delete(world.tick - REMEMBERED_TICKS);
  }

  /** Whether game code spawned, loaded, teleported or resized a body in this tick, or took its hull away. */
  wasPlaced({ entity, size, crouching }: Body): boolean {
    const was = this.before.bodies.get(entity.id);
    if (was?.entity !== entity || this.placed.has(entity.id)) return true;
    if (was.homeId !== TERRAIN_ID && !this.now.hulls.has(was.homeId)) return true;
    return was.size[0] !== size[0] || (was.size[1] !== size[1] && was.crouching === crouching);
  }

  /** Whether a grid was edited in this tick within a block of a box in its frame. */
  wasEditedAt(gridId: number, box: Box): boolean {
    return this.edits.some(
      (edit) =>
        edit.gridId === gridId &&
        box.min.every((min, axis) => min < edit.max[axis] + 2 && box.max[axis] > edit.min[axis] - 1),
    );
  }
}

function bodyOf(entity: Entity, was: Body | undefined): Body {
  const { localPosition: position, size, layer, crouching, squeezed } = entity;
  const homeId = entity.hull?.id ?? TERRAIN_ID;
  const isUnchanged =
    was?.entity === entity && was.homeId === homeId && was.layer === layer && was.squeezed === squeezed;
  if (isUnchanged && isSame(was.position, position) && isSame(was.size, size)) return was;
  const [x, y, z] = position;
  const half = size[0] / 2;
  const box: Box = { min: [x - half, y, z - half], max: [x + half, y + size[1], z + half] };
  return { entity, homeId, position, box, size, layer, crouching, squeezed };
}
