import { readVox } from "../formats/vox.ts";
import type { Volume } from "../voxel/volume.ts";
import { parseFile } from "./files.ts";

/** Reads a MagicaVoxel `.vox` file. An error's message is the path and then the cause. */
export function readVolumeFile(path: string): Promise<Volume> {
  return parseFile(path, { noun: "a .vox file", maxMebibytes: 512 }, readVox);
}
