import type { BuildingDefinition } from "../index.ts";
import { fail } from "../index.ts";
import type { Catalogue } from "./catalogue.ts";
import { give } from "./drops.ts";
import { hindrance } from "./effects.ts";
import { bagOf } from "./holders.ts";
import type { Own } from "./names.ts";
import { transfer } from "./transfer.ts";

/** Makes placing a block take its item, and breaking one give it. A block that no item names gives nothing. */
export function buildWithItems(
  catalogue: Catalogue,
  own: BuildingDefinition<Own>,
  blocks: readonly string[],
  bodyLayers: readonly string[],
): BuildingDefinition<Own> {
  const placing = new Map<string, string>();
  const breaking = new Map<string, string>();
  for (const { name, block, from = [] } of catalogue.items.values()) {
    if (block !== undefined) placing.set(block, name);
    for (const each of block === undefined ? from : [block, ...from]) {
      if (!blocks.includes(each)) fail(`items.${name}`, `the game has no block "${each}"`);
      if (breaking.has(each)) fail(`items.${name}`, `"${each}" already gives ${breaking.get(each)}`);
      breaking.set(each, name);
    }
  }
  return {
    blocks: [...placing.keys()],
    blockedBy: bodyLayers,
    ...own,
    pay(change) {
      const { world, server, player, block, was, refuse } = change;
      const item = block === "air" ? breaking.get(was) : placing.get(block);
      const hindered = hindrance(catalogue, player);
      if (hindered) refuse(hindered);
      own.pay?.(change);
      if (item === undefined) return;
      const bag = bagOf(player);
      if (block !== "air") {
        const refusal = transfer(catalogue, world, [{ item, count: 1, from: bag }]);
        if (refusal) refuse(refusal);
      } else if (server) give(catalogue, server, player, { item, count: 1 });
      else transfer(catalogue, world, [{ item, count: 1, to: bag }]);
    },
  };
}
