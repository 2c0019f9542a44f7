import { CellMap, type Located } from "../math/cell-map.ts";
import { type Box, gap, length3, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { type ChunkSample, sampleChunk } from "../mesh/chunk-sample.ts";
import type { Vertices } from "../mesh/vertices.ts";
import { CHUNK_SIZE, type Chunk, chunkOf, isChunkInWorld } from "../voxel/chunk.ts";
import type { Grid } from "../voxel/grid.ts";
import { forEachChunk } from "../voxel/grid-region.ts";
import { isInView, type ViewOffset, viewOffsets } from "../world/view-shape.ts";

/** One batch is with the worker at a time, so this also bounds how long an edit waits. */
export const CHUNKS_PER_BATCH = 16;
/** A chunk waits this long for neighbours that are on their way, so that it is not meshed again as each arrives. */
export const NEIGHBOUR_WAIT_MS = 1000;

/** Where meshes go. Undefined removes a chunk's mesh. */
export interface MeshSink {
  set(place: Located, vertices: Vertices | undefined): void;
}

interface Order extends Located {
  isEdit: boolean;
  readyAtMs: number;
}

/** Decides which of a grid's chunks to mesh next: edited ones first, and then the nearest. */
export class MeshQueue {
  /** Where the viewer is, in the grid's frame. */
  eye: ReadonlyVec3 = [0, 0, 0];
  /** When it is replaced, the old meshes stay until `changed` has been told of their chunks and new ones are made. */
  grid: Grid;
  private readonly viewBlocks: number;
  private offsets: readonly ViewOffset[] | undefined;
  private readonly sink: MeshSink;
  private readonly orders = new CellMap<Order>();
  private readonly drawn = new CellMap<Located>();
  private batch: Chunk[] = [];

  constructor(grid: Grid, viewBlocks: number, sink: MeshSink) {
    this.grid = grid;
    this.viewBlocks = viewBlocks;
    this.sink = sink;
  }

  /** Takes a box of cells, within one chunk, that were loaded, unloaded or changed. */
  changed({ min, max }: Box, nowMs: number): void {
    const place = { x: chunkOf(min[0]), y: chunkOf(min[1]), z: chunkOf(min[2]) };
    if (this.grid.chunks.at(place) === undefined) {
      this.orders.delete(place);
      this.drawn.delete(place);
      this.sink.set(place, undefined);
      return;
    }
    const isEdit = this.drawn.at(place) !== undefined || max.some((end, axis) => end - min[axis] < CHUNK_SIZE - 1);
    const touched = { min: min.map((end) => end - 1) as Vec3, max: max.map((end) => end + 1) as Vec3 };
    forEachChunk(touched, (x, y, z) => {
      if (this.grid.chunks.get(x, y, z) === undefined) return;
      const order = this.orders.get(x, y, z) ?? this.orders.add({ x, y, z, isEdit, readyAtMs: Infinity });
      order.isEdit ||= isEdit;
      order.readyAtMs = Math.min(
        order.readyAtMs,
        isEdit || !this.awaitsNeighbour(order) ? 0 : nowMs + NEIGHBOUR_WAIT_MS,
      );
    });
  }

  /** The next samples to mesh. It gives none until those that it gave before have come to `finish`. */
  takeBatch(nowMs: number): ChunkSample[] {
    if (this.batch.length > 0 || this.orders.items.length === 0) return [];
    const ready = this.orders.items.filter(({ readyAtMs }) => readyAtMs <= nowMs);
    const edits = ready.filter(({ isEdit }) => isEdit);
    const ranked = (edits.length > 0 ? edits : ready).map((order) => ({ order, blocks: this.distanceTo(order) }));
    for (const { order } of ranked.sort((a, b) => a.blocks - b.blocks)) {
      if (this.batch.length === CHUNKS_PER_BATCH) break;
      const chunk = this.grid.chunks.at(order);
      this.orders.delete(order);
      if (chunk?.isEmpty) this.show(chunk, undefined);
      else if (chunk) this.batch.push(chunk);
    }
    return this.batch.map((chunk) => sampleChunk(this.grid, chunk));
  }

  /**
   * A result for a chunk that has since been unloaded or replaced is dropped. One that has only been edited is shown
   * while its next is made, or a chunk that changes in every tick would never be drawn.
   */
  finish(results: readonly Vertices[]): void {
    for (const [index, chunk] of this.batch.entries()) {
      if (this.grid.chunks.at(chunk) === chunk) this.show(chunk, results[index]);
    }
    this.batch = [];
  }

  /** How far from the eye all the ground is drawn, up to the view distance. */
  drawnBlocks(): number {
    const [centreX, centreY, centreZ] = this.eye.map(chunkOf);
    let blocks = this.viewBlocks;
    this.offsets ??= viewOffsets(this.viewBlocks);
    for (const offset of this.offsets) {
      const x = centreX + offset.x;
      const y = centreY + offset.y;
      const z = centreZ + offset.z;
      if (this.drawn.get(x, y, z) !== undefined || this.grid.find(x, y, z)?.isEmpty) continue;
      if (isChunkInWorld(x, y, z)) blocks = Math.min(blocks, this.distanceTo({ x, y, z }));
    }
    return blocks;
  }

  private show({ x, y, z }: Located, vertices: Vertices | undefined): void {
    this.sink.set(this.drawn.add({ x, y, z }), vertices);
  }

  private distanceTo({ x, y, z }: Located): number {
    const along = (axis: number, at: number): number => gap(this.eye[axis], at * CHUNK_SIZE, (at + 1) * CHUNK_SIZE);
    return length3(along(0, x), along(1, y), along(2, z));
  }

  private awaitsNeighbour(place: Located): boolean {
    const [centreX, centreY, centreZ] = this.eye.map(chunkOf);
    for (let y = place.y - 1; y <= place.y + 1; y++) {
      for (let z = place.z - 1; z <= place.z + 1; z++) {
        for (let x = place.x - 1; x <= place.x + 1; x++) {
          if (this.grid.find(x, y, z) !== undefined || !isChunkInWorld(x, y, z)) continue;
          if (isInView(x - centreX, y - centreY, z - centreZ, this.viewBlocks)) return true;
        }
      }
    }
    return false;
  }
}
