import { BufferAttribute, BufferGeometry, Group, type Material, Mesh, Sphere, Vector3 } from "three";
import { CellMap, type Located } from "../math/cell-map.ts";
import type { Vertices } from "../mesh/vertices.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import type { MeshSink } from "./mesh-queue.ts";

/** With a block to spare, for those that are taller than their cells. */
const CHUNK_BOUNDS = new Sphere(new Vector3().setScalar(CHUNK_SIZE / 2), (Math.sqrt(3) * CHUNK_SIZE) / 2 + 1);

/** The meshes of one grid. `group` is the grid's frame. */
export class ChunkMeshes implements MeshSink {
  readonly group = new Group();
  private readonly materials: [opaque: Material, fluid: Material];
  private readonly meshes = new CellMap<Located & { mesh: Mesh }>();

  constructor(opaque: Material, fluid: Material) {
    this.materials = [opaque, fluid];
  }

  /** Frees every mesh's buffers. */
  clear(): void {
    for (const place of [...this.meshes.items]) this.set(place, undefined);
  }

  set(place: Located, vertices: Vertices | undefined): void {
    this.meshes.at(place)?.mesh.removeFromParent().geometry.dispose();
    this.meshes.delete(place);
    if (vertices === undefined || vertices.indices.length === 0) return;
    const geometry = new BufferGeometry()
      .setAttribute("vertex", new BufferAttribute(vertices.positions, 4))
      .setAttribute("surface", new BufferAttribute(vertices.colors, 4, true))
      .setIndex(new BufferAttribute(vertices.indices, 1));
    geometry.boundingSphere = CHUNK_BOUNDS;
    const { opaqueIndexCount, indices } = vertices;
    if (opaqueIndexCount > 0) geometry.addGroup(0, opaqueIndexCount, 0);
    if (opaqueIndexCount < indices.length) geometry.addGroup(opaqueIndexCount, indices.length - opaqueIndexCount, 1);
    const { x, y, z } = place;
    const mesh = new Mesh(geometry, this.materials);
    mesh.position.set(x, y, z).multiplyScalar(CHUNK_SIZE);
    // three.js cannot read packed vertices, so its rays pass through. `world.raycast` finds blocks.
    mesh.raycast = () => {};
    mesh.matrixAutoUpdate = false;
    mesh.updateMatrix();
    this.group.add(mesh);
    this.meshes.add({ x, y, z, mesh });
  }
}
