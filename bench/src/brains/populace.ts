import { setTimeout } from "node:timers/promises";
import {
  defineRules,
  type Names,
  type PathSearch,
  Random,
  type ReadonlyVec3,
  TICKS_PER_SECOND,
  type World,
} from "keelstone";
import { attackers, defineKit, flee, hunt, selector, talk, wander } from "keelstone/kit";
import { Pacer } from "keelstone/server";
import { percentile } from "../harness/race.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { inScratchFolder, withServer } from "../saving/on-disk.ts";
import { HEIGHT_BLOCKS, Landscape, SIDE_BLOCKS } from "../workloads/landscape.ts";
import { landscapeGame } from "../workloads/landscape-world.ts";

const [WALKERS, TRAVELLERS, SEEKERS] = [2000, 50_000, 500];
/** The sites are a square of this many a side, each joined to its neighbours. */
const [SITES_ACROSS, SITE_BLOCKS] = [20, 250];
const WARM_UP_TICKS = 450;
const TIMED_TICKS = 12 * TICKS_PER_SECOND;
const SEEKING_TICKS = 3 * TICKS_PER_SECOND;

const kit = defineKit({ items: { coin: {}, bread: {}, robe: { slot: "body" } } });
const GRID = Array.from({ length: SITES_ACROSS * SITES_ACROSS }, (_, at) => [
  at % SITES_ACROSS,
  Math.floor(at / SITES_ACROSS),
]);

const kitRules = kit.rules({
  sites: Object.fromEntries(GRID.map(([x, z]) => [`${x} ${z}`, { at: [(x + 4) * SITE_BLOCKS, 30, z * SITE_BLOCKS] }])),
  roads: GRID.flatMap(([x, z]) => [
    ...(x > 0 ? [{ from: `${x - 1} ${z}`, to: `${x} ${z}` }] : []),
    ...(z > 0 ? [{ from: `${x} ${z - 1}`, to: `${x} ${z}` }] : []),
  ]),
  creatures: {
    pusher: {
      brain: selector(
        "live",
        flee({ that: (other) => kit.wears(other, "robe") }),
        hunt({ that: attackers }),
        talk(),
        wander({ radius: 12, pause: 0 }),
      ),
    },
    walker: { travels: true, carries: { coin: 20, bread: 2 }, names: ["Ash", "Birch"], restSeconds: [0, 20] },
  },
});

function settle(world: World<Names>, landscape: Landscape, random: Random): void {
  world.keepLoaded("all", [0, 0, 0], [SIDE_BLOCKS - 1, HEIGHT_BLOCKS - 1, SIDE_BLOCKS - 1]);
  for (let count = 0; count < WALKERS; count++) world.spawn("pusher", { at: placeOn(landscape, random) });
  for (let count = 0; count < TRAVELLERS; count++) {
    const traveller = kit.addTraveller(world, "walker", { from: random.pick(GRID).join(" ") });
    // They are spread along their roads, as in a world that has been running.
    traveller.set("journey", { leaveTick: random.int(-2900, 300) });
  }
}

function placeOn(landscape: Landscape, random: Random): ReadonlyVec3 {
  const [x, z] = [random.int(16, SIDE_BLOCKS - 17), random.int(16, SIDE_BLOCKS - 17)];
  return [x + 0.5, landscape.heightAt(x, z), z + 0.5];
}

/** Whole ticks of a server on LMDB, at the real pace, and then the same with searches that cannot succeed. */
export function measurePopulace(seed: number): Promise<Figure[]> {
  const landscape = new Landscape(seed);
  const random = new Random(seed);
  const game = landscapeGame(landscape, { with: [kit] });
  let searches: PathSearch[] = [];
  function seek(world: World<Names>): void {
    if (world.tick !== WARM_UP_TICKS + TIMED_TICKS + 1) return;
    const bodies = world.with("brain").slice(0, SEEKERS);
    searches = bodies.map((body) => world.findPath({ body, to: [128.5, HEIGHT_BLOCKS - 2, 128.5] }));
  }
  const rules = defineRules(game, {
    with: [kitRules],
    systems: { seek },
    on: { start: (world) => settle(world, landscape, random) },
  });
  return inScratchFolder((folder) =>
    withServer(game, folder, { rules }, async (server) => {
      const { world } = server;
      const journeys = (): string[] => world.allStowed().map((each) => JSON.stringify(each.get("journey")));
      const time = async (ticks: number): Promise<number[]> => {
        const costsMs: number[] = [];
        const pacer = new Pacer(performance.now());
        while (costsMs.length < ticks) {
          const dueMs = pacer.run(performance.now(), () => {
            const startMs = performance.now();
            server.tick();
            costsMs.push(performance.now() - startMs);
          });
          await setTimeout(dueMs - performance.now());
        }
        return costsMs;
      };
      const before = journeys();
      for (let tick = 0; tick < WARM_UP_TICKS; tick++) {
        server.tick();
        await setTimeout(0);
      }
      const usual = await time(TIMED_TICKS);
      const walking = world.entities("pusher").filter(({ travel }) => travel === "moving").length;
      const arrived = journeys().filter((journey, at) => journey !== before[at]).length;
      if (walking < WALKERS * 0.7 || arrived < TRAVELLERS * 0.1 || before.length !== TRAVELLERS)
        throw new WrongAnswer(`Only ${walking} were walking, and ${arrived} travellers had reached a site.`);

      const seeking = await time(SEEKING_TICKS);
      if (searches.length < SEEKERS || searches.some(({ status }) => status === "found"))
        throw new WrongAnswer("The searches were not made, or one found a way into the sky.");
      const mean = (costsMs: number[]): number => costsMs.reduce((sum, ms) => sum + ms) / costsMs.length;
      return [
        {
          label: "2,000 thinking walkers and 50,000 far travellers, mean",
          value: mean(usual),
          unit: "ms/tick",
          limit: 8,
        },
        { label: "The same at the 99th percentile", value: percentile(usual, 0.99), unit: "ms" },
        { label: "The same in the worst tick", value: Math.max(...usual), unit: "ms" },
        { label: "Of the walkers, those under way", value: (100 * walking) / WALKERS, unit: "%" },
        { label: "With 500 impossible searches too, mean", value: mean(seeking), unit: "ms/tick", limit: 8 },
        { label: "The same in the worst tick", value: Math.max(...seeking), unit: "ms" },
      ];
    }),
  );
}
