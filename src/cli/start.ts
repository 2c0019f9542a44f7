import { createHash } from "node:crypto";
import { join, parse, resolve } from "node:path";
import { Command, Option } from "commander";
import { ADMIN_KEY_FILE } from "../node/access-keys.ts";
import { errorLog } from "../node/error-log.ts";
import { defaultWorldFolder, findGameFolder } from "../node/game-folder.ts";
import { createLog, LOG_FORMATS, type LogFormat } from "../node/log.ts";
import { readVolumeFile } from "../node/read-volume-file.ts";
import type { Volume } from "../voxel/volume.ts";
import { showModel } from "./show-model.ts";
import { stopOnSignals } from "./stop-signals.ts";
import { wholeNumberUpTo } from "./whole-number.ts";

interface StartOptions {
  port?: number;
  host?: string;
  seed?: number;
  world?: string;
  import?: string;
  singlePlayer?: boolean;
  development?: boolean;
  log: LogFormat;
}

export function startCommand(): Command {
  return new Command("start")
    .description("serve a game: its page, and its world")
    .argument("[folder]", "the folder with game.ts", ".")
    .option("--port <number>", "the port, or 0 for any free one (default: 3000)", wholeNumberUpTo(65_535))
    .addOption(
      new Option("--host [address]", "the address to bind, or all if none is given (default: 127.0.0.1)").preset(
        "0.0.0.0",
      ),
    )
    .option("--world <folder>", "where the world is saved (default: .keelstone/world in the game's folder)")
    .option("--seed <number>", "chooses a new world's terrain (default: 1)", wholeNumberUpTo(Number.MAX_SAFE_INTEGER))
    .option("--import <file>", "start a new world's players in front of a .vox model or a schematic")
    .addOption(
      new Option("--single-player", "run each visitor's world in their own browser").conflicts(["import", "world"]),
    )
    .addOption(new Option("--log <format>", "text to read, or JSON to collect").choices(LOG_FORMATS).default("text"))
    .option("--development", "give the page's debug overlay a slider that adds latency")
    .action(start);
}

/** Each model gets a world of its own, so that looking at one never builds in the game's. */
function worldFor(folder: string, modelPath: string, { cells, materials }: Volume): string {
  const digest = createHash("sha256").update(cells).update(JSON.stringify(materials)).digest("hex");
  return defaultWorldFolder(findGameFolder(folder).path, `${parse(modelPath).name}-${digest.slice(0, 8)}`);
}

async function start(folder: string, { import: modelPath, log: format, ...options }: StartOptions): Promise<void> {
  if (options.host === "") throw new Error("--host is empty. Give an address, or leave the option out for loopback.");
  if (options.world === "") throw new Error("--world is empty. Give a folder, or leave the option out.");
  process.setSourceMapsEnabled(true);
  // `npm start` runs in the package's folder, and a path is meant from where it was typed.
  const typedIn = process.env.npm_lifecycle_event === "start" ? process.env.INIT_CWD : undefined;
  const asTyped = (path: string): string => (typedIn ? resolve(typedIn, path) : path);
  const model = modelPath === undefined ? undefined : await readVolumeFile(asTyped(modelPath));
  if (model?.cells.length === 0) throw new Error(`${modelPath}: the scene is empty, or all of it is hidden`);
  if (model && "unknown" in model && model.unknown.length > 0) {
    console.log(`Unknown blocks, whose shapes and colours are guessed: ${model.unknown.join(", ")}`);
  }
  // The bundler takes a while to load, and other commands do without it.
  const { serve } = await import("../node/serve.ts");
  const log = createLog(format);
  const serving = await serve(folder, {
    ...options,
    log,
    world: options.world ? asTyped(options.world) : model && worldFor(folder, modelPath as string, model),
    prepare(world, isNew) {
      if (!model) return;
      if (isNew) log.info(`Imported ${model.cells.length / 4} blocks at ${showModel(world, model).join(", ")}`);
      else log.info("The world is there already and goes on as it was saved, because --import only starts new ones.");
    },
  });
  // The world must outlive a stray promise in the game's code.
  const logError = errorLog(log);
  process.on("unhandledRejection", (reason) => logError(reason, "a promise that nothing handled"));
  stopOnSignals(serving.stop, log);
  const { url, worldFolder, adminKey } = serving;
  if (worldFolder) log.info({ worldFolder }, `Saving in ${worldFolder}`);
  // Logs in JSON are collected and kept, so the key stays out of them.
  const fragment = format === "text" ? `#admin=${adminKey}` : "";
  if (worldFolder) log.info(`Dashboard: ${url}dashboard${fragment}`);
  log.info({ url }, `Play at ${url}`);
  if (!worldFolder) log.info("Single-player: the page includes server.ts, so anyone who opens it can read that.");
  else
    log.info(fragment ? `As an admin: ${url}${fragment}` : `The admin key is in ${join(worldFolder, ADMIN_KEY_FILE)}`);
}
