import type { ComponentValue } from "../entity/component-table.ts";
import { SHAPE_STEPS_PER_BLOCK } from "../math/lattice.ts";
import type { ByteReader, ByteWriter } from "../schema/bytes.ts";
import type { Game } from "../world/game.ts";
import type { Component, Kind } from "../world/kinds.ts";
import type { Tables } from "../world/tables.ts";
import { OP } from "./server-messages.ts";

export interface Shape {
  readonly half: number;
  readonly height: number;
  readonly layer: number;
}

export interface Introduction {
  readonly kind: Kind;
  readonly owner: number;
  /** A player's name. */
  readonly name: string | undefined;
}

/** Says what an entity is, with its kind's shape and no components. Whatever differs from that follows. */
export function writeIntroduction(writer: ByteWriter, tables: Tables, slot: number): void {
  const { entities, space, game } = tables;
  const kind = game.kinds.all[entities.kinds[slot]];
  writer.uint(OP.introduce);
  writer.uint(entities.ids[slot]);
  writer.uint(kind.index);
  writer.uint(entities.ownerOf(slot));
  if (kind.name === "player") writer.text(tables.players.get(entities.ids[slot])?.name ?? "");
  const isStock = space.halfOf(slot) === kind.half && space.heightOf(slot) === kind.height;
  if (!isStock || space.layerOf(slot) !== kind.layer) writeShape(writer, tables, slot);
}

export function readIntroduction(reader: ByteReader, game: Game): Introduction {
  const kind = reader.pick(game.kinds.all);
  return { kind, owner: reader.uint(), name: kind.name === "player" ? reader.text() : undefined };
}

export function writeShape(writer: ByteWriter, { entities, space }: Tables, slot: number): void {
  writer.uint(OP.shape);
  writer.uint(entities.ids[slot]);
  writer.uint(space.halfOf(slot) * SHAPE_STEPS_PER_BLOCK);
  writer.uint(space.heightOf(slot) * SHAPE_STEPS_PER_BLOCK);
  writer.uint(space.layerOf(slot));
}

export function readShape(reader: ByteReader, game: Game): Shape {
  const half = reader.uint() / SHAPE_STEPS_PER_BLOCK;
  return { half, height: reader.uint() / SHAPE_STEPS_PER_BLOCK, layer: reader.uint(game.layers.names.length - 1) };
}

/** A component's present value, or that the entity lacks it. */
export function writeComponent(writer: ByteWriter, tables: Tables, slot: number, component: Component): void {
  const value = tables.components[component.index].get(slot);
  writer.uint(OP.component);
  writer.uint(tables.entities.ids[slot]);
  writer.uint(2 * component.index + Number(value !== undefined));
  if (value !== undefined) component.type.write(writer, value);
}

export function readComponent(reader: ByteReader, game: Game): [Component, ComponentValue | undefined] {
  const code = reader.uint(2 * game.components.all.length - 1);
  const component = game.components.all[code >> 1];
  return [component, code & 1 ? component.type.check(component.type.read(reader), component.name) : undefined];
}

/** All of a hull's components that are for everyone. */
export function writeHullComponents(writer: ByteWriter, components: ReadonlyMap<Component, ComponentValue>): void {
  const sent = [...components].filter(([{ to }]) => to === "everyone");
  writer.uint(OP.hullComponents);
  writer.uint(sent.length);
  for (const [{ index, type }, value] of sent) {
    writer.uint(index);
    type.write(writer, value);
  }
}

export function readHullComponents(reader: ByteReader, { components }: Game): Map<Component, ComponentValue> {
  const entries = Array.from({ length: reader.uint(components.all.length) }, () => {
    const component = reader.pick(components.all);
    return [component, component.type.check(component.type.read(reader), component.name)] as const;
  });
  return new Map(entries);
}
