import type { Benchmark, Contest } from "../harness/benchmark.ts";
import { race, type Schedule } from "../harness/race.ts";
import { costRow } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { Needs } from "./needs.ts";
import { measurePopulace } from "./populace.ts";
import { ourAgents, peerAgents } from "./trees.ts";

const SCHEDULE: Schedule = { warmUpRounds: 5, rounds: 15, runs: 24 };

async function setUp(seed: number): Promise<Contest & { needs: Needs[] }> {
  const needs = [new Needs(seed), new Needs(seed)];
  return { ours: await ourAgents(needs[0]), peer: peerAgents(needs[1]), needs };
}

async function raceTrees(seed: number): Promise<{ ours: number; peer: number }> {
  const contest = await setUp(seed);
  const stepMs = race(contest, SCHEDULE);
  const [ours, peer] = contest.needs.map(({ spent }) => spent);
  if (ours.some((steps, at) => steps !== peer[at])) throw new WrongAnswer("The two trees chose different deeds.");
  return stepMs;
}

export const benchmark: Benchmark = {
  contests: { brains: setUp },
  async run(seed) {
    const stepMs = await raceTrees(seed);
    return {
      rows: [costRow({ name: "brains", unit: "ms/step", ...stepMs, peerName: "mistreevous 4", floor: 15, goal: 50 })],
      figures: await measurePopulace(seed),
    };
  },
};
