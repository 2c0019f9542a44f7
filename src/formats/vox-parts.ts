import type { Vec3 } from "../math/vector.ts";
import type { Volume } from "../voxel/volume.ts";
import { FormatError } from "./format-error.ts";
import { VolumeBuilder } from "./volume-builder.ts";
import { placeBackwards } from "./vox.ts";
import { readVoxDocument, type VoxModel } from "./vox-document.ts";
import { forEachInstanceBackwards, linkScene, type Scene } from "./vox-scene.ts";
import { FILE_TO_ENGINE, type VoxTransform } from "./vox-transform.ts";

/** Each part of a figure is a draw call, and its faces are held for the GPU. */
const MAX_PARTS = 64;
const MAX_FIGURE_VOXELS = 262_144;

export interface VoxPart {
  /** Undefined for all that is in no named part. */
  readonly name: string | undefined;
  readonly volume: Volume;
  /** Where the volume's low corner is in the scene. */
  readonly at: Vec3;
}

/** Reads a `.vox` file as a figure. Each model belongs to the nearest node above it whose name matches. */
export function readVoxParts(bytes: Uint8Array, partName: RegExp): VoxPart[] {
  const file = readVoxDocument(bytes);
  const scene = linkScene(file);
  if (scene.placedVoxels === 0) throw new FormatError("the scene is empty, or all of it is hidden");
  if (scene.placedVoxels > MAX_FIGURE_VOXELS)
    throw new FormatError(`it has ${scene.placedVoxels} voxels, and the limit for a figure is ${MAX_FIGURE_VOXELS}`);
  const groups = new Map<Scene | undefined, [VoxModel, VoxTransform][]>();
  forEachInstanceBackwards(scene, FILE_TO_ENGINE, (model, transform, path) => {
    const owner = path.findLast(({ name = "" }) => partName.test(name));
    if (!groups.has(owner)) groups.set(owner, []);
    groups.get(owner)?.push([model, transform]);
  });
  if (groups.size > MAX_PARTS)
    throw new FormatError(`it has ${groups.size} named parts, and the limit is ${MAX_PARTS}`);
  return Array.from(groups, ([owner, instances]) => {
    const builder = new VolumeBuilder(instances.reduce((count, [{ voxels }]) => count + voxels.length / 4, 0));
    const at: Vec3 = [Infinity, Infinity, Infinity];
    function add(x: number, y: number, z: number, colorIndex: number): void {
      for (const [axis, part] of [x, y, z].entries()) at[axis] = Math.min(at[axis], part);
      builder.add(x, y, z, colorIndex);
    }
    for (const [model, transform] of instances) placeBackwards(model, transform, { add });
    return { name: owner?.name, volume: builder.finish(file.palette), at };
  }).filter(({ volume }) => volume.cells.length > 0);
}
