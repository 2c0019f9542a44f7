import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { World } from "keelstone";
import { serve } from "keelstone/node";
import { chromium, type Page } from "playwright-core";
import type { Benchmark } from "../harness/benchmark.ts";
import type { Figure } from "../harness/report.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";
import type { Counts } from "./scene/client.ts";
import { VIEW_BLOCKS } from "./scene/game.ts";

const WALKERS = 100;
const EDITS = 20;
const EDIT_EVERY_MS = 500;
const FLIGHT = { seconds: 10, blocksPerSecond: 10 } as const;
const LOADING_MS = 300_000;

async function measure(page: Page, world: World): Promise<Figure[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const counts = (): Promise<Counts> => page.evaluate("counts");
  async function msPerFrame(work: () => Promise<unknown>): Promise<number> {
    const read = async (): Promise<number[]> => {
      const { metrics } = await session.send("Performance.getMetrics");
      return [metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN, (await counts()).frames];
    };
    const before = await read();
    await work();
    const after = await read();
    return (1000 * (after[0] - before[0])) / (after[1] - before[1]);
  }

  await page.waitForFunction(`globalThis.counts?.fogBlocks > ${VIEW_BLOCKS - 14}`, undefined, {
    timeout: LOADING_MS,
    polling: 500,
  });
  const [player] = world.players();
  const [x, y, z] = player.position.map(Math.floor);
  for (let index = 0; index < WALKERS; index++) {
    const [east, south] = [x + 4 * (index % 10) - 17.5, z + 4 * Math.floor(index / 10) - 17.5];
    world
      .spawn("walker", { at: [east, world.surface(Math.floor(east), Math.floor(south)), south] })
      .walk([Math.sin(index), Math.cos(index)]);
  }
  await pause(5000);
  const buildingMs = await msPerFrame(async () => {
    for (let edit = 0; edit < EDITS; edit++) {
      world.setBlock([x + 2, y + 4, z], edit % 2 ? "air" : "brick");
      await pause(EDIT_EVERY_MS);
    }
  });
  const { editFrames } = await counts();
  if (editFrames.length !== EDITS) throw new WrongAnswer(`${editFrames.length} of ${EDITS} edits were drawn`);
  const flyingMs = await msPerFrame(async () => {
    for (let second = 0; second < FLIGHT.seconds; second++) {
      player.teleport([x + second * FLIGHT.blocksPerSecond, y + 30, z]);
      await pause(1000);
    }
  });
  return [
    {
      label: `The page's main thread, among ${WALKERS} walkers and edits`,
      value: buildingMs,
      unit: "ms a frame",
      limit: 4,
    },
    { label: "The same while new ground arrives", value: flyingMs, unit: "ms a frame", limit: 4 },
    { label: "Most draw calls", value: (await counts()).mostDrawCalls, unit: "calls", limit: 300 },
    { label: "Longest from an edit to its picture", value: Math.max(...editFrames), unit: "frames", limit: 2 },
  ];
}

/** The page at a view distance of 256, in Chromium. Its time is all the CPU time of the main thread, three.js's included. */
export const benchmark: Benchmark = {
  contests: {},
  async run() {
    const folder = await mkdtemp(join(tmpdir(), "keelstone-frame-"));
    const worlds: World[] = [];
    const serving = await serve(fileURLToPath(new URL("scene", import.meta.url)), {
      port: 0,
      world: folder,
      prepare: (world) => void worlds.push(world),
    });
    const browser = await chromium.launch({
      executablePath: process.env.KEELSTONE_CHROMIUM ?? "/usr/bin/chromium",
      args: ["--enable-unsafe-swiftshader", "--disable-background-networking"],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
      await page.goto(serving.url);
      return { rows: [], figures: await measure(page, worlds[0]) };
    } finally {
      await browser.close();
      await serving.stop();
      await rm(folder, { recursive: true });
    }
  },
};
