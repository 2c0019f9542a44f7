import { setImmediate } from "node:timers/promises";
import { defineGame, flat, type Game, Random, type Vec3 } from "keelstone";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { inScratchFolder, withServer } from "./on-disk.ts";

const CHUNKS = 100_000;
const CHUNKS_PER_TICK = 100;
const LINGER_TICKS = 160;

/** From opening the store to the end of the first tick. Chunks built in the sky are the worst case, as a start lists them. */
export function measureStart(seed: number): Promise<Figure> {
  const game = defineGame({
    blocks: { stone: { color: "#888888" } },
    terrain: flat({ block: "stone" }),
  }) as unknown as Game;
  const random = new Random(seed);
  const cells = Array.from(
    { length: CHUNKS },
    (_, index): Vec3 => [32 * (index % 320), random.int(0, 31), 32 * Math.floor(index / 320)],
  );
  return inScratchFolder(async (folder) => {
    await withServer(game, folder, { recording: false }, async (server) => {
      for (let tick = 0; tick < CHUNKS / CHUNKS_PER_TICK + LINGER_TICKS; tick++) {
        for (const [x, y, z] of cells.slice(tick * CHUNKS_PER_TICK, (tick + 1) * CHUNKS_PER_TICK))
          server.world.fill([x, 0, z], [x + 31, y % 16 === 0 ? y : 31, z + 31], "stone");
        server.tick();
        await setImmediate();
      }
    });
    const startMs = performance.now();
    const value = await withServer(game, folder, {}, async (server) => {
      server.tick();
      const seconds = (performance.now() - startMs) / 1000;
      const cell = random.pick(cells);
      server.world.keepLoaded("sample", cell, cell);
      while (!server.world.isLoaded(cell)) {
        server.tick();
        await setImmediate();
      }
      if (server.world.block(cell) !== "stone") throw new WrongAnswer("A stored chunk came back without its block.");
      return seconds;
    });
    return { label: "Starting a world of 100,000 stored chunks", value, unit: "s", limit: 2 };
  });
}
