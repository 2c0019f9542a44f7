import { CellMap, type Located } from "../math/cell-map.ts";
import { ABSENT, CellTable } from "../math/cell-table.ts";
import type { Box } from "../math/vector.ts";
import { isChunkInWorld } from "../voxel/chunk.ts";
import { forEachChunk } from "../voxel/grid-region.ts";
import { ChunkSupply } from "./chunk-supply.ts";
import type { Guard } from "./events.ts";
import type { Tables } from "./tables.ts";
import type { TerrainJobs } from "./terrain-jobs.ts";
import { type ViewOffset, viewOffsets } from "./view-shape.ts";

/** A chunk that nobody needs stays this long, so that pacing over a border does not reload it. */
const LINGER_TICKS = 150;
/** Unloading an edited chunk compresses it, so only this many go in a tick. */
const MAX_STORES_PER_TICK = 8;
/** Regions and waiting edits come after the ground at a player's feet, and before the horizon. */
const REGION_RANK = 2;

/** A chunk's entry counts the players and regions that keep it loaded in twos, and adds one once it is edited. */
const EDITED = 1;
const HOLDER = 2;

interface Idle extends Located {
  readonly dueTick: number;
}

/** Decides which chunks are loaded: those around players, in kept regions, and with an edit waiting. */
export class Ground {
  readonly offsets: readonly ViewOffset[];
  private readonly tables: Tables;
  private readonly supply: ChunkSupply;
  private readonly needs = new CellTable();
  /** Chunks with no holder, by place and in the order that they may go. */
  private readonly idle = new CellMap<Idle>();
  private readonly idleOrder = new Set<Idle>();
  private readonly regions = new Map<string, Box>();
  /** The chunk that each player was last seen in, by id. */
  private readonly anchors = new Map<number, Located>();

  constructor(tables: Tables, seed: number, jobs: TerrainJobs) {
    this.tables = tables;
    this.offsets = viewOffsets(tables.game.view.terrain);
    this.supply = new ChunkSupply(tables, seed, jobs);
    tables.observers.push({
      editing: (frame, chunk) => {
        if (!frame.isHull) this.touch(chunk, EDITED);
      },
      editQueued: (place) => {
        this.touch(place, 0);
        this.supply.order(place, REGION_RANK);
      },
    });
  }

  keep(name: string, region: Box | undefined): void {
    const old = this.regions.get(name);
    this.tables.journal.steps?.push(() => this.keep(name, old));
    if (region) forEachChunk(region, (x, y, z) => this.hold(x, y, z, REGION_RANK));
    if (old) forEachChunk(old, (x, y, z) => this.release(x, y, z));
    if (region) this.regions.set(name, region);
    else this.regions.delete(name);
  }

  /** Lets in the chunks that have arrived since the last tick. */
  admit(guard: Guard): void {
    this.supply.admit(guard, (place, isEdited) => this.touch(place, isEdited ? EDITED : 0));
  }

  /** Follows the players, unloads what has been left behind, and orders what is missing. */
  update(): void {
    const { players, space } = this.tables;
    for (const id of this.anchors.keys()) if (!players.has(id)) this.anchor(id, undefined);
    for (const { id, slot } of players.values()) {
      const { x, y, z } = space.chunkAround(slot);
      const old = this.anchors.get(id);
      if (old?.x !== x || old.y !== y || old.z !== z) this.anchor(id, { x, y, z });
    }
    this.unloadIdle();
    this.supply.dispatch();
  }

  private anchor(id: number, centre: Located | undefined): void {
    const old = this.anchors.get(id);
    if (centre) for (const { x, y, z, rank } of this.offsets) this.hold(centre.x + x, centre.y + y, centre.z + z, rank);
    if (old) for (const { x, y, z } of this.offsets) this.release(old.x + x, old.y + y, old.z + z);
    if (centre) this.anchors.set(id, centre);
    else this.anchors.delete(id);
  }

  /** Makes sure that a chunk has an entry, with these marks. A new one starts out idle. */
  private touch({ x, y, z }: Located, marks: number): void {
    const need = this.needs.get(x, y, z);
    this.needs.set(x, y, z, Math.max(need, 0) | marks);
    if (need === ABSENT) this.leaveIdle(x, y, z);
  }

  private leaveIdle(x: number, y: number, z: number): void {
    this.idleOrder.add(this.idle.add({ x, y, z, dueTick: this.tables.tick + LINGER_TICKS }));
  }

  private endIdle(idle: Idle): void {
    this.idle.delete(idle);
    this.idleOrder.delete(idle);
  }

  private hold(x: number, y: number, z: number, rank: number): void {
    if (!isChunkInWorld(x, y, z)) return;
    const need = this.needs.get(x, y, z);
    this.needs.set(x, y, z, Math.max(need, 0) + HOLDER);
    if (need !== ABSENT && need < HOLDER) this.endIdle(this.idle.get(x, y, z) as Idle);
    this.supply.order({ x, y, z }, rank);
  }

  private release(x: number, y: number, z: number): void {
    const need = this.needs.get(x, y, z);
    if (need === ABSENT) return;
    this.needs.set(x, y, z, need - HOLDER);
    if (need >= 2 * HOLDER) return;
    this.leaveIdle(x, y, z);
    if (!this.tables.blocks.isAwaited({ x, y, z })) this.supply.cancel({ x, y, z });
  }

  private unloadIdle(): void {
    const { grid, blocks, tick } = this.tables;
    let stores = 0;
    for (const idle of this.idleOrder) {
      if (idle.dueTick > tick || stores === MAX_STORES_PER_TICK) return;
      const isEdited = this.needs.get(idle.x, idle.y, idle.z) === EDITED;
      this.endIdle(idle);
      this.needs.delete(idle.x, idle.y, idle.z);
      const chunk = grid.chunks.at(idle);
      if (chunk === undefined) continue;
      if (isEdited) {
        this.supply.store(chunk);
        if (chunk.cells) stores++;
      }
      blocks.unload(chunk);
    }
  }
}
