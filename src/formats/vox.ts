import type { Volume } from "../voxel/volume.ts";
import { checkBytes } from "./file-kind.ts";
import { VolumeBuilder } from "./volume-builder.ts";
import { readVoxDocument, type VoxModel } from "./vox-document.ts";
import { forEachInstanceBackwards, linkScene } from "./vox-scene.ts";
import { FILE_TO_ENGINE, firstCell, type VoxTransform } from "./vox-transform.ts";

/**
 * Reads what a MagicaVoxel `.vox` file shows in its first frame. File axes (x, y, z) become (x, z, -y), and where
 * instances overlap the later one wins.
 *
 * Throws a `FormatError` that names the cause if the file is damaged, of another format, or over a limit.
 */
export function readVox(bytes: Uint8Array): Volume<never> {
  const file = readVoxDocument(checkBytes(bytes, "readVox"));
  const scene = linkScene(file);
  const builder = new VolumeBuilder(scene.placedVoxels);
  // The builder keeps a cell's first colour, so going backwards lets the last one win without any overwriting.
  forEachInstanceBackwards(scene, FILE_TO_ENGINE, (model, transform) => placeBackwards(model, transform, builder));
  return builder.finish(file.palette);
}

export function placeBackwards(
  { size, voxels }: VoxModel,
  transform: VoxTransform,
  builder: Pick<VolumeBuilder, "add">,
): void {
  const [axisX, axisY, axisZ] = transform.axes;
  const [signX, signY, signZ] = transform.signs;
  const firstX = firstCell(transform, size, 0);
  const firstY = firstCell(transform, size, 1);
  const firstZ = firstCell(transform, size, 2);
  for (let at = voxels.length - 4; at >= 0; at -= 4) {
    const colorIndex = voxels[at + 3];
    if (colorIndex === 0) continue;
    const x = firstX + Math.imul(signX, voxels[at + axisX]);
    const y = firstY + Math.imul(signY, voxels[at + axisY]);
    const z = firstZ + Math.imul(signZ, voxels[at + axisZ]);
    builder.add(x, y, z, colorIndex);
  }
}
