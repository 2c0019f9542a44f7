import { inspect } from "node:util";
import { Command } from "commander";
import { TICKS_PER_SECOND } from "../math/lattice.ts";
import { errorLog } from "../node/error-log.ts";
import { parseFile } from "../node/files.ts";
import { findGameFolder, gameFolderAround } from "../node/game-folder.ts";
import { createLog } from "../node/log.ts";
import { describeMismatch } from "../server/replay/describe-mismatch.ts";
import { Replay } from "../server/replay/replay.ts";
import { wholeNumberUpTo } from "./whole-number.ts";

const RECORDING_FILE = { noun: "a recording", maxMebibytes: 2047 };
const PROGRESS_MS = 2000;

export function replayCommand(): Command {
  return new Command("replay")
    .description("run a recording again, and check that the world goes the same way")
    .argument("<file>", "a .keelrec file")
    .option("--game <folder>", "the folder with game.ts (default: the nearest above the file, or the current one)")
    .option("--watch", "serve a page on this machine that shows it")
    .option("--port <number>", "the port of that page (default: any free one)", wholeNumberUpTo(65_535))
    .action(replay);
}

async function replay(path: string, options: { game?: string; watch?: boolean; port?: number }): Promise<void> {
  if (options.port !== undefined && !options.watch)
    throw new Error("--port is for the page that --watch serves. Add --watch.");
  process.setSourceMapsEnabled(true);
  const file = await parseFile(path, RECORDING_FILE, (bytes) => bytes);
  const { loadGame } = await import("../node/load-game.ts");
  const folder = findGameFolder(options.game ?? gameFolderAround(path) ?? ".");
  const { game, rules, code, dispose } = await loadGame(folder);
  try {
    const log = errorLog(createLog("text"));
    let run: Replay | undefined;
    try {
      run = new Replay(game, file, {
        rules,
        code,
        onError: (error, where, entity) => log(error, where, { tick: run?.tick, entity }),
      });
    } catch (cause) {
      throw new Error(`${path}: ${(cause as Error).message}`, { cause });
    }
    if (options.watch) {
      const { serveWatcher } = await import("../node/serve-watcher.ts");
      console.log(`Watch at ${await serveWatcher(folder, code, file, options.port ?? 0)}\nPress Ctrl+C to stop.`);
    } else play(run);
  } finally {
    await dispose();
  }
}

function play(run: Replay): void {
  const { firstTick, lastTick, notes } = run;
  const seconds = (ticks: number): string => (ticks / TICKS_PER_SECOND).toFixed(1);
  const startMs = performance.now();
  let shownMs = startMs;
  let notesShown = 0;
  console.log(`Replaying ticks ${firstTick} to ${lastTick}, which is ${seconds(lastTick - firstTick)} s of play.`);
  for (;;) {
    for (const note of [...notes].slice(notesShown)) console.log(note);
    notesShown = notes.size;
    if (run.tick === lastTick || run.mismatch?.snapshotTick !== undefined) break;
    run.step();
    if (performance.now() - shownMs < PROGRESS_MS) continue;
    shownMs = performance.now();
    console.error(`  ${seconds(run.tick - firstTick)} s`);
  }
  if (run.mismatch) {
    console.log(describeMismatch(run.mismatch, show).join("\n"));
    process.exitCode = 2;
    return;
  }
  const speed = (1000 * (lastTick - firstTick)) / TICKS_PER_SECOND / (performance.now() - startMs);
  console.log(`All ${run.hashesChecked} hashes match. It ran at ${speed.toFixed(0)} times real time.`);
}

function show(value: unknown): string {
  return inspect(value, { breakLength: Infinity, maxArrayLength: 8, maxStringLength: 80 });
}
