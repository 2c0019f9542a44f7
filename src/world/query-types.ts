import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import type { Entity } from "./entity.ts";
import type { MaskOf, Names } from "./names.ts";

interface Query<N extends Names> {
  /** The layers to search. */
  mask: MaskOf<N>;
  /** One entity to leave out, such as the one that is looking. */
  ignore?: Entity<N> | undefined;
}

export interface RayQuery<N extends Names = Names> extends Query<N> {
  from: ReadonlyVec3;
  /** Of any length but zero. */
  direction: ReadonlyVec3;
  distance: number;
}

export interface BoxQuery<N extends Names = Names> extends Query<N> {
  min: ReadonlyVec3;
  max: ReadonlyVec3;
}

export interface SphereQuery<N extends Names = Names> extends Query<N> {
  centre: ReadonlyVec3;
  radius: number;
}

/** An entity, or a block and its cell. */
export interface Found<N extends Names = Names> {
  /** To the nearest point of its collider. */
  distance: number;
  entity: Entity<N> | undefined;
  block: N["block"] | undefined;
  cell: Vec3 | undefined;
}

export interface Hit<N extends Names = Names> extends Found<N> {
  point: Vec3;
  /** Out of the face that was hit. Zeros where the ray began inside. */
  normal: ReadonlyVec3;
  /** The ray reached ground that is not loaded, at `cell`, so what lies beyond is unknown. */
  unloaded: boolean;
}

export interface Contents<N extends Names = Names> {
  /** In the order of their ids. */
  entities: Entity<N>[];
  blocks: { block: N["block"]; cell: Vec3 }[];
  /** Blocks were asked for, and part of the region is not loaded. */
  unloaded: boolean;
}
