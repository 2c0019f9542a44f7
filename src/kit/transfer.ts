import { checkObject, fail, t } from "../index.ts";
import { type Catalogue, COUNT, ITEM_NAME, type Stack } from "./catalogue.ts";
import type { Holder } from "./holders.ts";
import { type KitScene, serverOf } from "./names.ts";

/** Items that come from nowhere are made by a rule, and those that go nowhere are destroyed by one. */
export interface Move<Item extends string = string> extends Stack<Item> {
  readonly from?: Holder | undefined;
  readonly to?: Holder | undefined;
  /** Without these, any slots are used. */
  readonly fromSlot?: number | undefined;
  readonly toSlot?: number | undefined;
}

type Draft = (Stack | undefined)[];

const SLOT = t.optional(t.int({ min: 0 }));

const MOVE_KEYS = ["item", "count", "from", "to", "fromSlot", "toSlot"];

/** A misspelt `from` or `to` would make or destroy items. */
export function checkMove(catalogue: Catalogue, move: Move, path: string): void {
  checkObject(move, path, MOVE_KEYS);
  (move.from ? ITEM_NAME : catalogue.itemField).check(move.item, `${path}.item`);
  COUNT.check(move.count, `${path}.count`);
  for (const key of ["fromSlot", "toSlot"] as const) SLOT.check(move[key], `${path}.${key}`);
  for (const key of ["from", "to"] as const)
    if (move[key] !== undefined && typeof move[key]?.key !== "string")
      fail(`${path}.${key}`, "expected a holder, such as kit.bag(entity)");
}

/** Returns how many it could not take. */
function take(slots: Draft, { item, count, fromSlot }: Move): number {
  let left = count;
  for (let slot = slots.length - 1; slot >= 0 && left > 0; slot--) {
    const stack = slots[slot];
    if (stack?.item !== item || slot !== (fromSlot ?? slot)) continue;
    const taken = Math.min(left, stack.count);
    slots[slot] = taken === stack.count ? undefined : { item, count: stack.count - taken };
    left -= taken;
  }
  return left;
}

/** Tops up stacks before it starts new ones. Returns how many found no room. */
function put(slots: Draft, holder: Holder, { item, count, toSlot }: Move, stackSize: number): number {
  let left = count;
  for (const wanted of [item, undefined]) {
    for (let slot = 0; slot < slots.length && left > 0; slot++) {
      if (slots[slot]?.item !== wanted || slot !== (toSlot ?? slot) || holder.accepts?.(slot, item) === false) continue;
      const there = slots[slot]?.count ?? 0;
      const added = Math.max(0, Math.min(left, stackSize - there));
      slots[slot] = { item, count: there + added };
      left -= added;
    }
  }
  return left;
}

/** How many of up to `count` of an item a holder has room for. */
export function roomFor(catalogue: Catalogue, holder: Holder, { item, count }: Stack): number {
  return count - put([...holder.read()], holder, { item, count }, catalogue.stored(item).stack);
}

/** What each holder would have after all of the moves, or why they cannot all be made. */
export function plan(catalogue: Catalogue, moves: readonly Move[]): Map<string, [Holder, Draft]> | string {
  const drafts = new Map<string, [Holder, Draft]>();
  const draftOf = (holder: Holder): Draft => {
    if (!drafts.has(holder.key)) drafts.set(holder.key, [holder, [...holder.read()]]);
    return (drafts.get(holder.key) as [Holder, Draft])[1];
  };
  for (const [index, move] of moves.entries()) checkMove(catalogue, move, `transfer[${index}]`);
  // All that leaves goes first, so that a swap between two full bags has room.
  for (const move of moves)
    if (move.from && take(draftOf(move.from), move) > 0)
      return `there is not enough ${catalogue.stored(move.item).label}`;
  for (const move of moves) {
    const { label, stack } = catalogue.stored(move.item);
    if (move.to && put(draftOf(move.to), move.to, move, stack) > 0) return `there is no room for the ${label}`;
  }
  return drafts;
}

/** The one way that items move, appear and vanish. It makes all of the moves, or none and returns why. */
export function transfer(catalogue: Catalogue, world: KitScene, moves: readonly Move[]): string | undefined {
  const drafts = plan(catalogue, moves);
  if (typeof drafts === "string") return drafts;
  const server = serverOf(world);
  const write = (): void => {
    if (server && moves.some(({ from, to }) => !from !== !to)) {
      const census = { ...server.data("census") };
      for (const { item, count, from, to } of moves)
        if (item in census) census[item] += (to ? count : 0) - (from ? count : 0);
      server.setData("census", census);
    }
    for (const [holder, slots] of drafts.values()) holder.write(slots, world);
  };
  // A holder of the game's own may throw. A client transfers only within an action, which is undone whole.
  if (server) server.atomically(write);
  else write();
  return undefined;
}

/** Moves as much of one holder's contents as another has room for. Returns whether all of it went. */
export function takeWhatFits(catalogue: Catalogue, world: KitScene, from: Holder, to: Holder): "all" | "some" | "none" {
  const room = [...to.read()];
  let isAll = true;
  const moves = from.read().flatMap((stack, fromSlot) => {
    if (stack === undefined) return [];
    const left = put(room, to, stack, catalogue.stored(stack.item).stack);
    isAll &&= left === 0;
    return left === stack.count ? [] : { item: stack.item, count: stack.count - left, from, fromSlot, to };
  });
  transfer(catalogue, world, moves);
  return moves.length === 0 ? "none" : isAll ? "all" : "some";
}
