import { assetUrl, blockIcon, element } from "../../browser/index.ts";
import type { ItemType, Stack } from "../catalogue.ts";
import { keyed } from "./live.ts";
import type { Ui } from "./ui.ts";

export function colorOf({ kit, client }: Ui, item: string): string {
  const { color, block = "air" } = kit.catalogue.stored(item);
  return color ?? (block === "air" ? undefined : client.game.blocks.get(block)?.color) ?? "#c9ced8";
}

function shapeOf({ weapon, slot, consume }: ItemType): string {
  if (weapon) return weapon.kind;
  if (consume) return consume.effect ? "potion" : "food";
  return slot === undefined ? "thing" : "worn";
}

/** An item is drawn as its icon or its block. The style sheet cuts any other item's shape, by what it is for. */
export function iconOf(ui: Ui, item: string): HTMLElement {
  const type = ui.kit.catalogue.stored(item);
  const icon = element("i", "item-icon");
  const isAmmo = [...ui.kit.catalogue.items.values()].some(({ weapon }) => weapon?.ammo === item);
  const picture = type.icon
    ? Object.assign(element("img", ""), { src: assetUrl(type.icon), alt: "", draggable: false })
    : type.block && blockIcon(ui.client.world, type.block);
  Object.assign(icon.dataset, { item, shape: picture ? "picture" : isAmmo ? "ammo" : shapeOf(type) });
  icon.style.setProperty("--color", colorOf(ui, item));
  if (picture) icon.append(picture);
  return icon;
}

export function stackLabel({ kit }: Ui, { item, count }: Stack): string {
  return `${kit.catalogue.stored(item).label} × ${count}`;
}

/** What an item does, in a line. */
export function factsOf({ weapon, armour, consume }: ItemType): string {
  const effect = weapon?.effect ?? consume?.effect;
  const facts = [
    weapon && `${weapon.damage} damage`,
    armour && `stops ${Math.round(100 * armour)}% of damage`,
    consume?.heals && `heals ${consume.heals}`,
    effect && `${effect.name} for ${effect.seconds} s`,
  ];
  return facts.filter(Boolean).join(", ");
}

export function slotButton(ui: Ui, key: string, stack: Stack | undefined, emptyLabel = "Empty"): HTMLButtonElement {
  const label = stack ? stackLabel(ui, stack) : emptyLabel;
  const slot = Object.assign(element("button", "slot"), { title: label, ariaLabel: label });
  if (stack) slot.append(iconOf(ui, stack.item), element("span", "count", stack.count > 1 ? `${stack.count}` : ""));
  return keyed(key, slot);
}

/** An input for a whole number, which holds whatever is typed within its range. */
export function countInput(
  key: string,
  label: string,
  count: number,
  [least, most]: readonly [number, number],
  changed: (count: number) => void,
): HTMLInputElement {
  const input = Object.assign(element("input", ""), { type: "number", min: `${least}`, max: `${most}` });
  Object.assign(input, { value: `${count}`, ariaLabel: label });
  input.addEventListener("change", () => {
    const wanted = Math.min(most, Math.max(least, Math.floor(Number(input.value))));
    input.value = `${wanted}`;
    changed(wanted);
  });
  return keyed(key, input);
}
