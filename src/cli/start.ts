import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { readVolumeFile } from "../node/read-volume-file.ts";
import { showModel } from "./show-model.ts";

interface StartOptions {
  port?: number;
  host?: string;
  seed?: number;
  import?: string;
  singlePlayer?: boolean;
}

function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > max)
      throw new InvalidArgumentError(`Give a whole number from 0 to ${max}.`);
    return Number(text);
  };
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
    .option("--seed <number>", "chooses the terrain (default: 1)", wholeNumberUpTo(Number.MAX_SAFE_INTEGER))
    .option("--import <file>", "start players in front of a MagicaVoxel model")
    .addOption(new Option("--single-player", "run each visitor's world in their own browser").conflicts("import"))
    .action(start);
}

async function start(folder: string, { import: modelPath, ...options }: StartOptions): Promise<void> {
  if (options.host === "") throw new Error("--host is empty. Give an address, or leave the option out for loopback.");
  process.setSourceMapsEnabled(true);
  // `npm start` runs in the package's folder, and a path is meant from where it was typed.
  const typedIn = process.env.npm_lifecycle_event === "start" ? process.env.INIT_CWD : undefined;
  const model =
    modelPath === undefined ? undefined : await readVolumeFile(typedIn ? resolve(typedIn, modelPath) : modelPath);
  if (model?.cells.length === 0) throw new Error(`${modelPath}: the scene is empty, or all of it is hidden`);
  // The bundler takes a while to load, and other commands do without it.
  const { serve } = await import("../node/serve.ts");
  const serving = await serve(folder, {
    ...options,
    prepare(world) {
      if (model) console.log(`Imported ${model.cells.length / 4} blocks at ${showModel(world, model).join(", ")}`);
    },
  });
  // The world is in memory, and must outlive a stray promise in the game's code.
  process.on("unhandledRejection", (reason) =>
    console.error("A promise was rejected, and nothing handled it:", reason),
  );
  console.log(`Play at ${serving.url}`);
  if (serving.adminKey) console.log(`As an admin: ${serving.url}#admin=${serving.adminKey}`);
  else console.log("Single-player: the page includes server.ts, so anyone who opens it can read that.");
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => serving.stop().then(() => process.exit()));
}
