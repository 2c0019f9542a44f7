import type { Hull, ReadonlyVec3, World } from "keelstone";
import type { Sandbox } from "./game.ts";
import { buildRailing, type Column, outline, rectangle } from "./railing.ts";

/** The height of the dock's floor. An airship beside it is clear of every hill. */
export const DOCK_HEIGHT = 40;
/** From the middle of the tower to the last cell of its gangway, towards +x. */
export const GANGWAY_BLOCKS = 8;

const LIFT_WAIT_SECONDS = 4;
const STOREY_BLOCKS = 6;

function buildFrame(world: World<Sandbox>, [x, ground, z]: ReadonlyVec3): void {
  world.fill([x - 4, ground, z - 4], [x + 4, DOCK_HEIGHT, z + 4], "air");
  world.fill([x - 4, ground - 6, z - 4], [x + 4, ground - 1, z + 4], "stone");
  for (let y = DOCK_HEIGHT - 2; y > ground + 2; y -= STOREY_BLOCKS)
    world.fill([x - 2, y, z - 2], [x + 2, y, z + 2], "timber");
  for (const east of [x - 2, x + 2]) {
    for (const south of [z - 2, z + 2]) {
      world.fill([east, ground, south], [east, DOCK_HEIGHT - 2, south], "timber");
      world.fill([east, ground, south], [east, ground + 1, south], "brick");
    }
  }
}

function buildDock(world: World<Sandbox>, x: number, z: number): void {
  const end = x + GANGWAY_BLOCKS;
  const floor = [...rectangle([x - 3, z - 3], [x + 3, z + 3]), ...rectangle([x + 4, z - 2], [end, z + 2])];
  const isOpenEnd = ([east, south]: Column): boolean => east === end && Math.abs(south - z) < 2;
  for (const [east, south] of floor) world.setBlock([east, DOCK_HEIGHT - 1, south], "planks");
  world.fill([x + 3, DOCK_HEIGHT - 2, z], [end - 2, DOCK_HEIGHT - 2, z], "timber");
  buildRailing(
    world,
    DOCK_HEIGHT,
    outline(floor).filter((column) => !isOpenEnd(column)),
  );
}

/** Builds the dock tower on the cell `foot`, and returns the lift that runs up and down inside it. */
export function buildTower(world: World<Sandbox>, foot: ReadonlyVec3): Hull<Sandbox> {
  const [x, ground, z] = foot;
  buildFrame(world, foot);
  buildDock(world, x, z);
  world.fill([x - 1, ground - 1, z - 1], [x + 1, DOCK_HEIGHT, z + 1], "air");
  const stops = [ground, DOCK_HEIGHT].map((floor) => ({ at: [x, floor - 1, z] as const, wait: LIFT_WAIT_SECONDS }));
  const lift = world.spawnHull({ at: stops[0].at, handling: { speed: 6, acceleration: 4, turn: 0 } });
  lift.fill([-1, 0, -1], [1, 0, 1], { name: "planks", color: "#e0a93c" });
  lift.follow(stops, { loop: true });
  return lift;
}
