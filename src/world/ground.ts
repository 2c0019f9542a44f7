import { CellMap, type Located } from "../math/cell-map.ts";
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

interface Need extends Located {
  /** How many players and regions keep it loaded. */
  holders: number;
  isEdited: boolean;
}

/** Decides which chunks are loaded: those around players, in kept regions, and with an edit waiting. */
export class Ground {
  readonly offsets: readonly ViewOffset[];
  private readonly tables: Tables;
  private readonly supply: ChunkSupply;
  private readonly needs = new CellMap<Need>();
  /** Chunks with no holder and the tick when each may go, earliest first. */
  private readonly idle = new Map<Need, number>();
  private readonly regions = new Map<string, Box>();
  /** The chunk that each player was last seen in, by id. */
  private readonly anchors = new Map<number, Located>();

  constructor(tables: Tables, seed: number, jobs: TerrainJobs) {
    this.tables = tables;
    this.offsets = viewOffsets(tables.game.view.terrain);
    this.supply = new ChunkSupply(tables, seed, jobs);
    tables.observers.push({
      editing: (frame, chunk) => {
        if (!frame.isHull) this.touch(chunk).isEdited = true;
      },
      editQueued: (place) => this.supply.order(this.touch(place), REGION_RANK),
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
    this.supply.admit(guard, (place, isEdited) => {
      this.touch(place).isEdited ||= isEdited;
    });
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

  /** The entry for a chunk. A new one starts out idle. */
  private touch({ x, y, z }: Located): Need {
    const known = this.needs.get(x, y, z);
    if (known) return known;
    const need = this.needs.add({ x, y, z, holders: 0, isEdited: false });
    this.idle.set(need, this.tables.tick + LINGER_TICKS);
    return need;
  }

  private hold(x: number, y: number, z: number, rank: number): void {
    if (!isChunkInWorld(x, y, z)) return;
    const need = this.touch({ x, y, z });
    if (need.holders++ === 0) this.idle.delete(need);
    this.supply.order(need, rank);
  }

  private release(x: number, y: number, z: number): void {
    const need = this.needs.get(x, y, z);
    if (need === undefined || --need.holders > 0) return;
    this.idle.set(need, this.tables.tick + LINGER_TICKS);
    if (!this.tables.blocks.isAwaited(need)) this.supply.cancel(need);
  }

  private unloadIdle(): void {
    const { grid, blocks, tick } = this.tables;
    let stores = 0;
    for (const [need, dueTick] of this.idle) {
      if (dueTick > tick || stores === MAX_STORES_PER_TICK) return;
      this.idle.delete(need);
      this.needs.delete(need);
      const chunk = grid.chunks.at(need);
      if (chunk === undefined) continue;
      if (need.isEdited) {
        this.supply.store(chunk);
        if (chunk.cells) stores++;
      }
      blocks.unload(chunk);
    }
  }
}
