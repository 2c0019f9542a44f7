import type { Benchmark } from "../harness/benchmark.ts";
import { measureReplay } from "./replay-speed.ts";
import { measureStart } from "./start-time.ts";
import { measureTickCost } from "./tick-cost.ts";

/** No peer saves or replays a world, so these are figures against limits and not rows. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed) {
    return {
      rows: [],
      figures: [...(await measureTickCost(seed)), await measureStart(seed), await measureReplay(seed)],
    };
  },
};
