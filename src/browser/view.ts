import { MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import { distance, type ReadonlyVec3 } from "../math/vector.ts";
import type { Hit } from "../world/query-types.ts";
import { element } from "./element.ts";
import { Batches } from "./figures/batches.ts";
import { showDebris } from "./figures/debris.ts";
import { EntityView } from "./figures/entity-view.ts";
import type { Figures } from "./figures/figures.ts";
import { Particles } from "./figures/particles.ts";
import { Wardrobe } from "./figures/wardrobe.ts";
import { GroundView } from "./ground/ground-view.ts";
import type { Probe } from "./ground/light-probes.ts";
import { Highlight } from "./highlight.ts";
import { Sky } from "./sky/sky.ts";
import type { Stage } from "./stage.ts";
import { surroundingsOf } from "./surroundings.ts";
import { defaultViewSettings, type ViewSettings } from "./view-settings.ts";
import { VIEW_STYLE } from "./view-style.ts";

/** The corners of the near plane are this far from the eye, and so inside a player who is flush with a ceiling. */
const NEAR_CORNER_BLOCKS = 0.12;
const MAX_PIXEL_RATIO = 2;
/** Ground is sent by its distance from the middle of the player's chunk, so less than the view is sure to be there. */
const UNSURE_BLOCKS = 12;
/** With the ground drawn this far, there is enough to play in. */
const NEAR_GROUND_BLOCKS = 32;
/** The camera must be this far from the player's eye for their body to be drawn. */
const OUTSIDE_BLOCKS = 0.5;
/** A screen that is narrower than this for its height gets a taller field of view, or it would see only a slot. */
const LEAST_ASPECT = 0.7;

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
  readonly camera = new PerspectiveCamera();
  readonly figures: Figures;
  readonly particles: Particles;
  readonly settings: ViewSettings;
  private readonly stage: Stage;
  private readonly renderer: WebGLRenderer;
  private readonly tags = new CSS2DRenderer({ element: element("div", "tags") });
  private readonly faults = element("div", "asset-faults");
  private readonly sky = new Sky(this.scene);
  private readonly ground: GroundView;
  private readonly wardrobe: Wardrobe;
  private readonly batches = new Batches();
  private readonly entities: EntityView;
  private readonly highlight = new Highlight();
  private readonly cameraProbe: Probe;
  private readonly fixedViewBlocks: number | undefined;
  private size = "";

  /** With `fixedViewBlocks` the fog stays that far off, and does not close in to hide missing ground. */
  constructor(stage: Stage, renderer: WebGLRenderer, meshWorker: Worker, fixedViewBlocks?: number) {
    const report = (error: Error): void => {
      console.error(error);
      this.faults.append(element("p", "", error.message));
    };
    this.stage = stage;
    this.renderer = renderer;
    this.fixedViewBlocks = fixedViewBlocks;
    this.settings = defaultViewSettings(stage.game);
    this.element = element("div", "view", renderer.domElement, this.tags.domElement, this.faults);
    this.ground = new GroundView(stage, meshWorker, this.sky.uniforms, report);
    this.wardrobe = new Wardrobe(stage, this.sky.uniforms, report);
    this.entities = new EntityView(stage, this.ground, this.wardrobe, this.batches);
    this.figures = this.entities.figures;
    this.cameraProbe = this.ground.probes.add();
    this.particles = new Particles(this.cameraProbe.light);
    showDebris(stage, this.particles);
    const drawn = [this.ground.terrain, this.ground.hulls, this.entities, this.batches, this.highlight];
    this.scene.add(this.camera, ...drawn.map(({ group }) => group));
    document.head.append(element("style", "", VIEW_STYLE));
    this.resize();
  }

  /** How much of the ground near the player is drawn, from 0 to 1. */
  get loadedShare(): number {
    const eye = this.stage.world.entity(this.stage.id)?.eye;
    return eye ? this.ground.terrain.drawnShare(eye, NEAR_GROUND_BLOCKS) : 0;
  }

  draw(elapsedSeconds: number, shot: Shot, aimed: Hit | undefined): void {
    const { stage, scene, camera, ground, batches, cameraProbe, fixedViewBlocks } = this;
    const { fluidColor, isInDryHold } = surroundingsOf(stage, shot.camera);
    const viewBlocks = fixedViewBlocks ?? Math.min(this.settings.distance, stage.game.view.terrain - UNSURE_BLOCKS);
    const clearBlocks = fixedViewBlocks ?? Math.min(ground.terrain.drawnBlocks(shot.eye), viewBlocks);
    const skyLevel = cameraProbe.light.w;
    this.sky.update(
      { hour: stage.world.timeOfDay, eye: shot.camera, skyLevel, fluidColor, clearBlocks },
      elapsedSeconds,
    );
    this.resize();
    this.aim(shot);
    ground.update(shot.eye, isInDryHold);
    batches.group.position.copy(camera.position);
    this.entities.update(camera, distance(shot.eye, shot.camera) < OUTSIDE_BLOCKS, elapsedSeconds);
    this.particles.draw(stage.world.tables.grid, camera.position, this.wardrobe.cube, batches, elapsedSeconds);
    batches.finish();
    ground.hulls.placeProbe(cameraProbe, shot.camera, undefined);
    ground.probes.update(elapsedSeconds);
    this.highlight.show(stage, aimed);
    this.renderer.render(scene, camera);
    // The scene's matrices have just been worked out, and the tags' renderer would do it again.
    scene.matrixWorldAutoUpdate = false;
    this.tags.render(scene, camera);
    scene.matrixWorldAutoUpdate = true;
  }

  private aim(shot: Shot): void {
    const { camera } = this;
    const slope =
      Math.tan(MathUtils.degToRad(this.settings.fieldOfView) / 2) * Math.max(LEAST_ASPECT / camera.aspect, 1);
    camera.fov = MathUtils.radToDeg(2 * Math.atan(slope));
    camera.near = NEAR_CORNER_BLOCKS / Math.hypot(1, slope, slope * camera.aspect);
    camera.far = this.sky.visibleBlocks + 1;
    camera.updateProjectionMatrix();
    camera.position.set(...shot.camera);
    camera.rotation.set(shot.pitch, shot.yaw, 0, "YXZ");
    camera.updateMatrixWorld();
  }

  private resize(): void {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * this.settings.resolution;
    const size = `${innerWidth} ${innerHeight} ${ratio}`;
    if (size === this.size) return;
    this.size = size;
    this.renderer.setPixelRatio(ratio);
    this.renderer.setSize(innerWidth, innerHeight);
    this.tags.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
  }
}
