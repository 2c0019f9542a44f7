import { CellMap, type Located } from "../../math/cell-map.ts";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import { SUNLIGHT } from "../../mesh/light-levels.ts";
import { LitGrid } from "../../mesh/lit-grid.ts";
import type { Look } from "../../mesh/look.ts";
import type { MeshChunk } from "../../mesh/mesh-chunk.ts";
import { placeAround } from "../../mesh/mesh-grid.ts";
import { meshChunk } from "../../mesh/mesher.ts";
import { type ChunkBlocks, chunkOf, isChunkInWorld } from "../../voxel/chunk.ts";
import { isInView } from "../../world/view-shape.ts";
import { distanceToChunk } from "./chunk-distance.ts";
import type { MeshOrder, MeshReply } from "./mesh-orders.ts";

/** A chunk waits this long for neighbours that are on their way, so that it is not meshed again as each arrives. */
export const NEIGHBOUR_WAIT_MS = 1000;

interface Job extends Located {
  /** Those of a chunk that is yet to be lit. A job without them is to mesh a chunk. */
  readonly blocks: ChunkBlocks | undefined;
  readonly readyAtMs: number;
}

interface Site {
  readonly id: number;
  readonly lit: LitGrid;
  readonly viewBlocks: number;
  readonly jobs: CellMap<Job>;
  eye: ReadonlyVec3;
}

/** The mesh worker's work. Edits are answered at once, and all else is done a chunk at a time, nearest first. */
export class MeshQueue {
  private readonly looks: Look[] = [];
  private readonly sites = new Map<number, Site>();

  get hasWork(): boolean {
    return [...this.sites.values()].some(({ jobs }) => jobs.items.length > 0);
  }

  /** All that an edit changes is in the one answer, so that it appears in one frame. */
  receive(orders: readonly MeshOrder[], nowMs: number): MeshReply[] {
    const replies: MeshReply[] = [];
    const edited = new Map<MeshChunk, Site>();
    for (const order of orders) {
      if (order.type === "looks") for (const look of order.looks) this.looks.push(look);
      else if (order.type === "open") {
        const { grid: id, top, viewBlocks } = order;
        this.sites.set(id, { id, lit: new LitGrid(this.looks, top), viewBlocks, jobs: new CellMap(), eye: [0, 0, 0] });
      } else if (order.type === "close") this.sites.delete(order.grid);
      else if (order.type === "probe") {
        const lights = order.cells.map(([grid, x, y, z]) => this.sites.get(grid)?.lit.lightAt(x, y, z) ?? SUNLIGHT);
        replies.push({ type: "light", lights });
      } else {
        const site = this.sites.get(order.grid) as Site;
        if (order.type === "eye") site.eye = order.eye;
        else if (order.type === "drop") light(site, order.place, undefined, nowMs);
        else if (!order.isEdit) site.jobs.add({ ...order.place, blocks: order.blocks, readyAtMs: nowMs });
        else for (const chunk of light(site, order.place, order.blocks, nowMs)) edited.set(chunk, site);
      }
    }
    for (const [chunk, site] of edited) if (site.lit.chunks.at(chunk) === chunk) replies.push(this.mesh(site, chunk));
    return replies;
  }

  /** Does one job. Undefined if none is ready. */
  step(nowMs: number): MeshReply[] | undefined {
    let next: [Site, Job] | undefined;
    let nearestBlocks = Infinity;
    for (const site of this.sites.values()) {
      for (const job of site.jobs.items) {
        const blocks = job.readyAtMs <= nowMs ? distanceToChunk(site.eye, job) : Infinity;
        if (blocks < nearestBlocks) [next, nearestBlocks] = [[site, job], blocks];
      }
    }
    if (next === undefined) return undefined;
    let [site, job] = next;
    if (job.blocks === undefined) return [this.mesh(site, site.lit.chunks.at(job) as MeshChunk)];
    // A chunk that is lit before the one above it is given sunlight that must be taken away again.
    for (let above: Job | undefined = job; above?.blocks; above = site.jobs.get(job.x, job.y + 1, job.z)) job = above;
    light(site, job, job.blocks, nowMs);
    return [];
  }

  private mesh({ id, jobs }: Site, chunk: MeshChunk): MeshReply {
    const { x, y, z } = chunk;
    if (jobs.at(chunk)?.blocks === undefined) jobs.delete(chunk);
    return { type: "mesh", grid: id, place: { x, y, z }, mesh: meshChunk(chunk, this.looks) };
  }
}

/** Sets or removes a chunk. Returns those that now need meshing, and gives each a job. */
function light(site: Site, place: Located, blocks: ChunkBlocks | undefined, nowMs: number): Set<MeshChunk> {
  site.jobs.delete(place);
  const outdated = blocks ? site.lit.set(place, blocks) : site.lit.remove(place);
  for (const chunk of outdated) {
    const { x, y, z } = chunk;
    const job = site.jobs.at(chunk);
    if (job?.blocks) continue;
    const readyAtMs = Math.min(
      job?.readyAtMs ?? Infinity,
      nowMs + (awaitsNeighbour(site, chunk) ? NEIGHBOUR_WAIT_MS : 0),
    );
    site.jobs.add({ x, y, z, blocks: undefined, readyAtMs });
  }
  return outdated;
}

function awaitsNeighbour({ eye, viewBlocks }: Site, chunk: MeshChunk): boolean {
  if (chunk.blocks.isEmpty) return false;
  return chunk.around.some((other, index) => {
    if (other) return false;
    const { x, y, z } = placeAround(chunk, index);
    return (
      isChunkInWorld(x, y, z) && isInView(x - chunkOf(eye[0]), y - chunkOf(eye[1]), z - chunkOf(eye[2]), viewBlocks)
    );
  });
}
