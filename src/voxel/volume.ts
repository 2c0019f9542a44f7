import type { Vec3 } from "../math/vector.ts";

/** What a volume's cell is made of. */
export interface VolumeMaterial {
  /** `#rrggbb`. */
  color: string;
}

/** A model that is not in any world yet. Only filled cells are listed, because scenes are mostly empty. */
export interface Volume {
  /** The tight size of the filled cells, which start at 0 on every axis. Zeros if there are none. */
  size: Vec3;
  materials: VolumeMaterial[];
  /** Four numbers for each filled cell: x, y, z and an index into `materials`. No cell is listed twice. */
  cells: Int32Array;
}
