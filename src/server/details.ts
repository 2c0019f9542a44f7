import { writeComponent, writeIntroduction, writeShape } from "../protocol/entity-ops.ts";
import type { ByteWriter } from "../schema/bytes.ts";
import type { Component } from "../world/kinds.ts";
import type { Tables } from "../world/tables.ts";
import type { Stream } from "./stream.ts";
import type { Viewer } from "./viewer.ts";

/** All that clients are told of an entity beside its motion: what it is, its shape and its components. */
export class Details {
  private readonly tables: Tables;
  private readonly forEveryone: readonly Component[];
  private readonly forOwner: readonly Component[];
  private readonly reshaped = new Set<number>();
  private readonly changed = new Map<number, Set<Component>>();

  constructor(tables: Tables) {
    this.tables = tables;
    this.forEveryone = tables.game.components.all.filter(({ to }) => to === "everyone");
    this.forOwner = tables.game.components.all.filter(({ to }) => to === "owner");
    tables.observers.push({
      reshaped: (slot) => this.reshaped.add(slot),
      componentChanged: (slot, component) => {
        if (component.to !== "nobody") this.changed.set(slot, (this.changed.get(slot) ?? new Set()).add(component));
      },
    });
  }

  /** Introduces an entity with everything that anyone may know of it. */
  writePublic(writer: ByteWriter, slot: number): void {
    writeIntroduction(writer, this.tables, slot);
    this.writePresent(writer, slot, this.forEveryone);
  }

  /** Follows the introductions of some entities with their owner-only components, for the viewers that own them. */
  sendOwned(viewers: readonly Viewer[], slots: readonly number[]): void {
    if (this.forOwner.length === 0) return;
    const byId = new Map(viewers.map((viewer) => [viewer.player.id, viewer]));
    for (const slot of slots) {
      const owner = byId.get(this.tables.entities.ownerOf(slot));
      if (owner) this.writePresent(owner.frame, slot, this.forOwner);
    }
  }

  /** Every viewer of this entity is about to be introduced to it, which makes its changes old news. */
  forgetChanges(slot: number): void {
    this.reshaped.delete(slot);
    this.changed.delete(slot);
  }

  /** Adds this tick's public changes to the streams of their entities. */
  encodeShared(streamOf: readonly (Stream | undefined)[]): void {
    for (const slot of this.reshaped) {
      const stream = streamOf[slot];
      if (stream) writeShape(stream.changes, this.tables, slot);
    }
    this.forEachChange(streamOf, "everyone", (slot, component, stream) => {
      writeComponent(stream.changes, this.tables, slot, component);
    });
  }

  /** Sends this tick's private changes to the owners that can see their entities, and ends the tick. */
  finish(streamOf: readonly (Stream | undefined)[], viewers: ReadonlyMap<number, Viewer>): void {
    this.forEachChange(streamOf, "owner", (slot, component, stream) => {
      const owner = viewers.get(this.tables.entities.ownerOf(slot));
      if (owner?.held.has(stream)) writeComponent(owner.frame, this.tables, slot, component);
    });
    for (const table of [this.reshaped, this.changed]) if (table.size > 0) table.clear();
  }

  private forEachChange(
    streamOf: readonly (Stream | undefined)[],
    to: Component["to"],
    visit: (slot: number, component: Component, stream: Stream) => void,
  ): void {
    for (const [slot, components] of this.changed) {
      const stream = streamOf[slot];
      if (stream) for (const component of components) if (component.to === to) visit(slot, component, stream);
    }
  }

  private writePresent(writer: ByteWriter, slot: number, components: readonly Component[]): void {
    for (const component of components) {
      if (this.tables.components[component.index].has(slot)) writeComponent(writer, this.tables, slot, component);
    }
  }
}
