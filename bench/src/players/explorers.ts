import type { Benchmark } from "../harness/benchmark.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { runTrial } from "./trial.ts";

/** Players who are far apart walk into new terrain. The generator's thread may share the bots' core. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed, { count = 200, seconds = 60 }) {
    const plan = { side: "our", game: "wilds", seed, count, joinsPerSecond: 50, warmUpSeconds: 1, seconds } as const;
    const { joining, server, bots } = await runTrial({ ...plan, serverCores: "0,1" });
    if (bots.playing < count || bots.faults.length > 0)
      throw new WrongAnswer(`${bots.playing} of ${count} were playing. ${bots.faults.join(" ")}`);
    const figures = [
      { label: `${count} explorers: rate`, value: server.ticksPerSecond, unit: "ticks/s" },
      { label: "Median tick", value: server.busyMs.p50, unit: "ms" },
      { label: "p99 tick", value: server.busyMs.p99, unit: "ms", limit: 33 },
      { label: "Longest tick, joins included", value: Math.max(joining.busyMs.most, server.busyMs.most), unit: "ms" },
      { label: "Most strain", value: server.mostStrain, unit: "of 3", limit: 0 },
      { label: "Their pace, of 4.3 unhindered", value: bots.blocksPerSecond, unit: "blocks/s" },
      { label: "Most memory", value: server.mostResidentBytes / 1e6, unit: "MB" },
    ];
    return { rows: [], figures };
  },
};
