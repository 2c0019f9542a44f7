import { setTimeout } from "node:timers/promises";
import { defineRules, TICKS_PER_SECOND, type World } from "keelstone";
import { Pacer } from "keelstone/server";
import type { Crowd } from "../bodies/crowd.ts";
import { March, startingPlaces, WALKER_COUNT } from "../bodies/march.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { HEIGHT_BLOCKS, Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { landscapeGame } from "../workloads/landscape-world.ts";
import { inScratchFolder, withServer } from "./on-disk.ts";

const WARM_UP_TICKS = 300;
/** At the real pace, so that the store's thread works as it would. It takes in a snapshot. */
const TIMED_TICKS = 20 * TICKS_PER_SECOND;

function crowdIn(world: World, landscape: Landscape, seed: number): Crowd {
  const walkers = startingPlaces(landscape, seed).map((at) => world.spawn("walker", { at }));
  return {
    name: "Keelstone",
    steer: (walker, x, z) => walkers[walker].walk([x, z]),
    tick() {},
    positionOf: (walker) => walkers[walker].position,
  };
}

/** The time in `server.checkpoint`, which is where the tick's thread saves and records, with 10,000 walkers on LMDB. */
export function measureTickCost(seed: number): Promise<Figure[]> {
  const landscape = new Landscape(seed);
  const game = landscapeGame(landscape);
  let march: March | undefined;
  const rules = defineRules(game, {
    on: {
      start(world) {
        world.keepLoaded("all", [0, 0, 0], [SIDE_BLOCKS - 1, HEIGHT_BLOCKS - 1, SIDE_BLOCKS - 1]);
        march = new March(crowdIn(world, landscape, seed), seed);
      },
    },
    systems: {
      march() {
        march?.before();
        march?.turn();
      },
    },
  });
  return inScratchFolder(async (folder) => {
    const costsMs: number[] = [];
    const hash = await withServer(game, folder, { rules }, async (server) => {
      for (let tick = 0; tick < WARM_UP_TICKS; tick++) {
        server.tick();
        await setTimeout(0);
      }
      const pacer = new Pacer(performance.now());
      while (costsMs.length < TIMED_TICKS) {
        const dueMs = pacer.run(performance.now(), () => {
          server.simulate();
          server.replicate();
          const startMs = performance.now();
          server.checkpoint();
          costsMs.push(performance.now() - startMs);
        });
        await setTimeout(dueMs - performance.now());
      }
      return server.hash();
    });
    await withServer(game, folder, {}, async (server) => {
      if (server.hash() !== hash || server.world.entities().length !== WALKER_COUNT)
        throw new WrongAnswer("The world that was loaded is not the one that was saved.");
    });
    const mean = costsMs.reduce((sum, ms) => sum + ms) / costsMs.length;
    return [
      { label: "Saving and recording 10,000 walkers, mean", value: mean, unit: "ms/tick", limit: 0.6 },
      { label: "The same in the worst tick", value: Math.max(...costsMs), unit: "ms", limit: 4 },
    ];
  });
}
