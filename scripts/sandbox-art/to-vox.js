import { runnerImport } from "vite";
import { voxelsOf } from "./figures.js";

const { module: vox } = await runnerImport(new URL("../../test/vox-writer.ts", import.meta.url).pathname);

/** A MagicaVoxel file with a named object for each part. */
export function toVox(figure) {
  const colors = [...new Set(Object.values(figure).flatMap((boxes) => boxes.map((box) => box[6])))];
  const parts = Object.entries(figure).map(([name, boxes], model) => {
    const voxels = [...voxelsOf(boxes).values()].map(({ at: [x, y, z], color }) => [x, -1 - z, y, color]);
    const low = [0, 1, 2].map((axis) => Math.min(...voxels.map((voxel) => voxel[axis])));
    const size = low.map((least, axis) => Math.max(...voxels.map((voxel) => voxel[axis])) - least + 1);
    const own = voxels.map(([x, y, z, color]) => [x - low[0], y - low[1], z - low[2], colors.indexOf(color) + 1]);
    return { name, model, at: low.map((least, axis) => least + (size[axis] >> 1)), chunks: vox.model(size, own) };
  });
  return vox.voxFile(
    parts.map(({ chunks }) => chunks),
    vox.scene(parts),
    vox.palette(colors),
  );
}
