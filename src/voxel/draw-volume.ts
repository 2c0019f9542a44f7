import { ABSENT, CellTable } from "../math/cell-table.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { checkCell, fail } from "../schema/checks.ts";
import type { BlockSpec } from "./palette.ts";
import {
  blockOf,
  checkVolume,
  cornerAt,
  moveToZero,
  type Volume,
  type VolumeMaterial,
  type VolumeOf,
} from "./volume.ts";

/** The calls that a world, a hull and a volume being drawn share, so that one function can build in any of them. */
export interface Drawing<Block extends string = string> {
  setBlock(cell: ReadonlyVec3, block: BlockSpec<Block>): void;
  /** Both corners are included, and may come in any order. */
  fill(from: ReadonlyVec3, to: ReadonlyVec3, block: BlockSpec<Block>): void;
  paste(volume: VolumeOf<Block>, at: ReadonlyVec3): void;
}

const MAX_DRAWN_CELLS = 1 << 22;
const TOO_LARGE = `a drawn volume has at most ${MAX_DRAWN_CELLS} cells`;

/** Makes a volume in code. Its origin is the cell [0, 0, 0] of the drawing. Cells drawn as air clear what they land on. */
export function drawVolume<Block extends string>(draw: (drawing: Drawing<Block>) => void): Volume<Block> {
  const offsets = new CellTable();
  const drawn: number[] = [];
  const materials: VolumeMaterial<Block>[] = [];
  const indices = new Map<string, number>();

  function materialOf(block: BlockSpec): number {
    const key = JSON.stringify(block);
    const index = indices.get(key) ?? materials.push({ block: block as BlockSpec<Block> }) - 1;
    indices.set(key, index);
    return index;
  }

  function put(x: number, y: number, z: number, material: number): void {
    const offset = offsets.get(x, y, z);
    if (offset !== ABSENT) drawn[offset + 3] = material;
    else if (drawn.length === 4 * MAX_DRAWN_CELLS) fail("drawVolume", TOO_LARGE);
    else offsets.set(x, y, z, drawn.push(x, y, z, material) - 4);
  }

  draw({
    setBlock: (cell, block) => put(...checkCell(cell, "setBlock"), materialOf(block)),
    fill(from, to, block) {
      checkCell(to, "fill.to");
      const [left, bottom, back] = checkCell(from, "fill.from").map((part, axis) => Math.min(part, to[axis]));
      const [width, height, depth] = from.map((part, axis) => Math.abs(part - to[axis]) + 1);
      if (width * height * depth > MAX_DRAWN_CELLS) fail("fill", TOO_LARGE);
      const material = materialOf(block);
      for (let z = back; z < back + depth; z++) {
        for (let x = left; x < left + width; x++) for (let y = bottom; y < bottom + height; y++) put(x, y, z, material);
      }
    },
    paste(volume, at) {
      const { cells } = checkVolume(volume, "paste");
      const [x, y, z] = cornerAt(volume, checkCell(at, "paste.at"));
      const own = volume.materials.map((material) => materialOf(blockOf(material)));
      for (let next = 0; next < cells.length; next += 4) {
        put(x + cells[next], y + cells[next + 1], z + cells[next + 2], own[cells[next + 3]]);
      }
    },
  });
  const cells = Int32Array.from(drawn);
  const { size, corner } = moveToZero(cells);
  return { size, materials, cells, origin: [0 - corner[0], 0 - corner[1], 0 - corner[2]] };
}
