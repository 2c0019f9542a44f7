import { setImmediate } from "node:timers/promises";
import { Random, TICKS_PER_SECOND } from "keelstone";
import { Client } from "keelstone/client";
import { type Monitor, Server, terrainGenerator } from "keelstone/server";
import { createLog } from "../../../dist/node/log.js";
import { Metrics } from "../../../dist/node/metrics/metrics.js";
import { registryOf } from "../../../dist/node/metrics/prometheus.js";
import { reportOn } from "../../../dist/node/metrics/report.js";
import type { Benchmark } from "../harness/benchmark.ts";
import { percentile } from "../harness/race.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { play, Wanderer } from "../wire/wanderer.ts";
import game from "./field/game.ts";
import rules from "./field/server.ts";

const WARM_UP_TICKS = 300;

async function timed(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

function join(server: Server, random: Random): () => void {
  const frames: Uint8Array[] = [];
  const end = server.connect({ send: (bytes) => frames.push(bytes), close() {} });
  const client = new Client(game, { send: (bytes) => end.receive(bytes), close() {} });
  const wanderer = new Wanderer("hard", random);
  return () => {
    for (const bytes of frames.splice(0)) client.receive(bytes);
    wanderer.decide(client.confirmedPosition);
    play(client, wanderer);
    client.advance(1000 / TICKS_PER_SECOND);
  };
}

/** One server's ticks are measured or not, by the toss of a coin. It has no sockets, which would only lengthen a tick. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed, { count = 100, seconds = 200 }) {
    const metrics = new Metrics(createLog("text"));
    let isMeasured = true;
    const monitor: Monitor = {
      phase: (name) => isMeasured && metrics.phase(name),
      refusedConnection() {},
      refusedAction() {},
    };
    const generate = terrainGenerator(game);
    const server = (await Server.open(game, {
      ...{ rules, seed, monitor, secret: new Uint8Array(16), onError: console.error },
      jobs: { generate: (request, done) => done(generate(request)) },
    })) as unknown as Server;
    const random = new Random(seed);
    const players = Array.from({ length: count }, () => join(server, random));
    const [plain, measured, reports, scrapes]: number[][] = [[], [], [], []];
    for (let tick = -WARM_UP_TICKS; tick < seconds * TICKS_PER_SECOND; tick++) {
      isMeasured = tick < 0 || random.next() < 0.5;
      const startMs = performance.now();
      if (isMeasured) metrics.tick(server, startMs, 0);
      else server.tick(0);
      if (tick >= 0) (isMeasured ? measured : plain).push(performance.now() - startMs);
      for (const step of players) step();
      await setImmediate();
      if (tick < 0 || tick % TICKS_PER_SECOND > 0) continue;
      reports.push(await timed(() => JSON.stringify(reportOn(server, metrics, "slowest"))));
      scrapes.push(await timed(() => registryOf(server, metrics).metrics()));
    }
    metrics.profiler.close();
    const { activities } = metrics.profiler.timeline;
    if (server.status.players < count || !activities.some(({ name }) => name === "systems.wander"))
      throw new WrongAnswer("The players did not all join, or the game's system was not timed.");
    const [plainMs, measuredMs, reportMs, scrapeMs] = [plain, measured, reports, scrapes].map((all) =>
      percentile(all, 0.5),
    );
    const figures = [
      { label: `${count} players: median tick, not measured`, value: plainMs, unit: "ms" },
      { label: "Measured", value: measuredMs, unit: "ms" },
      { label: "Cost of measuring", value: 100 * (measuredMs / plainMs - 1), unit: "% of a tick", limit: 2 },
      { label: "An open dashboard, each second", value: reportMs, unit: "ms" },
      { label: "A scrape", value: scrapeMs, unit: "ms" },
    ];
    return { rows: [], figures };
  },
};
