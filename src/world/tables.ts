import { ComponentTable, type ComponentValue } from "../entity/component-table.ts";
import { EntityTable } from "../entity/entity-table.ts";
import type { Located } from "../math/cell-map.ts";
import type { Vec3 } from "../math/vector.ts";
import type { Movement } from "../physics/movement.ts";
import { Physics } from "../physics/physics.ts";
import { fail } from "../schema/checks.ts";
import { Frame, TERRAIN_ID } from "../space/frame.ts";
import { Space } from "../space/space.ts";
import type { Chunk } from "../voxel/chunk.ts";
import type { Edit } from "../voxel/edit.ts";
import { Grid } from "../voxel/grid.ts";
import { Palette } from "../voxel/palette.ts";
import type { Area } from "./areas.ts";
import { Blocks } from "./blocks.ts";
import { Entity } from "./entity.ts";
import { Events } from "./events.ts";
import { Fleet } from "./fleet.ts";
import { Followers } from "./followers.ts";
import type { BlockDataType, Game } from "./game.ts";
import { Hindsight } from "./hindsight.ts";
import { Journal } from "./journal.ts";
import type { Component, Kind } from "./kinds.ts";
import { Outbox } from "./outbox.ts";
import { Player, type Profile } from "./player.ts";
import { RayQueries } from "./ray-queries.ts";
import { RegionQueries } from "./region-queries.ts";
import { Stowage } from "./stowage.ts";

/** Whoever must hear of changes as they are made: replication and saving on a server, and the picture on a client. */
export interface Observer {
  reshaped?(slot: number): void;
  /** Called just before an entity leaves the tables. */
  removing?(slot: number): void;
  componentChanged?(slot: number, component: Component): void;
  /** Called just before the edit is made. */
  editing?(frame: Frame, chunk: Chunk, edit: Edit): void;
  /** An edit is waiting for this chunk. */
  editQueued?(place: Located): void;
  blockDataChanged?(frame: Frame, place: Located, index: number, type: BlockDataType): void;
  /** A player or a region needs this chunk, and the lower the rank, the sooner. */
  chunkWanted?(x: number, y: number, z: number, rank: number, isFirstToWant: boolean): void;
  chunkUnwanted?(place: Located): void;
  /** Nobody has needed this chunk for a while. Called just before it is unloaded, even if it is open sky. */
  chunkExpiring?(place: Located): void;
  chunkLoaded?(frame: Frame, chunk: Chunk): void;
  chunkUnloaded?(chunk: Chunk): void;
  /** A hull has left the world, for good or to be moored. */
  hullGone?(frame: Frame): void;
  stowedChanged?(id: number): void;
  searchChanged?(id: number): void;
  timerChanged?(id: number): void;
  areaChanged?(area: Area): void;
}

/** What it takes to put an entity into the tables. */
export interface Birth {
  readonly id: number;
  readonly kind: Kind;
  readonly owner: number;
  readonly frame: Frame;
  readonly position: Vec3;
  readonly half: number;
  readonly height: number;
  readonly layer: number;
  readonly movement: Movement;
  readonly components: ReadonlyMap<Component, ComponentValue>;
  /** Present for a player. */
  readonly profile: Profile | undefined;
}

/** The state that a server's world and a client's replica both hold, and that actions run against. */
export class Tables {
  readonly game: Game;
  readonly isReplica: boolean;
  tick = 0;
  /** How far rules have moved the time of day. */
  dayShiftHours = 0;
  /** Set whenever game code is about to change something, for whoever wants to notice that. */
  wasWritten = false;
  /** Why nothing may be changed at present. */
  lock: string | undefined;
  readonly observers: Observer[] = [];
  readonly journal = new Journal();
  readonly entities = new EntityTable();
  readonly space: Space;
  /** The terrain's. */
  readonly grid: Grid;
  readonly physics: Physics;
  readonly components: readonly ComponentTable[];
  readonly blocks: Blocks;
  readonly fleet = new Fleet(this);
  readonly followers: Followers;
  readonly stowage = new Stowage(this);
  readonly rays: RayQueries;
  readonly hindsight: Hindsight;
  readonly regions: RegionQueries;
  readonly events = new Events(this.journal);
  readonly outbox = new Outbox(this.journal);
  /** The one handle of the entity in each slot. */
  readonly handles: Entity[] = [];
  readonly players = new Map<number, Player>();
  /** By component. Each is valid while its table has that `turnover`. */
  private readonly holderLists: { turnover: number; entities: readonly Entity[] }[] = [];

  constructor(game: Game, isReplica: boolean) {
    this.game = game;
    this.isReplica = isReplica;
    this.grid = new Grid(new Palette(game.blocks), game.terrain.top);
    this.space = new Space(new Frame(TERRAIN_ID, this.grid), (slot) => {
      for (const observer of this.observers) observer.reshaped?.(slot);
    });
    this.physics = new Physics(this.space, this.entities, game.layers.everyEntity, isReplica);
    this.components = game.components.all.map(() => new ComponentTable());
    this.blocks = new Blocks(this, this.space.terrain);
    this.followers = new Followers(this);
    this.rays = new RayQueries(this);
    this.hindsight = new Hindsight(this);
    this.regions = new RegionQueries(this);
  }

  whileLocked<Answer>(reason: string, ask: () => Answer): Answer {
    const old = this.lock;
    this.lock = reason;
    try {
      return ask();
    } finally {
      this.lock = old;
    }
  }

  checkWritable(path: string): void {
    if (this.lock !== undefined || this.isReplica) this.checkLock(path);
    this.wasWritten = true;
  }

  entity(id: number): Entity | undefined {
    const slot = this.entities.slotOf(id);
    return slot === undefined ? undefined : this.handles[slot];
  }

  /** The entities that have a component, in the order of their ids. */
  holders({ index }: Component): readonly Entity[] {
    const { slots, turnover } = this.components[index];
    if (this.holderLists[index]?.turnover !== turnover)
      this.holderLists[index] = {
        turnover,
        entities: slots.map((slot) => this.handles[slot]).sort((a, b) => a.id - b.id),
      };
    return this.holderLists[index].entities;
  }

  /** An entity that comes back may bring the handle that it had. */
  add(birth: Birth, oldHandle?: Entity): Entity {
    const { id, kind, profile } = birth;
    const slot = this.entities.add(id, kind.index, birth.owner);
    this.space.insert(slot, birth.frame, birth.position, birth.half, birth.height, birth.layer);
    this.physics.bodies.add(slot, birth.movement);
    for (const [component, value] of birth.components) this.putComponent(slot, component, value);
    const handle = oldHandle ?? (profile ? new Player(this, id, kind.name, profile) : new Entity(this, id, kind.name));
    handle.slot = slot;
    this.handles[slot] = handle;
    if (handle instanceof Player) this.players.set(id, handle);
    return handle;
  }

  remove(slot: number): void {
    const handle = this.handles[slot];
    for (const observer of this.observers) observer.removing?.(slot);
    for (const table of this.components) table.put(slot, undefined);
    this.players.delete(handle.id);
    this.physics.remove(slot);
    this.space.remove(slot);
    this.entities.remove(slot);
    handle.slot = -1;
  }

  /** Stores a checked value, or removes the component for undefined. */
  putComponent(slot: number, component: Component, value: ComponentValue | undefined): void {
    this.components[component.index].put(slot, value);
    for (const observer of this.observers) observer.componentChanged?.(slot, component);
  }

  /** A change to a replica that the journal did not record could never be taken back. */
  private checkLock(path: string): void {
    if (this.lock !== undefined) fail(path, this.lock);
    if (this.journal.steps === undefined) fail(path, "a client can change the world only inside a predicted action");
  }
}
