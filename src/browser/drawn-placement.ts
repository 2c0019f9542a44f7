import { Placement } from "../math/placement.ts";
import type { Hull } from "../world/hull.ts";
import type { Stage } from "./stage.ts";

const TERRAIN = new Placement();

/** Where a hull's frame is drawn now, or the terrain's for undefined. */
export function drawnPlacement(stage: Stage, hull: Hull | undefined): Placement {
  if (hull === undefined) return TERRAIN;
  const { position, rotation } = stage.hullPose(hull);
  const placement = new Placement();
  placement.origin.set(position);
  placement.compose(...rotation);
  return placement;
}
