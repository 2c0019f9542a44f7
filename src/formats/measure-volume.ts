import type { Vec3 } from "../math/vector.ts";
import type { Volume } from "../voxel/volume.ts";

export interface VolumeMeasures {
  /** The number of filled cells. */
  blocks: number;
  /** The size of the tight box around them. */
  size: Vec3;
  /** The mean of their centres, from the low corner of that box. Zeros if there are none. */
  centre: Vec3;
}

export function measureVolume({ cells, size }: Volume): VolumeMeasures {
  const blocks = cells.length / 4;
  if (blocks === 0) return { blocks, size: [0, 0, 0], centre: [0, 0, 0] };
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  for (let at = 0; at < cells.length; at += 4) {
    sumX += cells[at];
    sumY += cells[at + 1];
    sumZ += cells[at + 2];
  }
  return { blocks, size: [...size], centre: [sumX / blocks + 0.5, sumY / blocks + 0.5, sumZ / blocks + 0.5] };
}
