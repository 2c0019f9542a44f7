import { Random } from "keelstone";
import type { Benchmark, Contest } from "../harness/benchmark.ts";
import { race, type Schedule } from "../harness/race.ts";
import { type Report, rateRow, type Target } from "../harness/report.ts";
import { Landscape } from "../workloads/landscape.ts";
import { createWorld } from "../workloads/landscape-world.ts";
import { eyeRays, type RayBatch, skyRays } from "../workloads/ray-batch.ts";
import { createVoxelLookup } from "../workloads/voxel-lookup.ts";
import { OurCaster, PeerCaster } from "./casters.ts";
import { measureChunks } from "./chunk-memory.ts";
import { compare } from "./comparison.ts";

const RAY_COUNT = 200_000;
const SCHEDULE: Schedule = { warmUpRounds: 2, rounds: 9, runs: 1 };

interface Casters extends Contest {
  readonly ours: OurCaster;
  readonly peer: PeerCaster;
  readonly rays: RayBatch;
}

/** One lookup serves both rows: a second closure would stop V8 from inlining it into the peer's loop. */
async function setUp(seed: number): Promise<{ near: Casters; sky: Casters }> {
  const landscape = new Landscape(seed);
  const { world } = await createWorld(landscape);
  const voxelAt = createVoxelLookup(landscape);
  const random = new Random(seed + 1);
  const [near, sky] = [eyeRays, skyRays].map((aim): Casters => {
    const rays = aim(landscape, random, RAY_COUNT);
    return { ours: new OurCaster(world, rays), peer: new PeerCaster(voxelAt, rays), rays };
  });
  return { near, sky };
}

function measure(name: string, casters: Casters, target: Target): Report {
  const batchMs = race(casters, SCHEDULE);
  const { hits, unloaded } = compare(casters.ours, casters.peer, casters.rays);
  const [ours, peer] = [batchMs.ours, batchMs.peer].map((ms) => RAY_COUNT / ms / 1000);
  return {
    rows: [rateRow({ name, unit: "M rays/s", ours, peer, peerName: "fast-voxel-raycast 0.1", ...target })],
    figures: [
      { label: `Hit a block in ${name}`, value: (100 * hits) / RAY_COUNT, unit: "%" },
      { label: `Reached unloaded ground in ${name}`, value: (100 * unloaded) / RAY_COUNT, unit: "%" },
    ],
  };
}

export const benchmark: Benchmark = {
  contests: {
    "rays-near": async (seed) => (await setUp(seed)).near,
    "rays-sky": async (seed) => (await setUp(seed)).sky,
  },
  async run(seed) {
    const casters = await setUp(seed);
    const near = measure("rays-near", casters.near, { floor: 1.3, goal: 2 });
    const sky = measure("rays-sky", casters.sky, { floor: 10, goal: 27 });
    return {
      rows: [...near.rows, ...sky.rows],
      figures: [...near.figures, ...sky.figures, ...(await measureChunks(new Landscape(seed)))],
    };
  },
};
