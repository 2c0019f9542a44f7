import { WORLD_LIMIT_BLOCKS } from "../math/lattice.ts";
import type { ReadonlyVec3, Vec3 } from "../math/vector.ts";
import { checkList, checkNumber, checkObject, checkRule, fail, lookUp } from "../schema/checks.ts";
import { t } from "../schema/types.ts";
import type { Layers } from "../space/layers.ts";
import type { BlockType } from "../voxel/block-type.ts";
import { boxesAt } from "../voxel/grid-region.ts";
import { isPainted } from "../voxel/painted.ts";
import { type ActionContext, type ActionDefinition, MAX_REACH_BLOCKS, refuse } from "./action.ts";
import type { Hull } from "./hull.ts";
import type { Names, NoFields } from "./names.ts";
import type { Player } from "./player.ts";
import type { Hit } from "./query-types.ts";
import type { Scene } from "./scene.ts";
import { blockSound } from "./sounds.ts";

export interface BlockChange<N extends Names = Names> {
  readonly world: Scene<N>;
  readonly player: Player<N>;
  /** In the frame of `hull`, if the block is on one. */
  readonly cell: ReadonlyVec3;
  readonly hull: Hull<N> | undefined;
  /** What the cell would become: "air" for a break. */
  readonly block: N["block"];
}

export interface BuildingDefinition<N extends Names = Names> {
  /** The blocks that players may place. All that the game declares but fluids, by default. */
  blocks?: readonly N["block"][];
  /** 6 blocks by default. */
  reach?: number;
  /** The layers of the bodies that a solid block cannot be placed in. All of them by default. */
  blockedBy?: readonly N["layer"][];
  /** The permission rule. The client asks it too, to know what to predict. */
  allow?(change: BlockChange<N>): boolean;
  /** Runs on both ends just before each change, to take or give what it costs. `was` is the block that is there. */
  pay?(change: BlockChange<N> & Pick<ActionContext<N>, "server" | "refuse"> & { readonly was: N["block"] }): void;
}

export interface BuiltInActions<Block extends string> {
  place: { readonly block: Block; readonly turn?: number };
  break: NoFields;
}

export function placeableBlocks(building: BuildingDefinition, blocks: ReadonlyMap<string, BlockType>): string[] {
  checkObject(building, "building", ["blocks", "reach", "blockedBy", "allow", "pay"]);
  const names =
    building.blocks ??
    [...blocks.keys()].filter((name) => name !== "air" && !isPainted(name) && !blocks.get(name)?.fluid);
  if (checkList(names, "building.blocks").includes("air")) fail("building.blocks", '"air" cannot be placed');
  return names.map((name) => lookUp(blocks, name, "block", "building.blocks").name);
}

/** Placing and breaking, as ordinary predicted actions. A game that declares its own under these names replaces them. */
export function buildingActions(
  building: BuildingDefinition,
  placeable: readonly string[],
  layers: Layers,
): Record<string, ActionDefinition> {
  const { blockedBy = layers.everyEntity.names } = building;
  const common = {
    target: ["blocks"],
    predicted: true,
    reach: checkNumber(building.reach ?? 6, "building.reach", 0, MAX_REACH_BLOCKS),
  };
  const allow = checkRule(building.allow ?? (() => true), "building.allow");
  const pay = checkRule(building.pay ?? (() => {}), "building.pay");
  for (const layer of checkList(blockedBy, "building.blockedBy")) layers.entityLayer(layer, "building.blockedBy");

  function checkAllowed({ world, player, target }: ActionContext, cell: Vec3, block: string): void {
    if (!allow({ world, player, cell, hull: target?.hull, block })) refuse("you may not build here");
  }

  function charge({ world, server, player, target }: ActionContext, cell: Vec3, block: string, was: string): void {
    pay({ world, server, player, cell, hull: target?.hull, block, was, refuse });
  }

  /** The builder's own page plays it, without waiting for the server. */
  function sound({ server, player, target }: ActionContext, cell: Vec3, block: string, deed: "place" | "break"): void {
    const name = server && blockSound(server.game, block, deed);
    if (name) server.playSound(name, { at: cell.map((part) => part + 0.5) as Vec3, on: target?.hull, except: player });
  }

  function place(context: ActionContext): void {
    const { world, player } = context;
    const { block, turn } = context.args as BuiltInActions<string>["place"];
    const { cell: against, localNormal: normal, hull } = context.target as Hit;
    const cell = (against as Vec3).map((part, axis) => part + normal[axis]) as Vec3;
    const isInWorld = cell.every((part) => part >= -WORLD_LIMIT_BLOCKS && part < WORLD_LIMIT_BLOCKS);
    const grid = hull ?? world;
    const there = isInWorld && grid.blocks.hasRoomFor({ min: cell, max: cell }) ? grid.block(cell) : undefined;
    if (there !== "air" && !world.tables.game.blocks.get(there ?? "air")?.fluid) refuse("there is no room there");
    checkAllowed(context, cell, block);
    const { palette } = world.tables.grid;
    const { type, boxes, state } = palette.entries[palette.idOf({ name: block, turn }, "place")];
    for (const box of type.solid ? boxesAt(boxes, cell) : []) {
      const { entities, blocks } = world.queryBox({ ...box, on: hull, mask: ["blocks", ...blockedBy] });
      if (entities.length > 0) refuse("a body is in the way");
      if (blocks.some((found) => found.hull !== hull)) refuse("there is no room there");
    }
    charge(context, cell, block, there as string);
    grid.setBlock(cell, state);
    sound(context, cell, block, "place");
    world.tables.events.raise("place", { player, cell, block, ...(hull && { hull }) });
  }

  function breakBlock(context: ActionContext): void {
    const { world, player } = context;
    const { cell, block, hull } = context.target as Hit & { cell: Vec3; block: string };
    checkAllowed(context, cell, "air");
    charge(context, cell, "air", block);
    (hull ?? world).setBlock(cell, "air");
    sound(context, cell, block, "break");
    world.tables.events.raise("break", { player, cell, block, ...(hull && { hull }) });
  }

  const actions: Record<string, ActionDefinition> = { break: { ...common, run: breakBlock } };
  if (placeable.length > 0) {
    const args = { block: t.oneOf(placeable), turn: t.optional(t.int({ min: 0, max: 3 })) };
    actions.place = { ...common, args, run: place };
  }
  return actions;
}
