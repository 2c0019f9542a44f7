import type { Client } from "../client/client.ts";
import { Placement } from "../math/placement.ts";
import type { Hull } from "../world/hull.ts";

const TERRAIN = new Placement();

/** Where a hull's frame is drawn now, or the terrain's for undefined. */
export function drawnPlacement(client: Client, hull: Hull | undefined): Placement {
  if (hull === undefined) return TERRAIN;
  const { position, rotation } = client.hullPose(hull);
  const placement = new Placement();
  placement.origin.set(position);
  placement.compose(...rotation);
  return placement;
}
