import type { ComponentValue } from "../entity/component-table.ts";
import { BODY } from "../physics/bodies.ts";
import type { Entity } from "./entity.ts";
import type { Component } from "./kinds.ts";
import type { Birth, Tables } from "./tables.ts";

/** All of an entity, out of the tables: for undoing a change. */
export interface EntityRecord extends Birth {
  readonly row: Float64Array;
  readonly flags: number;
}

export function recordEntity(tables: Tables, slot: number): EntityRecord {
  const { entities, space, game } = tables;
  const { bodies } = tables.physics;
  const components = new Map<Component, ComponentValue>();
  for (const component of game.components.all) {
    const value = tables.components[component.index].get(slot);
    if (value) components.set(component, value);
  }
  return {
    id: entities.ids[slot],
    kind: game.kinds.all[entities.kinds[slot]],
    owner: entities.ownerOf(slot),
    frame: space.frameOf(slot),
    position: space.positionOf(slot),
    half: space.halfOf(slot),
    height: space.heightOf(slot),
    layer: space.layerOf(slot),
    movement: bodies.movements[slot],
    components,
    profile: tables.players.get(entities.ids[slot])?.profile,
    row: bodies.rows.slice(slot * BODY.stride, (slot + 1) * BODY.stride),
    flags: bodies.flags[slot],
  };
}

/** Puts back the place, shape and motion in a record. */
function restoreBody(tables: Tables, slot: number, record: EntityRecord): void {
  const { space } = tables;
  const { bodies } = tables.physics;
  space.moveToFrame(slot, record.frame, ...record.position);
  space.resize(slot, record.half, record.height);
  space.setLayer(slot, record.layer);
  bodies.rows.set(record.row, slot * BODY.stride);
  bodies.setMovement(slot, record.movement);
  bodies.flags[slot] = record.flags;
  bodies.wake(slot);
}

/** Call before changing a body, so that an open transaction can put it back. */
export function rememberBody(tables: Tables, slot: number): void {
  const handle = tables.handles[slot];
  if (tables.journal.steps === undefined) return;
  const record = recordEntity(tables, slot);
  tables.journal.steps.push(() => restoreBody(tables, handle.slot, record));
}

/** Brings back an entity that was removed, under its old id. */
export function reviveEntity(tables: Tables, record: EntityRecord, oldHandle?: Entity): Entity {
  const entity = tables.add(record, oldHandle);
  restoreBody(tables, entity.slot, record);
  return entity;
}
