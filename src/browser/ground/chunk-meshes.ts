import {
  BufferAttribute,
  BufferGeometry,
  type DataTexture,
  Group,
  Mesh,
  type ShaderMaterial,
  Sphere,
  Vector3,
} from "three";
import { CellMap, type Located } from "../../math/cell-map.ts";
import { PASSES } from "../../mesh/look.ts";
import { type ChunkMesh, WORDS_PER_QUAD } from "../../mesh/quads.ts";
import { CHUNK_SIZE } from "../../voxel/chunk.ts";
import { createWordTexture } from "./word-texture.ts";

/** Along x, y and z. A quad knows its chunk's place modulo 4, so none may be more. */
export const REGION_CHUNKS = [2, 4, 2] as const;

/** How one pass of a grid is drawn. */
export interface Pass {
  readonly material: ShaderMaterial;
  readonly renderOrder: number;
}

interface Region extends Located {
  readonly chunks: CellMap<Located & { mesh: ChunkMesh }>;
  texture: DataTexture | undefined;
  meshes: Mesh[];
}

/** Every region is drawn with these indices. It has no vertices: the shader makes them from the quads. */
const QUADS = new BufferGeometry().setIndex([]);

function reserveQuads(count: number): void {
  if (6 * count <= (QUADS.index?.count ?? 0)) return;
  const corners = [0, 1, 2, 0, 2, 3];
  const indices = new Uint32Array(6 * 2 ** Math.ceil(Math.log2(Math.max(count, 16_384))));
  for (let at = 0; at < indices.length; at++) indices[at] = 4 * Math.floor(at / 6) + corners[at % 6];
  QUADS.dispose();
  QUADS.setIndex(new BufferAttribute(indices, 1));
}

/** The meshes of one grid. The chunks of a region share one buffer, and one draw call for each pass. */
export class ChunkMeshes {
  /** The grid's frame. */
  readonly group = new Group();
  /** How much of the sky's light reaches the grid, from 0 to 1. */
  skyShare = 1;
  private readonly passes: readonly Pass[];
  private readonly regions = new CellMap<Region>();
  private readonly outdated = new Set<Region>();

  constructor(passes: readonly Pass[]) {
    this.passes = passes;
  }

  /** Undefined removes a chunk's mesh. It shows at the next `upload`. */
  set(place: Located, mesh: ChunkMesh | undefined): void {
    const [x, y, z] = [place.x, place.y, place.z].map((part, axis) => Math.floor(part / REGION_CHUNKS[axis]));
    const isEmpty = mesh === undefined || mesh.every(({ length }) => length === 0);
    let region = this.regions.get(x, y, z);
    if (isEmpty && region?.chunks.at(place) === undefined) return;
    region ??= this.regions.add({ x, y, z, chunks: new CellMap(), texture: undefined, meshes: [] });
    if (isEmpty) region.chunks.delete(place);
    else region.chunks.add({ ...place, mesh });
    this.outdated.add(region);
  }

  upload(): void {
    for (const region of this.outdated) {
      this.free(region);
      if (region.chunks.items.length > 0) this.build(region);
      else this.regions.delete(region);
    }
    this.outdated.clear();
  }

  clear(): void {
    for (const region of [...this.regions.items]) {
      this.free(region);
      this.regions.delete(region);
    }
    this.outdated.clear();
  }

  private free(region: Region): void {
    region.texture?.dispose();
    for (const mesh of region.meshes.splice(0)) mesh.removeFromParent();
  }

  private build(region: Region): void {
    const chunks = region.chunks.items;
    const wordCount = chunks.flatMap(({ mesh }) => mesh).reduce((sum, { length }) => sum + length, 0);
    const { texture, words } = createWordTexture(wordCount / WORDS_PER_QUAD);
    const packed = new Int32Array(words.buffer as ArrayBuffer);
    const origin = new Vector3(region.x, region.y, region.z).multiply(new Vector3(...REGION_CHUNKS));
    let end = 0;
    region.texture = texture;
    for (const pass of PASSES) {
      const start = end;
      const [low, high] = [new Vector3().setScalar(Infinity), new Vector3().setScalar(-Infinity)];
      for (const chunk of chunks) {
        const quads = chunk.mesh[pass];
        packed.set(quads, end);
        // The chunk keeps a view of the region's copy, so its quads are held once.
        chunk.mesh = chunk.mesh.with(pass, packed.subarray(end, end + quads.length));
        end += quads.length;
        if (quads.length === 0) continue;
        low.min(chunk);
        high.max(chunk);
      }
      if (end === start) continue;
      const mesh = this.createMesh(this.passes[pass], texture, start / WORDS_PER_QUAD, (end - start) / WORDS_PER_QUAD);
      // With a block to spare, for those that are taller than their cells.
      const radius = (CHUNK_SIZE * high.addScalar(1).distanceTo(low)) / 2 + 1;
      const boundingSphere = new Sphere(low.lerp(high, 0.5).sub(origin).multiplyScalar(CHUNK_SIZE), radius);
      Object.assign(mesh, { boundingSphere }).position.copy(origin).multiplyScalar(CHUNK_SIZE);
      mesh.updateMatrix();
      region.meshes.push(mesh);
      this.group.add(mesh);
    }
  }

  private createMesh({ material, renderOrder }: Pass, texture: DataTexture, first: number, count: number): Mesh {
    const mesh = Object.assign(new Mesh(QUADS, material), { renderOrder, matrixAutoUpdate: false });
    const { uniforms } = material;
    reserveQuads(count);
    // three.js cannot read packed quads, so its rays pass through. `world.raycast` finds blocks.
    mesh.raycast = () => {};
    mesh.onBeforeRender = () => {
      QUADS.setDrawRange(0, 6 * count);
      uniforms.quads.value = texture;
      uniforms.firstQuad.value = first;
      uniforms.skyShare.value = this.skyShare;
      material.uniformsNeedUpdate = true;
    };
    return mesh;
  }
}
