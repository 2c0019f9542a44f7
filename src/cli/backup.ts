import { Command } from "commander";

export function backupCommand(): Command {
  return new Command("backup")
    .description("copy one whole save of a world, whether or not its server is running")
    .argument("<world>", "the world's folder, or that of a game with its world in the default place")
    .argument("<copy>", "a new or empty folder")
    .action(async (world: string, copy: string) => {
      const { backUp } = await import("../node/back-up.ts");
      console.log(`Copied ${await backUp(world, copy)} to ${copy}. Start it with --world ${copy}`);
    });
}
