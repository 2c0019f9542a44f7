import type { Vec3 } from "../math/vector.ts";
import { checkInteger, expected } from "../schema/checks.ts";
import type { PaintedBlock } from "./painted.ts";
import type { BlockSpec } from "./palette.ts";

/** What a volume's cell is made of. */
export interface VolumeMaterial<Block extends string = string> {
  /** `#rrggbb`. Every material that was read from a file has one. */
  color?: string;
  /** What it is pasted as. Without this it is a cube in its colour. */
  block?: BlockSpec<Block>;
}

/** A model that is not in any world yet. Only filled cells are listed, because scenes are mostly empty. */
export interface Volume<Block extends string = string> {
  /** The tight size of the filled cells, which start at 0 on every axis. Zeros if there are none. */
  size: Vec3;
  materials: VolumeMaterial<Block>[];
  /** Four numbers for each filled cell: x, y, z and an index into `materials`. No cell is listed twice. */
  cells: Int32Array;
  /** The cell that it is pasted and turned by. Its low corner by default. */
  origin?: Vec3;
}

/** A volume of blocks that a game has. */
export type VolumeOf<Block extends string> = Volume<Block | "air" | PaintedBlock>;

export function checkVolume<Checked extends Volume>(volume: Checked, path: string): Checked {
  return volume?.cells instanceof Int32Array ? volume : expected(path, "a volume, such as readVox returns", volume);
}

/** Where the low corner is when the volume is pasted at `at`. */
export function cornerAt({ origin = [0, 0, 0] }: Volume, at: readonly number[]): Vec3 {
  return [at[0] - origin[0], at[1] - origin[1], at[2] - origin[2]];
}

/** The volume with the middle of its base as its origin, unless it has one. */
export function standing<Block extends string>(volume: Volume<Block>): Volume<Block> & { origin: Vec3 } {
  const { size, origin = [size[0] >> 1, 0, size[2] >> 1] } = volume;
  return { ...volume, origin };
}

export function blockOf({ block, color }: VolumeMaterial, cube = "painted"): BlockSpec {
  return block ?? { name: cube, color };
}

/** Shifts cells so that they start at 0 on every axis. Returns their tight size, and where their low corner was. */
export function moveToZero(cells: Int32Array): { size: Vec3; corner: Vec3 } {
  const size: Vec3 = [0, 0, 0];
  const corner: Vec3 = [0, 0, 0];
  for (let axis = 0; axis < 3 && cells.length > 0; axis++) {
    let min = cells[axis];
    let max = min;
    for (let at = axis; at < cells.length; at += 4) {
      min = Math.min(min, cells[at]);
      max = Math.max(max, cells[at]);
    }
    for (let at = axis; at < cells.length; at += 4) cells[at] -= min;
    size[axis] = max - min + 1;
    corner[axis] = min;
  }
  return { size, corner };
}

function turnMaterial<Block extends string>(material: VolumeMaterial<Block>): VolumeMaterial<Block> {
  if (material.block === undefined) return material;
  const state = typeof material.block === "string" ? { name: material.block, turn: 0 } : material.block;
  return { ...material, block: { ...state, turn: ((state.turn ?? 0) + 1) % 4 } };
}

/** A copy after some quarter turns about the vertical, anticlockwise seen from above. Its blocks turn with it. */
export function turnVolume<Block extends string>(volume: Volume<Block>, quarters: number): Volume<Block> {
  checkInteger(quarters, "turnVolume.quarters", 0, 3);
  let { size, materials, origin } = checkVolume(volume, "turnVolume");
  const cells = volume.cells.slice();
  for (let turn = 0; turn < quarters; turn++) {
    const lastX = size[0] - 1;
    for (let at = 0; at < cells.length; at += 4) {
      const x = cells[at];
      cells[at] = cells[at + 2];
      cells[at + 2] = lastX - x;
    }
    origin &&= [origin[2], origin[1], lastX - origin[0]];
    size = [size[2], size[1], size[0]];
    materials = materials.map(turnMaterial);
  }
  return { size, materials, cells, ...(origin && { origin }) };
}
