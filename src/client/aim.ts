import { FACE_NORMALS } from "../math/ray.ts";
import { lookDirection } from "../math/trigonometry.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkCell, checkInteger, checkObject, checkPosition, expected, fail } from "../schema/checks.ts";
import { TERRAIN_ID } from "../space/frame.ts";
import type { Action } from "../world/action.ts";
import { EYE_SHARE } from "../world/entity.ts";
import type { Player } from "../world/player.ts";
import type { Hit } from "../world/query-types.ts";
import type { Scene } from "../world/scene.ts";
import type { Tables } from "../world/tables.ts";
import type { Claim } from "../world/targeting.ts";
import type { Picture } from "./picture.ts";
import type { Pose } from "./trail.ts";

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

/** What an action would be aimed at by a player who is drawn at `pose`. */
export function pickTarget(
  world: Scene,
  picture: Picture,
  player: Player,
  pose: Pose,
  action: Action,
): Hit | undefined {
  const { target, reach, name } = action;
  if (target === undefined) fail("pick", `the action "${name}" has no target`);
  const up: Vec3 = [0, EYE_SHARE * player.size[1], 0];
  picture.placementOf(world.tables.space.frameOf(player.slot)).rotate(up);
  const ray = {
    from: pose.position.map((part, axis) => part + up[axis]) as Vec3,
    direction: lookDirection(pose.yaw, pose.pitch),
    distance: reach,
    mask: ["blocks", ...target.names],
    ignore: player,
  };
  const hit = picture.asDrawn(() => world.raycast(ray));
  return hit && !hit.unloaded && (hit.entity || target.blocks || target.fluids) ? hit : undefined;
}

export function claimFor(tables: Tables, aim: Aim, path: string): Claim {
  const { entity, cell, hull, normal = FACE_NORMALS[0], localNormal = normal } = checkObject(aim, path);
  const idOf = (thing: { readonly id: number }, name: string): number =>
    checkInteger(thing?.id, `${path}.${name}.id`, 1, Number.MAX_SAFE_INTEGER);
  const inWorld = aim.point === undefined ? undefined : checkPosition(aim.point, `${path}.point`);
  if (entity !== undefined) {
    const entityId = idOf(entity, "entity");
    return { entityId, point: inWorld && (tables.entity(entityId)?.hull?.toLocal(inWorld) ?? inWorld) };
  }
  if (cell === undefined) expected(path, "a hit, { entity } or { cell, normal }", aim);
  const face = FACE_NORMALS.findIndex((each) => each.every((part, axis) => part === localNormal?.[axis])) - 1;
  if (face < -1) expected(`${path}.normal`, "a face's direction, such as [0, 1, 0]", localNormal);
  const frameId = hull === undefined ? TERRAIN_ID : idOf(hull, "hull");
  const point = inWorld && (tables.fleet.hulls.get(frameId)?.toLocal(inWorld) ?? inWorld);
  return { point, frameId, cell: [...checkCell(cell, `${path}.cell`)], face };
}
