import { ABSENT } from "../math/cell-table.ts";
import type { Placement } from "../math/placement.ts";
import { FACE_NORMALS, MAX_ORIGIN_BLOCKS, MAX_RAY_BLOCKS, MISS, Ray } from "../math/ray.ts";
import { length3, type Vec3 } from "../math/vector.ts";
import { checkNumber, checkObject, checkVec3, expected } from "../schema/checks.ts";
import { type ColliderHit, ColliderRaycaster } from "../space/collider-ray.ts";
import type { Frame } from "../space/frame.ts";
import type { Mask } from "../space/layers.ts";
import { type GridHit, GridRaycaster, UNLOADED } from "../voxel/grid-ray.ts";
import type { Entity } from "./entity.ts";
import { checkExtras, RAY_FIELDS } from "./query-fields.ts";
import type { Hit, RayQuery } from "./query-types.ts";
import type { Tables } from "./tables.ts";

/** Entities come before blocks at the same distance, and lower ids first. */
export function byDistance(a: Hit, b: Hit): number {
  return a.distance - b.distance || (a.entity?.id ?? Number.MAX_VALUE) - (b.entity?.id ?? Number.MAX_VALUE);
}

/** Its normal is in the entity's frame. */
export function hitOnEntity(entity: Entity, distance: number, point: Vec3, face: number): Hit {
  const normal = FACE_NORMALS[face + 1];
  return {
    distance,
    entity,
    block: undefined,
    cell: undefined,
    hull: undefined,
    point,
    normal,
    localNormal: normal,
    unloaded: false,
  };
}

/** A hit in a hull's frame, with its point and normal in the world. */
export function inWorldTerms(hit: Hit, placement: Placement): Hit {
  const normal: Vec3 = [...hit.localNormal];
  placement.rotate(normal);
  return { ...hit, normal, point: placement.worldPoint(hit.point) };
}

/** A ray in one frame, and what it meets there. */
class FrameRay {
  readonly ray = new Ray();
  private readonly tables: Tables;
  private readonly blocks: GridRaycaster;
  private readonly colliders: ColliderRaycaster;

  constructor(tables: Tables) {
    this.tables = tables;
    this.blocks = new GridRaycaster(tables.grid, this.ray);
    this.colliders = new ColliderRaycaster(tables.space, tables.entities, this.ray);
  }

  first(frame: Frame, mask: Mask, ignored: number): Hit | undefined {
    const hitsGrid = this.castAtGrid(frame, mask, undefined);
    if (mask.entities && this.colliders.cast(frame, mask, ignored)) return this.entityHit(this.colliders.hit);
    return hitsGrid ? this.blockHit(this.blocks.hit) : undefined;
  }

  firstBlock(frame: Frame, mask: Mask): Hit | undefined {
    return this.castAtGrid(frame, mask, undefined) ? this.blockHit(this.blocks.hit) : undefined;
  }

  all(frame: Frame, mask: Mask, ignored: number): Hit[] {
    const blocks: GridHit[] = [];
    const colliders: ColliderHit[] = [];
    if (this.castAtGrid(frame, mask, blocks)) blocks.push(this.blocks.hit);
    if (mask.entities) this.colliders.cast(frame, mask, ignored, colliders);
    const byCell = new Map(blocks.map((hit) => [`${hit.x} ${hit.y} ${hit.z}`, hit]));
    return [
      ...colliders.map((hit) => this.entityHit(hit)),
      ...Array.from(byCell.values(), (hit) => this.blockHit(hit)),
    ];
  }

  private castAtGrid(frame: Frame, mask: Mask, all: GridHit[] | undefined): boolean {
    if (!mask.blocks && !mask.fluids) return false;
    const { blocks } = this;
    if (frame.isHull) blocks.grid = frame.grid;
    blocks.meetsBlocks = mask.blocks;
    blocks.meetsFluids = mask.fluids;
    return blocks.cast(all);
  }

  private entityHit({ distance, face, slot }: ColliderHit): Hit {
    return hitOnEntity(this.tables.handles[slot], distance, this.ray.pointAt(distance), face);
  }

  private blockHit({ distance, face, x, y, z, state }: GridHit): Hit {
    const unloaded = state === UNLOADED;
    const block = unloaded ? undefined : this.tables.grid.palette.entries[state].state.name;
    const point = this.ray.pointAt(distance);
    const normal = FACE_NORMALS[face + 1];
    return {
      distance,
      entity: undefined,
      block,
      cell: [x, y, z],
      hull: undefined,
      point,
      normal,
      localNormal: normal,
      unloaded,
    };
  }
}

/** Rays through the terrain and every hull, at blocks and entities together. */
export class RayQueries {
  /** The ray being cast, in the world. */
  readonly ray: Ray;
  private readonly tables: Tables;
  private readonly inWorld: FrameRay;
  private readonly inHull: FrameRay;
  private readonly region = new Float64Array(6);
  private readonly near: Frame[] = [];

  constructor(tables: Tables) {
    this.tables = tables;
    this.inWorld = new FrameRay(tables);
    this.inHull = new FrameRay(tables);
    this.ray = this.inWorld.ray;
  }

  first(query: RayQuery): Hit | undefined {
    const { space } = this.tables;
    const mask = this.aim(query);
    const ignored = query.ignore === undefined ? ABSENT : query.ignore.slot;
    const hit = this.inWorld.first(space.terrain, mask, ignored);
    return space.hulls.all.length === 0 ? hit : this.firstAmongHulls(hit, mask, ignored);
  }

  all(query: RayQuery): Hit[] {
    const mask = this.aim(query);
    const ignored = query.ignore?.slot ?? ABSENT;
    const hits = this.inWorld.all(this.tables.space.terrain, mask, ignored);
    const inHulls = this.castInHulls((frame) => this.inHull.all(frame, mask, ignored));
    return [...hits, ...inHulls].filter((hit) => hit.distance <= this.inWorld.ray.limit).sort(byDistance);
  }

  private firstAmongHulls(inWorld: Hit | undefined, mask: Mask, ignored: number): Hit | undefined {
    let first = inWorld;
    for (const hit of this.castInHulls((frame) => this.inHull.first(frame, mask, ignored) ?? [])) {
      if (first === undefined || byDistance(hit, first) < 0) first = hit;
    }
    return first;
  }

  /** These three are for a ray that `aim` has set, among hulls that are not where they are now. */
  firstOnTerrain(mask: Mask): Hit | undefined {
    return this.inWorld.firstBlock(this.tables.space.terrain, mask);
  }

  firstOnHull(frame: Frame, placement: Placement, mask: Mask): Hit | undefined {
    const { bounds } = frame;
    const { ray } = this.inHull;
    ray.aimWithin(placement, this.ray);
    // A block's boxes may reach into the cell above it.
    const entry = ray.enter(bounds[0] - 1, bounds[1] - 1, bounds[2] - 1, bounds[3] + 1, bounds[4] + 2, bounds[5] + 1);
    if (entry === MISS) return undefined;
    return this.castInHull(frame, placement, entry, () => this.inHull.firstBlock(frame, mask) ?? [])[0];
  }

  /** The faces of a box around the ray. Valid until the next call. */
  enclose(): Float64Array {
    const { region, ray } = this;
    const ends = [ray.pointAt(0), ray.pointAt(ray.limit)];
    for (let axis = 0; axis < 3; axis++) {
      region[axis] = Math.min(ends[0][axis], ends[1][axis]);
      region[axis + 3] = Math.max(ends[0][axis], ends[1][axis]);
    }
    return region;
  }

  private castInHulls(cast: (frame: Frame) => Hit | Hit[]): Hit[] {
    const { near, ray } = this;
    const hits: Hit[] = [];
    for (let index = 0, count = this.tables.space.hulls.near(this.enclose(), near); index < count; index++) {
      const { reach, now } = near[index];
      const entry = ray.enter(reach[0], reach[1], reach[2], reach[3], reach[4], reach[5]);
      if (entry !== MISS) hits.push(...this.castInHull(near[index], now, entry, cast));
    }
    return hits;
  }

  /** Aims in a hull's frame from `entry` blocks along the ray, and returns the hits in the world's terms. */
  private castInHull(frame: Frame, placement: Placement, entry: number, cast: (frame: Frame) => Hit | Hit[]): Hit[] {
    const { reach, id } = frame;
    const { ray } = this.inHull;
    ray.aimWithin(placement, this.ray, entry);
    ray.limit = Math.min(ray.limit, length3(reach[3] - reach[0], reach[4] - reach[1], reach[5] - reach[2]));
    return [cast(frame)].flat().map((hit) => ({
      ...inWorldTerms(hit, placement),
      distance: hit.distance + entry,
      hull: hit.cell && this.tables.fleet.hulls.get(id),
    }));
  }

  aim(query: RayQuery): Mask {
    if (!this.inWorld.ray.aim(query?.from, query?.direction, query?.distance)) explainFault(query);
    const mask = this.tables.game.layers.mask(query.mask, "raycast.mask");
    if (mask.entities) checkExtras(query, "raycast", RAY_FIELDS, 4);
    return mask;
  }
}

function explainFault(query: RayQuery): never {
  checkVec3(checkObject(query, "raycast").from, "raycast.from", MAX_ORIGIN_BLOCKS);
  checkVec3(query.direction, "raycast.direction", Number.MAX_VALUE);
  checkNumber(query.distance, "raycast.distance", 0, MAX_RAY_BLOCKS);
  return expected("raycast.direction", "a direction that is not zero, and shorter than 1e100", query.direction);
}
