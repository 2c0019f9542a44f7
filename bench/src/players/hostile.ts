import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { TICKS_PER_SECOND } from "keelstone";
import type { Benchmark } from "../harness/benchmark.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import type { HostileAnswers } from "./hostile-clients.ts";
import { Helper } from "./processes.ts";
import type { BotsAnswers, BotsSetting, ServerAnswers } from "./trial.ts";

const WARM_UP_MS = 5000;

/** The same players in peace, and then beside one client that floods, one that never reads and one that sends garbage. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed, { count = 100, seconds = 30 }) {
    const setting = { folder: fileURLToPath(new URL("field", import.meta.url)), seed };
    const server = new Helper<ServerAnswers>("our-server.js", setting, "0");
    const figures: Figure[] = [];
    let bots: Helper<BotsAnswers> | undefined;
    let pests: Helper<HostileAnswers> | undefined;

    async function measure(players: Helper<BotsAnswers>, name: string): Promise<void> {
      await Promise.all([server.ask("sample"), players.ask("sample")]);
      await setTimeout(1000 * seconds);
      const [host, played] = await Promise.all([server.ask("sample"), players.ask("sample")]);
      if (played.playing < count || played.faults.length > 0)
        throw new WrongAnswer(`${played.playing} of ${count} were playing. ${played.faults.join(" ")}`);
      figures.push(
        { label: `${count} players ${name}: rate`, value: host.ticksPerSecond, unit: "ticks/s" },
        { label: `Frames to each, of ${TICKS_PER_SECOND}`, value: played.framesPerSecond ?? 0, unit: "a second" },
        { label: "p99 tick", value: host.busyMs.p99, unit: "ms", limit: 33 },
        { label: "CPU for each tick, on all threads", value: (1000 * host.cpuShare) / host.ticksPerSecond, unit: "ms" },
        { label: "Most strain", value: host.mostStrain, unit: "of 3", limit: 0 },
        { label: "Most memory", value: host.mostResidentBytes / 1e6, unit: "MB" },
      );
    }

    try {
      const url = await server.ask("url");
      bots = new Helper("our-bots.js", { ...setting, url, count, joinsPerSecond: 100 } satisfies BotsSetting, "1");
      await bots.ask("playing");
      await setTimeout(WARM_UP_MS + 10 * count);
      await measure(bots, "in peace");
      pests = new Helper("hostile-clients.js", { url, seed }, "1");
      await pests.ask("tally");
      await measure(bots, "beside three hostile clients");
      for (const [name, { connections, messages }] of Object.entries(await pests.ask("tally"))) {
        if (connections === 0) throw new WrongAnswer(`The ${name} client never joined.`);
        figures.push({
          label: `The ${name} client sent ${messages} messages over`,
          value: connections,
          unit: "connections",
        });
      }
      return { rows: [], figures };
    } finally {
      for (const helper of [pests, bots, server]) await helper?.stop();
    }
  },
};
