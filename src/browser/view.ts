import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import type { Client } from "../client/client.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { CHUNK_SIZE } from "../voxel/chunk.ts";
import { EYE_SHARE } from "../world/entity.ts";
import { element } from "./element.ts";
import { EntityView } from "./entity-view.ts";
import { Highlight } from "./highlight.ts";
import { Sky } from "./sky.ts";
import { createTerrainMaterial } from "./terrain-material.ts";
import { TerrainView } from "./terrain-view.ts";

const FIELD_OF_VIEW_DEGREES = 70;
/** Near enough that the corners of the picture stay inside a player who is flush with a wall or a ceiling. */
const NEAR_BLOCKS = 0.08;
const MAX_PIXEL_RATIO = 2;
const CROUCH_EASE_SECONDS = 0.06;

/** Throws an error for the player to read where there is no WebGL. */
export function createRenderer(): WebGLRenderer {
  try {
    return new WebGLRenderer({ antialias: true });
  } catch (cause) {
    const advice = "Turn on graphics acceleration in its settings, or try another browser.";
    throw new Error(`This game needs WebGL 2, which this browser does not offer. ${advice}`, { cause });
  }
}

/** The picture of a client's world, from its player's eye. The scene is in world coordinates. */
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
  private eyeHeightBlocks: number | undefined;

  constructor(client: Client, renderer: WebGLRenderer, meshWorker: Worker) {
    const viewBlocks = client.game.view.terrain;
    this.client = client;
    this.renderer = renderer;
    this.element = element("div", "view", renderer.domElement, this.tags.domElement);
    this.camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, NEAR_BLOCKS, viewBlocks + CHUNK_SIZE);
    this.sky = new Sky(this.scene, viewBlocks);
    this.terrain = new TerrainView(client, createTerrainMaterial(this.sky), meshWorker);
    this.entities = new EntityView(client);
    this.scene.add(this.camera, this.terrain.group, this.entities.group, this.highlight.group);
    addEventListener("resize", () => this.resize());
    this.resize();
  }

  draw(elapsedSeconds: number, aimedCell: ReadonlyVec3 | undefined): void {
    const { client, scene, camera } = this;
    const { position: eye, yaw, pitch } = client.pose();
    eye[1] += this.easeEyeHeight(elapsedSeconds);
    camera.position.set(...eye);
    camera.rotation.set(pitch, yaw, 0, "YXZ");
    this.sky.update(this.terrain.update(eye), elapsedSeconds);
    this.entities.update(eye);
    this.highlight.show(client.world.tables.grid, aimedCell);
    this.renderer.render(scene, camera);
    this.tags.render(scene, camera);
  }

  private easeEyeHeight(elapsedSeconds: number): number {
    const wanted = EYE_SHARE * this.client.player.size[1];
    const lag = (this.eyeHeightBlocks ?? wanted) - wanted;
    this.eyeHeightBlocks = wanted + lag * Math.exp(-elapsedSeconds / CROUCH_EASE_SECONDS);
    return this.eyeHeightBlocks;
  }

  private resize(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.renderer.setSize(innerWidth, innerHeight);
    this.tags.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
