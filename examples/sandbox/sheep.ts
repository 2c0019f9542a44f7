import { atan2, cos, distance, sin, type World } from "keelstone";
import type { Sandbox } from "./game.ts";
import { PASTURE } from "./places.ts";

export const FLOCK_SIZE = 12;
export const NEW_SHEEP_SECONDS = 30;
const PASTURE_BLOCKS = 14;

export const SHEEP_LOOT = [
  { item: "wool", count: [1, 3] },
  { item: "mutton", count: [1, 2], chance: 0.75 },
] as const;

export function addSheep(world: World<Sandbox>): void {
  const east = PASTURE[0] + world.random.between(-14, 14);
  const south = PASTURE[2] + world.random.between(-6, 8);
  world.spawn("sheep", { at: [east, world.surface(east, south) + 1, south] });
}

export function wander(world: World<Sandbox>): void {
  for (const sheep of world.with("wander")) {
    if (world.tick < (sheep.get("wander")?.turnAtTick ?? 0)) continue;
    const [x, , z] = sheep.position;
    const hasStrayed = distance(sheep.position, PASTURE) > PASTURE_BLOCKS;
    const heading = hasStrayed ? atan2(PASTURE[0] - x, PASTURE[2] - z) : world.random.between(0, 2 * Math.PI);
    const speed = world.random.pick([0, 1.2]);
    sheep.walk([speed * sin(heading), speed * cos(heading)]);
    sheep.set("wander", { turnAtTick: world.tick + world.random.int(45, 150) });
  }
}
