import type { Hull, World } from "keelstone";
import { type Sandbox, SEA_LEVEL } from "./game.ts";
import { outline, rectangle } from "./railing.ts";

const PIER_LENGTH_BLOCKS = 26;

export function spawnBoat(world: World<Sandbox>, x: number, z: number): Hull<Sandbox> {
  const at = [x + 0.5, SEA_LEVEL - 1, z] as const;
  const boat = world.spawnHull({ at, floats: true, handling: { speed: 7, acceleration: 4, turn: 0.8 } });
  boat.set("health", { points: 120, max: 120 });
  const plan = rectangle([-2, -5], [2, 4]).filter(([x, z]) => Math.abs(x) <= z + 5);
  for (const [x, z] of plan) boat.setBlock([x, 0, z], "planks");
  for (const [x, z] of outline(plan)) boat.fill([x, 0, z], [x, 1, z], "timber");
  boat.setBlock([0, 1, 1], "helm");
  boat.fill([0, 1, -1], [0, 8, -1], "pole");
  for (let y = 4; y <= 7; y++) {
    const span = y < 7 ? 2 : 1;
    boat.fill([-span, y, -2], [span, y, -2], y === 5 ? { name: "sail", color: "#c8453a" } : "sail");
  }
  return boat;
}

/** Builds a pier from the land out to a place in the sea, and floats a boat there. */
export function moorBoat(world: World<Sandbox>, x: number, z: number): Hull<Sandbox> {
  const middle = x + 5;
  for (let row = z - 2; row < z + PIER_LENGTH_BLOCKS && world.surface(middle, row) <= SEA_LEVEL; row++) {
    world.fill([middle - 1, SEA_LEVEL, row], [middle + 1, SEA_LEVEL, row], "planks");
    for (const side of (row - z + 2) % 5 === 0 ? [middle - 1, middle + 1] : []) {
      world.fill([side, world.surface(side, row), row], [side, SEA_LEVEL, row], "timber");
      world.setBlock([side, SEA_LEVEL + 1, row], "rail");
    }
  }
  return spawnBoat(world, x, z);
}
