// What `keelstone start` runs, with a meter on it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "keelstone/node";
import { Server } from "keelstone/server";
import { liveBytes } from "../harness/memory.ts";
import { answer, setting } from "./processes.ts";
import { TickMeter } from "./tick-meter.ts";
import type { ServerAnswers, Setting } from "./trial.ts";

const { folder, seed } = setting<Setting>();
const meter = new TickMeter();
const { simulate } = Server.prototype;
Server.prototype.simulate = function (strain) {
  meter.tick(strain);
  simulate.call(this, strain);
};
const world = mkdtempSync(join(tmpdir(), "keelstone-players-"));
const serving = await serve(folder, { port: 0, world, seed });
answer<ServerAnswers>({ url: () => serving.url, sample: () => meter.take(), liveBytes }, async () => {
  await serving.stop();
  rmSync(world, { recursive: true });
});
