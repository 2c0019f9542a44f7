import type { PaintedBlock } from "../voxel/painted.ts";
import type { Volume } from "../voxel/volume.ts";
import { checkBytes, describeOtherFile } from "./file-kind.ts";
import { FormatError } from "./format-error.ts";
import { isCompressed } from "./inflate.ts";
import { COMPOUND } from "./nbt-bounds.ts";
import { readSchematic, type Schematic, type SchematicOptions } from "./schematic.ts";
import { readVox } from "./vox.ts";

const VOX = [..."VOX "].map((letter) => letter.charCodeAt(0));

/** Reads a `.vox` model or any schematic, told apart by their contents. The options apply only to a schematic. */
export function readVolume<const Block extends string = never>(
  bytes: Uint8Array,
  options?: SchematicOptions<Block>,
): Volume<never> | Schematic<NoInfer<Block> | PaintedBlock> {
  if (
    checkBytes(bytes, "readVolume")
      .subarray(0, 4)
      .every((byte, at) => byte === VOX[at])
  )
    return readVox(bytes);
  if (isCompressed(bytes) || bytes[0] === COMPOUND) return readSchematic(bytes, options);
  const kind = describeOtherFile(bytes);
  throw new FormatError(`not a MagicaVoxel .vox file or a schematic${kind ? `: it is ${kind}` : ""}`);
}
