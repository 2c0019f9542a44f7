import type { BlockBox } from "../voxel/block-type.ts";
import { type PaletteEntry, placeBox } from "../voxel/palette.ts";
import { FACES, type Face } from "./faces.ts";
import { packGlow } from "./light-levels.ts";

/** How the mesher treats a cell. Cubes of one of the first four hide each other's faces, and go in a pass of their own. */
export const enum FORM {
  opaque = 0,
  cutout = 1,
  translucent = 2,
  fluid = 3,
  shaped = 4,
  cross = 5,
  none = 6,
}

export const PASSES = [FORM.opaque, FORM.cutout, FORM.translucent, FORM.fluid] as const;

/** How a block state is drawn and lit. It is plain data, so it can go to a worker. */
export interface Look {
  readonly form: FORM;
  readonly pass: (typeof PASSES)[number];
  /** Six numbers to a box. Empty unless it is shaped. */
  readonly boxes: readonly number[];
  /** For each box, a bit for each of `FACES` that no other box of the block covers. */
  readonly openFaces: readonly number[];
  /** A bit for each of `FACES` that light does not cross. */
  readonly shutFaces: number;
  /** Whether sunlight that falls into it loses a level, as it does sideways. */
  readonly dims: boolean;
  /** The light that it gives. */
  readonly glow: number;
}

const BARE = { pass: FORM.opaque, boxes: [], openFaces: [], dims: false, glow: 0 } as const;
export const AIR_LOOK: Look = { ...BARE, form: FORM.none, shutFaces: 0 };
export const CUBE_LOOK: Look = { ...BARE, form: FORM.opaque, shutFaces: 63 };

const PASS_BY_DRAW = {
  opaque: FORM.opaque,
  cutout: FORM.cutout,
  cross: FORM.cutout,
  translucent: FORM.translucent,
} as const;

export function lookOf(entry: PaletteEntry): Look {
  const { draw, light, lightColor } = entry.type.look;
  const pass = entry.type.fluid ? FORM.fluid : PASS_BY_DRAW[draw];
  const form = draw === "cross" ? FORM.cross : entry.cube ? pass : entry.boxes.length > 0 ? FORM.shaped : FORM.none;
  const all = [...entry.boxes];
  const boxes = form === FORM.shaped ? all : [];
  return {
    form,
    pass,
    boxes,
    openFaces: Array.from({ length: boxes.length / 6 }, (_, box) =>
      faceBits((face) => !isCovered(all, all.slice(6 * box, 6 * box + 6), face)),
    ),
    shutFaces: draw === "opaque" ? faceBits((face) => isCovered(all, justInside(face), face)) : 0,
    dims: form === FORM.cutout || form === FORM.fluid,
    glow: packGlow(light, lightColor),
  };
}

/** Which of `FACES` one of a block's own directions points to, once the block is rotated into place. */
export function placeDirection({ state }: PaletteEntry, direction: number): number {
  const point = [0.5, 0.5, 0.5].with(FACES[direction].normal, FACES[direction].sign > 0 ? 1 : 0);
  const placed = placeBox([...point, ...point] as unknown as BlockBox, state);
  return FACES.findIndex(({ normal, sign }) => placed[normal] === (sign > 0 ? 1 : 0));
}

function faceBits(holds: (face: Face) => boolean): number {
  return FACES.reduce((bits, face, index) => (holds(face) ? bits | (1 << index) : bits), 0);
}

/** The cell, with one face drawn in by less than any box is thick. */
function justInside({ normal, sign }: Face): number[] {
  return [0, 0, 0, 1, 1, 1].with(sign > 0 ? 3 + normal : normal, sign > 0 ? 1 - 1 / 4096 : 1 / 4096);
}

function isCovered(boxes: readonly number[], box: readonly number[], { normal, sign, u, v }: Face): boolean {
  const plane = box[normal + (sign > 0 ? 3 : 0)];
  for (let other = 0; other < boxes.length; other += 6) {
    const spans = (axis: number): boolean =>
      boxes[other + axis] <= box[axis] && boxes[other + 3 + axis] >= box[3 + axis];
    const [low, high] = [boxes[other + normal], boxes[other + 3 + normal]];
    const isInFront = sign > 0 ? low <= plane && high > plane : high >= plane && low < plane;
    if (isInFront && spans(u) && spans(v)) return true;
  }
  return false;
}
