import type { Benchmark } from "../harness/benchmark.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { runTrial } from "./trial.ts";

const PLACES = { field: "among 2,000 walkers", wilds: "far apart on new terrain" } as const;

/** Everyone joins a server that has just started, within one second. A busy generator may share the bots' core. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed, { count = 200, seconds = 5 }) {
    const figures: Figure[] = [];
    for (const game of ["field", "wilds"] as const) {
      const plan = { side: "our", game, seed, count, joinsPerSecond: count, warmUpSeconds: 0, seconds } as const;
      const { joining, server, bots } = await runTrial({ ...plan, serverCores: game === "wilds" ? "0,1" : "0" });
      if (bots.playing < count || bots.faults.length > 0)
        throw new WrongAnswer(`${bots.playing} of ${count} were playing. ${bots.faults.join(" ")}`);
      const value = Math.max(joining.busyMs.most, server.busyMs.most);
      figures.push({ label: `${count} joins in 1 s, ${PLACES[game]}: longest tick`, value, unit: "ms", limit: 100 });
    }
    return { rows: [], figures };
  },
};
