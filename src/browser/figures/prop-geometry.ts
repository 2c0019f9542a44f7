import type { BufferGeometry } from "three";
import { boxesAt } from "../../voxel/grid-region.ts";
import type { PaletteEntry } from "../../voxel/palette.ts";
import { loadPicture, pixelsOf } from "../pictures.ts";
import { paintVolume, voxelGeometry } from "./voxel-geometry.ts";

const BLOCK_VOXELS = 16;
const MAX_PICTURE_VOXELS = 32;

function colorReader(picture: ImageBitmap, side: number): (right: number, up: number) => string | undefined {
  const pixels = pixelsOf(picture, side);
  return (right, up) => {
    const at = 4 * ((side - 1 - up) * side + right);
    const rgb = (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
    return pixels[at + 3] < 128 ? undefined : `#${rgb.toString(16).padStart(6, "0")}`;
  };
}

function fitted(geometry: BufferGeometry, side: number): BufferGeometry {
  return geometry.scale(1 / side, 1 / side, 1 / side).translate(-0.5, -0.5, -0.5);
}

/** Each of these fits a unit cube about the origin. This is a picture, one pixel thick, that faces +z. */
export async function pictureGeometry(name: string): Promise<BufferGeometry> {
  const picture = await loadPicture(name);
  const side = Math.min(Math.max(picture.width, picture.height), MAX_PICTURE_VOXELS);
  return fitted(
    voxelGeometry(paintVolume([side, side, 1], colorReader(picture, side))).translate(0, 0, (side - 1) / 2),
    side,
  );
}

export function cubeGeometry(color: string): BufferGeometry {
  return fitted(
    voxelGeometry(
      paintVolume([1, 1, 1], () => color),
      color,
    ),
    1,
  );
}

export async function blockGeometry({ type, boxes: faces }: PaletteEntry): Promise<BufferGeometry> {
  const pictures = await Promise.all(type.look.textures.map(loadPicture));
  const [right, , top, , front] = pictures.map((picture) => colorReader(picture, BLOCK_VOXELS));
  const boxes = boxesAt(faces, [0, 0, 0]);
  const isFilled = (...voxel: number[]): boolean =>
    boxes.some(({ min, max }) =>
      voxel.every((at, axis) => at + 1 > min[axis] * BLOCK_VOXELS && at < max[axis] * BLOCK_VOXELS),
    );
  const volume = paintVolume([BLOCK_VOXELS, BLOCK_VOXELS, BLOCK_VOXELS], (x, y, z) => {
    if (!isFilled(x, y, z)) return undefined;
    const isEnd = isFilled(x, y, z - 1) && isFilled(x, y, z + 1);
    return (!isFilled(x, y + 1, z) ? top?.(x, z) : isEnd ? right?.(z, y) : front?.(x, y)) ?? type.color;
  });
  return fitted(voxelGeometry(volume), BLOCK_VOXELS);
}
