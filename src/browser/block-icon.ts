import type { Vec3 } from "../math/vector.ts";
import { boxesAt } from "../voxel/grid-region.ts";
import type { Names } from "../world/names.ts";
import type { Scene } from "../world/scene.ts";
import { element } from "./element.ts";

const ICON_PIXELS = 96;
/** How much to darken the faces towards +x, +y and +z. */
const SHADES = [0.32, 0, 0.16];

/** A block's boxes, seen from above its +x +z corner. */
export function blockIcon<N extends Names>(world: Scene<N>, block: N["block"]): HTMLCanvasElement {
  const { palette } = world.tables.grid;
  const { boxes: faces, state } = palette.entries[palette.idOf(block, "blockIcon")];
  const canvas = Object.assign(element("canvas", ""), { width: ICON_PIXELS, height: ICON_PIXELS });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const boxes = boxesAt(faces, [0, 0, 0]);
  const heightBlocks = Math.max(1, ...boxes.map(({ max }) => max[1]));
  const scale = ICON_PIXELS / (heightBlocks + 1);
  const nearness = ([x, y, z]: Vec3): number => x + y + z;
  context.setTransform(scale, 0, 0, scale, ICON_PIXELS / 2, heightBlocks * scale);
  for (const { min, max } of boxes.sort((a, b) => nearness(a.min) - nearness(b.min))) {
    for (const [axis, shade] of SHADES.entries()) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      context.beginPath();
      for (const [x, y, z] of [max, max.with(u, min[u]), min.with(axis, max[axis]), max.with(v, min[v])]) {
        context.lineTo(((x - z) * Math.sqrt(3)) / 2, (x + z) / 2 - y);
      }
      for (const color of [state.color, `rgb(0 0 0 / ${shade})`]) {
        context.fillStyle = color;
        context.fill();
      }
    }
  }
  return canvas;
}
