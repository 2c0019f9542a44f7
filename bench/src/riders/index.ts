import { createEmptyRapierWorld } from "../bodies/rapier-world.ts";
import type { Benchmark, Contest } from "../harness/benchmark.ts";
import { race, type Schedule } from "../harness/race.ts";
import { costRow, type Figure } from "../harness/report.ts";
import { placesOnDeck } from "./deck.ts";
import { OurPassengers } from "./our-passengers.ts";
import { RapierPassengers } from "./rapier-passengers.ts";
import { Voyage } from "./voyage.ts";

const WALKER_COUNT = 200;
const FLEET = { few: 10, many: 100, ridersEach: 20 } as const;
const SCHEDULE: Schedule = { warmUpRounds: 6, rounds: 15, runs: 64 };
const FLEET_SCHEDULE: Schedule = { warmUpRounds: 3, rounds: 11, runs: 32 };

interface Voyages extends Contest {
  readonly ours: Voyage;
  readonly peer: Voyage;
}

async function setUp(seed: number): Promise<Voyages> {
  const places = placesOnDeck(WALKER_COUNT, seed);
  return {
    ours: new Voyage(await OurPassengers.create(1, places), WALKER_COUNT, seed),
    peer: new Voyage(new RapierPassengers(await createEmptyRapierWorld(), places), WALKER_COUNT, seed),
  };
}

async function setUpFleet(hulls: number, seed: number): Promise<Voyage> {
  const passengers = await OurPassengers.create(hulls, placesOnDeck(FLEET.ridersEach, seed));
  return new Voyage(passengers, hulls * FLEET.ridersEach, seed);
}

async function measureFleets(seed: number): Promise<Figure[]> {
  const { few, many, ridersEach } = FLEET;
  const [small, large] = [await setUpFleet(few, seed), await setUpFleet(many, seed)];
  const { ours: fewMs, peer: manyMs } = race({ ours: small, peer: large }, FLEET_SCHEDULE);
  small.inspect();
  large.inspect();
  return [
    { label: `Our tick with ${few} hulls of ${ridersEach} walkers`, value: fewMs, unit: "ms" },
    { label: `Our tick with ${many} hulls of ${ridersEach} walkers`, value: manyMs, unit: "ms" },
    { label: `A hull's cost among ${many} over that among ${few}`, value: manyMs / many / (fewMs / few), unit: "x" },
  ];
}

export const benchmark: Benchmark = {
  contests: { riders: setUp },
  async run(seed) {
    const voyages = await setUp(seed);
    const { ours, peer } = voyages;
    const tickMs = race(voyages, SCHEDULE);
    return {
      rows: [
        costRow({ name: "riders", unit: "ms/tick", ...tickMs, peerName: peer.passengers.name, floor: 5, goal: 15 }),
      ],
      figures: [
        { label: "Our mean speed over the deck", value: ours.inspect(), unit: "blocks/s" },
        { label: "The peer's mean speed over the deck", value: peer.inspect(), unit: "blocks/s" },
        ...(await measureFleets(seed)),
      ],
    };
  },
};
