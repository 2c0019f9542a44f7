import { fileURLToPath } from "node:url";
import { readVolume } from "../formats/read-volume.ts";
import type { SchematicOptions } from "../formats/schematic.ts";
import { parseFile } from "./files.ts";

/** Reads a `.vox` model or a schematic. An error's message is the path and then the cause. */
export function readVolumeFile<const Block extends string = never>(
  path: string | URL,
  options?: SchematicOptions<Block>,
): Promise<ReturnType<typeof readVolume<NoInfer<Block>>>> {
  const file = path instanceof URL ? fileURLToPath(path) : path;
  return parseFile(file, { noun: "a model", maxMebibytes: 512 }, (bytes) => readVolume(bytes, options));
}
