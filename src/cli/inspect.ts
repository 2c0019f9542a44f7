import { Command } from "commander";
import { measureVolume } from "../formats/measure-volume.ts";
import type { Schematic } from "../formats/schematic.ts";
import { readVolumeFile } from "../node/read-volume-file.ts";
import type { Volume } from "../voxel/volume.ts";

export function inspectCommand(): Command {
  return new Command("inspect")
    .description("measure a model or a schematic as the engine imports it")
    .argument("<file>", "a .vox, .schem, .schematic, .litematic or .nbt file")
    .option("--json", "print only { blocks, size, centre }, and for a schematic { format, names, unknown }")
    .action(async (path: string, options: { json?: boolean }) => {
      const volume = await readVolumeFile(path);
      console.log(options.json ? JSON.stringify(describe(volume)) : summarise(path, volume));
    });
}

function describe(volume: Volume | Schematic): object {
  if (!("format" in volume)) return measureVolume(volume);
  const { format, names, unknown } = volume;
  return { ...measureVolume(volume), format, names: Object.fromEntries(names), unknown };
}

function listNames({ format, names, unknown }: Schematic): string[] {
  return [
    `  format   ${format}`,
    `  unknown  ${unknown.join(", ") || "none"}`,
    `  names    ${names.size}`,
    ...Array.from(names, ([name, count]) => `${String(count).padStart(10)} ${name}`),
  ];
}

function summarise(path: string, volume: Volume | Schematic): string {
  const { blocks, size, centre } = measureVolume(volume);
  if (blocks === 0) return `${path}\n  blocks   0 (the scene is empty, or all of it is hidden)`;
  return [
    path,
    `  blocks   ${blocks}`,
    `  size     ${size.join(" x ")} (x, y up, z)`,
    `  centre   ${centre.map((coordinate) => coordinate.toFixed(2)).join(", ")} (from the low corner)`,
    `  colours  ${new Set(volume.materials.map(({ color }) => color)).size}`,
    ...("format" in volume ? listNames(volume) : []),
  ].join("\n");
}
