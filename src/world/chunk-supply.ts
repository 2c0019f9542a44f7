import { CellMap, type Located } from "../math/cell-map.ts";
import { ByteReader, ByteWriter } from "../schema/bytes.ts";
import type { Chunk, ChunkBlocks } from "../voxel/chunk.ts";
import { readChunk, writeChunk } from "../voxel/chunk-codec.ts";
import type { Guard } from "./events.ts";
import type { Tables } from "./tables.ts";
import type { TerrainJobs, TerrainResult } from "./terrain-jobs.ts";

/** Also the most that can arrive in one tick. Few enough that a nearer chunk never waits long behind far ones. */
const MAX_UNDER_WAY = 64;
const UNDER_WAY = -1;

interface Order extends Located {
  /** Which queue it is in, or `UNDER_WAY`. */
  rank: number;
}

interface Stored extends Located {
  readonly bytes: Uint8Array;
}

/** Fetches chunks, lowest rank first: edited ones from where they were stored, and the rest from the generator. */
export class ChunkSupply {
  private readonly tables: Tables;
  private readonly seed: number;
  private readonly jobs: TerrainJobs;
  private readonly orders = new CellMap<Order>();
  private readonly queues: Set<Order>[] = [];
  private underWay = 0;
  private readonly arrivals: [Order, TerrainResult | Stored][] = [];
  /** Edited chunks that are not loaded, compressed. */
  private readonly stored = new CellMap<Stored>();
  private readonly writer = new ByteWriter();

  constructor(tables: Tables, seed: number, jobs: TerrainJobs) {
    this.tables = tables;
    this.seed = seed;
    this.jobs = jobs;
  }

  /** Asks for a chunk unless it is known already, or raises the priority of the order for it. */
  order({ x, y, z }: Located, rank: number): void {
    if (this.tables.grid.find(x, y, z) !== undefined) return;
    const order = this.orders.get(x, y, z) ?? this.orders.add({ x, y, z, rank: Infinity });
    if (rank >= order.rank) return;
    this.queues[order.rank]?.delete(order);
    order.rank = rank;
    while (this.queues.length <= rank) this.queues.push(new Set());
    this.queues[rank].add(order);
  }

  cancel(place: Located): void {
    const order = this.orders.at(place);
    if (order === undefined || order.rank === UNDER_WAY) return;
    this.queues[order.rank].delete(order);
    this.orders.delete(order);
  }

  store(chunk: Chunk): void {
    writeChunk(this.writer, chunk);
    this.stored.add({ x: chunk.x, y: chunk.y, z: chunk.z, bytes: this.writer.take() });
  }

  dispatch(): void {
    for (const queue of this.queues) {
      for (const order of queue) {
        if (this.underWay === MAX_UNDER_WAY) return;
        const { x, y, z } = order;
        const stored = this.stored.at(order);
        queue.delete(order);
        order.rank = UNDER_WAY;
        this.underWay++;
        if (stored) this.arrivals.push([order, stored]);
        else this.jobs.generate({ x, y, z, seed: this.seed }, (result) => this.arrivals.push([order, result]));
      }
    }
  }

  /** Loads what has arrived. A chunk whose generator failed is reported, and stays unknown. */
  admit(guard: Guard, loading: (place: Located, isEdited: boolean) => void): void {
    if (this.arrivals.length === 0) return;
    for (const [order, arrival] of this.arrivals.splice(0)) {
      this.underWay--;
      this.orders.delete(order);
      guard("terrain", () => {
        const blocks = this.unpack(order, arrival);
        loading(order, "bytes" in arrival);
        this.tables.blocks.load(order, blocks);
        this.stored.delete(order);
      });
    }
  }

  private unpack({ x, y, z }: Located, arrival: TerrainResult | Stored): ChunkBlocks {
    if ("bytes" in arrival) return readChunk(new ByteReader(arrival.bytes));
    if ("error" in arrival)
      throw new Error(`Generating the chunk at ${[x * 32, y * 32, z * 32]} failed: ${arrival.error}`);
    const { states, cells } = arrival.chunk;
    return { states: states.map((state) => this.tables.grid.palette.idOf(state, "terrain")), cells };
  }
}
