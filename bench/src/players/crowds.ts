import { defineGame, defineRules, flat, type Game, type NamesOf, type Rules } from "keelstone";
import { defineKit } from "keelstone/kit";
import type { LightBot } from "keelstone/testing";
import type { Benchmark } from "../harness/benchmark.ts";
import { meanRunMs, timeAlone } from "../harness/race.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import { InProcess } from "./in-process.ts";

const MIDDLE = 16;
const SQUARE_BLOCKS = 10;
const BYSTANDERS = 20;
const SCHEDULE = { warmUpRounds: 3, rounds: 7, runs: 30 };
/** Each is measured at a quarter of its size too. Quadratic work would take 16 times as long at the whole. */
const LINEAR_GROWTH_LIMIT = 8;

const kit = defineKit({ items: { pebble: { stack: 1 } } });
const game = defineGame({
  with: [kit],
  blocks: { stone: { color: "#888888" } },
  terrain: flat({ block: "stone" }),
  spawn: [MIDDLE + 0.5, 0, MIDDLE + 0.5],
});
const rules = defineRules(game, { with: [kit.rules<NamesOf<typeof game>>({})] });

/** Walks about, and turns back at the edge. */
function millAbout(sideBlocks: number): (bot: LightBot) => void {
  return ({ client, random }) => {
    const [x, , z] = client.confirmedPosition.map((part) => part - MIDDLE);
    if (Math.max(Math.abs(x), Math.abs(z)) > sideBlocks / 2) client.look(Math.atan2(x, z));
    else if (random.next() < 0.1) client.look(random.between(-Math.PI, Math.PI));
    client.steer(0, 1);
  };
}

async function gather(seed: number, count: number, sideBlocks: number): Promise<InProcess> {
  const options = { seed, count, full: 0, joinsPerSecond: 200, light: millAbout(sideBlocks) };
  const session = await InProcess.open(game as unknown as Game, rules as unknown as Rules, options);
  meanRunMs(session, 120);
  if (session.swarm.report().playing !== count) throw new WrongAnswer("Not everyone has joined.");
  return session;
}

async function timeSquare(seed: number, count: number): Promise<{ ms: number; bytesPerSecond: number }> {
  const session = await gather(seed, count, SQUARE_BLOCKS);
  session.swarm.forget();
  const ms = timeAlone(session, SCHEDULE);
  return { ms, bytesPerSecond: session.swarm.report().bytesPerSecond.received };
}

/** The bystanders walk through the heap, and their bags fill. */
async function timeHeap(seed: number, count: number): Promise<{ ms: number }> {
  const session = await gather(seed, BYSTANDERS, 2);
  const { world } = session.server;
  const { random } = world;
  for (let left = count; left > 0; left--)
    kit.drop(
      world as never,
      { item: "pebble", count: 1 },
      { at: [MIDDLE + random.next(), 0.5, MIDDLE + random.next()] },
    );
  const ms = timeAlone(session, SCHEDULE);
  const lying = world.entities().length - BYSTANDERS;
  if (lying === count || lying < count / 2) throw new WrongAnswer(`${lying} of ${count} items are still lying there.`);
  return { ms };
}

/** With no sockets, whose cost is the same for a crowd. No peer has physics, so these are figures and not rows. */
export const benchmark: Benchmark = {
  contests: {},
  async run(seed) {
    const squares = [await timeSquare(seed, 125), await timeSquare(seed, 500)];
    const heaps = [await timeHeap(seed, 2500), await timeHeap(seed, 10_000)];
    const growth = ([few, many]: { ms: number }[], label: string): Figure => ({
      label,
      value: many.ms / few.ms,
      unit: "times",
      limit: LINEAR_GROWTH_LIMIT,
    });
    const figures: Figure[] = [
      { label: "A tick with 500 players in a square of 10 blocks", value: squares[1].ms, unit: "ms" },
      growth(squares, "Against 125 players"),
      { label: "Sent to each of the 500", value: squares[1].bytesPerSecond / 1e3, unit: "kB/s" },
      { label: "A tick with 10,000 items in one block, and 20 players on them", value: heaps[1].ms, unit: "ms" },
      growth(heaps, "Against 2,500 items"),
    ];
    return { rows: [], figures };
  },
};
