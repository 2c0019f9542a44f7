import type { Hull, ReadonlyVec3, RoutePoint, Vec3, World } from "keelstone";
import { GATE, spawnAirship } from "./airship.ts";
import type { Sandbox } from "./game.ts";
import { TOWER_OFFSET } from "./site.ts";
import { DOCK_HEIGHT, GANGWAY_BLOCKS } from "./tower.ts";

const DOCK_WAIT_SECONDS = 20;
/** Between the gangway and the ship: room to come in a little askew, and too little to fall through. */
const BERTH_GAP_BLOCKS = 0.375;
const FIRST_LOOK_SECONDS = 8;
const BACK_OFF_SECONDS = 4;

/** Where the ship's origin is while it is at the dock, heading towards -z. */
function berthFor(spawnPoint: ReadonlyVec3): Vec3 {
  const [x, , z] = spawnPoint.map(Math.floor);
  const gangwayEnd = x + TOWER_OFFSET[0] + GANGWAY_BLOCKS + 1;
  return [gangwayEnd + BERTH_GAP_BLOCKS - GATE[0], DOCK_HEIGHT - GATE[1], z + TOWER_OFFSET[1] + 0.5 - GATE[2]];
}

/** Across the bay and round the back. The last leg is long and straight, so that the ship comes in true. */
function routeFrom([x, y, z]: ReadonlyVec3): RoutePoint[] {
  return [
    [x - 70, y, z - 75],
    [x - 80, y + 6, z + 30],
    [x - 35, y + 3, z + 105],
    [x, y, z + 85],
    [x, y, z + 60],
    [x, y, z + 35],
    { at: [x, y, z], wait: DOCK_WAIT_SECONDS },
    [x, y, z - 65],
  ];
}

/** Makes the airship that calls at the dock, out over the bay where a new player sees it. */
export function launchFerry(world: World<Sandbox>): Hull<Sandbox> {
  const berth = berthFor(world.spawnPoint);
  const ship = spawnAirship(world, [berth[0] - 12, berth[1], berth[2] - 70], Math.PI / 2);
  world.after(1, "startFerry", { hull: ship.id });
  return ship;
}

/** It hovers until there is someone to see it go. */
export function startFerry(world: World<Sandbox>, { hull }: { hull: number }): void {
  if (world.players().length === 0) world.after(1, "startFerry", { hull });
  else world.after(FIRST_LOOK_SECONDS, "resumeFerry", { hull });
}

/** Begins the route again, so that the ship meets the dock from the right side wherever it has been. */
export function resumeFerry(world: World<Sandbox>, { hull }: { hull: number }): void {
  world.hull(hull)?.follow(routeFrom(berthFor(world.spawnPoint)), { loop: true });
  world.after(1, "watchFerry", { hull });
}

/** A route does not steer round things, so a ship that is stuck backs off upwards and tries again. */
export function watchFerry(world: World<Sandbox>, { hull }: { hull: number }): void {
  const ship = world.hull(hull);
  if (ship === undefined) return;
  if (ship.pilot) world.after(1, "resumeFerry", { hull });
  else if (ship.blocked && ship.velocity.every((part) => Math.abs(part) < 1)) {
    ship.drive({ velocity: [world.random.between(-2, 2), 3, world.random.between(-2, 2)] });
    world.after(BACK_OFF_SECONDS, "resumeFerry", { hull });
  } else world.after(1, "watchFerry", { hull });
}
