import { FACE_NORMALS, MISS, Ray } from "../math/ray.ts";
import { type Box, clamp, distance, gap, length3, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { type Frame, TERRAIN_ID } from "../space/frame.ts";
import type { Mask } from "../space/layers.ts";
import type { Grid } from "../voxel/grid.ts";
import { type Action, type ActionContext, refuse } from "./action.ts";
import type { Entity } from "./entity.ts";
import type { Player } from "./player.ts";
import type { Hit } from "./query-types.ts";
import { hitOnEntity } from "./ray-queries.ts";
import type { Scene } from "./scene.ts";
import type { Tables } from "./tables.ts";
import type { World } from "./world.ts";

/**
 * What a client says that it aimed at. Nothing in it is believed until a ray from the player's eye bears it out.
 * The point is in the target's frame.
 */
export type Claim = { readonly point: ReadonlyVec3 | undefined } & (
  | { readonly entityId: number }
  /** `face` is as `Ray.face` numbers it, and -1 for any. */
  | { readonly frameId: number; readonly cell: ReadonlyVec3; readonly face: number }
);

/** One use of an action, as the client sends it. */
export interface Intent {
  readonly action: Action;
  readonly args: object;
  readonly claim: Claim | undefined;
}

export const NOT_THERE = "the target is not there";
const INSET_BLOCKS = 1 / 64;
const ray = new Ray();

/** Checks an intent's target, and returns what its action is run with. Throws a `Refusal` if it was not feasible. */
export function contextFor(world: Scene, server: World | undefined, player: Player, intent: Intent): ActionContext {
  const { action, args, claim } = intent;
  const target = action.target && findTarget(world.tables, player, action, claim ?? refuse("it needs a target"));
  return { world, server, player, args, target, refuse };
}

function findTarget(tables: Tables, player: Player, action: Action, claim: Claim): Hit {
  const { space, fleet, rays } = tables;
  const entity = "entityId" in claim ? (tables.entity(claim.entityId) ?? refuse(NOT_THERE)) : undefined;
  const onGrid =
    "cell" in claim && claim.frameId !== TERRAIN_ID ? (fleet.hulls.get(claim.frameId) ?? refuse(NOT_THERE)) : undefined;
  const frame = entity ? space.frameOf(entity.slot) : fleet.frameFor(onGrid, "target");
  const mask = action.target as Mask;
  if (!(entity ? mask.has[space.layerOf(entity.slot)] : mask.blocks || mask.fluids))
    refuse("that cannot be its target");
  const from = player.eye;
  const eye = frame.now.localPoint(from);
  const boxes = "cell" in claim ? blockBoxes(frame.grid, eye, claim.cell, action.reach) : [(entity as Entity).box];
  if (boxes.every((box) => distanceTo(eye, box) > action.reach)) refuse("the target is out of reach");

  const points = boxes.flatMap((box) => aimPoints(eye, box, "cell" in claim ? claim.face : -1));
  const opaque = mask.fluids && !entity ? ["blocks", "fluids"] : ["blocks"];
  for (const point of claim.point ? [claim.point, ...points] : points) {
    // An eye that is inside the target meets it in any direction.
    const local: Vec3 =
      distance(point, eye) < 1e-9 ? [0, -1, 0] : [point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]];
    const direction: Vec3 = [...local];
    frame.now.rotate(direction);
    const ground = rays.first({ from, direction, distance: action.reach, mask: opaque });
    const hit = entity ? entityBefore(eye, local, entity, frame, ground?.distance ?? action.reach) : ground;
    if (hit && "entityId" in claim) return hit;
    if (hit && "cell" in claim && hit.hull === onGrid && isOnClaim(hit, claim.cell, claim.face)) {
      return mask.blocks || tables.game.blocks.get(hit.block ?? "air")?.fluid
        ? hit
        : refuse("that cannot be its target");
    }
  }
  return refuse("the target is out of sight");
}

/** Reach is checked first, so that a refusal says nothing about blocks far away. */
function blockBoxes(grid: Grid, eye: Vec3, [x, y, z]: ReadonlyVec3, reach: number): Box[] {
  if (distanceTo(eye, { min: [x, y, z], max: [x + 1, y + 2, z + 1] }) > reach) refuse("the target is out of reach");
  const boxes = boxesAt(grid.palette.entries[grid.stateAt(x, y, z) ?? 0].boxes, [x, y, z]);
  return boxes.length > 0 ? boxes : refuse(NOT_THERE);
}

/** A block's boxes, moved to a cell. */
export function boxesAt(faces: Float64Array, [x, y, z]: ReadonlyVec3): Box[] {
  return Array.from({ length: faces.length / 6 }, (_, index) => {
    const corner = (at: number): Vec3 => [x + faces[at], y + faces[at + 1], z + faces[at + 2]];
    return { min: corner(6 * index), max: corner(6 * index + 3) };
  });
}

function distanceTo([x, y, z]: Vec3, { min, max }: Box): number {
  return length3(gap(x, min[0], max[0]), gap(y, min[1], max[1]), gap(z, min[2], max[2]));
}

/** Points to try on a box, or on one face of it: the nearest, the middle and the corners. */
function aimPoints(eye: Vec3, { min, max }: Box, face: number): Vec3[] {
  const pointWhere = (place: (axis: number, low: number, high: number) => number): Vec3 => {
    const along = (axis: number): number => {
      if (axis === face >> 1) return face & 1 ? max[axis] : min[axis];
      const inset = Math.min(INSET_BLOCKS, (max[axis] - min[axis]) / 2);
      return place(axis, min[axis] + inset, max[axis] - inset);
    };
    return [along(0), along(1), along(2)];
  };
  return [
    pointWhere((axis, low, high) => clamp(eye[axis], low, high)),
    pointWhere((_, low, high) => (low + high) / 2),
    ...Array.from({ length: 8 }, (_, corner) => pointWhere((axis, low, high) => (corner & (1 << axis) ? high : low))),
  ];
}

/** The ray is in the entity's frame. */
function entityBefore(eye: Vec3, direction: Vec3, entity: Entity, frame: Frame, limit: number): Hit | undefined {
  const { min, max } = entity.box;
  ray.aim(eye, direction, limit);
  const distance = ray.enter(...min, ...max);
  if (distance === MISS) return undefined;
  const hit = hitOnEntity(entity, distance, frame.now.worldPoint(ray.pointAt(distance)), ray.face);
  const normal: Vec3 = [...hit.localNormal];
  if (frame.isHull) frame.now.rotate(normal);
  return { ...hit, normal };
}

function isOnClaim(hit: Hit, cell: ReadonlyVec3, face: number): boolean {
  const isSameCell = hit.cell?.every((part, axis) => part === cell[axis]) === true;
  return isSameCell && !hit.unloaded && (face < 0 || hit.localNormal === FACE_NORMALS[face + 1]);
}
