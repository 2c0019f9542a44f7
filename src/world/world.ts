import { NO_ENTITY } from "../entity/entity-table.ts";
import { snap } from "../math/lattice.ts";
import type { Placement } from "../math/placement.ts";
import type { Random } from "../math/random.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { MAX_SPEED, type MovementSettings } from "../physics/movement.ts";
import {
  checkBoolean,
  checkInteger,
  checkName,
  checkNumber,
  checkObject,
  checkPosition,
  checkRule,
  checkVec3,
  expected,
  fail,
} from "../schema/checks.ts";
import { checkVolume, standing, type VolumeOf } from "../voxel/volume.ts";
import { type ActOptions, act } from "./acting.ts";
import type { AreaDefinition } from "./areas.ts";
import { checkRegion } from "./blocks.ts";
import { HOURS_PER_DAY, hourAt } from "./day.ts";
import type { Entity } from "./entity.ts";
import { checkEventName, type EventName, type WorldEvents } from "./events.ts";
import type { External, Work } from "./externals.ts";
import type { Hull } from "./hull.ts";
import { ATTITUDE, type Attitude, checkPlacement, HULL_SETTINGS, type HullSettings } from "./hull-options.ts";
import { lift, liftOrigin } from "./hull-transfer.ts";
import { checkSize, patchedAll } from "./kinds.ts";
import type { ComponentPatches, Names } from "./names.ts";
import type { PathOptions } from "./path-options.ts";
import type { PathSearch } from "./path-search.ts";
import { NOTICE, Player } from "./player.ts";
import { Scene } from "./scene.ts";
import { MAX_STRAIN, type Simulation } from "./simulation.ts";
import { MAX_STOWED, type Stowed } from "./stowage.ts";

export interface SpawnOptions<N extends Names = Names> {
  /** In the world, or in the frame of the hull `on`. */
  at: ReadonlyVec3;
  on?: Hull<N>;
  velocity?: ReadonlyVec3;
  yaw?: number;
  /** These replace or change what the kind declares. */
  size?: readonly [width: number, height: number];
  movement?: Partial<MovementSettings>;
  components?: ComponentPatches<N["components"]>;
  /** The player who receives its owner-only components. */
  owner?: Player<N>;
}

export interface HullOptions<N extends Names = Names> extends Attitude, HullSettings {
  /** Where its origin is. */
  at: ReadonlyVec3;
  /** Its blocks, with their own origin or else the middle of their floor at its origin. It is empty without one. */
  volume?: VolumeOf<N["block"]>;
  /** What the volume is made of. "painted" by default. */
  block?: N["block"];
}

const SPAWN_OPTIONS = ["at", "on", "velocity", "yaw", "size", "movement", "components", "owner"];

const HULL_OPTIONS = ["at", "volume", "block", ...ATTITUDE, ...HULL_SETTINGS];

/** The authoritative world, as a game's rules see it. */
export class World<N extends Names = Names> extends Scene<N> {
  readonly #simulation: Simulation;

  /** @internal */
  constructor(simulation: Simulation) {
    super(simulation.tables);
    this.#simulation = simulation;
  }

  get seed(): number {
    return this.#simulation.seed;
  }

  /** The world's own random numbers. Rules that use no others run the same way every time. */
  get random(): Random {
    return this.#simulation.random;
  }

  /** Where new players start. */
  get spawnPoint(): Vec3 {
    return [...this.#simulation.spawnPoint];
  }

  set spawnPoint(at: ReadonlyVec3) {
    const simulation = this.writable("spawnPoint");
    const old = simulation.spawnPoint;
    simulation.spawnPoint = [...checkPosition(at, "spawnPoint")];
    this.tables.journal.steps?.push(() => {
      simulation.spawnPoint = old;
    });
  }

  /** How overloaded the server is, from 0 to 3. It is recorded, so rules may do less as it rises. A host sets it. */
  get strain(): number {
    return this.#simulation.strain;
  }

  set strain(level: number) {
    const simulation = this.writable("strain");
    const old = simulation.strain;
    simulation.strain = checkInteger(level, "strain", 0, MAX_STRAIN);
    this.tables.journal.steps?.push(() => {
      simulation.strain = old;
    });
  }

  /** Moves the sun to an hour from 0 to 24, and it goes on from there. */
  setTimeOfDay(hour: number): void {
    const { tables } = this.writable("setTimeOfDay");
    const old = tables.dayShiftHours;
    tables.dayShiftHours = checkNumber(hour, "setTimeOfDay", 0, HOURS_PER_DAY) - hourAt(this.game.day, this.tick, 0);
    tables.journal.steps?.push(() => {
      tables.dayShiftHours = old;
    });
  }

  /** A value of the game's `worldData`. It starts at its type's default. */
  data<Name extends keyof N["worldData"] & string>(name: Name): N["worldData"][Name] {
    return this.#simulation.data[this.tables.game.worldData.get(name, "data").name] as N["worldData"][Name];
  }

  setData<Name extends keyof N["worldData"] & string>(name: Name, value: N["worldData"][Name]): void {
    const simulation = this.writable("setData");
    const old = simulation.data;
    simulation.data = { ...old, [name]: this.tables.game.worldData.get(name, "setData").type.check(value, name) };
    this.tables.journal.steps?.push(() => {
      simulation.data = old;
    });
  }

  /** The height of the ground as the terrain generates it, loaded or not. Edits do not change it. */
  surface(x: number, z: number): number {
    const { terrain } = this.tables.game;
    checkNumber(x, "surface.x");
    checkNumber(z, "surface.z");
    return terrain.surface?.(x, z, this.seed) ?? terrain.top;
  }

  spawn(kindName: Exclude<N["kind"], "player">, options: SpawnOptions<N>): Entity<N> {
    const { tables } = this;
    const kind = tables.game.kinds.get(kindName, "spawn");
    if (kind.name === "player") fail("spawn", "a player's entity is made when its client joins");
    const { at, on, size, movement, components, owner, velocity, yaw } = checkObject(options, "spawn", SPAWN_OPTIONS);
    tables.checkWritable("spawn");
    checkPosition(at, "spawn.at");
    if (velocity !== undefined) checkVec3(velocity, "spawn.velocity", MAX_SPEED);
    if (yaw !== undefined) checkNumber(yaw, "spawn.yaw");
    if (owner !== undefined && !(owner instanceof Player)) expected("spawn.owner", "a player", owner);
    const [half, height] = size === undefined ? [kind.half, kind.height] : checkSize(size, "spawn.size");
    const frame = tables.fleet.frameFor(on as Hull | undefined, "spawn.on");
    const entity = tables.add({
      id: tables.entities.nextId,
      kind,
      owner: owner?.id ?? NO_ENTITY,
      frame,
      position: [snap(at[0]), snap(at[1]), snap(at[2])],
      half,
      height,
      layer: kind.layer,
      movement: movement === undefined ? kind.movement : kind.movement.with(movement, "spawn.movement"),
      components:
        components === undefined
          ? kind.components
          : patchedAll(tables.game.components, kind.components, components, "spawn.components"),
      profile: undefined,
    });
    tables.entities.nextId++;
    tables.journal.steps?.push(() => tables.remove(entity.slot));
    if (on) tables.physics.homes.settleOn(entity.slot, on.vessel);
    if (velocity !== undefined) entity.setVelocity(velocity);
    if (yaw !== undefined) entity.look(yaw);
    tables.events.raise("spawn", { entity });
    return entity as Entity<N>;
  }

  /** Takes an entity out of the world, with its id and components, until it is restored. It raises no event. */
  stow(entity: Entity<N>): Stowed<N> {
    return this.writable("stow").tables.stowage.stow(entity as Entity) as Stowed<N>;
  }

  stowed(id: number): Stowed<N> | undefined {
    return this.tables.stowage.find(id) as Stowed<N> | undefined;
  }

  /** In the order of their ids. To spread work over ticks, ask for one `part`, counted from 0, of so many `parts`. */
  allStowed(part = 0, parts = 1): Stowed<N>[] {
    const { all } = this.tables.stowage;
    checkInteger(part, "allStowed.part", 0, checkInteger(parts, "allStowed.parts", 1, MAX_STOWED) - 1);
    const share = Math.ceil(all.length / parts);
    return all.slice(part * share, (part + 1) * share) as Stowed<N>[];
  }

  /** Has an entity that is no player use an action, as a player would. Returns why not, if it is refused. */
  act<Name extends keyof N["actions"] & string>(
    entity: Entity<N>,
    name: Name,
    options: ActOptions<N, Name> = {},
  ): string | undefined {
    return act(this.writable("act"), entity as Entity, name, options as ActOptions);
  }

  spawnHull(options: HullOptions<N>): Hull<N> {
    const { at, yaw, pitch, roll, volume, block, ...settings } = checkObject(options, "spawnHull", HULL_OPTIONS);
    return this.makeHull(checkPlacement(at, { yaw, pitch, roll }, "spawnHull"), settings, (hull) => {
      if (volume !== undefined) hull.paste(standing(checkVolume(volume, "spawnHull.volume")), [0, 0, 0], block);
    });
  }

  /** Makes a hull of the blocks in a box of cells, which become air. Fluids stay behind unless `fluids` is set. */
  liftHull(from: ReadonlyVec3, to: ReadonlyVec3, options: HullSettings & { fluids?: boolean } = {}): Hull<N> {
    const { fluids = false, ...settings } = checkObject(options, "liftHull", [...HULL_SETTINGS, "fluids"]);
    const region = checkRegion(from, to, "liftHull");
    const placement = checkPlacement(liftOrigin(this.tables, region), {}, "liftHull");
    checkBoolean(fluids, "liftHull.fluids");
    return this.makeHull(placement, settings, (hull) => lift(hull, region, fluids));
  }

  /** Keeps a box of cells loaded with no player near. Using a name again moves that region. */
  keepLoaded(name: string, from: ReadonlyVec3, to: ReadonlyVec3): void {
    this.writable("keepLoaded").ground.keep(checkName(name, "keepLoaded.name"), checkRegion(from, to, "keepLoaded"));
  }

  letUnload(name: string): void {
    this.writable("letUnload").ground.keep(checkName(name, "letUnload.name"), undefined);
  }

  /** Raises `areaEnter` and `areaLeave` as entities come to overlap a box and cease to. Using a name again moves it. */
  addArea(name: string, area: AreaDefinition<N>): void {
    this.writable("addArea").areas.put(checkName(name, "addArea.name"), checkObject(area, "addArea"));
  }

  removeArea(name: string): void {
    this.writable("removeArea").areas.put(checkName(name, "removeArea.name"), undefined);
  }

  /** Runs the rule for a timer once, after a time. Returns an id for `cancel`. */
  after<Name extends keyof N["timers"] & string>(seconds: number, name: Name, data: N["timers"][Name]): number {
    return this.writable("after").timers.start(seconds, name, data, false);
  }

  /** Runs the rule for a timer at an interval, until it is cancelled. */
  every<Name extends keyof N["timers"] & string>(seconds: number, name: Name, data: N["timers"][Name]): number {
    return this.writable("every").timers.start(seconds, name, data, true);
  }

  cancel(timerId: number): void {
    this.writable("cancel").timers.cancel(timerId);
  }

  /** Starts a search for a path. It goes on in each tick, after the systems, within a budget that all searches share. */
  findPath(options: PathOptions<N>): PathSearch {
    return this.writable("findPath").paths.ask(options as PathOptions);
  }

  /** A search that is still going on, or that ended in the last 10 seconds. */
  search(id: number): PathSearch | undefined {
    return this.#simulation.paths.byId.get(id);
  }

  /** Runs `change` whole or not at all: if it throws, all that it did is undone, and the exception goes on. */
  atomically(change: () => void): void {
    this.writable("atomically").tables.journal.transact(checkRule(change, "atomically"));
  }

  /** Brings the outcome of outside work into the world. Its callbacks run at the start of a tick, never between. */
  external<Value>(work: Work<Value>): External<Value> {
    return this.writable("external").externals.await(work);
  }

  /** Resolves once the world as it is now, or as this tick will leave it, is durable. It outwaits failed writes. */
  saved(): Promise<void> {
    return this.#simulation.whenSaved();
  }

  /** Logs an exception that game code has caught, as an uncaught one is logged. */
  report(error: unknown, where: string, entity?: Entity<N>): void {
    this.#simulation.report(error, checkName(where, "report.where"), entity && `${entity.kind} ${entity.id}`);
  }

  /** Listens for an event, beside the handlers in the rules. Returns the function that stops listening. */
  on<Name extends EventName>(name: Name, listener: (event: WorldEvents<N>[Name]) => void): () => void {
    return this.tables.events.listen(checkEventName(name), checkRule(listener, `on.${name}`));
  }

  /** Sends a message to every player. */
  broadcast<Name extends keyof N["messages"] & string>(name: Name, value: N["messages"][Name]): void {
    const message = this.tables.game.messages.get(name, "broadcast");
    this.writable("broadcast").tables.outbox.add({ message, value: message.type.check(value, name) });
  }

  /** Shows a line of text to every player. */
  tell(text: string): void {
    this.writable("tell").tables.outbox.add({ notice: NOTICE.check(text, "tell") });
  }

  private makeHull(placement: Placement, settings: HullSettings, build: (hull: Hull) => void): Hull<N> {
    const { fleet, entities } = this.writable("spawnHull").tables;
    const hull = fleet.add(entities.nextId, placement);
    entities.nextId++;
    try {
      hull.configure(settings);
      build(hull);
    } catch (error) {
      fleet.remove(hull);
      throw error;
    }
    return hull as Hull<N>;
  }

  private writable(path: string): Simulation {
    this.tables.checkWritable(path);
    return this.#simulation;
  }
}
