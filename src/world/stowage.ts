import type { ComponentValue } from "../entity/component-table.ts";
import { placeById } from "../math/id-order.ts";
import { snap } from "../math/lattice.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { BODY } from "../physics/bodies.ts";
import { checkNumber, checkObject, checkPosition, expected, fail } from "../schema/checks.ts";
import { Entity } from "./entity.ts";
import { recordEntity, reviveEntity } from "./entity-record.ts";
import type { Hull } from "./hull.ts";
import { type Component, patched } from "./kinds.ts";
import type { ComponentName, Names } from "./names.ts";
import type { Birth, Tables } from "./tables.ts";

export const MAX_STOWED = 1_000_000;

/** All of an entity but its place and motion. */
export type Essence = Omit<Birth, "frame" | "position" | "profile">;

/** An entity that is out of the world. It has no body and costs a tick nothing, but keeps its id and its components. */
export class Stowed<N extends Names = Names> {
  readonly id: number;
  readonly kind: N["kind"];
  /** False once it has been restored or despawned. */
  exists = true;
  /** @internal A change replaces it whole. */
  essence: Essence;
  readonly #stowage: Stowage;

  /** @internal */
  constructor(stowage: Stowage, essence: Essence) {
    this.#stowage = stowage;
    this.essence = essence;
    this.id = essence.id;
    this.kind = essence.kind.name;
  }

  get size(): [width: number, height: number] {
    return [2 * this.essence.half, this.essence.height];
  }

  has(name: ComponentName<N>): boolean {
    return this.get(name) !== undefined;
  }

  get<Name extends ComponentName<N>>(name: Name): N["components"][Name] | undefined {
    return this.essence.components.get(this.component(name, "get")) as N["components"][Name] | undefined;
  }

  set<Name extends ComponentName<N>>(name: Name, fields: Partial<N["components"][Name]> = {}): void {
    const component = this.component(name, "set");
    this.put(component, patched(component, this.essence.components.get(component), fields, name));
  }

  remove(name: ComponentName<N>): void {
    this.put(this.component(name, "remove"), undefined);
  }

  /** Puts it back in the world, at rest, under its old id. */
  restore(options: { at: ReadonlyVec3; on?: Hull<N> | undefined; yaw?: number }): Entity<N> {
    const { at, on, yaw = 0 } = checkObject(options, "restore", ["at", "on", "yaw"]);
    const { tables } = this.#stowage;
    const [x, y, z] = checkPosition(at, "restore.at");
    const frame = tables.fleet.frameFor(on as Hull | undefined, "restore.on");
    checkNumber(yaw, "restore.yaw");
    this.checkChangeable("restore");
    const entity = tables.add({ ...this.essence, frame, position: [snap(x), snap(y), snap(z)], profile: undefined });
    tables.journal.steps?.push(() => tables.remove(entity.slot));
    this.#stowage.remove(this as Stowed);
    if (on) tables.physics.homes.settleOn(entity.slot, on.vessel);
    entity.look(yaw);
    return entity as Entity<N>;
  }

  /** Does nothing if it is gone already. It raises no event. */
  despawn(): void {
    this.#stowage.tables.checkWritable("despawn");
    if (this.exists) this.#stowage.remove(this as Stowed);
  }

  private component(name: string, path: string): Component {
    if (!this.exists) this.refuseUse();
    return this.#stowage.tables.game.components.get(name, path);
  }

  private checkChangeable(path: string): void {
    this.#stowage.tables.checkWritable(path);
    if (!this.exists) this.refuseUse();
  }

  private refuseUse(): never {
    return fail(`${this.kind} ${this.id}`, "it is no longer stowed");
  }

  private put(component: Component, value: ComponentValue | undefined): void {
    const old = this.essence;
    const components = new Map(old.components);
    this.checkChangeable(component.name);
    if (value) components.set(component, value);
    else components.delete(component);
    this.essence = { ...old, components };
    this.#stowage.changed(this.id, () => {
      this.essence = old;
    });
  }
}

/** A world's stowed entities. */
export class Stowage {
  readonly tables: Tables;
  /** In the order of their ids. */
  readonly all: Stowed[] = [];

  constructor(tables: Tables) {
    this.tables = tables;
  }

  find(id: number): Stowed | undefined {
    const stowed = this.all[placeById(this.all, id)];
    return stowed?.id === id ? stowed : undefined;
  }

  stow(entity: Entity): Stowed {
    const { tables } = this;
    if (!(entity instanceof Entity) || tables.entity(entity.id) !== entity)
      expected("stow", "an entity that is in this world", entity);
    if (tables.players.has(entity.id)) fail("stow", "a player leaves by disconnecting. Use kick or teleport.");
    if (this.all.length === MAX_STOWED) fail("stow", `the world already has its limit of ${MAX_STOWED} stowed`);
    entity.halt();
    const record = recordEntity(tables, entity.slot);
    const { id, kind, owner, half, layer, movement, components, row } = record;
    tables.journal.steps?.push(() => reviveEntity(tables, record, entity));
    tables.remove(entity.slot);
    const height = row[BODY.standingHeight];
    return this.add(new Stowed(this, { id, kind, owner, half, height, layer, movement, components }));
  }

  add(stowed: Stowed): Stowed {
    stowed.exists = true;
    this.all.splice(placeById(this.all, stowed.id), 0, stowed);
    this.changed(stowed.id, () => this.remove(stowed));
    return stowed;
  }

  remove(stowed: Stowed): void {
    stowed.exists = false;
    this.all.splice(placeById(this.all, stowed.id), 1);
    this.changed(stowed.id, () => this.add(stowed));
  }

  changed(id: number, undo: () => void): void {
    this.tables.journal.steps?.push(undo);
    for (const observer of this.tables.observers) observer.stowedChanged?.(id);
  }
}
