import { cos, sin, type World } from "keelstone";
import type { Sandbox } from "./game.ts";

export const FLOCK_SIZE = 12;
export const NEW_SHEEP_SECONDS = 30;

export const SHEEP_LOOT = [
  { item: "wool", count: [1, 3] },
  { item: "mutton", count: [1, 2], chance: 0.75 },
] as const;

/** In the pasture behind the spawn point. */
export function addSheep(world: World<Sandbox>): void {
  const [x, , z] = world.spawnPoint.map(Math.floor);
  const east = x + world.random.between(-30, 0);
  const south = z + world.random.between(5, 40);
  world.spawn("sheep", { at: [east, world.surface(east, south) + 1, south] });
}

export function wander(world: World<Sandbox>): void {
  for (const sheep of world.with("wander")) {
    if (world.tick < (sheep.get("wander")?.turnAtTick ?? 0)) continue;
    const heading = world.random.between(0, 2 * Math.PI);
    const speed = world.random.pick([0, 1.2]);
    sheep.walk([speed * sin(heading), speed * cos(heading)]);
    sheep.set("wander", { turnAtTick: world.tick + world.random.int(45, 150) });
  }
}
