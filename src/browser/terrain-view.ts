import type { Group, Material } from "three";
import type { Client } from "../client/client.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { ChunkMeshes } from "./chunk-meshes.ts";
import { MeshQueue } from "./mesh-queue.ts";

/** Keeps a client's ground meshed, with the help of a worker that calls `runMeshWorker`. */
export class TerrainView {
  readonly group: Group;
  private readonly queue: MeshQueue;
  private readonly worker: Worker;

  constructor(client: Client, material: Material, worker: Worker) {
    const meshes = new ChunkMeshes(material);
    this.group = meshes.group;
    this.group.name = "terrain";
    this.queue = new MeshQueue(client.world.tables.grid, client.game.view.terrain, meshes);
    this.worker = worker;
    worker.addEventListener("message", ({ data }) => {
      this.queue.finish(data);
      this.dispatch();
    });
    client.on("blocks", (cells) => {
      this.queue.eye = client.entity(client.id)?.eye ?? this.queue.eye;
      this.queue.changed(cells, performance.now());
    });
  }

  /** Returns how far from the eye all the ground is drawn. */
  update(eye: ReadonlyVec3): number {
    this.queue.eye = eye;
    this.dispatch();
    return this.queue.drawnBlocks();
  }

  private dispatch(): void {
    const samples = this.queue.takeBatch(performance.now());
    if (samples.length > 0) this.worker.postMessage(samples);
  }
}
