import type { BlockType } from "../voxel/block-type.ts";
import { type ActionContext, type ActionDefinition, refuse } from "./action.ts";
import type { NoFields } from "./names.ts";

export interface HelmActions {
  mount: NoFields;
  dismount: NoFields;
}

/** Taking and leaving a hull's helm, as ordinary actions. A game has them if any of its blocks is a helm. */
export function helmActions(blocks: ReadonlyMap<string, BlockType>): Record<string, ActionDefinition> {
  if (![...blocks.values()].some(({ helm }) => helm)) return {};

  function mount({ player, target }: ActionContext): void {
    const hull = target?.hull;
    if (!hull || !blocks.get(target.block ?? "air")?.helm) refuse("that is not a helm");
    if (player.hull !== hull) refuse("you have to be aboard");
    if (hull.pilot && hull.pilot !== player) refuse("someone else is at the helm");
    hull.setPilot(player);
  }

  function dismount({ player }: ActionContext): void {
    if (player.hull?.pilot === player) player.hull.setPilot(undefined);
  }

  return { mount: { target: ["blocks"], predicted: true, run: mount }, dismount: { predicted: true, run: dismount } };
}
