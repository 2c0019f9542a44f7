import type { Benchmark, Contest } from "../harness/benchmark.ts";
import { race, type Schedule, timeAlone } from "../harness/race.ts";
import { costRow, type Figure, type Report, type Target } from "../harness/report.ts";
import { Landscape } from "../workloads/landscape.ts";
import { createWorld } from "../workloads/landscape-world.ts";
import { createVoxelLookup } from "../workloads/voxel-lookup.ts";
import { measureAllocation, measureBody } from "./body-memory.ts";
import { ControllerCrowd } from "./controller-crowd.ts";
import { type Footing, inspect, inspectWakefulness } from "./inspection.ts";
import { March, startingPlaces } from "./march.ts";
import { OurCrowd } from "./our-crowd.ts";
import { RapierCrowd } from "./rapier-crowd.ts";
import { asHeightfield, asVoxels, createRapierWorld } from "./rapier-world.ts";
import { SweepCrowd } from "./sweep-crowd.ts";

const PLAIN_SCHEDULE: Schedule = { warmUpRounds: 4, rounds: 15, runs: 16 };
const PUSH_SCHEDULE: Schedule = { warmUpRounds: 4, rounds: 11, runs: 16, peerRuns: 3 };
const CONTROLLER_SCHEDULE: Schedule = { warmUpRounds: 6, rounds: 7, runs: 1 };

interface Marches extends Contest {
  readonly ours: March<OurCrowd>;
  readonly peer: March;
  readonly landscape: Landscape;
  readonly peerFooting: Footing;
}

async function setUpPlain(seed: number): Promise<Marches> {
  const landscape = new Landscape(seed);
  const places = startingPlaces(landscape, seed);
  const ours = new March(new OurCrowd(await createWorld(landscape), "walker", places), seed);
  const peer = new March(new SweepCrowd(createVoxelLookup(landscape), places), seed);
  return { ours, peer, landscape, peerFooting: "exact" };
}

async function setUpPush(seed: number): Promise<Marches> {
  const landscape = new Landscape(seed);
  const places = startingPlaces(landscape, seed);
  const ours = new March(new OurCrowd(await createWorld(landscape), "pusher", places), seed);
  const peer = new March(new RapierCrowd(await createRapierWorld(landscape, asHeightfield), places), seed);
  return { ours, peer, landscape, peerFooting: "rough" };
}

function measure(name: string, marches: Marches, schedule: Schedule, target: Target): Report {
  const { ours, peer, landscape, peerFooting } = marches;
  const tickMs = race(marches, schedule);
  return {
    rows: [costRow({ name, unit: "ms/tick", ...tickMs, peerName: peer.crowd.name, ...target })],
    figures: [
      { label: `Our mean speed in ${name}`, value: inspect(ours, landscape, "exact"), unit: "blocks/s" },
      { label: `The peer's mean speed in ${name}`, value: inspect(peer, landscape, peerFooting), unit: "blocks/s" },
      { label: `Our walkers awake in ${name}`, value: 100 * inspectWakefulness(ours.crowd), unit: "%" },
      measureAllocation(name, ours),
    ],
  };
}

async function measureController(seed: number): Promise<Figure> {
  const landscape = new Landscape(seed);
  const crowd = new ControllerCrowd(await createRapierWorld(landscape, asVoxels), startingPlaces(landscape, seed));
  const march = new March(crowd, seed);
  const value = timeAlone(march, CONTROLLER_SCHEDULE);
  inspect(march, landscape, "rough");
  return { label: crowd.name, value, unit: "ms/tick" };
}

export const benchmark: Benchmark = {
  contests: { bodies: setUpPlain, "bodies-push": setUpPush },
  async run(seed) {
    const plain = measure("bodies", await setUpPlain(seed), PLAIN_SCHEDULE, { floor: 3, goal: 6 });
    const body = await measureBody(seed);
    const push = measure("bodies-push", await setUpPush(seed), PUSH_SCHEDULE, { floor: 30, goal: 80 });
    return {
      rows: [...plain.rows, ...push.rows],
      figures: [...plain.figures, ...push.figures, body, await measureController(seed)],
    };
  },
};
