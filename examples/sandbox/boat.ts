import type { Hull, World } from "keelstone";
import type { Sandbox } from "./game.ts";
import { BOAT_MOORING } from "./places.ts";
import { outline, rectangle } from "./railing.ts";

export function spawnBoat(world: World<Sandbox>): Hull<Sandbox> {
  const boat = world.spawnHull({ at: BOAT_MOORING, floats: true, handling: { speed: 7, acceleration: 4, turn: 0.8 } });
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
