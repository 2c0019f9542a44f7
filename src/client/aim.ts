import { FACE_NORMALS } from "../math/ray.ts";
import { lookDirection } from "../math/trigonometry.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkCell, checkInteger, checkObject, checkPosition, expected, fail } from "../schema/checks.ts";
import { TERRAIN_ID } from "../space/frame.ts";
import type { Action } from "../world/action.ts";
import { EYE_SHARE } from "../world/entity.ts";
import type { Past } from "../world/past.ts";
import type { Hit } from "../world/query-types.ts";
import type { Claim } from "../world/targeting.ts";
import type { Picture } from "./picture.ts";
import type { Prediction } from "./prediction.ts";
import type { Replica } from "./replica.ts";

/** What an action is aimed at: a ray's hit as it is, or an entity, or a cell with the face to use. */
export interface Aim {
  entity?: { readonly id: number } | undefined;
  cell?: ReadonlyVec3 | undefined;
  /** The hull that the cell is in. */
  hull?: { readonly id: number } | undefined;
  /** In the cell's frame. A hit has that as `localNormal`. */
  normal?: ReadonlyVec3 | undefined;
  localNormal?: ReadonlyVec3 | undefined;
  /** In the world. */
  point?: ReadonlyVec3 | undefined;
}

/** What is under the crosshair in the picture, with every body and hull where it is drawn. */
export function pickTarget(
  { tables, entities }: Replica,
  picture: Picture,
  { player, easing }: Prediction,
  { target, reach, name }: Action,
): Hit | undefined {
  if (target === undefined) fail("pick", `the action "${name}" has no target`);
  const { position, yaw, pitch } = picture.ownPose(easing);
  const up: Vec3 = [0, EYE_SHARE * player.size[1], 0];
  picture.placementOf(tables.space.frameOf(player.slot)).rotate(up);
  const eye = position.map((part, axis) => part + up[axis]) as Vec3;
  const drawn: Past = {
    eye,
    slack: undefined,
    candidates: Array.from(tables.handles.keys()),
    hullsNear: () => tables.space.hulls.all,
    placementOf: picture.placementOf,
    colliderOf(slot, out) {
      const frame = tables.space.frameOf(slot);
      const pose = entities.trails[slot].poseAt(picture.clock.tick, picture.placementOf);
      out.set([...picture.placementOf(frame).localPoint(pose.position), 0, frame.id]);
      return true;
    },
    wasVisible: () => true,
  };
  const ray = {
    from: eye,
    direction: lookDirection(yaw, pitch),
    distance: reach,
    mask: ["blocks", ...target.names],
    ignore: player,
  };
  const hit = tables.hindsight.within(drawn, () => tables.hindsight.raycast(ray));
  return hit && !hit.unloaded && (hit.entity || target.blocks || target.fluids) ? hit : undefined;
}

export function claimFor({ tables, entities }: Replica, picture: Picture, aim: Aim, path: string): Claim {
  const { entity, cell, hull, normal = FACE_NORMALS[0], localNormal = normal } = checkObject(aim, path);
  const idOf = (thing: { readonly id: number }, name: string): number =>
    checkInteger(thing?.id, `${path}.${name}.id`, 1, Number.MAX_SAFE_INTEGER);
  const inWorld = aim.point === undefined ? undefined : checkPosition(aim.point, `${path}.point`);
  if (entity !== undefined) {
    const entityId = idOf(entity, "entity");
    const slot = tables.entities.slotOf(entityId);
    if (inWorld === undefined || slot === undefined) return { entityId, point: undefined };
    const feet = entities.trails[slot].poseAt(picture.clock.tick, picture.placementOf).position;
    const point = inWorld.map((part, axis) => part - feet[axis]) as Vec3;
    picture.placementOf(tables.space.frameOf(slot)).unrotate(point);
    return { entityId, point: checkPosition(point, `${path}.point`) };
  }
  if (cell === undefined) expected(path, "a hit, { entity } or { cell, normal }", aim);
  const face = FACE_NORMALS.findIndex((each) => each.every((part, axis) => part === localNormal?.[axis])) - 1;
  if (face < -1) expected(`${path}.normal`, "a face's direction, such as [0, 1, 0]", localNormal);
  const frameId = hull === undefined ? TERRAIN_ID : idOf(hull, "hull");
  const frame = tables.fleet.hulls.get(frameId)?.vessel.frame;
  const point = inWorld && frame ? picture.placementOf(frame).localPoint(inWorld) : inWorld;
  return { point, frameId, cell: [...checkCell(cell, `${path}.cell`)], face };
}
