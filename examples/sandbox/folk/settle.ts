import type { World } from "keelstone";
import { spawnAirship } from "../airship.ts";
import type { Sandbox } from "../game.ts";
import { kit } from "../kit.ts";
import { TOWNS } from "../places.ts";
import { EAST, WEST } from "./map.ts";

const SHIRTS = ["#b5533c", "#4f86b5", "#5f9a4c", "#d1a53f", "#8a62b0"];
const [TRAVELLERS, BIRDS] = [4, 5];
/** On the main deck, clear of the gate and the stairs. */
const SEATS = [
  [2.5, 6, 2.5],
  [0.5, 6, 3.5],
  [3.5, 6, -2.5],
] as const;

/** Fills both towns, and moors the airship at the first, where a new player sees it. */
export function settle(world: World<Sandbox>): void {
  for (const { name, stalls, houses } of TOWNS) {
    for (const { keeper, yaw } of stalls.slice(2)) world.spawn("merchant", { at: keeper, yaw });
    for (const { door } of houses.filter((_, index) => index % 2 === 0))
      world.spawn("villager", { at: door, components: { look: { color: world.random.pick(SHIRTS) } } });
    for (let count = 0; count < TRAVELLERS; count++) kit.addTraveller(world, "traveller", { from: name });
    for (let count = 0; count < BIRDS; count++) kit.addTraveller(world, "bird", { from: name });
  }
  const { at, yaw } = TOWNS[0].berth;
  const ship = spawnAirship(world, at, yaw);
  ship.configure({ unloads: false });
  world.setData("waitingFerry", ship.id);
}

/** The airship waits until there is someone to see it go. */
export function openFerry(world: World<Sandbox>): void {
  const ship = world.hull(world.data("waitingFerry"));
  if (ship === undefined) return;
  kit.startFerry(world, ship, { stops: [WEST, EAST], waitSeconds: 40, altitude: 52, seats: SEATS });
  world.setData("waitingFerry", 0);
}
