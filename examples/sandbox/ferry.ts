import type { Hull, ReadonlyVec3, RoutePoint, World } from "keelstone";
import { spawnAirship } from "./airship.ts";
import type { Sandbox } from "./game.ts";
import { TOWNS } from "./places.ts";

const DOCK_WAIT_SECONDS = 20;
const FIRST_LOOK_SECONDS = 40;
const BACK_OFF_SECONDS = 4;
/** A hull waits at ground that is not loaded, so the sky along the route stays loaded with nobody there. */
const FAIRWAY: [ReadonlyVec3, ReadonlyVec3] = [
  [-96, 0, -128],
  [383, 79, -1],
];

/** The last leg is long and straight, so that the ship comes in true. */
function callAt([x, y, z]: ReadonlyVec3): RoutePoint[] {
  return [[x + 80, y, z], [x + 55, y, z], [x + 35, y, z], { at: [x, y, z], wait: DOCK_WAIT_SECONDS }, [x - 45, y, z]];
}

/** Each stage is safe to begin from anywhere near: out to sea, east, and home along the coast by way of each town. */
const STAGES: RoutePoint[][] = [
  [[-50, 26, -70]],
  [[-10, 34, -95]],
  [[300, 34, -100], [352, 26, -80], ...callAt(TOWNS[1].berth.at)],
  callAt(TOWNS[0].berth.at),
];

function stageFrom([x, , z]: ReadonlyVec3): number {
  if (z < -80) return x < -20 ? 1 : 2;
  if (x > TOWNS[1].berth.at[0] + 5) return 2;
  return x > TOWNS[0].berth.at[0] + 5 ? 3 : 0;
}

/** Makes the airship that calls at both towns, in the first one's berth, where a new player sees it. */
export function launchFerry(world: World<Sandbox>): Hull<Sandbox> {
  const { at, yaw } = TOWNS[0].berth;
  world.keepLoaded("fairway", ...FAIRWAY);
  const ship = spawnAirship(world, at, yaw);
  world.after(1, "startFerry", { hull: ship.id });
  return ship;
}

/** It hovers until there is someone to see it go. */
export function startFerry(world: World<Sandbox>, { hull }: { hull: number }): void {
  if (world.players().length === 0) world.after(1, "startFerry", { hull });
  else world.after(FIRST_LOOK_SECONDS, "resumeFerry", { hull });
}

/** Begins a stage of the route afresh, so that the ship meets a dock from the right side wherever it has been. */
export function resumeFerry(world: World<Sandbox>, { hull }: { hull: number }): void {
  const ship = world.hull(hull);
  if (ship === undefined) return;
  const stage = stageFrom(ship.position);
  ship.follow([...STAGES.slice(stage), ...STAGES.slice(0, stage)].flat(), { loop: true });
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
