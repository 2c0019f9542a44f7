import type { PaletteEntry } from "../voxel/palette.ts";
import { FACES, type Face } from "./faces.ts";

/** How a block state is drawn. It is plain data, so it can go to a worker. */
export interface Look {
  /** 0xrrggbb. */
  readonly color: number;
  readonly isFluid: boolean;
  /** Six numbers to a box. Empty for a full cube, which needs none. */
  readonly boxes: readonly number[];
  /** For each box, a bit for each of `FACES` that no other box of the block covers. */
  readonly openFaces: readonly number[];
}

const looks = new WeakMap<PaletteEntry, Look>();

export function lookOf(entry: PaletteEntry): Look {
  let look = looks.get(entry);
  if (look === undefined) {
    const boxes = entry.cube ? [] : [...entry.boxes];
    const openFaces = Array.from({ length: boxes.length / 6 }, (_, box) =>
      FACES.reduce((bits, face, index) => (isCovered(boxes, 6 * box, face) ? bits : bits | (1 << index)), 0),
    );
    look = { color: Number.parseInt(entry.state.color.slice(1), 16), isFluid: entry.type.fluid, boxes, openFaces };
    looks.set(entry, look);
  }
  return look;
}

function isCovered(boxes: readonly number[], at: number, { normal, sign, u, v }: Face): boolean {
  const plane = boxes[at + normal + (sign > 0 ? 3 : 0)];
  for (let other = 0; other < boxes.length; other += 6) {
    const spans = (axis: number): boolean =>
      boxes[other + axis] <= boxes[at + axis] && boxes[other + 3 + axis] >= boxes[at + 3 + axis];
    const [low, high] = [boxes[other + normal], boxes[other + 3 + normal]];
    const isInFront = sign > 0 ? low <= plane && high > plane : high >= plane && low < plane;
    if (isInFront && spans(u) && spans(v)) return true;
  }
  return false;
}
