import type { Box } from "../math/vector.ts";
import { boxesAt } from "../voxel/grid-region.ts";
import type { Names } from "../world/names.ts";
import type { Scene } from "../world/scene.ts";
import { element } from "./element.ts";
import { loadPicture } from "./pictures.ts";

const ICON_PIXELS = 96;
const SLANT = Math.sqrt(3) / 2;

/**
 * The faces towards +x, +y and +z. Each has how much to darken it, and for a box: the transform from its picture, which
 * is a unit square, to the icon, and the part of that picture that it shows.
 */
const SIDES: readonly { shade: number; of(box: Box): [transform: number[], part: number[]] }[] = [
  {
    shade: 0.32,
    of: ({ min, max }) => [
      [SLANT, -0.5, 0, 1, SLANT * (max[0] - 1), (max[0] - 1) / 2],
      [1 - max[2], 1 - max[1], 1 - min[2], 1 - min[1]],
    ],
  },
  {
    shade: 0,
    of: ({ min, max }) => [
      [SLANT, 0.5, -SLANT, 0.5, 0, -max[1]],
      [min[0], min[2], max[0], max[2]],
    ],
  },
  {
    shade: 0.16,
    of: ({ min, max }) => [
      [SLANT, 0.5, 0, 1, -SLANT * max[2], max[2] / 2 - 1],
      [min[0], 1 - max[1], max[0], 1 - min[1]],
    ],
  },
];

/** A block's boxes, seen from above its +x +z corner. It is in the block's colour until its textures have loaded. */
export function blockIcon<N extends Names>(world: Scene<N>, block: N["block"]): HTMLCanvasElement {
  const { palette } = world.tables.grid;
  const { boxes: faces, state, type } = palette.entries[palette.idOf(block, "blockIcon")];
  const canvas = Object.assign(element("canvas", ""), { width: ICON_PIXELS, height: ICON_PIXELS });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const nearness = ({ min: [x, y, z] }: Box): number => x + y + z;
  const boxes = boxesAt(faces, [0, 0, 0]).sort((a, b) => nearness(a) - nearness(b));
  paintBoxes(context, boxes, state.color, []);
  if (type.look.textures.length === 0) return canvas;
  // The view reports a texture that does not load.
  Promise.all(type.look.textures.map(loadPicture)).then(
    (pictures) => {
      context.reset();
      context.imageSmoothingEnabled = false;
      if (type.look.draw === "cross") context.drawImage(pictures[4], 0, 0, ICON_PIXELS, ICON_PIXELS);
      else paintBoxes(context, boxes, state.color, pictures);
    },
    () => {},
  );
  return canvas;
}

function paintBoxes(
  context: CanvasRenderingContext2D,
  boxes: readonly Box[],
  color: string,
  pictures: readonly ImageBitmap[],
): void {
  const heightBlocks = Math.max(1, ...boxes.map(({ max }) => max[1]));
  const scale = ICON_PIXELS / (heightBlocks + 1);
  for (const box of boxes) {
    for (const [axis, { shade, of }] of SIDES.entries()) {
      const [[a, b, c, d, e, f], [left, top, right, bottom]] = of(box);
      const picture = pictures[2 * axis];
      const pattern = picture && context.createPattern(picture, "repeat");
      pattern?.setTransform({ a: 1 / picture.width, d: 1 / picture.height });
      context.setTransform(scale, 0, 0, scale, ICON_PIXELS / 2, heightBlocks * scale);
      context.transform(a, b, c, d, e, f);
      for (const [fillStyle, globalCompositeOperation] of [
        [pattern ?? color, "source-over"],
        [`rgb(0 0 0 / ${shade})`, "source-atop"],
      ])
        Object.assign(context, { fillStyle, globalCompositeOperation }).fillRect(left, top, right - left, bottom - top);
    }
  }
}
