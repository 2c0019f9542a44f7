import { setTimeout } from "node:timers/promises";
import { Client, type InputHandle } from "@colyseus/sdk";
import { Random, TICKS_PER_SECOND, type Vec3 } from "keelstone";
import { Wanderer } from "../wire/wanderer.ts";
import { WALKER } from "../workloads/walker.ts";
import type { FieldInput, FieldState } from "./colyseus-room.ts";
import { answer, setting } from "./processes.ts";
import { type BotsAnswers, type BotsSetting, FULL_CLIENTS } from "./trial.ts";

const TICK_MS = 1000 / TICKS_PER_SECOND;
const STEP_MS = 4;

interface Bot {
  readonly input: InputHandle<FieldInput>;
  readonly wanderer: Wanderer;
  /** Where it has steered itself. The server has no collision, so that is where it is. */
  readonly position: Vec3;
  /** A full client's own body, as it has been decoded. */
  readonly seen: (() => { x: number; z: number } | undefined) | undefined;
  last?: [x: number, z: number];
  dueMs: number;
}

const { url, count, seed, joinsPerSecond } = setting<BotsSetting>();
const random = new Random(seed);
const bots = new Set<Bot>();
const faults = new Set<string>();
let tally = { startMs: performance.now(), commands: 0, bytes: 0, blocks: 0 };

async function join(isFull: boolean): Promise<void> {
  const room = await new Client(url).join<FieldState>("field");
  const own = (): { x: number; z: number } | undefined => room.state?.bodies?.get(room.sessionId);
  while (own()?.x === undefined) await setTimeout(TICK_MS);
  const { x, z } = own() as { x: number; z: number };
  const { serializer } = room;
  const patch = serializer.patch.bind(serializer);
  serializer.patch = (bytes, cursor) => {
    if (!isFull) return [];
    tally.bytes += bytes.length;
    return patch(bytes, cursor);
  };
  const bot: Bot = {
    input: room.input<FieldInput>(),
    wanderer: new Wanderer("hard", random),
    position: [x, 0, z],
    seen: isFull ? own : undefined,
    dueMs: performance.now() + random.between(0, TICK_MS),
  };
  bots.add(bot);
  room.onLeave((code) => bots.delete(bot) && faults.add(`left with code ${code}`));
}

function step(bot: Bot): void {
  const { input, wanderer, position } = bot;
  wanderer.decide(position);
  const { yaw, pace, jumps } = wanderer;
  position[0] -= (Math.sin(yaw) * pace * WALKER.speed) / TICKS_PER_SECOND;
  position[2] -= (Math.cos(yaw) * pace * WALKER.speed) / TICKS_PER_SECOND;
  Object.assign(input.data, { yaw, pace, jumps });
  input.send();
  tally.commands++;
  const seen = bot.seen?.();
  if (seen && bot.last) tally.blocks += Math.hypot(seen.x - bot.last[0], seen.z - bot.last[1]);
  if (seen) bot.last = [seen.x, seen.z];
}

setInterval(() => {
  const nowMs = performance.now();
  for (const bot of bots) {
    if (nowMs < bot.dueMs) continue;
    bot.dueMs = Math.max(bot.dueMs + TICK_MS, nowMs - 8 * TICK_MS);
    step(bot);
  }
}, STEP_MS);

answer<BotsAnswers>({
  playing: () => bots.size,
  sample() {
    const { startMs, commands, bytes, blocks } = tally;
    const seconds = (performance.now() - startMs) / 1000;
    const fullSeconds = seconds * Math.min(FULL_CLIENTS, count);
    tally = { startMs: performance.now(), commands: 0, bytes: 0, blocks: 0 };
    return {
      playing: bots.size,
      commandsPerSecond: commands / seconds / count,
      blocksPerSecond: blocks / fullSeconds,
      bytesPerSecond: bytes / fullSeconds,
      faults: [...faults],
    };
  },
});

for (let index = 0; index < count; index++) {
  join(index < FULL_CLIENTS).catch((error) => faults.add(String(error)));
  await setTimeout(1000 / joinsPerSecond);
}
