import { CellMap, type Located } from "../math/cell-map.ts";
import { ABSENT, CellTable } from "../math/cell-table.ts";
import type { Box } from "../math/vector.ts";
import { isChunkInWorld } from "../voxel/chunk.ts";
import { forEachChunk } from "../voxel/grid-region.ts";
import type { Tables } from "./tables.ts";
import { isInView, type ViewOffset, viewOffsets } from "./view-shape.ts";

/** A chunk that nobody needs stays this long, so that pacing over a border does not reload it. */
const LINGER_TICKS = 150;
const MAX_UNLOADS_PER_TICK = 128;
/** Regions and waiting edits come after the ground at a player's feet, and before the horizon. */
export const REGION_RANK = 2;

export interface Idle extends Located {
  readonly dueTick: number;
}

/** Decides which chunks are wanted: those around players and in kept regions. It unloads the rest after a while. */
export class Ground {
  readonly offsets: readonly ViewOffset[];
  readonly regions = new Map<string, Box>();
  /** The chunk that each player was last seen in, by id. */
  readonly anchors = new Map<number, Located>();
  /** Chunks with no holder, in the order that they may go. */
  readonly idleOrder = new Set<Idle>();
  /** Rises whenever any of those changes. */
  revision = 0;
  private readonly tables: Tables;
  /** How many players and regions hold each chunk. It is 0 for an idle one. */
  private readonly holders = new CellTable();
  private readonly idle = new CellMap<Idle>();

  constructor(tables: Tables) {
    this.tables = tables;
    this.offsets = viewOffsets(tables.game.view.terrain);
    tables.observers.push({
      editing: (frame, chunk) => frame.isHull || this.touch(chunk),
      editQueued: (place) => this.touch(place),
    });
  }

  keep(name: string, region: Box | undefined): void {
    const old = this.regions.get(name);
    this.tables.journal.steps?.push(() => this.keep(name, old));
    this.revision++;
    if (region) forEachChunk(region, (x, y, z) => this.hold(x, y, z, REGION_RANK));
    if (old) forEachChunk(old, (x, y, z) => this.release(x, y, z));
    if (region) this.regions.set(name, region);
    else this.regions.delete(name);
  }

  anchor(id: number, centre: Located | undefined): void {
    const old = this.anchors.get(id);
    this.revision++;
    // Most of the view is the same after a move, and only what is now near needs to be asked for sooner.
    for (const { x, y, z, rank } of this.offsets) {
      if (centre === undefined) break;
      if (!this.isInViewOf(old, centre.x + x, centre.y + y, centre.z + z))
        this.hold(centre.x + x, centre.y + y, centre.z + z, rank);
      else if (rank <= REGION_RANK) this.want(centre.x + x, centre.y + y, centre.z + z, rank, false);
    }
    for (const { x, y, z } of this.offsets) {
      if (old === undefined) break;
      if (!this.isInViewOf(centre, old.x + x, old.y + y, old.z + z)) this.release(old.x + x, old.y + y, old.z + z);
    }
    if (centre) this.anchors.set(id, centre);
    else this.anchors.delete(id);
  }

  isHeld(x: number, y: number, z: number): boolean {
    return this.holders.get(x, y, z) > 0;
  }

  /** Whether a chunk is held, or lingers. */
  isInUse(x: number, y: number, z: number): boolean {
    return this.holders.get(x, y, z) !== ABSENT;
  }

  /** Makes a chunk linger, if it is not in use already. */
  touch({ x, y, z }: Located, dueTick = this.tables.tick + LINGER_TICKS): void {
    if (this.isInUse(x, y, z)) return;
    this.revision++;
    this.holders.set(x, y, z, 0);
    this.idleOrder.add(this.idle.add({ x, y, z, dueTick }));
  }

  /** Follows the players, and unloads what has been left behind. */
  update(): void {
    const { players, space } = this.tables;
    const moves: [number, Located | undefined][] = [];
    for (const id of this.anchors.keys()) if (!players.has(id)) moves.push([id, undefined]);
    for (const { id, slot } of players.values()) {
      const centre = space.chunkAround(slot);
      const old = this.anchors.get(id);
      if (old?.x !== centre.x || old.y !== centre.y || old.z !== centre.z) moves.push([id, centre]);
    }
    for (const [id, centre] of moves.sort(([a], [b]) => a - b)) this.anchor(id, centre);
    this.unloadIdle();
  }

  private endIdle(idle: Idle): void {
    this.idle.delete(idle);
    this.idleOrder.delete(idle);
  }

  private hold(x: number, y: number, z: number, rank: number): void {
    if (!isChunkInWorld(x, y, z)) return;
    const holders = this.holders.get(x, y, z);
    this.holders.set(x, y, z, Math.max(holders, 0) + 1);
    if (holders === 0) this.endIdle(this.idle.get(x, y, z) as Idle);
    this.want(x, y, z, rank, holders <= 0);
  }

  private want(x: number, y: number, z: number, rank: number, isFirstToWant: boolean): void {
    if (!isChunkInWorld(x, y, z)) return;
    for (const observer of this.tables.observers) observer.chunkWanted?.(x, y, z, rank, isFirstToWant);
  }

  private isInViewOf(centre: Located | undefined, x: number, y: number, z: number): boolean {
    return centre !== undefined && isInView(x - centre.x, y - centre.y, z - centre.z, this.tables.game.view.terrain);
  }

  private release(x: number, y: number, z: number): void {
    const holders = this.holders.get(x, y, z);
    if (holders > 1) this.holders.set(x, y, z, holders - 1);
    if (holders !== 1) return;
    this.holders.delete(x, y, z);
    this.touch({ x, y, z });
    for (const observer of this.tables.observers) observer.chunkUnwanted?.({ x, y, z });
  }

  private unloadIdle(): void {
    const { grid, blocks, tick, observers } = this.tables;
    let unloads = 0;
    for (const idle of this.idleOrder) {
      if (idle.dueTick > tick || unloads === MAX_UNLOADS_PER_TICK) return;
      this.revision++;
      this.endIdle(idle);
      this.holders.delete(idle.x, idle.y, idle.z);
      for (const observer of observers) observer.chunkExpiring?.(idle);
      const chunk = grid.chunks.at(idle);
      // A handler of `unload` may have edited the chunk or kept it.
      if (chunk === undefined || this.isInUse(idle.x, idle.y, idle.z)) continue;
      blocks.unload(chunk);
      for (const observer of observers) observer.chunkUnloaded?.(chunk);
      unloads++;
    }
  }
}
