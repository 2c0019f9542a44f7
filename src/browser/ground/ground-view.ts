import type { IUniform, ShaderMaterial } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import { FORM } from "../../mesh/look.ts";
import type { Grid } from "../../voxel/grid.ts";
import type { Stage } from "../stage.ts";
import { createBlockMaterials } from "./block-materials.ts";
import { createTextureArray, loadBlockTextures } from "./block-textures.ts";
import { ChunkMeshes } from "./chunk-meshes.ts";
import { GridView } from "./grid-view.ts";
import { HullView } from "./hull-view.ts";
import { LightProbes } from "./light-probes.ts";
import { LookTable } from "./look-table.ts";
import { MeshLink } from "./mesh-link.ts";

/** By pass. Glass comes after the sea, which is mostly seen through it. A hold's lid comes between the two fluids. */
const RENDER_ORDERS = { terrain: [0, 0, -1, -2], hull: [0, 0, -1, -4] } as const;

/** Draws a stage's blocks: its terrain and its hulls. */
export class GroundView {
  readonly terrain: GridView;
  readonly hulls: HullView;
  readonly probes: LightProbes;
  private readonly looks = new LookTable();
  private readonly terrainFluid: ShaderMaterial;

  constructor(stage: Stage, worker: Worker, skyUniforms: Record<string, IUniform>, report: (error: Error) => void) {
    const link = new MeshLink(worker);
    const textures = { value: createTextureArray() };
    const shared = { ...skyUniforms, looks: this.looks.uniform, textures };
    const materials = { terrain: createBlockMaterials(shared), hull: createBlockMaterials(shared) };
    const viewOf = (grid: Grid, kind: "terrain" | "hull"): GridView => {
      const passes = materials[kind].map((material, pass) => ({ material, renderOrder: RENDER_ORDERS[kind][pass] }));
      return new GridView(grid, stage.game.view.terrain, new ChunkMeshes(passes), this.looks, link);
    };
    this.terrainFluid = materials.terrain[FORM.fluid];
    this.terrain = viewOf(stage.world.tables.grid, "terrain");
    this.terrain.group.name = "terrain";
    this.probes = new LightProbes(link, this.terrain.id);
    this.hulls = new HullView(stage, this.probes, (grid) => viewOf(grid, "hull"));
    stage.on("blocks", (cells) => {
      if (cells.hull) return;
      const eye = stage.world.entity(stage.id)?.eye;
      if (eye) this.terrain.follow(eye);
      this.terrain.grid = stage.world.tables.grid;
      this.terrain.changed(cells);
    });
    loadBlockTextures(stage.game, report).then(({ texture, layers }) => {
      textures.value.dispose();
      textures.value = texture;
      this.looks.setLayers(layers);
    }, report);
  }

  /** The terrain's fluids cannot be seen from a dry hold. */
  update(eye: ReadonlyVec3, isInDryHold: boolean): void {
    this.terrainFluid.visible = !isInDryHold;
    this.looks.upload();
    this.terrain.follow(eye);
    this.terrain.meshes.upload();
    this.hulls.update(eye);
  }
}
