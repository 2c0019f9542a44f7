import type { Client } from "../client/client.ts";
import type { Hull } from "../world/hull.ts";
import type { Hit } from "../world/query-types.ts";
import type { Stage } from "./stage.ts";

export function pilotedHull({ world, id }: Stage): Hull | undefined {
  const hull = world.player(id)?.hull;
  return hull?.pilot?.id === id ? hull : undefined;
}

/** The helm of a hull, if the crosshair is on one within reach. */
export function aimedHelm(client: Client): Hit | undefined {
  const { actions, blocks } = client.game;
  const hit = actions.find("mount")?.target && client.pick("mount");
  return hit?.hull && blocks.get(hit.block ?? "air")?.helm ? hit : undefined;
}
