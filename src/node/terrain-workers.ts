import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { checkInteger } from "../schema/checks.ts";
import type { TerrainJobs, TerrainRequest, TerrainResult } from "../world/terrain-jobs.ts";
import type { BusyListener, BusySpan } from "./busy-span.ts";

interface Lane {
  readonly worker: Worker;
  readonly number: number;
  /** A worker answers in the order that it was asked. */
  readonly waiting: ((result: TerrainResult) => void)[];
}

/** Generates terrain on worker threads, leaving one core to the tick. Workers start as they are needed. */
export class TerrainWorkers implements TerrainJobs {
  onBusy: BusyListener | undefined;
  private readonly gameUrl: string;
  private readonly maxWorkers: number;
  private lanes: Lane[] = [];

  constructor(gameUrl: string, maxWorkers = Math.min(Math.max(availableParallelism() - 1, 1), 4)) {
    this.maxWorkers = checkInteger(maxWorkers, "maxWorkers", 1, 256);
    this.gameUrl = gameUrl;
  }

  generate(request: TerrainRequest, done: (result: TerrainResult) => void): void {
    const [idlest] = this.lanes.sort((a, b) => a.waiting.length - b.waiting.length);
    const lane =
      idlest && (idlest.waiting.length === 0 || this.lanes.length === this.maxWorkers) ? idlest : this.addLane();
    lane.waiting.push(done);
    lane.worker.postMessage(request);
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.splice(0).map(({ worker }) => worker.terminate()));
  }

  private addLane(): Lane {
    const worker = new Worker(new URL("./terrain-worker.js", import.meta.url), { workerData: this.gameUrl });
    let number = 1;
    while (this.lanes.some((each) => each.number === number)) number++;
    const lane: Lane = { worker, number, waiting: [] };
    worker.on("message", ([result, span]: [TerrainResult, BusySpan]) => {
      this.onBusy?.(`terrain ${number}`, "generate", span);
      lane.waiting.shift()?.(result);
    });
    worker.on("error", (error) => {
      this.lanes = this.lanes.filter((each) => each !== lane);
      for (const done of lane.waiting.splice(0)) done({ error: `the worker stopped: ${error.stack}` });
    });
    this.lanes.push(lane);
    return lane;
  }
}
