import { FACE_NORMALS } from "../math/ray.ts";
import { type Box, clamp, distance, distanceTo, type ReadonlyVec3, type Vec3 } from "../math/vector.ts";
import { type Frame, TERRAIN_ID } from "../space/frame.ts";
import type { Mask } from "../space/layers.ts";
import type { Grid } from "../voxel/grid.ts";
import { boxesIn } from "../voxel/grid-region.ts";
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
 * The point is in the target's frame, and for an entity is measured from its feet.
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
const OUT_OF_REACH = "the target is out of reach";
const WRONG_LAYER = "that cannot be its target";
const INSET_BLOCKS = 1 / 64;
/** A client knows where a body is to within this, so the server allows that much beyond an action's reach. */
const WIRE_ERROR_BLOCKS = 1 / 2048;

/**
 * Checks an intent's target, and returns what its action is run with. Throws a `Refusal` if it was not feasible. Call it
 * within the tables' hindsight.
 */
export function contextFor(world: Scene, server: World | undefined, player: Player, intent: Intent): ActionContext {
  const { action, args, claim } = intent;
  const { tables } = world;
  if (action.needsTarget && claim === undefined) refuse("it needs a target");
  const target = action.target && claim && findTarget(tables, player, action, claim);
  return { world, server, player, actor: player, args, target, seen: tables.hindsight, refuse };
}

export function findTarget(tables: Tables, actor: Entity, action: Action, claim: Claim): Hit {
  if ("entityId" in claim && !action.target?.entities) refuse(WRONG_LAYER);
  const hit =
    "entityId" in claim
      ? findEntity(tables, actor, action, tables.entity(claim.entityId) ?? refuse(NOT_THERE), claim.point)
      : findBlock(tables, actor, action, claim);
  return hit ?? refuse("the target is out of sight");
}

function findEntity(
  tables: Tables,
  actor: Entity,
  action: Action,
  entity: Entity,
  point: ReadonlyVec3 | undefined,
): Hit | undefined {
  const { hindsight, space } = tables;
  const mask = action.target as Mask;
  // Whether it was seen is checked first, so that a refusal says nothing about what is hidden.
  const box = entity === actor ? undefined : (hindsight.colliderOf(entity) ?? refuse(NOT_THERE));
  if (!mask.has[space.layerOf(entity.slot)]) refuse(WRONG_LAYER);
  if (box === undefined) return hitOnEntity(entity, 0, hindsight.eye, -1);
  const { min, max, frame } = box;
  const reach = action.reach + (tables.isReplica ? 0 : WIRE_ERROR_BLOCKS);
  const eye = hindsight.placementOf(frame).localPoint(hindsight.eye);
  if (distanceTo(eye, box) > reach) refuse(OUT_OF_REACH);
  const feet = [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2];
  const layers = ["blocks", ...mask.names.filter((name) => name !== "fluids")];
  return firstSight(
    tables,
    frame,
    eye,
    [box],
    point?.map((part, axis) => part + feet[axis]) as Vec3,
    -1,
    (from, direction) => {
      const hit = hindsight.raycastFor(entity, { from, direction, distance: reach, mask: layers, ignore: actor });
      return hit?.entity === entity ? hit : undefined;
    },
  );
}

function findBlock(
  tables: Tables,
  actor: Entity,
  { target, reach }: Action,
  { frameId, cell, face, point }: Extract<Claim, { cell: unknown }>,
): Hit | undefined {
  const { hindsight, fleet, game } = tables;
  const mask = target as Mask;
  const hull = frameId === TERRAIN_ID ? undefined : (fleet.hulls.get(frameId) ?? refuse(NOT_THERE));
  const frame = fleet.frameFor(hull, "target");
  if (!mask.blocks && !mask.fluids) refuse(WRONG_LAYER);
  const eye = hindsight.placementOf(frame).localPoint(hindsight.eye);
  const boxes = blockBoxes(frame.grid, eye, cell, reach);
  if (boxes.every((box) => distanceTo(eye, box) > reach)) refuse(OUT_OF_REACH);
  const layers = ["blocks", ...mask.names];
  const hit = firstSight(tables, frame, eye, boxes, point, face, (from, direction) => {
    const found = hindsight.raycast({ from, direction, distance: reach, mask: layers, ignore: actor });
    return found && found.hull === hull && isOnClaim(found, cell, face) ? found : undefined;
  });
  return hit && !mask.blocks && !game.blocks.get(hit.block ?? "air")?.fluid ? refuse(WRONG_LAYER) : hit;
}

/** Casts at the point that was claimed, and then at others on the target, until one ray gets there. `eye` is in `frame`. */
function firstSight(
  { hindsight }: Tables,
  frame: Frame,
  eye: Vec3,
  boxes: readonly Box[],
  claimed: ReadonlyVec3 | undefined,
  face: number,
  cast: (from: Vec3, direction: Vec3) => Hit | undefined,
): Hit | undefined {
  const castAt = (point: ReadonlyVec3): Hit | undefined => {
    // An eye that is inside the target meets it in any direction.
    const direction: Vec3 =
      distance(point, eye) < 1e-9 ? [0, -1, 0] : [point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]];
    hindsight.placementOf(frame).rotate(direction);
    return cast(hindsight.eye, direction);
  };
  let hit = claimed && castAt(claimed);
  for (const point of hit ? [] : boxes.flatMap((box) => aimPoints(eye, box, face))) hit ??= castAt(point);
  return hit;
}

/** Reach is checked first, so that a refusal says nothing about blocks far away. */
function blockBoxes(grid: Grid, eye: Vec3, [x, y, z]: ReadonlyVec3, reach: number): Box[] {
  if (distanceTo(eye, { min: [x, y, z], max: [x + 1, y + 2, z + 1] }) > reach) refuse(OUT_OF_REACH);
  const boxes = boxesIn(grid, [x, y, z]);
  return boxes.length > 0 ? boxes : refuse(NOT_THERE);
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

function isOnClaim(hit: Hit, cell: ReadonlyVec3, face: number): boolean {
  const isSameCell = hit.cell?.every((part, axis) => part === cell[axis]) === true;
  return isSameCell && !hit.unloaded && (face < 0 || hit.localNormal === FACE_NORMALS[face + 1]);
}
