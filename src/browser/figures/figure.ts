import { Color, Group, type Object3D } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import type { Entity } from "../../world/entity.ts";
import type { Hull } from "../../world/hull.ts";
import { drawnPlacement } from "../drawn-placement.ts";
import type { Probe } from "../ground/light-probes.ts";
import { rawColor } from "../sky/daylight.ts";
import type { Stage } from "../stage.ts";
import type { Coat } from "./batches.ts";
import type { Motion, Puppet, PuppetMaker } from "./puppet.ts";
import { Tag } from "./tag.ts";

const SHIRT_HUES = 12;
const PAIN_SECONDS = 0.3;
const PACE_EASE_SECONDS = 0.1;
const WALK_BLOCKS_PER_SECOND = 2.5;
const MAX_STRIDE_RADIANS_PER_SECOND = 16;
/** For a body one block tall. */
const STRIDE_RADIANS_PER_BLOCK = 4;

/** What is remembered of one entity from picture to picture. */
export class Figure {
  /** At its feet, upright on its deck. */
  readonly root = new Group();
  readonly probe: Probe;
  readonly coat: Coat;
  readonly motion: Motion;
  /** A game's own model, which the game poses. */
  readonly custom: Object3D | undefined;
  /** Where it was last drawn in its frame, so that a rider who is only carried does not seem to walk. */
  local: ReadonlyVec3 = [0, 0, 0];
  puppet: Puppet | undefined;
  tag: Tag | undefined;
  private readonly entity: Entity;
  private maker: PuppetMaker | undefined;
  private deck: Hull | undefined | null = null;
  private color: string | undefined;

  constructor(entity: Entity, probe: Probe, custom: Object3D | undefined) {
    this.entity = entity;
    this.probe = probe;
    this.custom = custom;
    this.coat = { light: probe.light, tint: undefined, strength: 0 };
    this.motion = {
      // Each breathes in its own time.
      ...{ seconds: entity.id % 97, strideRadians: 0, pace: 0, blocksPerSecond: 0, pitch: 0 },
      ...{ sinceAttackSeconds: Infinity, sinceDeathSeconds: undefined, isHolding: false },
    };
    if (custom) this.root.add(custom);
  }

  /** Moves it to where its entity is drawn, and lets time pass. */
  follow(stage: Stage, isDead: boolean, elapsedSeconds: number): void {
    const { entity, root, motion, coat } = this;
    const { position, yaw, pitch } = stage.pose(entity);
    const deck = drawnPlacement(stage, entity.hull);
    const local = deck.localPoint(position);
    const movedBlocks = this.deck === entity.hull ? Math.hypot(local[0] - this.local[0], local[2] - this.local[2]) : 0;
    this.local = local;
    this.deck = entity.hull;
    root.position.fromArray(position);
    root.quaternion.fromArray(deck.rotation);
    root.rotateY(yaw - deck.yaw);
    if (elapsedSeconds <= 0) return;
    const speed = Math.min(movedBlocks / elapsedSeconds, 20);
    motion.blocksPerSecond += (speed - motion.blocksPerSecond) * (1 - Math.exp(-elapsedSeconds / PACE_EASE_SECONDS));
    motion.pace = Math.min(motion.blocksPerSecond / WALK_BLOCKS_PER_SECOND, 1);
    motion.strideRadians +=
      elapsedSeconds * Math.min((speed * STRIDE_RADIANS_PER_BLOCK) / entity.size[1], MAX_STRIDE_RADIANS_PER_SECOND);
    motion.seconds += elapsedSeconds;
    motion.pitch = pitch;
    motion.sinceAttackSeconds += elapsedSeconds;
    motion.sinceDeathSeconds = isDead ? (motion.sinceDeathSeconds ?? 0) + elapsedSeconds : undefined;
    coat.strength = Math.max(coat.strength - elapsedSeconds / PAIN_SECONDS, 0);
  }

  dress(maker: PuppetMaker | undefined, color: string | undefined): void {
    if (color !== this.color) this.coat.tint = color === undefined ? undefined : rawColor(color);
    this.color = color;
    if (maker === this.maker) return;
    this.puppet?.object?.removeFromParent();
    this.puppet?.dispose?.();
    this.maker = maker;
    this.puppet = maker?.make();
    if (this.puppet?.object) this.root.add(this.puppet.object);
  }

  tagged(): Tag {
    this.tag ??= new Tag(this.root);
    return this.tag;
  }

  /** Takes it out of the picture. It can be put back. */
  hide(): void {
    this.tag?.remove();
    this.tag = undefined;
    this.dress(undefined, undefined);
    this.root.removeFromParent();
  }
}

/** Players who join one after another get hues that are far apart. */
export const SHIRTS = Array.from({ length: SHIRT_HUES }, (_, id) => {
  return `#${new Color().setHSL(((id * 5) % SHIRT_HUES) / SHIRT_HUES, 0.75, 0.3).getHexString()}`;
});
