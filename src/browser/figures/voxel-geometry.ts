import { BufferAttribute, BufferGeometry } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import { FACES } from "../../mesh/faces.ts";
import { volumeQuads } from "../../mesh/volume-quads.ts";
import type { Volume } from "../../voxel/volume.ts";

const SHADE_PER_OCCLUSION = 0.11;

/** A volume's surface, a unit to a voxel. Voxels of the colour `tint` take an entity's. */
export function voxelGeometry(volume: Volume, tint?: string): BufferGeometry {
  const [positions, normals, paints, tinted, indices]: number[][] = [[], [], [], [], []];
  for (const [index, { min, max, face, state, occlusion }] of volumeQuads(volume).entries()) {
    const { normal, sign, u, v, isAnticlockwise } = FACES[face];
    const { color = "#ffffff" } = volume.materials[state - 1];
    const rgb = Number.parseInt(color.slice(1), 16);
    for (const [corner, at] of [min, min.with(u, max[u]), max, min.with(v, max[v])].entries()) {
      positions.push(...at);
      normals.push(...[0, 0, 0].with(normal, sign));
      paints.push(rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255 * (1 - SHADE_PER_OCCLUSION * occlusion[corner]));
      tinted.push(Number(color === tint));
    }
    for (const corner of isAnticlockwise ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2]) indices.push(4 * index + corner);
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3))
    .setAttribute("normal", new BufferAttribute(Float32Array.from(normals), 3))
    .setAttribute("paint", new BufferAttribute(Uint8Array.from(paints), 4, true))
    .setAttribute("tinted", new BufferAttribute(Float32Array.from(tinted), 1))
    .setIndex(indices);
}

/** A volume from the colour of each voxel, or undefined where there is none. It is not cut down to what is filled. */
export function paintVolume(
  size: ReadonlyVec3,
  colorAt: (x: number, y: number, z: number) => string | undefined,
): Volume {
  const colors = new Map<string, number>();
  const cells: number[] = [];
  for (let z = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++) {
        const color = colorAt(x, y, z);
        if (color === undefined) continue;
        if (!colors.has(color)) colors.set(color, colors.size);
        cells.push(x, y, z, colors.get(color) as number);
      }
    }
  }
  return {
    size: [...size],
    materials: Array.from(colors.keys(), (color) => ({ color })),
    cells: Int32Array.from(cells),
  };
}
