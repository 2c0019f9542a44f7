import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Helper } from "./processes.ts";
import type { ServerSample } from "./tick-meter.ts";

export const FULL_CLIENTS = 20;
export const MAX_SECONDS = 7200;
const JOINING_SECONDS = 90;

export interface Setting {
  /** Our game. */
  readonly folder: string;
  readonly seed: number;
}

export interface BotsSetting extends Setting {
  readonly url: string;
  readonly count: number;
  readonly joinsPerSecond: number;
}

export interface BotsSample {
  readonly playing: number;
  /** For each bot. */
  readonly commandsPerSecond: number;
  readonly blocksPerSecond: number;
  /** Only ours count them. */
  readonly framesPerSecond?: number;
  /** For each full client, apart from chunks. */
  readonly bytesPerSecond: number;
  readonly faults: readonly string[];
}

/** Each `sample` covers the time since the last. */
export type ServerAnswers = { url: string; sample: ServerSample; liveBytes: number };
export type BotsAnswers = { playing: number; sample: BotsSample };

export interface Plan {
  readonly side: "our" | "colyseus";
  readonly game: "field" | "wilds";
  readonly seed: number;
  readonly count: number;
  readonly joinsPerSecond: number;
  readonly warmUpSeconds: number;
  readonly seconds: number;
  /** As `taskset` lists them. The bots have core 1. */
  readonly serverCores?: string;
}

export interface Outcome {
  /** From before the first join to the end of the warm-up. */
  readonly joining: ServerSample;
  readonly server: ServerSample;
  readonly bots: BotsSample;
}

/** Runs a server on one core and its bots on another, over loopback. */
export async function runTrial(plan: Plan): Promise<Outcome> {
  const { side, seed, count, joinsPerSecond } = plan;
  const setting: Setting = { folder: fileURLToPath(new URL(plan.game, import.meta.url)), seed };
  const server = new Helper<ServerAnswers>(`${side}-server.js`, setting, plan.serverCores ?? "0");
  let bots: Helper<BotsAnswers> | undefined;
  try {
    const url = await server.ask("url");
    await setTimeout(2000);
    await server.ask("sample");
    bots = new Helper(`${side}-bots.js`, { ...setting, url, count, joinsPerSecond } satisfies BotsSetting, "1");
    const giveUpMs = performance.now() + 1000 * JOINING_SECONDS;
    while ((await bots.ask("playing")) < count && performance.now() < giveUpMs) await setTimeout(250);
    await setTimeout(1000 * plan.warmUpSeconds);
    const [joining, { faults }] = await Promise.all([server.ask("sample"), bots.ask("sample")]);
    await setTimeout(1000 * plan.seconds);
    const [serverSample, botsSample] = await Promise.all([server.ask("sample"), bots.ask("sample")]);
    return { joining, server: serverSample, bots: { ...botsSample, faults: [...faults, ...botsSample.faults] } };
  } finally {
    await bots?.stop();
    await server.stop();
  }
}
