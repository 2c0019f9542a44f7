import type { HotbarEntry } from "../../browser/index.ts";
import type { Stack } from "../catalogue.ts";
import { iconOf } from "./items.ts";
import { watch } from "./live.ts";
import type { Ui } from "./ui.ts";

export const HOTBAR_SLOTS = 10;

/** Makes the hotbar the first slots of the bag. The input "place" places, consumes or equips what is chosen. */
export function fillHotbar(ui: Ui): void {
  const { client, kit, hud, hands } = ui;
  const stacks = () => kit.bag(client.player).read().slice(0, HOTBAR_SLOTS);

  function entryFor({ item, count }: Stack): HotbarEntry {
    const { label, block, consume, slot } = kit.catalogue.stored(item);
    const isPlaceable = block !== undefined && client.game.placeable.includes(block);
    const verb = !isPlaceable && (consume ? "use" : slot && "equip");
    return {
      label,
      hint: verb ? ui.inputs.hint(`{place} ${verb}`) : undefined,
      icon: iconOf(ui, item),
      count,
      block: isPlaceable ? block : undefined,
    };
  }

  ui.onFrame(watch(stacks, (slots) => hud.hotbar.fill(slots.map((stack) => stack && entryFor(stack)))));
  hands.override("place", "place, eat or equip", (isRepeat) => {
    if (hud.hotbar.block !== undefined) return false;
    const slot = hud.hotbar.chosen;
    const stack = stacks()[slot];
    const type = stack && kit.catalogue.stored(stack.item);
    if (type?.consume) client.act("consume", { item: type.name });
    else if (stack && type?.slot && !isRepeat) {
      // Equipping swaps, so a held button would swap back and forth.
      client.act("move", { ...stack, from: "bag", slot, to: "equipment" });
    }
    return true;
  });
}
