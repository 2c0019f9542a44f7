import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { findGameFolder } from "../dist/node/game-folder.js";
import { TerrainWorkers } from "../dist/node/index.js";
import { loadGame } from "../dist/node/load-game.js";
import { Server } from "../dist/server/index.js";

test("the hashes are the same with any number of workers", async () => {
  const { game, rules, gameUrl, dispose } = await loadGame(findGameFolder("examples/sandbox"));
  const runs = [];
  for (const count of [1, 3]) {
    const workers = new TerrainWorkers(gameUrl, count);
    let pending = 0;
    const generate = (request, done) => {
      pending++;
      workers.generate(request, (result) => done(result, pending--));
    };
    const onError = (error) => expect.unreachable(error);
    const server = await Server.open(game, { rules, jobs: { generate }, secret: new Uint8Array(16), onError });
    const [x, , z] = server.world.spawnPoint.map(Math.floor);
    server.world.keepLoaded("bay", [x - 80, -20, z - 80], [x + 80, 40, z + 80]);
    const hashes = [];
    for (let tick = 0; tick < 40; tick++) {
      server.tick();
      hashes.push(server.hash());
      while (pending > 0) await setTimeout(5);
    }
    expect(server.world.isLoaded([x - 80, -20, z - 80], [x + 80, 40, z + 80])).toBe(true);
    runs.push(hashes);
    await workers.close();
  }
  expect(runs[1]).toEqual(runs[0]);
  await dispose();
});
