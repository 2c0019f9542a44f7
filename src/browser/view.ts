import { type Material, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import type { Hit } from "../world/query-types.ts";
import { ChunkMeshes } from "./chunk-meshes.ts";
import type { Figures } from "./context.ts";
import { element } from "./element.ts";
import { EntityView } from "./entity-view.ts";
import { createFluidMaterial } from "./fluid-material.ts";
import { Highlight } from "./highlight.ts";
import { HullView } from "./hull-view.ts";
import { MeshDispatcher } from "./mesh-dispatcher.ts";
import { Sky } from "./sky.ts";
import type { Stage } from "./stage.ts";
import { surroundingsOf } from "./surroundings.ts";
import { createTerrainMaterial } from "./terrain-material.ts";
import { TerrainView } from "./terrain-view.ts";
import { defaultViewSettings, type ViewSettings } from "./view-settings.ts";

const FIELD_OF_VIEW_DEGREES = 70;
/** Near enough that the corners of the picture stay inside a player who is flush with a wall or a ceiling. */
const NEAR_BLOCKS = 0.08;
const MAX_PIXEL_RATIO = 2;

/** Throws an error for the player to read where there is no WebGL. */
export function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias: true });
  } catch (cause) {
    const advice = "Turn on graphics acceleration in its settings, or try another browser.";
    throw new Error(`This game needs WebGL 2, which this browser does not offer. ${advice}`, { cause });
  }
}

/** Where a picture is seen from. The ground is meshed outwards from `eye`. */
export interface Shot {
  readonly eye: ReadonlyVec3;
  readonly camera: ReadonlyVec3;
  readonly yaw: number;
  readonly pitch: number;
}

/** The picture of a stage's world. The scene is in world coordinates. */
export class View {
  readonly element: HTMLElement;
  readonly scene = new Scene();
  readonly camera: PerspectiveCamera;
  readonly figures: Figures = {};
  readonly settings: ViewSettings;
  private readonly stage: Stage;
  private readonly renderer: WebGLRenderer;
  private readonly tags = new CSS2DRenderer({ element: element("div", "tags") });
  private readonly sky: Sky;
  private readonly terrain: TerrainView;
  private readonly entities: EntityView;
  private readonly highlight = new Highlight();
  private readonly hulls: HullView;
  private readonly terrainFluid: Material;
  private readonly dispatcher: MeshDispatcher;
  private readonly fixedViewBlocks: number | undefined;

  /** With `fixedViewBlocks` the fog stays that far off, and does not close in to hide missing ground. */
  constructor(stage: Stage, renderer: WebGLRenderer, meshWorker: Worker, fixedViewBlocks?: number) {
    const viewBlocks = fixedViewBlocks ?? stage.game.view.terrain;
    this.stage = stage;
    this.settings = defaultViewSettings(stage.game);
    this.renderer = renderer;
    this.element = element("div", "view", renderer.domElement, this.tags.domElement);
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, NEAR_BLOCKS, viewBlocks + CHUNK_SIZE);
    this.sky = new Sky(this.scene, viewBlocks);
    this.fixedViewBlocks = fixedViewBlocks;
    this.dispatcher = new MeshDispatcher(meshWorker);
    const opaque = createTerrainMaterial(this.sky);
    this.terrainFluid = createFluidMaterial(this.sky);
    this.terrain = new TerrainView(stage, new ChunkMeshes(opaque, this.terrainFluid), this.dispatcher);
    this.hulls = new HullView(stage, opaque, createFluidMaterial(this.sky), this.dispatcher);
    this.entities = new EntityView(stage, this.figures);
    this.scene.add(this.camera, this.terrain.group, this.hulls.group, this.entities.group, this.highlight.group);
    addEventListener("resize", () => this.resize());
    this.resize();
  }

  draw(elapsedSeconds: number, shot: Shot, aimed: Hit | undefined): void {
    const { stage, scene, camera } = this;
    camera.position.set(...shot.camera);
    camera.rotation.set(shot.pitch, shot.yaw, 0, "YXZ");
    const { fluidColor, isInDryHold } = surroundingsOf(stage, shot.camera);
    this.terrainFluid.visible = !isInDryHold;
    this.terrain.update(shot.eye);
    this.sky.update(this.fixedViewBlocks ?? this.terrain.drawnBlocks(), fluidColor, elapsedSeconds);
    this.hulls.update(shot.camera);
    this.dispatcher.dispatch();
    this.entities.update(shot.camera);
    this.highlight.show(stage, aimed);
    this.renderer.render(scene, camera);
    this.tags.render(scene, camera);
  }

  private resize(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.renderer.setSize(innerWidth, innerHeight);
    this.tags.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
