import type { Benchmark, Contest } from "../harness/benchmark.ts";
import { race, type Schedule } from "../harness/race.ts";
import { costRow, type Figure, type Report, type Row } from "../harness/report.ts";
import { type Outcome, raceOn } from "./flights.ts";
import { setUpNearest } from "./nearest.ts";
import { createPeerFlier } from "./ngraph-flier.ts";
import { createOurFlier } from "./our-flier.ts";
import { findPublicMaps, generateMap, readMap, type VoxelMap } from "./voxel-map.ts";

const SCENARIOS = 300;
/** The time that the peer gets for each map. */
const PEER_SECONDS = 5;
const NEAREST_SCHEDULE: Schedule = { warmUpRounds: 2, rounds: 9, runs: 1 };
const GENERATED = [
  { side: 48, plates: 60 },
  { side: 128, plates: 200 },
];

function usualMaps(seed: number, count: number): VoxelMap[] {
  const files = findPublicMaps();
  if (files) return files.map((file) => readMap(file, count));
  console.error(
    "paths: using generated maps, because KEELSTONE_TEST_DATA is not a folder with the public ones in paths/.",
  );
  return GENERATED.map(({ side, plates }) => generateMap(seed, side, plates, count));
}

function figuresOf(name: string, { ours, peer, compared, oursOnAll, lengths }: Outcome): Figure[] {
  return [
    { label: `Ratio on ${name}, over the first ${compared}`, value: peer / ours, unit: "x" },
    { label: `Our search on ${name}, over all ${lengths.length}`, value: oursOnAll, unit: "ms" },
  ];
}

/** Each map counts the same, however long its searches are. */
async function measurePaths(maps: readonly VoxelMap[], peerSeconds: number, listsLengths: boolean): Promise<Report> {
  const outcomes: Outcome[] = [];
  for (const map of maps) outcomes.push(await raceOn(map, 1000 * peerSeconds));
  const [ours, peer] = (["ours", "peer"] as const).map(
    (side) => outcomes.reduce((product, outcome) => product * outcome[side], 1) ** (1 / outcomes.length),
  );
  const row = costRow({ name: "paths", unit: "ms", ours, peer, peerName: "ngraph.path 1.6 nba", floor: 4, goal: 10 });
  return {
    rows: [listsLengths ? { ...row, lengths: outcomes[0].lengths } : row],
    figures: outcomes.flatMap((outcome, index) => figuresOf(maps[index].name, outcome)),
  };
}

function measureNearest(seed: number): Row {
  const contest = setUpNearest(seed);
  const times = race(contest, NEAREST_SCHEDULE);
  contest.check();
  return costRow({ name: "nearest", unit: "ms", ...times, peerName: "d3-octree 1.1", floor: 2, goal: 3.5 });
}

async function setUpPaths(seed: number): Promise<Contest> {
  const [, map] = usualMaps(seed, SCENARIOS);
  const [ours, peer] = [await createOurFlier(map), createPeerFlier(map)];
  return {
    ours: { run: () => map.scenarios.map(ours) },
    peer: { run: () => map.scenarios.map((scenario) => peer(scenario, Infinity)) },
  };
}

export const benchmark: Benchmark = {
  contests: { paths: setUpPaths, nearest: async (seed) => setUpNearest(seed) },
  async run(seed, { map, count = SCENARIOS, seconds = PEER_SECONDS }) {
    const maps = map === undefined ? usualMaps(seed, count) : [readMap(map, count)];
    const nearest = measureNearest(seed);
    const { rows, figures } = await measurePaths(maps, seconds, map !== undefined);
    return { rows: [...rows, nearest], figures };
  },
};
