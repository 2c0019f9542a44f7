import type { Located } from "../../math/cell-map.ts";
import type { ChunkMesh } from "../../mesh/quads.ts";
import type { MeshOrder, MeshReply } from "./mesh-orders.ts";

/** The page's end of the worker that calls `runMeshWorker`. */
export class MeshLink {
  /** By the grid's number. */
  readonly receivers = new Map<number, (place: Located, mesh: ChunkMesh) => void>();
  onLight: ((lights: readonly number[]) => void) | undefined;
  private readonly worker: Worker;
  private orders: (() => MeshOrder[])[] = [];
  private grids = 0;

  constructor(worker: Worker) {
    this.worker = worker;
    worker.addEventListener("message", ({ data }: MessageEvent<MeshReply[]>) => {
      for (const reply of data) {
        if (reply.type === "light") this.onLight?.(reply.lights);
        else this.receivers.get(reply.grid)?.(reply.place, reply.mesh);
      }
    });
  }

  newGrid(): number {
    return this.grids++;
  }

  /** The orders are made and sent as soon as the present task ends, so an edit does not wait for a frame. */
  send(make: () => MeshOrder[]): void {
    if (this.orders.push(make) > 1) return;
    queueMicrotask(() => this.worker.postMessage(this.orders.splice(0).flatMap((each) => each())));
  }
}
