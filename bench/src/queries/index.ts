import type { Entity } from "keelstone";
import type { Benchmark, Contest } from "../harness/benchmark.ts";
import { race, type Schedule } from "../harness/race.ts";
import { costRow } from "../harness/report.ts";
import { Landscape } from "../workloads/landscape.ts";
import { createWorld } from "../workloads/landscape-world.ts";
import { compare } from "./comparison.ts";
import { FlatbushIndex } from "./flatbush-index.ts";
import { OurIndex } from "./our-index.ts";
import { Playback } from "./playback.ts";
import { RAYS_PER_TICK, type ScriptedTick, SPHERES_PER_TICK, writeScript } from "./script.ts";

const SCHEDULE: Schedule = { warmUpRounds: 4, rounds: 15, runs: 16 };

interface Playbacks extends Contest {
  readonly ours: Playback<Entity>;
  readonly peer: Playback<number>;
  readonly script: readonly ScriptedTick[];
}

async function setUp(seed: number): Promise<Playbacks> {
  const landscape = new Landscape(seed);
  const script = writeScript(landscape, seed);
  const ourIndex = new OurIndex((await createWorld(landscape)).world, script[0].positions);
  // The engine rounds sizes down a little, and the peer needs the very same boxes.
  const peerIndex = new FlatbushIndex(ourIndex.entities[0].size);
  return { ours: new Playback(ourIndex, script), peer: new Playback(peerIndex, script), script };
}

export const benchmark: Benchmark = {
  contests: { queries: setUp },
  async run(seed) {
    const playbacks = await setUp(seed);
    const { ours, peer, script } = playbacks;
    const tickMs = race(playbacks, SCHEDULE);
    compare(ours, peer, script);
    const ticks = (SCHEDULE.warmUpRounds + SCHEDULE.rounds) * SCHEDULE.runs;
    return {
      rows: [costRow({ name: "queries", unit: "ms/tick", ...tickMs, peerName: "flatbush 4", floor: 2.5, goal: 4 })],
      figures: [
        { label: "Rays that hit an entity", value: (100 * ours.hits) / (ticks * RAYS_PER_TICK), unit: "%" },
        { label: "Found in each sphere", value: ours.found / (ticks * SPHERES_PER_TICK), unit: "entities" },
      ],
    };
  },
};
