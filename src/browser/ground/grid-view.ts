import type { Group } from "three";
import { CellMap, type Located } from "../../math/cell-map.ts";
import { type Box, distance, type ReadonlyVec3 } from "../../math/vector.ts";
import { CHUNK_SIZE, chunkOf, isChunkInWorld } from "../../voxel/chunk.ts";
import type { Grid } from "../../voxel/grid.ts";
import { type ViewOffset, viewOffsets } from "../../world/view-shape.ts";
import { distanceToChunk } from "./chunk-distance.ts";
import type { ChunkMeshes } from "./chunk-meshes.ts";
import type { LookTable } from "./look-table.ts";
import type { MeshLink } from "./mesh-link.ts";
import type { MeshOrder } from "./mesh-orders.ts";

const EYE_SLACK_BLOCKS = 4;

/** Keeps the worker's copy of one grid up to date, and draws the meshes that come back. */
export class GridView {
  readonly id: number;
  readonly meshes: ChunkMeshes;
  /** When it is replaced, the old meshes stay until `changed` has been told of their chunks and new ones are made. */
  grid: Grid;
  private readonly link: MeshLink;
  private readonly looks: LookTable;
  private readonly viewBlocks: number;
  private readonly drawn = new CellMap<Located>();
  private unsent = new CellMap<Located & { isEdit: boolean }>();
  private eye: ReadonlyVec3 = [Infinity, 0, 0];
  private offsets: readonly ViewOffset[] | undefined;

  constructor(grid: Grid, viewBlocks: number, meshes: ChunkMeshes, looks: LookTable, link: MeshLink) {
    this.id = link.newGrid();
    this.grid = grid;
    this.viewBlocks = viewBlocks;
    this.meshes = meshes;
    this.looks = looks;
    this.link = link;
    link.send(() => [{ type: "open", grid: this.id, top: grid.top, viewBlocks }]);
    link.receivers.set(this.id, (place, mesh) => {
      if (this.grid.chunks.at(place)) meshes.set(this.drawn.add(place), mesh);
    });
  }

  get group(): Group {
    return this.meshes.group;
  }

  /** Takes a box of cells, within one chunk, that were loaded, unloaded or changed. */
  changed({ min, max }: Box): void {
    const place = { x: chunkOf(min[0]), y: chunkOf(min[1]), z: chunkOf(min[2]) };
    if (this.grid.chunks.at(place) === undefined) {
      this.drawn.delete(place);
      this.meshes.set(place, undefined);
    }
    const isEdit = this.drawn.at(place) !== undefined || max.some((end, axis) => end - min[axis] < CHUNK_SIZE - 1);
    if (this.unsent.items.length === 0) this.link.send(() => this.takeOrders());
    this.unsent.add({ ...place, isEdit });
  }

  /** `eye` is in the grid's frame. The worker starts from there. */
  follow(eye: ReadonlyVec3): void {
    if (distance(eye, this.eye) < EYE_SLACK_BLOCKS) return;
    this.eye = eye;
    this.link.send(() => [{ type: "eye", grid: this.id, eye }]);
  }

  /** How far from a point all the ground is drawn, up to the view distance. */
  drawnBlocks(eye: ReadonlyVec3): number {
    const [centreX, centreY, centreZ] = eye.map(chunkOf);
    let blocks = this.viewBlocks;
    this.offsets ??= viewOffsets(this.viewBlocks);
    for (const offset of this.offsets) {
      if ((offset.rank - 2) * CHUNK_SIZE > blocks) break;
      const x = centreX + offset.x;
      const y = centreY + offset.y;
      const z = centreZ + offset.z;
      if (!this.isDrawn(x, y, z)) blocks = Math.min(blocks, distanceToChunk(eye, { x, y, z }));
    }
    return blocks;
  }

  /** The share of the chunks near a point that are drawn. */
  drawnShare(eye: ReadonlyVec3, blocks: number): number {
    const [centreX, centreY, centreZ] = eye.map(chunkOf);
    const near = viewOffsets(blocks);
    return near.filter(({ x, y, z }) => this.isDrawn(centreX + x, centreY + y, centreZ + z)).length / near.length;
  }

  close(): void {
    this.link.receivers.delete(this.id);
    this.link.send(() => [{ type: "close", grid: this.id }]);
    this.meshes.clear();
  }

  private isDrawn(x: number, y: number, z: number): boolean {
    return this.drawn.get(x, y, z) !== undefined || this.grid.find(x, y, z)?.isEmpty || !isChunkInWorld(x, y, z);
  }

  private takeOrders(): MeshOrder[] {
    const { id, grid, looks } = this;
    const orders = this.unsent.items.map(({ isEdit, ...place }): MeshOrder => {
      const chunk = grid.chunks.at(place);
      if (chunk === undefined) return { type: "drop", grid: id, place };
      const states = chunk.states.map((state) => looks.idOf(grid.palette.entries[state]));
      return { type: "chunk", grid: id, place, blocks: { states, cells: chunk.cells }, isEdit };
    });
    this.unsent = new CellMap();
    return [{ type: "looks", looks: looks.takeNew() }, ...orders];
  }
}
