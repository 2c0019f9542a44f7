import type { Group } from "three";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { ChunkMeshes } from "./chunk-meshes.ts";
import type { MeshDispatcher } from "./mesh-dispatcher.ts";
import { MeshQueue } from "./mesh-queue.ts";
import type { Stage } from "./stage.ts";

/** Keeps a stage's ground meshed. */
export class TerrainView {
  readonly group: Group;
  private readonly queue: MeshQueue;

  constructor(stage: Stage, meshes: ChunkMeshes, dispatcher: MeshDispatcher) {
    this.group = meshes.group;
    this.group.name = "terrain";
    this.queue = new MeshQueue(stage.world.tables.grid, stage.game.view.terrain, meshes);
    dispatcher.queues.add(this.queue);
    stage.on("blocks", (cells) => {
      if (cells.hull) return;
      this.queue.grid = stage.world.tables.grid;
      this.queue.eye = stage.world.entity(stage.id)?.eye ?? this.queue.eye;
      this.queue.changed(cells, performance.now());
    });
  }

  update(eye: ReadonlyVec3): void {
    this.queue.eye = eye;
  }

  /** How far from the eye all the ground is drawn. */
  drawnBlocks(): number {
    return this.queue.drawnBlocks();
  }
}
