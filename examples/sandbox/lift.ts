import type { Hull, World } from "keelstone";
import type { Sandbox } from "./game.ts";
import { GALLERY_BLOCKS } from "./land/harbour.ts";
import { LIGHTHOUSE } from "./places.ts";

const WAIT_SECONDS = 4;

/** It runs up and down inside the lighthouse. */
export function spawnLift(world: World<Sandbox>): Hull<Sandbox> {
  const [x, y, z] = LIGHTHOUSE;
  const stops = [y, y + GALLERY_BLOCKS].map((floor) => ({ at: [x, floor - 1, z] as const, wait: WAIT_SECONDS }));
  const lift = world.spawnHull({ at: stops[0].at, handling: { speed: 6, acceleration: 4, turn: 0 } });
  lift.fill([-1, 0, -1], [1, 0, 1], "planks");
  lift.follow(stops, { loop: true });
  return lift;
}
