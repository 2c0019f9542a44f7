import { ABSENT } from "../math/cell-table.ts";
import type { Placement } from "../math/placement.ts";
import { MISS, Ray } from "../math/ray.ts";
import { facesMeet } from "../math/turned-boxes.ts";
import type { Box, Vec3 } from "../math/vector.ts";
import { ColliderRaycaster } from "../space/collider-ray.ts";
import { type Frame, TERRAIN_ID } from "../space/frame.ts";
import { MARK_RANGE_BLOCKS, MARKS_PER_BLOCK, markOf, WAS } from "../space/history.ts";
import type { Mask } from "../space/layers.ts";
import type { Entity } from "./entity.ts";
import type { Names } from "./names.ts";
import { makeSighting, type Past, type Sighting } from "./past.ts";
import type { Hit, RayQuery } from "./query-types.ts";
import { byDistance, hitOnEntity, inWorldTerms } from "./ray-queries.ts";
import type { Tables } from "./tables.ts";

/** The world as a player saw it when they acted. Blocks are as they are now, on hulls as those were placed then. */
export interface Seen<N extends Names = Names> {
  readonly eye: Vec3;
  /** The first thing along a ray, among what that player could see. */
  raycast(query: RayQuery<N>): Hit<N> | undefined;
}

const was = new Float64Array(WAS.stride);
const faces = new Float64Array(6);
const hullRay = new Ray();

/** Answers rays in a past. A world has one, which each action sets to its own past. */
export class Hindsight extends ColliderRaycaster implements Seen {
  private readonly tables: Tables;
  private past: Past | undefined;
  /** The marks of the past's colliders, and of the ray's start. */
  private marks: Int32Array = new Int32Array(0);
  private origin = 0;
  private step = 0.5;
  /** What has been used of the past. */
  private readonly hulls = new Map<Frame, Placement>();
  private readonly bodies = new Map<number, Float64Array>();
  /** The first hit's collider, and its frame. */
  private readonly hitRow = new Float64Array(WAS.stride);
  private hitFrame: Frame;
  /** The entity that a ray is meant for, and where it was. */
  private claimed = ABSENT;
  private claimedFrame: Frame;
  private readonly claimedFaces = new Float64Array(6);

  constructor(tables: Tables) {
    super(tables.space, tables.entities, tables.rays.ray);
    this.tables = tables;
    this.hitFrame = tables.space.terrain;
    this.claimedFrame = tables.space.terrain;
  }

  get eye(): Vec3 {
    return [...this.present().eye];
  }

  get isInUse(): boolean {
    return this.past !== undefined;
  }

  /** Runs `work` in a past. `keep` is given all of that past that it depended on, even if it throws. */
  within<Result>(past: Past, work: () => Result, keep?: (sighting: Sighting) => void): Result {
    const { hulls, bodies } = this;
    this.past = past;
    try {
      return work();
    } finally {
      keep?.(makeSighting(past.eye, hulls, bodies));
      this.past = undefined;
      if (hulls.size > 0) hulls.clear();
      if (bodies.size > 0) bodies.clear();
    }
  }

  placementOf(frame: Frame): Placement {
    if (!frame.isHull) return frame.now;
    const placement = this.hulls.get(frame) ?? this.present().placementOf(frame);
    this.hulls.set(frame, placement);
    return placement;
  }

  /** An entity's collider as it was seen, or undefined if it was not. */
  colliderOf({ id, slot }: Entity): (Box & { frame: Frame }) | undefined {
    const frame = this.present().wasVisible(slot) ? this.locate(slot) : undefined;
    if (frame === undefined) return undefined;
    this.bodies.set(id, was.slice());
    return { frame, min: [faces[0], faces[1], faces[2]], max: [faces[3], faces[4], faces[5]] };
  }

  raycast(query: RayQuery): Hit | undefined {
    return this.raycastFor(undefined, query);
  }

  /** For a ray meant for `target`, bodies that overlap it or hold the ray's start are not in the way. */
  raycastFor(target: Entity | undefined, query: RayQuery): Hit | undefined {
    const { tables, ray, hit } = this;
    const past = this.present();
    const mask = tables.rays.aim(query);
    const hulls = tables.space.hulls.all.length === 0 ? undefined : past.hullsNear(tables.rays.enclose());
    let first = tables.rays.firstOnTerrain(mask);
    for (const hull of hulls ?? []) {
      const found = tables.rays.firstOnHull(hull, this.placementOf(hull), mask);
      if (found && (first === undefined || byDistance(found, first) < 0)) first = found;
    }
    if (!mask.entities) return first;
    if (first) ray.limit = first.distance;
    this.claim(target);
    this.castAtBodies(past, mask, query.ignore?.slot ?? ABSENT, hulls ?? []);
    if (hit.distance === MISS) return first;
    const entity = tables.handles[hit.slot];
    this.bodies.set(entity.id, this.hitRow.slice());
    const found = hitOnEntity(entity, hit.distance, ray.pointAt(hit.distance), hit.face);
    return this.hitFrame.isHull
      ? { ...inWorldTerms(found, this.placementOf(this.hitFrame)), point: found.point }
      : found;
  }

  /** Most of what the widened search finds was well away from the ray, which its mark shows. */
  protected override test(slot: number): void {
    const { ray, origin } = this;
    const mark = this.marks[slot];
    const x = ((mark & ~0xffff) - (origin & ~0xffff)) >> 16;
    const z = ((mark - origin) << 16) >> 16;
    const half = (this.extent.maxHalf - this.slack.aside + this.step) * MARKS_PER_BLOCK + 1;
    const spread = half * (Math.abs(ray.dx) + Math.abs(ray.dz));
    const along = x * ray.dx + z * ray.dz;
    const isOff =
      Math.abs(x * ray.dz - z * ray.dx) > spread || along < -spread || along > ray.limit * MARKS_PER_BLOCK + spread;
    if (!isOff || ray.limit > MARK_RANGE_BLOCKS) this.examine(slot);
  }

  private examine(slot: number): void {
    const { ray, hit } = this;
    const frame = this.locate(slot);
    if (frame === undefined) return;
    const local = frame.isHull ? hullRay : ray;
    if (frame.isHull) hullRay.aimWithin(this.placementOf(frame), ray);
    const distance = local.enter(faces[0], faces[1], faces[2], faces[3], faces[4], faces[5]);
    if (distance === MISS || (distance === hit.distance && !this.winsTie(slot))) return;
    if (this.claimed !== ABSENT && slot !== this.claimed) {
      if (local.face < 0 || (frame === this.claimedFrame && facesMeet(faces, this.claimedFaces))) return;
    }
    if (!this.present().wasVisible(slot)) return;
    hit.distance = distance;
    hit.face = local.face;
    hit.slot = slot;
    ray.limit = distance;
    this.hitRow.set(was);
    this.hitFrame = frame;
  }

  private present(): Past {
    if (this.past === undefined) throw new Error("seen: it can be used only while its action runs");
    return this.past;
  }

  private claim(target: Entity | undefined): void {
    const frame = target && this.locate(target.slot);
    this.claimed = target && frame ? target.slot : ABSENT;
    if (frame === undefined) return;
    this.claimedFrame = frame;
    this.claimedFaces.set(faces);
  }

  private winsTie(slot: number): boolean {
    const { ids } = this.tables.entities;
    return slot === this.claimed || (this.hit.slot !== this.claimed && ids[slot] < ids[this.hit.slot]);
  }

  private castAtBodies(past: Past, mask: Mask, ignored: number, hulls: readonly Frame[]): void {
    const { space, handles } = this.tables;
    const consider = (slot: number): void => {
      if (slot !== ignored && handles[slot].slot === slot && mask.has[space.layerOf(slot)]) this.examine(slot);
    };
    this.hit.distance = MISS;
    if (this.claimed !== ABSENT) consider(this.claimed);
    for (const slot of past.candidates) consider(slot);
    if (past.slack === undefined) return;
    for (const { riders } of hulls) for (const slot of riders) consider(slot);
    this.marks = past.slack.marks;
    this.step = past.slack.step;
    this.origin = markOf(this.ray.x, this.ray.z);
    this.widen(past.slack.aside, past.slack.rise);
    this.search(space.terrain, mask, ignored);
  }

  /** Fills `was` and `faces`, and returns their frame. A body is as tall as it was or is, whichever is more. */
  private locate(slot: number): Frame | undefined {
    const { space, fleet } = this.tables;
    if (!this.present().colliderOf(slot, was)) return undefined;
    const half = space.halfOf(slot);
    faces[0] = was[WAS.x] - half;
    faces[1] = was[WAS.y];
    faces[2] = was[WAS.z] - half;
    faces[3] = was[WAS.x] + half;
    faces[4] = was[WAS.y] + Math.max(was[WAS.height], space.heightOf(slot));
    faces[5] = was[WAS.z] + half;
    return was[WAS.frame] === TERRAIN_ID ? space.terrain : fleet.hulls.get(was[WAS.frame])?.vessel.frame;
  }
}
