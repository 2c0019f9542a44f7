import { Command } from "commander";
import { measureVolume } from "../formats/measure-volume.ts";
import { readVolumeFile } from "../node/read-volume-file.ts";
import type { Volume } from "../voxel/volume.ts";

export function inspectCommand(): Command {
  return new Command("inspect")
    .description("measure a MagicaVoxel model as the engine imports it")
    .argument("<file>", "a .vox file")
    .option("--json", "print only { blocks, size, centre }")
    .action(async (path: string, options: { json?: boolean }) => {
      const volume = await readVolumeFile(path);
      console.log(options.json ? JSON.stringify(measureVolume(volume)) : summarise(path, volume));
    });
}

function summarise(path: string, volume: Volume): string {
  const { blocks, size, centre } = measureVolume(volume);
  if (blocks === 0) return `${path}\n  blocks   0 (the scene is empty, or all of it is hidden)`;
  return [
    path,
    `  blocks   ${blocks}`,
    `  size     ${size.join(" x ")} (x, y up, z)`,
    `  centre   ${centre.map((coordinate) => coordinate.toFixed(2)).join(", ")} (from the low corner)`,
    `  colours  ${volume.materials.length}`,
  ].join("\n");
}
