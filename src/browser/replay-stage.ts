import type { ClientEvents } from "../client/client-events.ts";
import { Listeners } from "../client/listeners.ts";
import type { HullPose, Pose } from "../client/trail.ts";
import type { Replay } from "../server/replay/replay.ts";
import { CHUNK_CELLS, type Chunk } from "../voxel/chunk.ts";
import { cellAt, cornersOf } from "../voxel/edit.ts";
import type { Entity } from "../world/entity.ts";
import type { Game } from "../world/game.ts";
import type { Hull } from "../world/hull.ts";
import type { Scene } from "../world/scene.ts";
import type { Stage } from "./stage.ts";

type Corners = readonly [low: number, high: number];
const WHOLE_CHUNK: Corners = [0, CHUNK_CELLS - 1];

function missingFrom<Item>(others: { has(item: Item): boolean }, items: Iterable<Item>): Item[] {
  return [...items].filter((item) => !others.has(item));
}

/** Shows a replay's own tables. It finds what has come and gone by comparing, so a seek is no special case. */
export class ReplayStage implements Stage {
  readonly game: Game;
  readonly id = 0;
  world!: Scene;
  private readonly replay: Replay;
  private readonly listeners = new Listeners();
  private tick: number | undefined;
  private entities = new Set<Entity>();
  private hulls = new Set<Hull>();
  /** Each with the hull that it is part of. */
  private chunks = new Map<Chunk, Hull | undefined>();
  private readonly edited = new Map<Chunk, Corners>();

  constructor(replay: Replay) {
    this.replay = replay;
    this.game = replay.world.tables.game;
    this.adoptWorld();
  }

  pose({ position, yaw, pitch }: Entity): Pose {
    return { position, yaw, pitch };
  }

  hullPose({ position, rotation }: Hull): HullPose {
    return { position, rotation };
  }

  on<Name extends keyof ClientEvents>(name: Name, listener: (event: ClientEvents[Name]) => void): void {
    this.listeners.add(name, listener);
  }

  /** Raises all that has changed since the last call, in the order that a client does. */
  catchUp(): void {
    const { replay, listeners, edited } = this;
    if (this.world !== replay.world) this.adoptWorld();
    else if (this.tick === replay.tick) return;
    const entities = new Set(this.world.entities());
    const hulls = new Set(this.world.hulls());
    const chunks = new Map<Chunk, Hull | undefined>();
    for (const hull of [undefined, ...hulls]) {
      const { grid } = hull?.vessel.frame ?? this.world.tables;
      for (const chunk of grid.chunks.items) chunks.set(chunk, hull);
    }
    const raiseBlocks = (chunk: Chunk, hull: Hull | undefined, [low, high]: Corners): void =>
      listeners.raise("blocks", { hull, min: cellAt(chunk, low), max: cellAt(chunk, high) });

    for (const hull of missingFrom(this.hulls, hulls)) listeners.raise("hullEnter", { hull });
    for (const [chunk, hull] of this.chunks)
      if (!chunks.has(chunk) && (!hull || hulls.has(hull))) raiseBlocks(chunk, hull, WHOLE_CHUNK);
    for (const [chunk, hull] of chunks) {
      const corners = this.chunks.has(chunk) ? edited.get(chunk) : WHOLE_CHUNK;
      if (corners) raiseBlocks(chunk, hull, corners);
    }
    for (const entity of missingFrom(entities, this.entities)) listeners.raise("leave", { entity });
    for (const entity of missingFrom(this.entities, entities)) listeners.raise("enter", { entity });
    for (const hull of missingFrom(hulls, this.hulls)) listeners.raise("hullLeave", { hull });
    this.tick = replay.tick;
    this.entities = entities;
    this.hulls = hulls;
    this.chunks = chunks;
    edited.clear();
    listeners.flush();
  }

  private adoptWorld(): void {
    const { edited } = this;
    this.world = this.replay.world;
    this.world.tables.observers.push({
      editing: (_, chunk, edit) => edited.set(chunk, edited.has(chunk) ? WHOLE_CHUNK : cornersOf(edit)),
    });
  }
}
