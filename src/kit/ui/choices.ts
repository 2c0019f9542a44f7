import { element } from "../../browser/index.ts";
import { iconOf, stackLabel } from "./items.ts";
import type { Ui } from "./ui.ts";

const MAX_ICONS = 4;

/** Shows a look as its colour, and a starting kit as the items that set it apart. */
export function describeChoices(ui: Ui): void {
  const { looks, starts } = ui.kit.catalogue;
  const { describe } = ui.creation;
  const isInAll = (item: string): boolean =>
    [...starts.values()].every((stacks) => stacks.some((stack) => stack.item === item));

  ui.creation.describe = (choice, option) => {
    const color = choice === "look" && looks.get(option);
    const stacks = choice === "start" && starts.get(option);
    if (color) {
      const swatch = element("i", "swatch");
      swatch.style.background = color;
      return [swatch, option];
    }
    if (!stacks) return describe(choice, option);
    const icons = stacks
      .filter(({ item }) => !isInAll(item))
      .slice(0, MAX_ICONS)
      .map((stack) => Object.assign(iconOf(ui, stack.item), { role: "img", ariaLabel: stackLabel(ui, stack) }));
    return [element("span", "start", option, element("span", "", ...icons))];
  };
}
