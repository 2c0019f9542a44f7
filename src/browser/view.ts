import { type Material, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import type { Client } from "../client/client.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import type { Hit } from "../world/query-types.ts";
import { ChunkMeshes } from "./chunk-meshes.ts";
import { element } from "./element.ts";
import { EntityView } from "./entity-view.ts";
import { createFluidMaterial } from "./fluid-material.ts";
import { Highlight } from "./highlight.ts";
import { HullView } from "./hull-view.ts";
import { MeshDispatcher } from "./mesh-dispatcher.ts";
import { Sky } from "./sky.ts";
import { surroundingsOf } from "./surroundings.ts";
import { createTerrainMaterial } from "./terrain-material.ts";
import { TerrainView } from "./terrain-view.ts";
import { Viewpoint } from "./viewpoint.ts";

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

/** The picture of a client's world. The scene is in world coordinates. */
export class View {
  readonly element: HTMLElement;
  readonly scene = new Scene();
  readonly camera: PerspectiveCamera;
  private readonly client: Client;
  private readonly renderer: WebGLRenderer;
  private readonly tags = new CSS2DRenderer({ element: element("div", "tags") });
  private readonly sky: Sky;
  private readonly terrain: TerrainView;
  private readonly entities: EntityView;
  private readonly highlight = new Highlight();
  private readonly hulls: HullView;
  private readonly terrainFluid: Material;
  private readonly dispatcher: MeshDispatcher;
  private readonly viewpoint: Viewpoint;

  constructor(client: Client, renderer: WebGLRenderer, meshWorker: Worker) {
    const viewBlocks = client.game.view.terrain;
    this.client = client;
    this.renderer = renderer;
    this.element = element("div", "view", renderer.domElement, this.tags.domElement);
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, NEAR_BLOCKS, viewBlocks + CHUNK_SIZE);
    this.sky = new Sky(this.scene, viewBlocks);
    this.viewpoint = new Viewpoint(client);
    this.dispatcher = new MeshDispatcher(meshWorker);
    const opaque = createTerrainMaterial(this.sky);
    this.terrainFluid = createFluidMaterial(this.sky);
    this.terrain = new TerrainView(client, new ChunkMeshes(opaque, this.terrainFluid), this.dispatcher);
    this.hulls = new HullView(client, opaque, createFluidMaterial(this.sky), this.dispatcher);
    this.entities = new EntityView(client);
    this.scene.add(this.camera, this.terrain.group, this.hulls.group, this.entities.group, this.highlight.group);
    addEventListener("resize", () => this.resize());
    this.resize();
  }

  draw(elapsedSeconds: number, aimed: Hit | undefined): void {
    const { client, scene, camera, viewpoint } = this;
    const { yaw, pitch } = client.pose();
    viewpoint.update(elapsedSeconds);
    camera.position.set(...viewpoint.camera);
    camera.rotation.set(pitch, yaw, 0, "YXZ");
    const { fluidColor, isInDryHold } = surroundingsOf(client, viewpoint.camera);
    this.terrainFluid.visible = !isInDryHold;
    this.sky.update(this.terrain.update(viewpoint.eye), fluidColor, elapsedSeconds);
    this.hulls.update(viewpoint.camera);
    this.dispatcher.dispatch();
    this.entities.update(viewpoint.camera);
    this.highlight.show(client, aimed);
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
