import { expose } from "comlink";
import type { TerrainJobs, TerrainResult } from "../world/terrain-jobs.ts";
import { type SoloGame, SoloHost } from "./solo-host.ts";

export interface ServerWorkerOptions extends SoloGame {
  /** That of a script that calls `runTerrainWorker`. */
  terrainWorkerUrl: string;
}

/** Hosts a world in this worker, for a page that calls `connectToWorker`. */
export function runServerWorker({ terrainWorkerUrl, ...solo }: ServerWorkerOptions): void {
  expose(new SoloHost(solo, terrainJobsIn(new Worker(terrainWorkerUrl, { type: "module" }))));
  postMessage("listening");
}

/** One worker answers in the order that it was asked. */
function terrainJobsIn(worker: Worker): TerrainJobs {
  const waiting: ((result: TerrainResult) => void)[] = [];
  worker.addEventListener("message", ({ data }) => waiting.shift()?.(data));
  return {
    generate(request, done) {
      waiting.push(done);
      worker.postMessage(request);
    },
  };
}
