import { overPort } from "../protocol/port.ts";
import { Pacer } from "../server/pacer.ts";
import { Server } from "../server/server.ts";
import type { Game } from "../world/game.ts";
import type { Rules } from "../world/rules.ts";
import type { TerrainJobs, TerrainResult } from "../world/terrain-jobs.ts";

export interface ServerWorkerOptions {
  game: Game;
  rules: Rules | undefined;
  seed: number;
  /** That of a script that calls `runTerrainWorker`. */
  terrainWorkerUrl: string;
}

/** Hosts a world in this worker. Each message to it carries the port of a player, who is an admin. */
export async function runServerWorker({ game, rules, seed, terrainWorkerUrl }: ServerWorkerOptions): Promise<void> {
  const server = await Server.open(game, {
    rules,
    seed,
    jobs: terrainJobsIn(new Worker(terrainWorkerUrl, { type: "module" })),
    secret: crypto.getRandomValues(new Uint8Array(32)),
    onError: (error, where) => console.error(`Error in ${where}:`, error),
  });
  addEventListener("message", ({ ports }) => overPort(ports[0], (link) => server.connect(link, { admin: true })));
  const pacer = new Pacer(performance.now());
  const run = (): void => {
    const dueMs = pacer.run(performance.now(), () => server.tick());
    setTimeout(run, Math.ceil(dueMs - performance.now()));
  };
  run();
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
