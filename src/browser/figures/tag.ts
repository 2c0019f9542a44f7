import type { Object3D } from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import { distance, type ReadonlyVec3, type Vec3 } from "../../math/vector.ts";
import type { Scene } from "../../world/scene.ts";
import { element } from "../element.ts";

const TAG_BLOCKS = 40;
const LOOK_EVERY_SECONDS = 0.15;
const SPEECH = { leastSeconds: 3, secondsPerCharacter: 0.06, maxCharacters: 140 } as const;

/** Whether no opaque block lies between two points. Leaves, glass and plants hide nothing. */
export function isInSight(world: Scene, from: ReadonlyVec3, to: ReadonlyVec3): boolean {
  const blocks = distance(from, to);
  if (blocks === 0) return true;
  const direction = to.map((part, axis) => part - from[axis]) as Vec3;
  const hits = world.raycastAll({ from, direction, distance: blocks, mask: ["blocks"] });
  return !hits.some(({ block = "" }) => world.game.blocks.get(block)?.look.draw === "opaque");
}

/** The name and the speech bubble over a figure. */
export class Tag {
  private readonly name = element("div", "name-tag");
  private readonly bubble = element("div", "speech-bubble");
  private readonly object = new CSS2DObject(element("div", "tag"));
  private speechSeconds = 0;
  private lookSeconds = 0;

  constructor(root: Object3D) {
    this.object.center.set(0.5, 1);
    root.add(this.object);
  }

  say(text: string): void {
    const characters = [...text];
    const shown = characters.slice(0, SPEECH.maxCharacters);
    this.bubble.textContent = shown.join("") + (shown.length < characters.length ? "…" : "");
    this.speechSeconds = SPEECH.leastSeconds + SPEECH.secondsPerCharacter * shown.length;
    this.object.element.prepend(this.bubble);
  }

  /** `head` is in the world, and `heightBlocks` above the figure's feet. */
  update(
    name: string,
    heightBlocks: number,
    head: ReadonlyVec3,
    world: Scene,
    camera: ReadonlyVec3,
    elapsedSeconds: number,
  ): void {
    const { object } = this;
    if (name !== this.name.textContent) {
      this.name.textContent = name;
      if (name) object.element.append(this.name);
      else this.name.remove();
    }
    if (this.speechSeconds <= 0) this.bubble.remove();
    this.speechSeconds -= elapsedSeconds;
    this.lookSeconds -= elapsedSeconds;
    object.position.y = heightBlocks + 0.12;
    if (this.lookSeconds > 0) return;
    this.lookSeconds = LOOK_EVERY_SECONDS;
    const blocks = distance(camera, head);
    object.visible = blocks < TAG_BLOCKS && isInSight(world, camera, head);
    if (object.visible) object.element.style.fontSize = `${Math.round(Math.max(10, 15 - blocks / 4))}px`;
  }

  /** A tag takes its element off the page only when it is itself removed, and not with its parent. */
  remove(): void {
    this.object.removeFromParent();
  }
}
