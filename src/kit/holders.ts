import { fail, type ReadonlyVec3, toTicks } from "../index.ts";
import type { Catalogue, Stack } from "./catalogue.ts";
import type { KitEntity, KitHull, KitScene, Slots } from "./names.ts";

/** A corpse goes this soon once it is empty. */
const EMPTY_CORPSE_TICKS = toTicks(5);

/** Somewhere that items are. Only `transfer` writes one. */
export interface Holder {
  /** The same for every holder of the same place. */
  readonly key: string;
  read(): Slots;
  write(slots: Slots, world: KitScene): void;
  accepts?(slot: number, item: string): boolean;
}

/** A holder that has shrunk keeps all that it had. */
function padded(slots: Slots, size: number): Slots {
  return Array.from({ length: Math.max(size, slots.length) }, (_, index) => slots[index]);
}

function trimmed(slots: Slots): Slots {
  return slots.slice(0, slots.findLastIndex((stack) => stack !== undefined) + 1);
}

export function stacksIn(holder: Holder): Stack[] {
  return holder.read().filter((stack) => stack !== undefined);
}

export function countIn(holder: Holder, item: string): number {
  return stacksIn(holder).reduce((total, stack) => total + (stack.item === item ? stack.count : 0), 0);
}

/** What a corpse or a dropped item shows is written with its bag, so the two never differ. */
export function bagOf(entity: KitEntity): Holder {
  if (!entity.has("bag")) fail("bag", `${entity.kind} ${entity.id} has none`);
  return {
    key: `bag ${entity.id}`,
    read() {
      const bag = entity.get("bag");
      return padded(bag?.slots ?? [], bag?.size ?? 0);
    },
    write(all, { tick }) {
      const slots = trimmed(all);
      entity.set("bag", { slots });
      if (entity.has("corpse") && slots.length > 0) entity.set("lootable");
      else if (entity.has("corpse")) {
        entity.remove("lootable");
        entity.set("expires", {
          atTick: Math.min(entity.get("expires")?.atTick ?? Infinity, tick + EMPTY_CORPSE_TICKS),
        });
      } else if (entity.has("dropped") && slots[0]) entity.set("dropped", slots[0]);
      else if (entity.has("dropped")) entity.despawn();
    },
  };
}

export function equipmentOf(catalogue: Catalogue, entity: KitEntity): Holder {
  const { slots: names } = catalogue;
  return {
    key: `equipment ${entity.id}`,
    read: () => names.map((name) => entity.get("equipment")?.[name]),
    write: (slots) => entity.set("equipment", Object.fromEntries(names.map((name, index) => [name, slots[index]]))),
    accepts: (slot, item) => catalogue.stored(item).slot === names[slot],
  };
}

export function isChest(catalogue: Catalogue, grid: KitScene | KitHull, cell: ReadonlyVec3): boolean {
  return catalogue.chests.includes(grid.block(cell) ?? "air");
}

export function chestAt(catalogue: Catalogue, grid: KitScene | KitHull, cell: ReadonlyVec3): Holder {
  const checkIsThere = (): unknown =>
    isChest(catalogue, grid, cell) || fail("chest", `there is none at [${cell.join(", ")}], or it is not loaded`);
  checkIsThere();
  return {
    key: `chest ${"id" in grid ? grid.id : 0} ${cell}`,
    read() {
      checkIsThere();
      return padded(grid.blockData(cell, "chest") ?? [], catalogue.chestSize);
    },
    write(all) {
      const slots = trimmed(all);
      grid.setBlockData(cell, "chest", slots.length > 0 ? slots : undefined);
    },
  };
}

/** For items that have lost their place, until they are given another. */
export function loose(slots: Slots): Holder {
  let left = slots;
  return {
    key: "loose",
    read: () => left,
    write(next) {
      left = next;
    },
  };
}
