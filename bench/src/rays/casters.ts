import raycast from "fast-voxel-raycast";
import type { Hit, Vec3, World } from "keelstone";
import type { Side } from "../harness/benchmark.ts";
import type { RayBatch } from "../workloads/ray-batch.ts";
import type { VoxelLookup } from "../workloads/voxel-lookup.ts";

export class OurCaster implements Side {
  /** In the last run. */
  hits = 0;
  private readonly world: World;
  private readonly rays: RayBatch;

  constructor(world: World, rays: RayBatch) {
    this.world = world;
    this.rays = rays;
  }

  run(): void {
    this.hits = 0;
    for (let ray = 0; ray < this.rays.count; ray++) if (this.cast(ray)?.unloaded === false) this.hits++;
  }

  cast(ray: number): Hit | undefined {
    const { rays } = this;
    rays.select(ray);
    const { from, direction, lengthBlocks } = rays;
    return this.world.raycast({ from, direction, distance: lengthBlocks, mask: ["blocks"] });
  }
}

export class PeerCaster implements Side {
  /** In the last run. */
  hits = 0;
  /** Of the last hit. */
  readonly point: Vec3 = [0.5, 0.5, 0.5];
  readonly normal: Vec3 = [0, 0, 0];
  private readonly voxelAt: VoxelLookup;
  private readonly rays: RayBatch;

  constructor(voxelAt: VoxelLookup, rays: RayBatch) {
    this.voxelAt = voxelAt;
    this.rays = rays;
  }

  run(): void {
    this.hits = 0;
    for (let ray = 0; ray < this.rays.count; ray++) if (this.cast(ray)) this.hits++;
  }

  cast(ray: number): boolean {
    const { rays } = this;
    rays.select(ray);
    return raycast(this.voxelAt, rays.from, rays.direction, rays.lengthBlocks, this.point, this.normal) !== 0;
  }
}
