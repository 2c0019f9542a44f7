import type { ComponentValue } from "../entity/component-table.ts";
import { NO_ENTITY } from "../entity/entity-table.ts";
import { perTick, TICKS_PER_SECOND } from "../math/lattice.ts";
import { atan2, wrapAngle } from "../math/trigonometry.ts";
import { type Box, clamp, distanceTo, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { BODY, FLAG } from "../physics/bodies.ts";
import { MAX_SPEED, type MovementSettings } from "../physics/movement.ts";
import {
  checkBoolean,
  checkCell,
  checkNumber,
  checkObject,
  checkPosition,
  checkVec3,
  expected,
  fail,
} from "../schema/checks.ts";
import type { Frame } from "../space/frame.ts";
import { boxesIn } from "../voxel/grid-region.ts";
import { recordEntity, rememberBody, reviveEntity } from "./entity-record.ts";
import type { GoToOptions } from "./followers.ts";
import type { Hull } from "./hull.ts";
import type { Route, Travel } from "./journey.ts";
import { type Component, checkSize, patched } from "./kinds.ts";
import type { ComponentName, Names } from "./names.ts";
import type { Tables } from "./tables.ts";

/** The eye is this far up the body. */
export const EYE_SHARE = 0.9;
const NO_OPTIONS = Object.freeze({});

/**
 * A handle on an entity. It holds no state: each property reads the tables, and each method checks its arguments
 * before it writes them. Once the entity is gone, only `id`, `kind` and `exists` can be read.
 */
export class Entity<N extends Names = Names> {
  readonly id: number;
  readonly kind: N["kind"];
  /** @internal */
  slot = -1;
  readonly #tables: Tables;

  /** @internal */
  constructor(tables: Tables, id: number, kind: string) {
    this.#tables = tables;
    this.id = id;
    this.kind = kind;
  }

  /** False once it has despawned or unloaded. One that loads again has a new handle. */
  get exists(): boolean {
    return this.slot >= 0;
  }

  /** The centre of its feet, in the world. */
  get position(): Vec3 {
    return this.inWorld(this.localPosition);
  }

  /** The hull that is its home frame, or undefined where that is the terrain. */
  get hull(): Hull<N> | undefined {
    return this.#tables.fleet.hulls.get(this.frame.id) as Hull<N> | undefined;
  }

  /** The centre of its feet, in its frame. */
  get localPosition(): Vec3 {
    return this.#tables.space.positionOf(this.liveSlot());
  }

  /** Its collider, in its frame. */
  get box(): Box {
    return this.#tables.space.boxOf(this.liveSlot());
  }

  get size(): [width: number, height: number] {
    const { space } = this.#tables;
    return [2 * space.halfOf(this.liveSlot()), space.heightOf(this.slot)];
  }

  /** Where it looks from. */
  get eye(): Vec3 {
    const [x, y, z] = this.localPosition;
    return this.inWorld([x, y + EYE_SHARE * this.#tables.space.heightOf(this.slot), z]);
  }

  /** In the world, in blocks per second. */
  get velocity(): Vec3 {
    const along = (axis: number): number => this.read(BODY.velocity + axis) * TICKS_PER_SECOND;
    return [along(0), along(1), along(2)];
  }

  /** In the world, from -π to π. 0 faces -z, and it grows anticlockwise seen from above. */
  get yaw(): number {
    return wrapAngle(this.read(BODY.yaw) + this.frame.now.yaw);
  }

  get pitch(): number {
    return this.read(BODY.pitch);
  }

  get grounded(): boolean {
    return this.is(FLAG.grounded);
  }

  get crouching(): boolean {
    return this.is(FLAG.crouching);
  }

  get inFluid(): boolean {
    return this.is(FLAG.inFluid);
  }

  /** Whether it is caught between grids, where it may overlap those that are not its home. */
  get squeezed(): boolean {
    return this.is(FLAG.squeezed | FLAG.crushed);
  }

  /** Whether it is at rest, and costs nothing until something disturbs it. */
  get asleep(): boolean {
    return this.is(FLAG.asleep);
  }

  /** Whether it is holding still for ground that is not loaded. */
  get waiting(): boolean {
    return this.is(FLAG.waiting);
  }

  /** How its last `goTo` is going. On a client it is always "idle". */
  get travel(): Travel {
    return this.#tables.followers.travelOf(this.liveSlot());
  }

  /** The waypoints that it has yet to reach, or why it failed. */
  get route(): Route {
    return this.#tables.followers.routeOf(this.liveSlot());
  }

  get layer(): N["layer"] {
    return this.#tables.game.layers.names[this.#tables.space.layerOf(this.liveSlot())];
  }

  get movement(): MovementSettings {
    return this.#tables.physics.bodies.movements[this.liveSlot()].settings;
  }

  /** The id of the player who receives its owner-only components. */
  get ownerId(): number | undefined {
    const owner = this.#tables.entities.ownerOf(this.liveSlot());
    return owner === NO_ENTITY ? undefined : owner;
  }

  /** From its eye to the nearest point of an entity's collider or a block's boxes, as an action's reach is measured. */
  distanceTo(target: Entity<N> | { readonly cell: ReadonlyVec3; readonly hull?: Hull<N> | undefined }): number {
    const isEntity = target instanceof Entity;
    const frame = isEntity ? target.frame : this.#tables.fleet.frameFor(target?.hull as Hull, "distanceTo.hull");
    const eye = frame.now.localPoint(this.eye);
    const boxes = isEntity ? [target.box] : boxesIn(frame.grid, checkCell(target?.cell, "distanceTo.cell"));
    return Math.min(...boxes.map((box) => distanceTo(eye, box)));
  }

  /** Sets the x and z velocity that it tries to reach in its frame, until changed, and faces it that way. */
  walk(velocity: readonly [x: number, z: number]): void {
    if (velocity?.length !== 2 || !isSpeed(velocity[0]) || !isSpeed(velocity[1])) {
      expected("walk", `[x, z], each a finite number within ±${MAX_SPEED}`, velocity);
    }
    this.steer(velocity[0], 0, velocity[1]);
  }

  /** `walk` on three axes, for a body whose movement `flies`. */
  fly(velocity: ReadonlyVec3): void {
    checkVec3(velocity, "fly", MAX_SPEED);
    if (!this.movement.flies) fail("fly", `this ${this.kind} cannot fly. Set flies: true in its movement.`);
    this.steer(velocity[0], velocity[1], velocity[2]);
  }

  /** Finds a way to a point or after an entity, and steers along it. Repeating the order changes nothing. */
  goTo(target: ReadonlyVec3 | Entity<N>, options: GoToOptions<N> = NO_OPTIONS): void {
    this.#tables.followers.goTo(this.liveSlot(), target as ReadonlyVec3 | Entity, options as GoToOptions);
  }

  /** Drops its path, and stops. */
  halt(): void {
    this.#tables.followers.halt(this.liveSlot());
  }

  /** Jumps in the next tick, if it is on the ground then. */
  jump(): void {
    this.#tables.physics.bodies.setWant(this.changeBody("jump"), FLAG.wantsJump, true);
  }

  /** Crouches, or stands up as soon as there is room. */
  crouch(on = true): void {
    this.#tables.physics.bodies.setWant(this.changeBody("crouch"), FLAG.wantsCrouch, checkBoolean(on, "crouch"));
  }

  /** Glides whenever it is falling, if its movement has a `glideRatio`. A player glides by holding jump. */
  glide(on = true): void {
    this.#tables.physics.bodies.setWant(this.changeBody("glide"), FLAG.wantsGlide, checkBoolean(on, "glide"));
  }

  look(yaw: number, pitch = 0): void {
    checkNumber(yaw, "look.yaw");
    checkNumber(pitch, "look.pitch");
    const row = this.changeBody("look") * BODY.stride;
    this.#tables.physics.bodies.setFlag(this.slot, FLAG.saved, false);
    this.#tables.physics.bodies.rows[row + BODY.yaw] = wrapAngle(yaw - this.frame.now.yaw);
    this.#tables.physics.bodies.rows[row + BODY.pitch] = clamp(pitch, -Math.PI / 2, Math.PI / 2);
  }

  setVelocity(velocity: ReadonlyVec3): void {
    const [x, y, z] = checkVec3(velocity, "setVelocity", MAX_SPEED);
    const { bodies } = this.#tables.physics;
    bodies.setVector(this.changeBody("setVelocity"), BODY.velocity, perTick(x), perTick(y), perTick(z));
    // On a hull, the air aboard moves as the deck does.
    if (perTick(y) > (this.frame.isHull ? this.read(BODY.air + 1) : 0)) bodies.setFlag(this.slot, FLAG.grounded, false);
    bodies.wake(this.slot);
  }

  /** Moves it at once, to a place in the world or in the frame of the hull `on`, and leaves it at rest there. */
  teleport(to: ReadonlyVec3, options?: { on?: Hull<N> | undefined }): void {
    checkPosition(to, "teleport");
    const tables = this.#tables;
    if (options === undefined) tables.physics.bodies.teleport(this.changeBody("teleport"), tables.space.terrain, to);
    else this.teleportOn(checkObject(options, "teleport", ["on"]).on as Hull | undefined, to);
  }

  resize(size: readonly [width: number, height: number]): void {
    const [half, height] = checkSize(size, "resize");
    this.#tables.physics.bodies.resize(this.changeBody("resize"), half, height);
  }

  setLayer(layer: N["layer"]): void {
    const number = this.#tables.game.layers.entityLayer(layer, "setLayer");
    this.#tables.space.setLayer(this.changeBody("setLayer"), number);
  }

  /** Changes some of its movement settings, and keeps the rest. */
  setMovement(changes: Partial<MovementSettings>): void {
    const { bodies } = this.#tables.physics;
    const movement = bodies.movements[this.liveSlot()].with(changes, "setMovement");
    bodies.setMovement(this.changeBody("setMovement"), movement);
  }

  has(name: ComponentName<N>): boolean {
    const { components, game } = this.#tables;
    return components[game.components.get(name, "has").index].has(this.liveSlot());
  }

  /** A frozen copy of a component, or undefined if it has none. */
  get<Name extends ComponentName<N>>(name: Name): N["components"][Name] | undefined {
    const { components, game } = this.#tables;
    return components[game.components.get(name, "get").index].get(this.liveSlot()) as N["components"][Name] | undefined;
  }

  /** Changes these fields of a component. If it lacks the component, the other fields start at their defaults. */
  set<Name extends ComponentName<N>>(name: Name, fields: Partial<N["components"][Name]> = {}): void {
    const component = this.#tables.game.components.get(name, "set");
    const old = this.#tables.components[component.index].get(this.liveSlot());
    this.changeComponent(component, old, patched(component, old, fields, name));
  }

  remove(name: ComponentName<N>): void {
    const component = this.#tables.game.components.get(name, "remove");
    const old = this.#tables.components[component.index].get(this.liveSlot());
    if (old) this.changeComponent(component, old, undefined);
  }

  /** Does nothing if it is gone already. A client never predicts it. */
  despawn(): void {
    const tables = this.#tables;
    tables.checkWritable("despawn");
    if (!this.exists || tables.isReplica) return;
    if (tables.journal.steps) {
      const record = recordEntity(tables, this.slot);
      tables.journal.steps.push(() => reviveEntity(tables, record, this as Entity));
    }
    tables.remove(this.slot);
    tables.events.raise("despawn", { entity: this as Entity });
  }

  private get frame(): Frame {
    return this.#tables.space.frameOf(this.liveSlot());
  }

  /** A client's hulls are ahead, with its own player. All else is where the newest frame had it. */
  private inWorld(local: Vec3): Vec3 {
    const { frame } = this;
    if (!frame.isHull) return local;
    return (this.is(FLAG.commanded) ? frame.now : (frame.received ?? frame.now)).worldPoint(local);
  }

  private teleportOn(on: Hull | undefined, to: ReadonlyVec3): void {
    const { fleet, physics } = this.#tables;
    const frame = fleet.frameFor(on, "teleport.on");
    physics.bodies.teleport(this.changeBody("teleport"), frame, to);
    if (on) physics.homes.settleOn(this.slot, on.vessel);
  }

  private liveSlot(): number {
    this.#tables.entities.lastUsed = this.id;
    return this.slot >= 0 ? this.slot : fail(`${this.kind} ${this.id}`, "it no longer exists, or has unloaded");
  }

  private read(column: number): number {
    return this.#tables.physics.bodies.rows[this.liveSlot() * BODY.stride + column];
  }

  private is(flag: number): boolean {
    return this.#tables.physics.bodies.has(this.liveSlot(), flag);
  }

  private steer(x: number, y: number, z: number): void {
    const { bodies } = this.#tables.physics;
    const slot = this.changeBody("walk");
    bodies.setVector(slot, BODY.wish, perTick(x), perTick(y), perTick(z));
    if (x !== 0 || z !== 0) bodies.rows[slot * BODY.stride + BODY.yaw] = atan2(-x, -z);
  }

  /** Returns the slot, once the body can be put back as it is now. */
  private changeBody(path: string): number {
    const slot = this.liveSlot();
    this.#tables.checkWritable(path);
    if (this.#tables.journal.steps) rememberBody(this.#tables, slot);
    return slot;
  }

  private changeComponent(
    component: Component,
    old: ComponentValue | undefined,
    value: ComponentValue | undefined,
  ): void {
    const tables = this.#tables;
    tables.checkWritable(component.name);
    tables.journal.steps?.push(() => tables.putComponent(this.slot, component, old));
    tables.putComponent(this.slot, component, value);
  }
}

function isSpeed(value: number): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_SPEED;
}
