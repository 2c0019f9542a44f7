import { defineRules, type NamesOf, type Vec3, type World } from "keelstone";
import game from "./game.ts";

function meddle(world: World<NamesOf<typeof game>>): void {
  const { random } = world;
  if (random.next() > 0.1) return;
  const anywhere = (): Vec3 => [random.between(-8, 8), random.between(-2, 5), random.between(-8, 8)];
  const cell = (): Vec3 => anywhere().map(Math.floor) as Vec3;
  if (world.entities("rock").length < 6) world.spawn("rock", { at: anywhere() });
  if (world.hulls().length < 2)
    world.spawnHull({ at: anywhere(), lifetime: 20 }).fill([-5, -1, -2], [5, -1, 2], "stone");
  const body = random.pick(world.entities());
  const hull = random.pick(world.hulls());
  const [x, y, z] = cell();
  random.pick([
    () => body.teleport(anywhere()),
    () => body.teleport(anywhere(), { on: hull }),
    () => body.teleport([random.between(-5, 5), 0, 0], { on: hull }),
    () => body.resize([random.between(0.2, 2.5), random.between(0.2, 2.5)]),
    () => body.setVelocity(anywhere().map((part) => 3 * part) as Vec3),
    () => body.kind === "rock" && body.despawn(),
    () => world.fill([x, y, z], [x + 1, y + 1, z + 1], random.pick(["stone", "slab", "air"])),
    () => hull.fill([0, -1, -2], [5, -1, 2], random.pick(["stone", "air"])),
    () => hull.teleport([x, y + 4, z], { yaw: random.between(0, 6) }),
    () => hull.drive({ velocity: [x / 4, 0, z / 4], turn: random.pick([0, 0.3]) }),
    () => random.next() < 0.2 && hull.setDown(),
  ])();
}

/** A system runs before bodies move, and an event's handler after. */
export default defineRules(game, { systems: { meddle }, on: { spawn: meddle, place: meddle, break: meddle } });
