import type { VoxPart } from "../../formats/vox-parts.ts";
import type { Vec3 } from "../../math/vector.ts";
import { paintVolume } from "./voxel-geometry.ts";

/** The colour in these models that an entity's own replaces. */
export const STOCK_TINT = "#b0b4bc";
const DARK = "#23262e";
const SKIN = "#e9bd96";

function part(name: string, at: Vec3, size: Vec3, colorAt: (x: number, y: number, z: number) => string): VoxPart {
  return { name, at, volume: paintVolume(size, colorAt) };
}

function headColor(x: number, y: number, z: number): string {
  if (y > 5 || (z < 3 && y > 1) || (z < 6 && y > 4)) return "#54381f";
  if (z < 7) return SKIN;
  if (y === 3 && (x === 2 || x === 5)) return DARK;
  if (y === 3 && (x === 1 || x === 6)) return "#f6f3ec";
  return y === 1 && (x === 3 || x === 4) ? "#b9826a" : SKIN;
}

export function personParts(): VoxPart[] {
  return [
    part("head", [-4, 22, -4], [8, 8, 8], headColor),
    part("body", [-4, 11, -2], [8, 11, 4], (_, y) => (y === 0 ? "#4a3423" : STOCK_TINT)),
    ...[-7, 4].map((x) => part("arm", [x, 11, -2], [3, 11, 4], (_, y) => (y < 4 ? SKIN : STOCK_TINT))),
    ...[-4, 0].map((x) => part("leg", [x, 0, -2], [4, 11, 4], (_, y) => (y < 3 ? "#3a2c22" : "#39466b"))),
  ];
}

/** A cube with eyes on its front. */
export function boxParts(): VoxPart[] {
  const isEye = (x: number, y: number, z: number): boolean => z === 9 && y === 7 && (x === 2 || x === 7);
  return [part("body", [0, 0, 0], [10, 10, 10], (x, y, z) => (isEye(x, y, z) ? DARK : STOCK_TINT))];
}
