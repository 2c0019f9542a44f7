import type { Object3D } from "three";
import type { Entity } from "../../world/entity.ts";
import type { Names } from "../../world/names.ts";

/** A small thing to draw: a picture among the assets given depth, or else a block, or else a cube of a colour. */
export interface Prop<Block extends string = string> {
  picture?: string | undefined;
  block?: Block | undefined;
  color?: string | undefined;
}

/** How entities are drawn. A game sets the questions, which are asked in every frame. Undefined leaves it to the engine. */
export interface Figures<N extends Names = Names> {
  /** The colour of a person's shirt, a box, or a model's `tint`. */
  color?(entity: Entity<N>): string | undefined;
  /** Draws it with another kind's model. */
  kind?(entity: Entity<N>): N["kind"] | undefined;
  /** The text of its tag. A player's name by default. */
  name?(entity: Entity<N>): string | undefined;
  isDead?(entity: Entity<N>): boolean | undefined;
  /** What is in its hand. */
  held?(entity: Entity<N>): Prop<N["block"]> | undefined;
  /** Draws it as a thing that spins and bobs. */
  prop?(entity: Entity<N>): Prop<N["block"]> | undefined;
  /** Asked only as an entity comes into view. The model has its feet at its origin, faces -z, and is not scaled. */
  model?(entity: Entity<N>): Object3D | undefined;
  /** Makes it strike once, or flash red. */
  play(entity: Entity<N>, gesture: "attack" | "hurt"): void;
  /** Shows a speech bubble for long enough to read it. */
  say(entity: Entity<N>, text: string): void;
}
