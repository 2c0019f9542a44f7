import type { MeshOrder, MeshReply } from "./ground/mesh-orders.ts";
import { MeshQueue, NEIGHBOUR_WAIT_MS } from "./ground/mesh-queue.ts";

/** How long it works before it looks for orders again, which is how long an edit can wait. */
const SLICE_MS = 3;

/** Answers the lists of `MeshOrder` that are posted to this worker with lists of `MeshReply`. */
export function runMeshWorker(): void {
  const queue = new MeshQueue();
  // A timer would idle for 4 ms between slices.
  const { port1, port2 } = new MessageChannel();
  let isWorking = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function post(replies: MeshReply[]): void {
    const transfer = replies.flatMap((reply) => (reply.type === "mesh" ? reply.mesh.map(({ buffer }) => buffer) : []));
    if (replies.length > 0) postMessage(replies, { transfer });
  }

  function wake(): void {
    clearTimeout(timer);
    if (!isWorking) port2.postMessage(undefined);
    isWorking = true;
  }

  port1.onmessage = () => {
    const endMs = performance.now() + SLICE_MS;
    const replies: MeshReply[] = [];
    let done: MeshReply[] | undefined = [];
    for (; done && performance.now() < endMs; replies.push(...(done ?? []))) done = queue.step(performance.now());
    post(replies);
    isWorking = false;
    if (done) wake();
    else if (queue.hasWork) timer = setTimeout(wake, NEIGHBOUR_WAIT_MS / 4);
  };
  addEventListener("message", ({ data }: MessageEvent<MeshOrder[]>) => {
    post(queue.receive(data, performance.now()));
    wake();
  });
}
