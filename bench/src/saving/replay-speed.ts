import { defineGame, defineRules, type Game, hills, Random, TICKS_PER_SECOND } from "keelstone";
import { createRig, openRecording } from "keelstone/testing";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";

const PLAYERS = 100;
const TICKS = 20 * TICKS_PER_SECOND;
const SPREAD_BLOCKS = 120;

/** A replay from the first join on, with every hash checked, of players who run, jump and dig among hills. */
export async function measureReplay(seed: number): Promise<Figure> {
  const game = defineGame({
    blocks: { stone: { color: "#888888" }, grass: { color: "#4caf50" } },
    terrain: hills({ surface: "grass", soil: "stone", rock: "stone" }),
    view: { terrain: 32 },
  }) as unknown as Game;
  const rules = defineRules(game, {
    on: {
      join(world, { player }) {
        const [x, z] = [0, 1].map(() => world.random.between(-SPREAD_BLOCKS, SPREAD_BLOCKS));
        player.teleport([x, world.surface(x, z) + 1, z]);
      },
    },
  });
  const rig = await createRig(game, { rules, seed });
  const random = new Random(seed);
  const clients = Array.from({ length: PLAYERS }, () => rig.connect("bot"));
  while (rig.world.tick < TICKS) {
    for (const client of clients.filter(({ status }) => status === "playing")) {
      const roll = random.int(0, 59);
      const target = roll === 0 ? client.pick("break") : undefined;
      if (target) client.act("break", {}, target);
      if (roll < 3) client.look(random.between(-Math.PI, Math.PI), -0.6);
      client.press("forward");
      client[roll === 3 ? "press" : "release"]("jump");
    }
    rig.step();
  }
  const file = rig.recording();
  const startMs = performance.now();
  const replay = openRecording(game, file, { rules });
  replay.seek(replay.lastTick);
  const seconds = (performance.now() - startMs) / 1000;
  if (replay.mismatch || replay.firstTick !== 0 || replay.world.players().length !== PLAYERS)
    throw new WrongAnswer("The replay did not go as the recording did.");
  return { label: "Replay with 100 players", value: TICKS / TICKS_PER_SECOND / seconds, unit: "times real time" };
}
