import { type Box3, Matrix4, type Object3D } from "three";
import type { Animation } from "../../world/kind-model.ts";
import type { Batches, Coat } from "./batches.ts";

export const ATTACK_SECONDS = 0.32;
const FALL_SECONDS = 0.45;

/** What an entity is doing, as far as can be seen. */
export interface Motion {
  seconds: number;
  /** It grows with the ground that is covered. */
  strideRadians: number;
  /** From 0 at rest to 1 at a walk. */
  pace: number;
  blocksPerSecond: number;
  pitch: number;
  sinceAttackSeconds: number;
  /** Undefined while it lives. */
  sinceDeathSeconds: number | undefined;
  isHolding: boolean;
}

/** One entity's copy of a model. It has its feet at its origin, faces -z, and is measured in blocks. */
export interface Puppet {
  /** What cannot be drawn in a batch. It is a child of the figure's root. */
  readonly object?: Object3D;
  /** Poses and draws it. Returns the placement of its hand, if it has one, which is valid until the next call. */
  draw(motion: Motion, placement: Matrix4, coat: Coat, batches: Batches): Matrix4 | undefined;
  dispose?(): void;
}

export interface PuppetMaker {
  readonly heightBlocks: number;
  make(): Puppet;
}

/** From 0 up to 1 and back, quickly at first, over an attack. */
export function strike({ sinceAttackSeconds }: Pick<Motion, "sinceAttackSeconds">): number {
  return Math.sin(Math.PI * Math.sqrt(Math.min(sinceAttackSeconds / ATTACK_SECONDS, 1)));
}

const step = new Matrix4();

/** Moves a whole body, for each animation that it has no clip for. One that stands tall falls on its back. */
export function moveBody(
  placement: Matrix4,
  motion: Motion,
  { min, max }: Box3,
  clips: Partial<Record<Animation, unknown>>,
): Matrix4 {
  const [height, depth] = [max.y, max.z - min.z];
  if (motion.sinceDeathSeconds !== undefined) {
    if (clips.death) return placement;
    const fallen = Math.min(motion.sinceDeathSeconds / FALL_SECONDS, 1) ** 2;
    const radians = (fallen * Math.PI) / 2;
    return height > 1.5 * depth
      ? placement.multiply(
          step.makeRotationX(radians).setPosition(0, fallen * Math.min(max.z, 0.1 * height), (-fallen * height) / 2),
        )
      : placement.multiply(step.makeRotationZ(radians).setPosition((fallen * height) / 2, -fallen * min.x, 0));
  }
  const lunge = clips.attack ? 0 : strike(motion);
  const bob = clips.walk ? 0 : 0.025 * height * motion.pace * Math.abs(Math.cos(motion.strideRadians));
  placement.multiply(step.makeRotationX(-0.14 * lunge).setPosition(0, bob, -0.12 * lunge));
  return clips.idle ? placement : placement.multiply(step.makeScale(1, 1 + 0.008 * Math.sin(2 * motion.seconds), 1));
}
