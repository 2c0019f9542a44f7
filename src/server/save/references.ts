import { Placement } from "../../math/placement.ts";
import { Entity } from "../../world/entity.ts";
import { Hull } from "../../world/hull.ts";
import { newProfile, Player } from "../../world/player.ts";
import type { Tables } from "../../world/tables.ts";

/** Stands for a handle in a record. One with no kind is a hull, and one with a name is a player. */
export interface Reference {
  readonly id: number;
  readonly kind?: string;
  readonly name?: string;
}

export function isHandle(value: unknown): value is Entity | Hull {
  return value instanceof Entity || value instanceof Hull;
}

export function referTo(handle: Entity | Hull): Reference {
  if (handle instanceof Hull) return { id: handle.id };
  return { id: handle.id, kind: handle.kind, ...(handle instanceof Player && { name: handle.name }) };
}

/** What has gone gets a handle that says so. */
export function handleFor(tables: Tables, { id, kind, name }: Reference): Entity | Hull {
  if (kind === undefined) return tables.fleet.hulls.get(id) ?? tables.fleet.make(id, new Placement());
  return (
    tables.entity(id) ??
    (name === undefined ? new Entity(tables, id, kind) : new Player(tables, id, kind, newProfile(name)))
  );
}
