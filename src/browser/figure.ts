import { BoxGeometry, Color, Group, Mesh, MeshLambertMaterial, type Object3D } from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import type { ReadonlyVec3 } from "../math/vector.ts";
import type { Entity } from "../world/entity.ts";
import { element } from "./element.ts";

/** What is drawn for one entity. It shares its geometry and materials, so it has nothing to free. */
export interface Figure {
  readonly root: Object3D;
  /** Undefined gives it its own colour back. */
  tint(color: string | undefined): void;
  /**
   * Poses all but the place and rotation of its root. `movedBlocks` is over its ground since the last call. The
   * distance is between its eye and the viewer's: players can overlap, and a head would fill the picture.
   */
  update(pitch: number, movedBlocks: number, eyeDistanceBlocks: number): void;
}

const UNIT_BOX = new BoxGeometry();
const DARK = "#23262e";
const SKIN = "#e9bd96";
const SHIRT_HUES = 12;
/** The size that a person is modelled at, and scaled from. */
const PERSON_WIDTH_BLOCKS = 0.6;
const PERSON_HEIGHT_BLOCKS = 1.8;
const STRIDE_RADIANS_PER_BLOCK = 2.4;
const MAX_SWING_RADIANS = 0.7;
const NAME_TAG_BLOCKS = 48;

const materials = new Map<string, MeshLambertMaterial>();

function materialFor(color: string): MeshLambertMaterial {
  if (!materials.has(color)) materials.set(color, new MeshLambertMaterial({ color }));
  return materials.get(color) as MeshLambertMaterial;
}

function tinting(meshes: readonly Mesh[], usual: string): Figure["tint"] {
  return (color = usual) => {
    for (const mesh of meshes) mesh.material = materialFor(color);
  };
}

function block(color: string, size: ReadonlyVec3, centre: ReadonlyVec3): Mesh {
  const mesh = new Mesh(UNIT_BOX, materialFor(color));
  mesh.scale.set(...size);
  mesh.position.set(...centre);
  return mesh;
}

function joint(at: ReadonlyVec3, ...parts: Object3D[]): Group {
  const group = new Group().add(...parts);
  group.position.set(...at);
  return group;
}

/** A game's own model, which the game poses. */
export function modelFigure(model: Object3D): Figure {
  return { root: new Group().add(model), tint() {}, update() {} };
}

/** A box that fills the collider, with eyes on the side that it faces. */
export function boxFigure(entity: Entity, color = "#b0b4bc"): Figure {
  const eyes = [-0.2, 0.2].map((x) => block(DARK, [0.12, 0.1, 0.02], [x, 0.72, -0.5]));
  const body = block(color, [1, 1, 1], [0, 0.5, 0]);
  const root = new Group().add(body, ...eyes);
  return {
    root,
    tint: tinting([body], color),
    update() {
      const [width, height] = entity.size;
      root.scale.set(width, height, width);
    },
  };
}

/** Without a name it has no tag. */
export function personFigure(entity: Entity, name: string | undefined, shirt = shirtFor(entity.id)): Figure {
  const head = joint(
    [0, 1.4, 0],
    block(SKIN, [0.38, 0.36, 0.38], [0, 0.18, 0]),
    block("#54381f", [0.41, 0.1, 0.41], [0, 0.35, 0]),
    block("#54381f", [0.41, 0.22, 0.14], [0, 0.19, 0.135]),
    ...[-0.09, 0.09].map((x) => block(DARK, [0.06, 0.07, 0.02], [x, 0.2, -0.19])),
  );
  const legs = [-0.11, 0.11].map((x) => joint([x, 0.72, 0], block("#39466b", [0.2, 0.72, 0.22], [0, -0.36, 0])));
  const torso = block(shirt, [0.44, 0.68, 0.25], [0, 1.06, 0]);
  const sleeves = [0, 1].map(() => block(shirt, [0.15, 0.4, 0.19], [0, -0.13, 0]));
  const arms = [0.3, -0.3].map((x, side) =>
    joint([x, 1.32, 0], sleeves[side], block(SKIN, [0.13, 0.26, 0.16], [0, -0.46, 0])),
  );
  const tag = new CSS2DObject(element("div", "name-tag", name ?? ""));
  tag.position.y = PERSON_HEIGHT_BLOCKS + 0.1;
  tag.center.set(0.5, 1);
  const root = new Group().add(torso, head, ...legs, ...arms);
  if (name !== undefined) root.add(tag);
  // A tag takes its element off the page only when it is itself removed, and not with its parent.
  root.addEventListener("removed", () => tag.removeFromParent());
  let strideRadians = 0;
  let swingRadians = 0;
  return {
    root,
    tint: tinting([torso, ...sleeves], shirt),
    update(pitch, movedBlocks, eyeDistanceBlocks) {
      const [width, height] = entity.size;
      strideRadians += movedBlocks * STRIDE_RADIANS_PER_BLOCK;
      swingRadians += 0.25 * ((movedBlocks > 0.002 ? MAX_SWING_RADIANS : 0) - swingRadians);
      for (const [index, limb] of [...legs, ...arms].entries()) {
        limb.rotation.x = (index % 2 === 0 ? 1 : -1) * swingRadians * Math.sin(strideRadians);
      }
      head.rotation.x = 0.7 * pitch;
      root.scale.set(width / PERSON_WIDTH_BLOCKS, height / PERSON_HEIGHT_BLOCKS, width / PERSON_WIDTH_BLOCKS);
      root.visible = eyeDistanceBlocks > width;
      tag.visible = eyeDistanceBlocks < NAME_TAG_BLOCKS;
    },
  };
}

/** Players who join one after another get hues that are far apart. */
function shirtFor(id: number): string {
  return `#${new Color().setHSL(((id * 5) % SHIRT_HUES) / SHIRT_HUES, 0.75, 0.3).getHexString()}`;
}
