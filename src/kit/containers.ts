import { lookDirection, t, type Vec3 } from "../index.ts";
import { type Catalogue, COUNT, ITEM_NAME } from "./catalogue.ts";
import { dropItems } from "./drops.ts";
import { hindrance } from "./effects.ts";
import { bagOf, chestAt, equipmentOf, type Holder, isChest } from "./holders.ts";
import type { Actions, Context, KitEntity, KitScene, KitWorld, Own, Side } from "./names.ts";
import { type Move, takeWhatFits, transfer } from "./transfer.ts";

const REACH_BLOCKS = 4;
/** A window stays open this far, measured to the same collider as opening it is. */
const STAY_BLOCKS = 6;
/** Enough to land beyond where its thrower would pick it up again. */
const THROW_SPEED = 6;
const THROW_HEIGHT_SHARE = 0.75;
const SLOT = t.optional(t.int({ min: 0, max: 65_535 }));
const SIDE = t.oneOf(["bag", "equipment", "opened"]);

type Opened = Omit<Own["components"]["opened"], "slots">;

/** Undefined if it has gone or is out of reach. */
function holderFor(
  catalogue: Catalogue,
  world: KitScene,
  actor: KitEntity,
  opened: Opened | undefined,
): Holder | undefined {
  if (opened === undefined || hindrance(catalogue, actor)) return undefined;
  const { cell } = opened;
  if (cell === undefined) {
    const entity = world.entity(opened.entity ?? 0);
    return entity?.has("bag") && actor.distanceTo(entity) <= STAY_BLOCKS ? bagOf(entity) : undefined;
  }
  const hull = world.hull(opened.hull ?? 0);
  const grid = opened.hull === undefined ? world : hull;
  const isThere = grid && isChest(catalogue, grid, cell) && actor.distanceTo({ cell, hull }) <= STAY_BLOCKS;
  return isThere ? chestAt(catalogue, grid, cell) : undefined;
}

/** Keeps each player's copy of what they have open true, and closes what they have left. */
export function refreshOpened(catalogue: Catalogue, world: KitWorld): void {
  for (const actor of world.with("opened")) {
    const opened = actor.get("opened");
    const slots = holderFor(catalogue, world, actor, opened)?.read();
    if (slots === undefined) actor.remove("opened");
    else if (JSON.stringify(slots) !== JSON.stringify(opened?.slots)) actor.set("opened", { slots });
  }
}

export function containerActions(
  catalogue: Catalogue,
): Actions<"open" | "close" | "loot" | "takeAll" | "move" | "drop"> {
  type Any = Omit<Context<"open">, "args">;

  function aimedAt({ target, refuse }: Any): Opened {
    if (target?.entity) return { entity: target.entity.id, hull: undefined, cell: undefined };
    if (!catalogue.chests.includes(target?.block ?? "air")) refuse("that cannot be opened");
    return { entity: undefined, hull: target?.hull?.id, cell: target?.cell };
  }

  function holderOf(
    { world, actor, refuse }: Any,
    side: Side,
    opened: Opened | undefined = actor.get("opened"),
  ): Holder {
    const hindered = hindrance(catalogue, actor);
    if (hindered) refuse(hindered);
    if (side !== "opened") return side === "bag" ? bagOf(actor) : equipmentOf(catalogue, actor);
    return holderFor(catalogue, world, actor, opened) ?? refuse("nothing is open");
  }

  function takeAll(context: Any, opened: Opened | undefined): void {
    const from = holderOf(context, "opened", opened);
    if (from.read().every((stack) => stack === undefined)) context.refuse("it is empty");
    if (takeWhatFits(catalogue, context.world, from, bagOf(context.actor)) === "none")
      context.refuse("your bag is full");
  }

  return {
    open: {
      target: catalogue.chests.length > 0 ? ["corpse", "blocks"] : ["corpse"],
      reach: REACH_BLOCKS,
      run(context) {
        const opened = aimedAt(context);
        context.actor.set("opened", { ...opened, slots: holderOf(context, "opened", opened).read() });
      },
    },
    close: { essential: true, predicted: true, run: ({ actor }) => actor.remove("opened") },
    loot: { target: ["corpse", "drop"], reach: REACH_BLOCKS, run: (context) => takeAll(context, aimedAt(context)) },
    takeAll: { run: (context) => takeAll(context, undefined) },
    move: {
      args: { item: ITEM_NAME, count: COUNT, from: SIDE, slot: SLOT, to: SIDE, toSlot: SLOT },
      predicted: true,
      run(context) {
        const { world, server, actor, args, refuse } = context;
        if (!server && (args.from === "opened" || args.to === "opened")) return;
        const [from, to] = [args.from, args.to].map((side) => holderOf(context, side));
        const { item, count, slot: fromSlot } = args;
        const ownSlot =
          args.to === "equipment" ? catalogue.slots.indexOf(catalogue.stored(item).slot ?? "") : undefined;
        if (ownSlot === -1) refuse("that cannot be equipped");
        const toSlot = args.toSlot ?? ownSlot;
        const there = to.read()[toSlot ?? -1];
        const moves: Move[] = [{ item, count, from, fromSlot, to, toSlot }];
        if (there && there.item !== item)
          moves.push({ ...there, from: to, fromSlot: toSlot, to: from, toSlot: swapSlot(from, args) });
        const filled = moves.length > 1 ? [args.to, args.from] : [args.to];
        const fillsCorpse = filled.includes("opened") && actor.get("opened")?.cell === undefined;
        const refusal = fillsCorpse ? "nothing can be put in there" : transfer(catalogue, world, moves);
        if (refusal) refuse(refusal);
      },
    },
    drop: {
      args: { item: ITEM_NAME, count: COUNT, slot: SLOT },
      run(context) {
        const { server, actor, args, refuse } = context;
        const move = { item: args.item, count: args.count, from: holderOf(context, "bag"), fromSlot: args.slot };
        const [x, y, z] = actor.localPosition;
        const ahead = lookDirection(actor.yaw, actor.pitch);
        const velocity = actor.velocity.map((part, axis) => part + THROW_SPEED * ahead[axis]) as Vec3;
        const refusal =
          server &&
          dropItems(catalogue, server, move, {
            at: [x, y + THROW_HEIGHT_SHARE * actor.size[1], z],
            on: actor.hull,
            velocity,
          });
        if (refusal) refuse(refusal);
      },
    },
  };
}

/** What is displaced takes the slot that is emptied, if one is, and otherwise any. */
function swapSlot(from: Holder, { slot, count }: Own["actions"]["move"]): number | undefined {
  return from.read()[slot ?? -1]?.count === count ? slot : undefined;
}
