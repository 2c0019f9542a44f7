import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import type { Entity } from "./entity.ts";
import type { Hull } from "./hull.ts";
import type { MaskOf, Names } from "./names.ts";

/** Queries may start and reach outside the world, as far as the index can count. */
export const QUERY_LIMIT_BLOCKS = 4 * WORLD_LIMIT_BLOCKS;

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
  /** The hull in whose frame the box is given. It finds what is there whatever frame that is in. */
  on?: Hull<N> | undefined;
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
  /** The hull that the block is part of, in whose frame its cell is. */
  hull: Hull<N> | undefined;
  /**
   * Ground that is not loaded lies nearer than anything known, and may hide the true answer. If there is no `entity`
   * or `block`, then `distance` and `cell` are those of that ground.
   */
  unloaded: boolean;
}

export interface Hit<N extends Names = Names> extends Found<N> {
  point: Vec3;
  /** Out of the face that was hit. Zeros where the ray began inside. */
  normal: ReadonlyVec3;
  /** The same in the frame of what was hit, where it lies along an axis. */
  localNormal: ReadonlyVec3;
}

export interface Contents<N extends Names = Names> {
  /** In an order that depends only on their ids and where they are. */
  entities: Entity<N>[];
  blocks: { block: N["block"]; cell: Vec3; hull?: Hull<N> }[];
  /** Blocks were asked for, and part of the region is not loaded. */
  unloaded: boolean;
}
