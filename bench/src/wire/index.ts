import type { Benchmark, Contest, Side } from "../harness/benchmark.ts";
import { meanRunMs, race, type Schedule } from "../harness/race.ts";
import { costRow, type Figure, type Row, type Target } from "../harness/report.ts";
import { ColyseusFeed } from "./colyseus-feed.ts";
import { DEAD_RECKONING, FLOAT32 } from "./colyseus-models.ts";
import { OurFeed } from "./our-feed.ts";
import { Session } from "./session.ts";
import { type Frame, type TraceName, type Traffic, VIEWER_COUNT } from "./trace.ts";

/** Long enough for everyone to be sent their first view and to reach walking speed. */
const SETTLING_TICKS = 20;
const SCHEDULE: Schedule = { warmUpRounds: 0, rounds: 9, runs: 10 };
const MEASURED_TICKS = SCHEDULE.rounds * SCHEDULE.runs;
const BYTES_UNIT = "bytes/entity/tick";
const PEER_NAME = "@colyseus/schema 5, float32";

type Feed = Side & { readonly traffic: Traffic };

interface Feeds extends Contest {
  readonly ours: Feed;
  readonly peer: Feed;
  frameAt(tick: number): Frame;
}

async function setUp(trace: TraceName, seed: number): Promise<Feeds> {
  const ours = new OurFeed(await Session.open(trace, seed));
  const frameAt = (tick: number): Frame => {
    while (ours.frames.length <= tick) meanRunMs(ours, 1);
    return ours.frames[tick];
  };
  return { ours: settled(ours), peer: settled(new ColyseusFeed(FLOAT32, frameAt)), frameAt };
}

function settled(feed: Feed): Feed {
  meanRunMs(feed, SETTLING_TICKS);
  Object.assign(feed.traffic, { bytes: 0, sightings: 0 });
  return feed;
}

function bytesPerSighting({ traffic }: Feed): number {
  return traffic.bytes / traffic.sightings;
}

function bytesRow(trace: TraceName, feeds: Feeds, target: Target): Row {
  const [ours, peer] = [feeds.ours, feeds.peer].map(bytesPerSighting);
  return costRow({ name: `bytes-${trace}`, unit: BYTES_UNIT, ours, peer, peerName: PEER_NAME, ...target });
}

function sideFigures(trace: TraceName, { ours, frameAt }: Feeds): Figure[] {
  const reckoning = settled(new ColyseusFeed(DEAD_RECKONING, frameAt));
  meanRunMs(reckoning, MEASURED_TICKS);
  const seen = ours.traffic.sightings / (MEASURED_TICKS * VIEWER_COUNT);
  const label = `Colyseus with dead reckoning to ${DEAD_RECKONING.precision.blocks} blocks, ${trace}`;
  return [
    { label: `Seen by each viewer, ${trace}`, value: seen, unit: "entities" },
    { label, value: bytesPerSighting(reckoning), unit: BYTES_UNIT },
  ];
}

export const benchmark: Benchmark = {
  contests: { fanout: (seed) => setUp("hard", seed) },
  async run(seed) {
    // Only the times of `hard` are kept, so all of `walk` is their warm-up.
    const walk = await setUp("walk", seed);
    race(walk, SCHEDULE);
    const hard = await setUp("hard", seed);
    const tickMs = race(hard, SCHEDULE);
    return {
      rows: [
        bytesRow("walk", walk, { floor: 12, goal: 20 }),
        bytesRow("hard", hard, { floor: 3.5, goal: 5 }),
        costRow({ name: "fanout", unit: "ms/tick", ...tickMs, peerName: "Colyseus StateView", floor: 8, goal: 15 }),
      ],
      // These come last, because a second schema would slow the encoder's code for the first.
      figures: [...sideFigures("walk", walk), ...sideFigures("hard", hard)],
    };
  },
};
