import type { Group } from "three";
import type { Client } from "../client/client.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { ChunkMeshes } from "./chunk-meshes.ts";
import type { MeshDispatcher } from "./mesh-dispatcher.ts";
import { MeshQueue } from "./mesh-queue.ts";

/** Keeps a client's ground meshed. */
export class TerrainView {
  readonly group: Group;
  private readonly queue: MeshQueue;

  constructor(client: Client, meshes: ChunkMeshes, dispatcher: MeshDispatcher) {
    this.group = meshes.group;
    this.group.name = "terrain";
    this.queue = new MeshQueue(client.world.tables.grid, client.game.view.terrain, meshes);
    dispatcher.queues.add(this.queue);
    client.on("blocks", (cells) => {
      if (cells.hull) return;
      this.queue.eye = client.entity(client.id)?.eye ?? this.queue.eye;
      this.queue.changed(cells, performance.now());
    });
  }

  /** Returns how far from the eye all the ground is drawn. */
  update(eye: ReadonlyVec3): number {
    this.queue.eye = eye;
    return this.queue.drawnBlocks();
  }
}
