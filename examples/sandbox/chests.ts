import type { Hull, ReadonlyVec3, World } from "keelstone";
import type { Sandbox } from "./game.ts";
import { kit } from "./kit.ts";
import { CAVE } from "./places.ts";

const CARGO = [
  { item: "pistol", count: 1 },
  { item: "coat", count: 1 },
  { item: "potion", count: 3 },
  { item: "cloth", count: 128 },
] as const;

const STORES = [
  { item: "sword", count: 1 },
  { item: "club", count: 1 },
  { item: "bow", count: 1 },
  { item: "arrow", count: 64 },
  { item: "bread", count: 12 },
  { item: "timber", count: 64 },
] as const;

const HOARD = [
  { item: "pistol", count: 1 },
  { item: "potion", count: 2 },
  { item: "sword", count: 1 },
  { item: "arrow", count: 32 },
] as const;

export function stowCargo(world: World<Sandbox>, ship: Hull<Sandbox>, cell: ReadonlyVec3): void {
  ship.setBlock(cell, "chest");
  const to = kit.chest(ship, cell);
  kit.transfer(
    world,
    CARGO.map((stack) => ({ ...stack, to })),
  );
}

/** A chest on land can be filled only once its ground has loaded. */
export function stockChest(world: World<Sandbox>, cell: ReadonlyVec3): void {
  const block = world.block(cell);
  if (block === undefined) world.after(0.5, "stockChest", cell);
  if (block !== "chest") return;
  const to = kit.chest(world, cell);
  kit.transfer(
    world,
    (cell[2] === CAVE.chest[2] ? HOARD : STORES).map((stack) => ({ ...stack, to })),
  );
}
