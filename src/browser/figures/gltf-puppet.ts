import {
  type AnimationAction,
  type AnimationClip,
  AnimationMixer,
  Box3,
  DetachedBindMode,
  Group,
  type IUniform,
  LoadingManager,
  LoopOnce,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  Sphere,
  Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { describeUnknown } from "../../schema/checks.ts";
import { ANIMATIONS, type Animation, type Model } from "../../world/kind-model.ts";
import { assetUrl } from "../assets.ts";
import type { Shape } from "./batches.ts";
import { createModelMaterial } from "./figure-material.ts";
import { type Motion, moveBody, type Puppet, type PuppetMaker } from "./puppet.ts";

/** A walk clip plays at its own pace at this speed. */
const WALK_HEIGHTS_PER_SECOND = 1.6;
const FADE_SECONDS = 0.12;
const HAND_NAME = /right.?hand|hand.?r(ight)?$/i;

type Clips = Partial<Record<Animation, AnimationClip>>;
type Uniforms = Record<string, IUniform>;

const [body, piece, hand] = [new Matrix4(), new Matrix4(), new Matrix4()];
const size = new Vector3();

export async function gltfPuppets(file: Blob, model: Model, skyUniforms: Uniforms): Promise<PuppetMaker> {
  const missing: string[] = [];
  const loader = new GLTFLoader(new LoadingManager(undefined, undefined, (url) => missing.push(url)));
  const { scene, animations } = await loader.parseAsync(
    await file.arrayBuffer(),
    assetUrl(model.file).replace(/[^/]*$/, ""),
  );
  if (missing.length > 0) throw new Error(`it needs ${missing[0]}, which is missing or broken`);
  const fitted = new Group().add(scene).rotateY(Math.PI + model.turn);
  fitted.updateMatrixWorld();
  const bounds = new Box3().setFromObject(fitted, true);
  if (!(bounds.max.y > bounds.min.y)) throw new Error("it has nothing to draw");
  const scale = model.height / (bounds.max.y - bounds.min.y);
  fitted.scale.setScalar(scale);
  fitted.position.y = -scale * bounds.min.y;
  bounds.applyMatrix4(new Matrix4().makeScale(scale, scale, scale).setPosition(fitted.position));
  const clips = findClips(animations, model);
  const shapes = meshesOf(fitted).map(({ geometry, material }): Shape => {
    if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
    return { geometry, material: createModelMaterial(skyUniforms, material as MeshStandardMaterial) };
  });
  return { heightBlocks: model.height, make: () => makePuppet(clone(fitted), shapes, clips, bounds, skyUniforms) };
}

function findClips(all: readonly AnimationClip[], { animations }: Model): Clips {
  const clips: Clips = {};
  for (const animation of ANIMATIONS) {
    const wanted = animations[animation];
    const clip = all.find(({ name }) => (wanted ? name === wanted : name.toLowerCase().includes(animation)));
    if (clip) clips[animation] = clip;
    else if (wanted)
      throw new Error(
        `it has ${describeUnknown(
          "clip",
          wanted,
          all.map(({ name }) => name),
        )}`,
      );
  }
  return clips;
}

function meshesOf(root: Object3D): Mesh[] {
  return root.getObjectsByProperty("isMesh", true).filter((node) => node instanceof Mesh);
}

/** The nodes are posed outside the scene, at the origin, because bones reach the GPU as floats in their world's frame. */
function makePuppet(
  root: Object3D,
  shapes: readonly Shape[],
  clips: Clips,
  bounds: Box3,
  skyUniforms: Uniforms,
): Puppet {
  const play = player(new AnimationMixer(root), clips, bounds.max.y);
  const meshes = meshesOf(root);
  const handNode = root.getObjectsByProperty("isObject3D", true).find(({ name }) => HAND_NAME.test(name));
  const skins = meshes.flatMap((mesh) => {
    if (!(mesh instanceof SkinnedMesh)) return [];
    const skin = new SkinnedMesh(mesh.geometry, createModelMaterial(skyUniforms, mesh.material));
    Object.assign(skin, { bindMode: DetachedBindMode, frustumCulled: false, skeleton: mesh.skeleton });
    skin.boundingSphere = bounds.getBoundingSphere(new Sphere());
    return [skin];
  });
  const moved = Object.assign(new Group(), { matrixAutoUpdate: false });
  for (const skin of skins) moved.add(skin);
  return {
    object: new Group().add(moved),
    draw(motion, placement, coat, batches) {
      play(motion);
      root.updateMatrixWorld();
      body.multiplyMatrices(placement, moveBody(moved.matrix.identity(), motion, bounds, clips));
      for (const [index, mesh] of meshes.entries())
        if (!(mesh instanceof SkinnedMesh))
          batches.add(shapes[index], piece.multiplyMatrices(body, mesh.matrixWorld), coat);
      for (const { material } of skins) {
        material.uniforms.light.value = coat.light;
        material.uniforms.strength.value = coat.strength;
      }
      if (handNode === undefined) return undefined;
      hand.multiplyMatrices(body, handNode.matrixWorld);
      return hand.scale(size.setScalar(1 / hand.getMaxScaleOnAxis()));
    },
    dispose() {
      for (const { material, skeleton } of skins) {
        material.dispose();
        skeleton.dispose();
      }
    },
  };
}

/** Gives the function that fades to the clip that fits a motion, and moves on to that motion's time. */
function player(mixer: AnimationMixer, clips: Clips, heightBlocks: number): (motion: Motion) => void {
  let playing: AnimationAction | undefined;
  let before: Motion | undefined;
  return (motion) => {
    const isAttacking = motion.sinceAttackSeconds < (clips.attack?.duration ?? 0);
    const alive = isAttacking ? "attack" : motion.pace > 0.2 && clips.walk ? "walk" : "idle";
    const name = motion.sinceDeathSeconds === undefined ? alive : "death";
    const action = clips[name] && mixer.clipAction(clips[name]);
    if (action !== playing || (isAttacking && motion.sinceAttackSeconds < (before?.sinceAttackSeconds ?? 0))) {
      playing?.fadeOut(FADE_SECONDS);
      playing = action?.reset().fadeIn(FADE_SECONDS).play();
      if (action && (name === "attack" || name === "death")) action.setLoop(LoopOnce, 1).clampWhenFinished = true;
    }
    if (action && name === "walk")
      action.timeScale = Math.min(Math.max(motion.blocksPerSecond / heightBlocks / WALK_HEIGHTS_PER_SECOND, 0.5), 2);
    mixer.update(motion.seconds - (before ?? motion).seconds);
    before = { ...motion };
  };
}
