import { FACE_NORMALS } from "../math/ray.ts";
import type { ReadonlyVec3 } from "../math/vector.ts";
import { checkCell, checkInteger, checkObject, checkPosition, expected } from "../schema/checks.ts";
import type { Claim } from "../world/targeting.ts";

/** What an action is aimed at: a ray's hit as it is, or an entity, or a cell with the face to use. */
export interface Aim {
  entity?: { readonly id: number } | undefined;
  cell?: ReadonlyVec3 | undefined;
  normal?: ReadonlyVec3 | undefined;
  point?: ReadonlyVec3 | undefined;
}

export function claimFor(aim: Aim, path: string): Claim {
  const { entity, cell, normal = FACE_NORMALS[0], point } = checkObject(aim, path);
  if (point !== undefined) checkPosition(point, `${path}.point`);
  if (entity !== undefined)
    return { point, entityId: checkInteger(entity?.id, `${path}.entity.id`, 1, Number.MAX_SAFE_INTEGER) };
  if (cell === undefined) expected(path, "a hit, { entity } or { cell, normal }", aim);
  const face = FACE_NORMALS.findIndex((each) => each.every((part, axis) => part === normal?.[axis])) - 1;
  if (face < -1) expected(`${path}.normal`, "a face's direction, such as [0, 1, 0]", normal);
  return { point, cell: [...checkCell(cell, `${path}.cell`)], face };
}
