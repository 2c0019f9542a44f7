#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { backupCommand } from "./backup.ts";
import { botsCommand } from "./bots.ts";
import { inspectCommand } from "./inspect.ts";
import { replayCommand } from "./replay.ts";
import { simulateCommand } from "./simulate.ts";
import { startCommand } from "./start.ts";

const manifest: { version: string; description: string } = JSON.parse(
  readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
);

const program = new Command("keelstone")
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, "keelstone:")) });

for (const command of [
  startCommand(),
  backupCommand(),
  replayCommand(),
  simulateCommand(),
  botsCommand(),
  inspectCommand(),
])
  program.addCommand(command.copyInheritedSettings(program));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`keelstone: ${error instanceof Error ? error.message : error}`);
  if (process.env.KEELSTONE_DEBUG) console.error(error);
  process.exitCode = 1;
}
