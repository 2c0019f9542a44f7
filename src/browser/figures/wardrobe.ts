import type { BufferGeometry, IUniform, Material } from "three";
import { readVoxParts } from "../../formats/vox-parts.ts";
import { LIMB_NAME, type Model } from "../../world/kind-model.ts";
import type { Kind } from "../../world/kinds.ts";
import { loadAsset } from "../assets.ts";
import type { Stage } from "../stage.ts";
import type { Shape } from "./batches.ts";
import { createVoxelMaterial } from "./figure-material.ts";
import type { Prop } from "./figures.ts";
import { blockGeometry, cubeGeometry, pictureGeometry } from "./prop-geometry.ts";
import type { PuppetMaker } from "./puppet.ts";
import { boxParts, personParts, STOCK_TINT } from "./stock-models.ts";
import { voxelPuppets } from "./voxel-puppet.ts";

export interface PropShape extends Shape {
  /** Whether it is a picture, with its handle at the lower left. */
  readonly isFlat: boolean;
}

/** The models and props of a game. Each is loaded once, and is undefined until then. */
export class Wardrobe {
  /** A unit cube that takes its tint. */
  readonly cube: PropShape;
  /** It is a block each way, and is stretched to fill a collider. */
  readonly box: PuppetMaker;
  private readonly stage: Stage;
  private readonly skyUniforms: Record<string, IUniform>;
  private readonly report: (error: Error) => void;
  private readonly material: Material;
  private readonly makers = new Map<Kind, PuppetMaker>();
  private readonly props = new Map<string, PropShape | undefined>();

  constructor(stage: Stage, skyUniforms: Record<string, IUniform>, report: (error: Error) => void) {
    this.stage = stage;
    this.skyUniforms = skyUniforms;
    this.report = report;
    this.material = createVoxelMaterial(skyUniforms);
    this.cube = { geometry: cubeGeometry(STOCK_TINT), material: this.material, isFlat: false };
    const stock = { turn: 0, tint: STOCK_TINT };
    this.box = voxelPuppets(boxParts(), { ...stock, height: 1 }, this.material);
    const loads = new Map<string, Promise<PuppetMaker | undefined>>();
    for (const kind of stage.game.kinds.all) {
      const { model, name, height } = kind;
      const plain = (): PuppetMaker =>
        name === "player" ? voxelPuppets(personParts(), { ...stock, height }, this.material) : this.box;
      const key = JSON.stringify(model);
      if (model === undefined) this.makers.set(kind, plain());
      else if (!loads.has(key))
        loads.set(
          key,
          this.load(model).catch((error) => void report(error)),
        );
      loads.get(key)?.then((maker) => this.makers.set(kind, maker ?? plain()));
    }
  }

  makerFor(kind: Kind): PuppetMaker | undefined {
    return this.makers.get(kind);
  }

  /** A prop with no picture and no block is the plain cube. */
  shapeOf({ picture, block }: Prop): PropShape | undefined {
    const key = picture ?? block;
    if (key === undefined) return this.cube;
    if (!this.props.has(key)) {
      const { palette } = this.stage.world.tables.grid;
      const entry = picture ? undefined : palette.entries[palette.idOf(key, "a prop's block")];
      const flat = picture ?? (entry?.type.look.draw === "cross" ? entry.type.look.textures[4] : undefined);
      const keep = (geometry: BufferGeometry): unknown =>
        this.props.set(key, { geometry, material: this.material, isFlat: flat !== undefined });
      this.props.set(key, undefined);
      (flat === undefined && entry ? blockGeometry(entry) : pictureGeometry(flat ?? key)).then(keep, (error) => {
        this.props.set(key, this.cube);
        this.report(error);
      });
    }
    return this.props.get(key);
  }

  private load(model: Model): Promise<PuppetMaker> {
    return loadAsset(model.file, async (file) => {
      if (!/\.vox$/i.test(model.file))
        return (await import("./gltf-puppet.ts")).gltfPuppets(file, model, this.skyUniforms);
      return voxelPuppets(readVoxParts(new Uint8Array(await file.arrayBuffer()), LIMB_NAME), model, this.material);
    });
  }
}
