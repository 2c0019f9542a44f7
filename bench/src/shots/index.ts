import { defineRules, type Hit, lookDirection, Random, type RayQuery, type Vec3 } from "keelstone";
import { createRig } from "keelstone/testing";
import { March, startingPlaces } from "../bodies/march.ts";
import type { Benchmark } from "../harness/benchmark.ts";
import { median } from "../harness/race.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { HEIGHT_BLOCKS, Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { landscapeGame, load } from "../workloads/landscape-world.ts";

const RAYS = 1000;
const REACH_BLOCKS = 64;
const WARM_UP_TICKS = 100;
const TIMED_TICKS = 200;
const CLAIMS_PER_TICK = 6;
const MASK = ["blocks", "walker"];

function rayOver(landscape: Landscape, random: Random): RayQuery {
  const [x, z] = [0, 1].map(() => random.between(REACH_BLOCKS, SIDE_BLOCKS - REACH_BLOCKS));
  const from: Vec3 = [x, landscape.heightAt(Math.floor(x), Math.floor(z)) + 1.6, z];
  const direction = lookDirection(random.between(-Math.PI, Math.PI), random.between(-0.1, 0.1));
  return { from, direction, distance: REACH_BLOCKS, mask: MASK };
}

function timeRays(
  rays: readonly RayQuery[],
  caster: { raycast(ray: RayQuery): Hit | undefined },
): { ms: number; hits: number } {
  const startMs = performance.now();
  let hits = 0;
  for (const ray of rays) if (caster.raycast(ray)?.entity) hits++;
  return { ms: performance.now() - startMs, hits };
}

/** One player, with a round trip of 200 ms, sees all of 10,000 walkers and shoots among them. */
async function measureShots(seed: number): Promise<Figure[]> {
  const landscape = new Landscape(seed);
  const random = new Random(seed + 3);
  const game = landscapeGame(landscape, {
    actions: { volley: { window: 0 }, shoot: { target: MASK, reach: REACH_BLOCKS, window: 0 } },
    limits: { actionsPerSecond: 240 },
    view: { terrain: 64, entities: 192 },
  });
  const volleys: Record<"plain" | "rewound", ReturnType<typeof timeRays>>[] = [];
  const gapsMs: number[] = [];
  let last = { tick: 0, ms: 0 };
  const rules = defineRules(game, {
    actions: {
      volley(world, { seen }) {
        // Each side has rays of its own, so that neither warms the cache for the other.
        const [plain, rewound] = [world, seen].map((caster) => {
          const rays = Array.from({ length: RAYS }, () => rayOver(landscape, random));
          return () => timeRays(rays, caster);
        });
        volleys.push(world.tick % 2 ? { plain: plain(), rewound: rewound() } : { rewound: rewound(), plain: plain() });
      },
      shoot({ tick }) {
        const ms = performance.now();
        if (tick === last.tick && volleys.length > WARM_UP_TICKS) gapsMs.push(ms - last.ms);
        last = { tick, ms };
      },
    },
  });
  const rig = await createRig(game, { rules, roundTripMs: 200 });
  load(rig, [0, 0, 0], [SIDE_BLOCKS - 1, HEIGHT_BLOCKS - 1, SIDE_BLOCKS - 1]);
  const walkers = startingPlaces(landscape, seed).map((at) => rig.world.spawn("walker", { at }));
  const middle = SIDE_BLOCKS / 2;
  const client = await rig.join("shooter", { at: [middle + 0.5, landscape.heightAt(middle, middle), middle + 0.5] });
  const march = new March(
    {
      name: "Keelstone",
      steer: (walker, x, z) => walkers[walker].walk([x, z]),
      tick: () => rig.step(),
      positionOf: (walker) => walkers[walker].position,
    },
    seed,
  );
  const attempts = [];
  while (volleys.length < WARM_UP_TICKS + TIMED_TICKS) {
    for (let left = CLAIMS_PER_TICK; left > 0; left--) {
      client.look(random.between(-Math.PI, Math.PI), random.between(-0.1, 0.1));
      const hit = client.pick("shoot");
      if (hit?.entity) attempts.push(client.act("shoot", {}, hit));
    }
    client.act("volley", {});
    march.before();
    march.run();
  }
  const timed = volleys.slice(WARM_UP_TICKS);
  const [plain, rewound] = (["plain", "rewound"] as const).map((side) => ({
    ms: median(timed.map((volley) => volley[side].ms)),
    hits: timed.reduce((sum, volley) => sum + volley[side].hits, 0),
  }));
  if (Math.abs(rewound.hits / plain.hits - 1) > 0.03)
    throw new WrongAnswer(`Rewound rays met ${rewound.hits} walkers, and plain ones ${plain.hits}.`);
  if (gapsMs.length < TIMED_TICKS || attempts.some(({ status }) => status === "refused"))
    throw new WrongAnswer("Honest shots were not accepted.");
  return [
    { label: "1,000 plain rays among 10,000 walkers", value: plain.ms, unit: "ms" },
    { label: "1,000 rewound rays", value: rewound.ms, unit: "ms" },
    { label: "Rewound against plain", value: rewound.ms / plain.ms, unit: "times", limit: 3 },
    { label: "1,000 whole shots: checked, run, recorded and answered", value: RAYS * median(gapsMs), unit: "ms" },
  ];
}

/** No peer rewinds, so these are figures against limits and not rows. */
export const benchmark: Benchmark = {
  contests: {},
  run: async (seed) => ({ rows: [], figures: await measureShots(seed) }),
};
