import { checkObject, expected } from "../schema/checks.ts";
import { Entity } from "./entity.ts";

export const RAY_FIELDS = ["from", "direction", "distance", "mask", "ignore"];
export const SPHERE_FIELDS = ["centre", "radius", "mask", "ignore"];
export const BOX_FIELDS = ["min", "max", "mask", "on", "ignore"];

/**
 * Refuses a misspelt field and a wrong `ignore`. A query with only `required` fields either has no other, or lacks
 * one and is refused for that. Nearly every query is so, and costs only a count.
 */
export function checkExtras(
  query: { ignore?: unknown },
  path: string,
  fields: readonly string[],
  required: number,
): void {
  let count = 0;
  for (const _ in query) count++;
  if (count <= required) return;
  checkObject(query, path, fields);
  if (query.ignore !== undefined && !(query.ignore instanceof Entity))
    expected(`${path}.ignore`, "one entity", query.ignore);
}
