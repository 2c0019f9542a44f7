import { execFile } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { BotsReport } from "keelstone/testing";
import type { Benchmark } from "../harness/benchmark.ts";
import { median } from "../harness/race.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { Helper } from "./processes.ts";
import type { ServerAnswers, Setting } from "./trial.ts";

const SAMPLES = 20;
/** The default recording reaches back 10 minutes, and up to one snapshot more, so it grows until then. */
const WARM_UP_SECONDS = 660;
const inProject = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Bots come and go in the sample game, and build, fight and trade there. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed, { count = 100, seconds = 1200 }) {
    const folder = inProject("examples/sandbox");
    const server = new Helper<ServerAnswers>("our-server.js", { folder, seed } satisfies Setting, "0,1");
    try {
      const flags = { game: folder, count, seconds, seed, full: Math.ceil(count / 10), stay: 20 };
      const words = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
      const command = [inProject("dist/cli/main.js"), "bots", await server.ask("url"), "--json", ...words];
      const bots = promisify(execFile)(process.execPath, command);
      const figures: Figure[] = [];
      const warm: number[] = [];
      for (let sample = 1; sample <= SAMPLES; sample++) {
        const second = (sample * seconds) / SAMPLES;
        await Promise.race([setTimeout((1000 * seconds) / SAMPLES), bots]);
        await server.ask("sample");
        const value = (await server.ask("liveBytes")) / 1e6;
        figures.push({ label: `Live after ${second} s`, value, unit: "MB" });
        console.error(`${second} s: ${value.toFixed(1)} MB`);
        if (second >= WARM_UP_SECONDS) warm.push(value);
      }
      const { joins, disconnections, refusedJoins }: BotsReport = JSON.parse((await bots).stdout);
      const faults = Object.keys({ ...disconnections, ...refusedJoins });
      if (faults.length > 0) throw new WrongAnswer(`Bots were turned away: ${faults.join(" ")}`);
      figures.push({ label: "Joins", value: joins, unit: "" });
      const half = warm.length >> 1;
      const value = 100 * (median(warm.slice(-half)) / median(warm.slice(0, half)) - 1);
      if (half > 0) figures.push({ label: "Growth between the halves after warm-up", value, unit: "%", limit: 3 });
      return { rows: [], figures };
    } finally {
      await server.stop();
    }
  },
};
