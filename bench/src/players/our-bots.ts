import { basename } from "node:path";
import { runBots } from "keelstone/node";
import type { LightBot, Swarm } from "keelstone/testing";
import { play, Wanderer } from "../wire/wanderer.ts";
import { answer, setting } from "./processes.ts";
import { type BotsAnswers, type BotsSetting, FULL_CLIENTS, MAX_SECONDS } from "./trial.ts";

const { url, folder, count, seed, joinsPerSecond } = setting<BotsSetting>();
const { default: game } = await import(`./${basename(folder)}/game.js`);
const STUCK_TICKS = 15;
let travelledBlocks = 0;

function wander({ client, random, state }: LightBot): void {
  state.wanderer ??= new Wanderer("hard", random);
  const wanderer = state.wanderer as Wanderer;
  wanderer.decide(client.confirmedPosition);
  play(client, wanderer);
}

/** Keeps to one heading, and takes another where the way is blocked. */
function explore({ client, random, state }: LightBot): void {
  if (state.stillTicks === undefined || (state.stillTicks as number) > STUCK_TICKS) {
    client.look(random.between(-Math.PI, Math.PI));
    client.steer(0, 1);
    state.stillTicks = 0;
  }
}

function move(bot: LightBot): void {
  const { client, state } = bot;
  const position = client.confirmedPosition;
  const last = (state.position ?? position) as typeof position;
  const blocks = Math.hypot(position[0] - last[0], position[2] - last[2]);
  (basename(folder) === "field" ? wander : explore)(bot);
  state.position = position;
  state.stillTicks = blocks < 0.02 ? (state.stillTicks as number) + 1 : 0;
  travelledBlocks += blocks;
}

const swarm = await new Promise<Pick<Swarm, "report" | "forget">>((onProgress) => {
  const bots = { move, walk: false, press: false, act: false, build: false, fight: false, trade: false } as const;
  runBots(game, {
    url,
    count,
    seed,
    joinsPerSecond,
    full: FULL_CLIENTS,
    seconds: MAX_SECONDS,
    bots,
    light: move,
    onProgress,
  });
});
answer<BotsAnswers>({
  playing: () => swarm.report().playing,
  sample() {
    const {
      playing,
      seconds,
      framesPerSecond,
      commandsPerSecond,
      bytesPerSecond,
      refusedJoins,
      disconnections,
      errors,
    } = swarm.report();
    const blocksPerSecond = travelledBlocks / seconds / count;
    swarm.forget();
    travelledBlocks = 0;
    return {
      ...{ playing, framesPerSecond, commandsPerSecond, blocksPerSecond },
      bytesPerSecond: bytesPerSecond.apartFromChunks,
      faults: Object.keys({ ...refusedJoins, ...disconnections, ...errors }),
    };
  },
});
