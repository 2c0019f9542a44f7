import { type ReadonlyVec3, toTicks } from "../index.ts";
import type { Catalogue, Stack } from "./catalogue.ts";
import { hindrance } from "./effects.ts";
import { bagOf, equipmentOf, loose, stacksIn } from "./holders.ts";
import type { KitEntity, KitHull, KitWorld, Slots } from "./names.ts";
import { settingsOf } from "./settings.ts";
import { checkMove, type Move, plan, roomFor, takeWhatFits, transfer } from "./transfer.ts";

/** So that what is thrown away is not picked up on its way. */
const UNTOUCHABLE_TICKS = toTicks(1.5);
const PICKUP_TICKS = 5;
const PICKUP_BLOCKS = 1.25;
const MOST_PICKUPS = 16;

export interface Spot {
  /** In the world, or in the frame of the hull `on`. */
  readonly at: ReadonlyVec3;
  readonly on?: KitHull | undefined;
  readonly velocity?: ReadonlyVec3;
}

/** Puts items on the ground, a stack to an entity. Without `from` they are made. Returns why not, if it cannot. */
export function dropItems(
  catalogue: Catalogue,
  world: KitWorld,
  move: Omit<Move, "to" | "toSlot">,
  spot: Spot,
): string | undefined {
  checkMove(catalogue, move, "drop");
  const refusal = plan(catalogue, [move]);
  if (typeof refusal === "string") return refusal;
  const { item } = move;
  const { stack } = catalogue.stored(item);
  const expires = { atTick: world.tick + toTicks(settingsOf(world).dropSeconds) };
  for (let left = move.count; left > 0; left -= stack) {
    const count = Math.min(left, stack);
    const dropped = { item, count, fromTick: world.tick + UNTOUCHABLE_TICKS };
    const to = bagOf(world.spawn("drop", { ...spot, components: { dropped, expires } }));
    transfer(catalogue, world, [{ ...move, count, to }]);
  }
  return undefined;
}

/** Makes items in an entity's bag. What does not fit lands at its feet. */
export function give(catalogue: Catalogue, world: KitWorld, entity: KitEntity, { item, count }: Stack): void {
  checkMove(catalogue, { item, count }, "give");
  const to = bagOf(entity);
  const fitting = roomFor(catalogue, to, { item, count });
  if (fitting > 0) transfer(catalogue, world, [{ item, count: fitting, to }]);
  if (fitting < count)
    dropItems(catalogue, world, { item, count: count - fitting }, { at: entity.localPosition, on: entity.hull });
}

/** Makes what an entity starts with, and equips what can be. */
export function outfit(catalogue: Catalogue, world: KitWorld, entity: KitEntity, stacks: readonly Stack[]): void {
  for (const name of ["bag", "equipment"] as const) entity.set(name);
  for (const stack of stacks) give(catalogue, world, entity, stack);
  takeWhatFits(catalogue, world, bagOf(entity), equipmentOf(catalogue, entity));
}

/** For a chest that has gone with its block or its hull. */
export function spillChest(
  catalogue: Catalogue,
  world: KitWorld,
  slots: Slots,
  at: ReadonlyVec3,
  hull: KitHull | undefined,
): void {
  const from = loose(slots);
  const spot = hull?.exists ? { at: hull.toLocal(at), on: hull } : { at };
  for (const stack of stacksIn(from)) dropItems(catalogue, world, { ...stack, from }, spot);
}

export function pickUpDrops(catalogue: Catalogue, world: KitWorld): void {
  if (world.tick % PICKUP_TICKS !== 0) return;
  for (const player of world.players()) {
    const [x, y, z] = player.position;
    const centre = [x, y + player.size[1] / 4, z] as const;
    const { entities } = world.querySphere({ centre, radius: PICKUP_BLOCKS, mask: ["drop"] });
    if (entities.length === 0 || !player.has("bag") || hindrance(catalogue, player)) continue;
    const bag = bagOf(player);
    // In a heap it tries a different few each time.
    const first = entities.length > MOST_PICKUPS ? (world.tick / PICKUP_TICKS) * MOST_PICKUPS : 0;
    for (let tried = 0; tried < Math.min(MOST_PICKUPS, entities.length); tried++) {
      const drop = entities[(first + tried) % entities.length];
      const dropped = drop.get("dropped");
      if (dropped === undefined || dropped.fromTick > world.tick || roomFor(catalogue, bag, dropped) === 0) continue;
      if (!isWalledOff(world, centre, drop)) takeWhatFits(catalogue, world, bagOf(drop), bag);
    }
  }
}

function isWalledOff(world: KitWorld, from: ReadonlyVec3, { position, size }: KitEntity): boolean {
  const direction = [position[0] - from[0], position[1] + size[1] / 2 - from[1], position[2] - from[2]] as const;
  const distance = Math.sqrt(direction.reduce((sum, part) => sum + part * part, 0));
  return distance > 1e-9 && world.raycast({ from, direction, distance, mask: ["blocks"] }) !== undefined;
}
