import type { ComponentValue } from "../entity/component-table.ts";
import type { Quaternion } from "../math/placement.ts";
import type { Box, ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { type Course, type Handling, MAX_HULL_SPEED, MAX_HULL_SPIN } from "../physics/hull/course.ts";
import { VESSEL, type Vessel } from "../physics/hull/vessel.ts";
import { checkBoolean, checkNumber, checkObject, checkPosition, checkVec3, expected, fail } from "../schema/checks.ts";
import { BlockAccess } from "./block-access.ts";
import type { Blocks } from "./blocks.ts";
import type { Entity } from "./entity.ts";
import {
  ATTITUDE,
  type Attitude,
  checkHandling,
  checkLifetimeTicks,
  checkPlacement,
  checkRoute,
  type DriveOptions,
  HULL_SETTINGS,
  type HullSettings,
  type RoutePoint,
} from "./hull-options.ts";
import { setDown } from "./hull-transfer.ts";
import { type Component, patched } from "./kinds.ts";
import type { ComponentName, Names } from "./names.ts";
import type { Player } from "./player.ts";
import type { Tables } from "./tables.ts";

function triple(numbers: Float64Array, at: number): Vec3 {
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}

/** A grid of blocks that moves: a ship, a lift, a door. Its cells are in its own frame. */
export class Hull<N extends Names = Names> extends BlockAccess<N> {
  readonly id: number;
  /** @internal */
  readonly vessel: Vessel;
  /** @internal A change replaces the whole map. */
  components: ReadonlyMap<Component, ComponentValue> = new Map();

  /** @internal */
  constructor(tables: Tables, blocks: Blocks, vessel: Vessel) {
    super(tables, blocks);
    this.id = vessel.frame.id;
    this.vessel = vessel;
  }

  get exists(): boolean {
    return this.tables.fleet.hulls.get(this.id) === (this as Hull);
  }

  /** Where the origin of its frame is. That stays put in the hull when its blocks change. */
  get position(): Vec3 {
    return triple(this.vessel.frame.now.origin, 0);
  }

  get rotation(): Quaternion {
    return [...this.vessel.frame.now.rotation] as Quaternion;
  }

  get yaw(): number {
    return this.vessel.frame.now.yaw;
  }

  /** Of the point that it turns about: its centre of mass if it floats, and otherwise its origin. */
  get velocity(): Vec3 {
    return triple(this.vessel.state, VESSEL.velocity);
  }

  /** Its angular velocity about the world's axes. */
  get spin(): Vec3 {
    return triple(this.vessel.state, VESSEL.spin);
  }

  /** In blocks of water. */
  get mass(): number {
    return this.vessel.mass.total;
  }

  /** In its frame. */
  get centreOfMass(): Vec3 {
    return triple(this.vessel.mass.centre, 0);
  }

  get blockCount(): number {
    return this.vessel.mass.blocks;
  }

  /** The box around its filled cells, in its frame. */
  get bounds(): Box {
    return { min: triple(this.vessel.mass.faces, 0), max: triple(this.vessel.mass.faces, 3) };
  }

  /** Whether terrain or another hull stopped part of its last move. */
  get blocked(): boolean {
    return this.vessel.state[VESSEL.blocked] === 1;
  }

  get floats(): boolean {
    return this.vessel.course.floats;
  }

  get handling(): Handling {
    return this.vessel.course.handling;
  }

  get pilot(): Player<N> | undefined {
    return this.tables.players.get(this.vessel.course.pilot) as Player<N> | undefined;
  }

  /** The entities whose home it is, in the order of their ids. */
  riders(): Entity<N>[] {
    const { handles } = this.tables;
    return Array.from(this.vessel.frame.riders, (slot) => handles[slot]).sort((a, b) => a.id - b.id) as Entity<N>[];
  }

  has(name: ComponentName<N>): boolean {
    return this.components.has(this.tables.game.components.get(name, "has"));
  }

  /** A hull has components as an entity does. Clients get those that are for everyone. */
  get<Name extends ComponentName<N>>(name: Name): N["components"][Name] | undefined {
    return this.components.get(this.tables.game.components.get(name, "get")) as N["components"][Name] | undefined;
  }

  set<Name extends ComponentName<N>>(name: Name, fields: Partial<N["components"][Name]> = {}): void {
    const component = this.tables.game.components.get(name, "set");
    const value = patched(component, this.components.get(component), fields, name);
    this.changeComponents(name, new Map(this.components).set(component, value));
  }

  remove(name: ComponentName<N>): void {
    const component = this.tables.game.components.get(name, "remove");
    this.changeComponents(name, new Map([...this.components].filter(([each]) => each !== component)));
  }

  toWorld(local: ReadonlyVec3): Vec3 {
    return this.vessel.frame.now.worldPoint(checkPosition(local, "toWorld"));
  }

  toLocal(world: ReadonlyVec3): Vec3 {
    return this.vessel.frame.now.localPoint(checkPosition(world, "toLocal"));
  }

  /** Takes this velocity and spin at once, and holds them. A floating hull finds its own height and tilt. */
  drive(options: DriveOptions): void {
    const {
      velocity = [0, 0, 0],
      turn = 0,
      spin = [0, 0, 0],
    } = checkObject(options, "drive", ["velocity", "turn", "spin"]);
    checkVec3(velocity, "drive.velocity", MAX_HULL_SPEED);
    checkVec3(spin, "drive.spin", MAX_HULL_SPIN);
    checkNumber(turn, "drive.turn", -MAX_HULL_SPIN, MAX_HULL_SPIN);
    checkNumber(spin[1] + turn, "drive.turn plus drive.spin[1]", -MAX_HULL_SPIN, MAX_HULL_SPIN);
    this.change("drive", this.vessel.course.isDriven ? undefined : { isDriven: true, route: [] });
    this.vessel.state.set([...velocity, spin[0], spin[1] + turn, spin[2]], VESSEL.held);
    if (this.vessel.course.pilot === 0) this.vessel.takeHeldMotion();
  }

  /** Steers its origin through these points, as its handling allows. */
  follow(points: readonly RoutePoint[], options: { loop?: boolean } = {}): void {
    const loops = checkBoolean(checkObject(options, "follow", ["loop"]).loop ?? false, "follow.loop");
    this.change("follow", { isDriven: false, route: checkRoute(points, "follow"), loops });
    this.vessel.state[VESSEL.stop] = 0;
    this.vessel.state[VESSEL.waited] = 0;
  }

  /** Ends a drive or a route. It brakes as its handling allows, or drifts to rest if it floats. */
  stop(): void {
    this.change("stop", { isDriven: false, route: [] });
  }

  /** Changes the settings that are given. A lifetime counts from now, and Infinity ends one. */
  configure(settings: HullSettings): void {
    const {
      floats = this.floats,
      handling = {},
      lifetime,
      unloads = this.vessel.course.unloads,
    } = checkObject(settings, "configure", HULL_SETTINGS);
    const ticks = lifetime === undefined ? undefined : checkLifetimeTicks(lifetime, "lifetime");
    this.change("configure", {
      floats: checkBoolean(floats, "floats"),
      unloads: checkBoolean(unloads, "unloads"),
      handling: checkHandling(this.handling, handling, "handling"),
    });
    if (ticks !== undefined) this.tables.fleet.setExpiry(this.id, this.tables.tick + ticks);
  }

  /** Gives a player who is aboard the helm, or frees it. Without a pilot it goes back to its route or drive. */
  setPilot(player: Player<N> | undefined): void {
    if (player !== undefined && this.tables.players.get(player?.id) !== (player as Player))
      expected("setPilot", "a player", player);
    if (player && player.hull !== this) fail("setPilot", `${player.name} is not aboard`);
    this.change("setPilot", { pilot: player?.id ?? 0 });
    this.vessel.state.fill(0, VESSEL.helm, VESSEL.helm + 3);
  }

  /** Moves it at once, with its riders. It keeps its rotation unless an attitude is given. */
  teleport(at: ReadonlyVec3, attitude?: Attitude): void {
    const placement = checkPlacement(at, checkObject(attitude ?? {}, "teleport", ATTITUDE), "teleport");
    if (attitude === undefined) placement.compose(...this.rotation);
    this.change("teleport", undefined);
    this.tables.fleet.teleport(this.vessel, placement);
  }

  /**
   * Makes its blocks part of the terrain, at the nearest cell and quarter turn, and removes it. Returns false, and
   * changes nothing, if it is not upright, or if any of its cells is taken or not loaded.
   */
  setDown(): boolean {
    this.change("setDown", undefined);
    return !this.tables.isReplica && setDown(this as Hull);
  }

  /** Its riders keep their place and velocity in the world. Does nothing if it is gone already. */
  despawn(): void {
    const { tables } = this;
    tables.checkWritable("despawn");
    if (!this.exists || tables.isReplica) return;
    this.blocks.data.spillAll();
    tables.fleet.remove(this as Hull);
    tables.events.raise("hullDespawn", { hull: this as Hull });
  }

  protected override checkEditable(path: string): void {
    super.checkEditable(path);
    if (!this.exists) fail(path, `hull ${this.id} no longer exists`);
  }

  private changeComponents(path: string, components: Hull["components"]): void {
    const old = this.components;
    this.checkEditable(path);
    this.components = components;
    this.tables.journal.steps?.push(() => {
      this.components = old;
    });
  }

  private change(path: string, course: Partial<Course> | undefined): void {
    this.checkEditable(path);
    this.tables.fleet.remember(this as Hull);
    if (course) this.vessel.course = { ...this.vessel.course, ...course };
  }
}
